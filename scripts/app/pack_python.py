"""Runs in Pyodide, and packs the app's Python into two standard libraries.

`game.zip` has only what the game can import, compiled, so that it starts quickly. `whole.zip` adds
the source of everything else, for code that a user writes.
"""

import ast
import marshal
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path
from zipfile import ZipFile, ZipInfo

SOURCE, TABLES, OUT = Path("/source"), Path("/tables"), Path("/tmp")
NOT_IN_THE_APP = ("pigpig/commands/", "pigpig/page/", "pigpig/terminal/", "pigpig/web/")
# What C code imports, and what is imported by a name that is worked out as the program runs.
CODECS = "ascii cp437 cp1252 latin_1 utf_8_sig utf_16 utf_16_be utf_16_le unicode_escape"
UNSEEN = ["_strptime", *(f"encodings.{name}" for name in CODECS.split())]
# What the standard library imports only for its tests, command lines, processes and networks.
UNUSED = re.compile(
    r"_pyrepl|_pydatetime|argparse|concurrent\.futures\.(process|interpreter)|doctest|email|"
    r"importlib\.(metadata|readers|resources)|pdb|pydoc|py_compile|statistics|tarfile|unittest|"
    r"urllib\.request|pyodide\.(http|_run_js|console)|http|xml|tracemalloc|runpy"
)
INDENTED_IMPORT = re.compile(r"^ +(?:import ([\w.]+)|from ([\w.]+) import )", re.M)


def sources() -> dict[str, bytes]:
    """Every file of the standard library and of the project, by its path."""
    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as library:
        files = {name: library.read(name) for name in library.namelist() if name[-1] != "/"}
    for path in sorted(SOURCE.glob("pigpig/**/*")):
        name = path.relative_to(SOURCE).as_posix()
        if path.is_file() and "__pycache__" not in name and not name.startswith(NOT_IN_THE_APP):
            files[name] = path.read_bytes()
    return files


def module_of(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imports_in(tree: ast.AST) -> Iterator[str]:
    """All that some code may import, in its functions too."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names))
        elif isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
            continue
        elif isinstance(node, ast.stmt | ast.excepthandler | ast.match_case):
            yield from imports_in(node)


def named_by_the_app(modules: dict[str, bytes]) -> set[str]:
    """Every name that the app imports, followed through the project's own modules."""
    wanted, found = [name for name in modules if name.startswith("pigpig.app")], set()
    while wanted:
        if (name := wanted.pop()) not in found:
            found.add(name)
            if name in modules and name.startswith("pigpig"):
                wanted += [name.rpartition(".")[0], *imports_in(ast.parse(modules[name]))]
    return found


def load(names: Iterable[str], modules: dict[str, bytes]) -> None:
    for name in sorted(names):
        if name in modules and not name.startswith("pigpig"):
            with suppress(ImportError):  # It is for another system.
                import_module(name)


def used(modules: dict[str, bytes]) -> set[str]:
    """The app's modules, all that loading them loads, and what that may import later on."""
    named = named_by_the_app(modules)
    load([*named, *UNSEEN], modules)
    later = {
        resolve_name(plain or other, sys.modules[name].__package__)
        for name in sys.modules.keys() & modules
        for plain, other in INDENTED_IMPORT.findall(modules[name].decode())
    }
    load([name for name in later if not UNUSED.match(name)], modules)
    found = (named | sys.modules.keys()) & modules.keys()
    return {name for name in found if not FrozenImporter.find_spec(name)}


def compiled(path: str, source: bytes) -> bytes:
    """A .pyc file that is never checked against its source (PEP 552)."""
    docstrings = path.startswith(("pigpig/", "pyodide/", "_pyodide/"))
    code = compile(source, path, "exec", dont_inherit=True, optimize=0 if docstrings else 2)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def write(name: str, files: dict[str, bytes]) -> None:
    """Without dates, so that the same source gives the same archive and no needless update."""
    with ZipFile(OUT / name, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path])


def main() -> None:
    files = sources()
    paths = {module_of(path): path for path in files if path.endswith(".py")}
    names = used({name: files[path] for name, path in paths.items()})
    game = {f"{paths[n]}c": compiled(paths[n], files.pop(paths[n])) for n in sorted(names)}
    game |= {f"pigpig/app/presets/{table.name}": table.read_bytes() for table in TABLES.iterdir()}
    write("game.zip", game)
    write("whole.zip", game | files)


main()
