"""Builds the app that needs no server: a folder of static files. Run it with ./build-app."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path
from shlex import quote

from pigpig.analysis import cache, solve
from pigpig.app.tables import table_file
from pigpig.engine import PRESETS
from pigpig.languages import catalogues, for_the_app
from pigpig.web.build import LISTING, integrity, source_hash

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SHELL, PAGE = HERE / "shell", ROOT / "src/pigpig/page"
# These are fetched after a game. The first needs none of them, but for its own language's two.
LATER = ("*.bundle.js", "python/whole.bin", "static/languages/*")


def solve_presets(folder: Path) -> None:
    os.environ["PIGPIG_HOME"] = str(folder)
    for rules in PRESETS.values():
        solve(rules)
        path = table_file(rules)
        numbers = memoryview(bytearray(path.read_bytes()[:-4])).cast("d")
        numbers[-1] = 0.0  # The seconds taken, which would make every build a new version.
        cache.save(path, numbers)


def copy_page(folder: Path) -> None:
    leave_out = shutil.ignore_patterns("*.d.ts", "*.bundle.js", "index.html")
    shutil.copytree(PAGE, folder / "static", ignore=leave_out)
    shutil.copy(PAGE / "net/transport.js", folder / "static/net/server.js")
    (folder / "static/net/transport.js").write_bytes(b'export * from "../app/transport.js";\n')
    shutil.copy(SHELL / "manifest.json", folder)


def write_languages(folder: Path) -> None:
    folder.mkdir()
    folder.with_suffix(".json").write_text(json.dumps(list(catalogues())), "ascii")
    for tag in catalogues():
        for name, content in for_the_app(tag).items():
            (folder / name).write_bytes(content)


def write_index(folder: Path, version: str) -> None:
    head = (SHELL / "head.html").read_text("utf-8").replace("{version}", version)
    page = (PAGE / "index.html").read_text("utf-8").replace("<html ", '<html data-host="app" ', 1)
    (folder / "index.html").write_text(page.replace("</title>\n", f"</title>\n{head}", 1), "utf-8")


def hashes(folder: Path) -> dict[str, str]:
    """Each file's hash, as a browser checks it."""
    return {
        path.relative_to(folder).as_posix(): integrity(path.read_bytes())
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.name != "service-worker.js"
    }


def seal(folder: Path) -> str:
    """Write the page and the service worker, which name a version that covers every file."""
    worker = (SHELL / "service-worker.js").read_text("utf-8")
    write_index(folder, "")
    source = source_hash()
    version = sha256(json.dumps([hashes(folder), worker, source]).encode()).hexdigest()[:16]
    write_index(folder, version)
    files = hashes(folder)
    rest = {path: files.pop(path) for path in list(files) if any(map(Path(path).match, LATER))}
    listed = {"version": version, "source": source, "first": files, "rest": rest}
    build = json.dumps(listed, indent="\t")
    (folder / "service-worker.js").write_text(f"{LISTING}{build};\n\n{worker}", "utf-8")
    return version


def check_free(target: Path) -> None:
    """Files that a host keeps there, such as .git and CNAME, are no obstacle and are left alone."""
    if not target.exists():
        return
    index = target / "index.html"
    built = index.is_file() and b'data-host="app"' in index.read_bytes()
    others = [path for path in target.iterdir() if path.name[0] != "." and path.name != "CNAME"]
    if others and not built:
        sys.exit(f"{target} already has other files in it. Name a new or an empty folder.")


def put_in_place(built: Path, target: Path) -> None:
    """The service worker comes last, since a browser takes it as the sign of a new version."""
    target.mkdir(parents=True, exist_ok=True)
    for path in sorted(built.iterdir(), key=lambda path: path.name == "service-worker.js"):
        if (target / path.name).is_dir():
            shutil.rmtree(target / path.name)
        shutil.move(path, target / path.name)


def build(target: Path) -> str:
    check_free(target)
    if (node := shutil.which("node")) is None:
        sys.exit("Building the app needs Node.js 18 or later. Install it and try again.")
    with tempfile.TemporaryDirectory() as scratch:
        folder, home = Path(scratch, "app"), Path(scratch, "home")
        copy_page(folder)
        write_languages(folder / "static/languages")
        solve_presets(home)
        if subprocess.run([node, HERE / "node_steps.js", folder, home / "cache"]).returncode:
            sys.exit(f"The build failed, and {target} was left as it was.")
        version = seal(folder)
        put_in_place(folder, target)
    return version


def main() -> None:
    parser = argparse.ArgumentParser("./build-app", description=__doc__.partition(" Run")[0])
    parser.add_argument("folder", nargs="?", type=Path, help="where to write it (dist/app)")
    target = parser.parse_args().folder or ROOT / "dist/app"
    try:
        version = build(target)
    except OSError as error:
        sys.exit(f"Cannot build the app in {target}: {error.strerror}. Name another folder.")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"Built version {version} in {target}")
    print(f"Play it, with rooms: ./play serve --app {quote(str(target))}")
    print("Or, with no rooms, put that folder on any HTTPS file host.")


if __name__ == "__main__":
    main()
