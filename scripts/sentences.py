"""Finds every sentence in the source. Run it to bring the catalogues up to date.

Babel's own extractors lose a sentence that is an argument of another, so the calls are found here.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from pigpig.languages.reading import forms_of

SOURCE = Path(__file__).resolve().parents[1] / "src/pigpig"
LITERALS = {"_": 1, "ngettext": 2, "pgettext": 2}  # How many each function begins with.
STRING = r"""\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')\s*(?:,|(?=\)))"""
JS_CALL = re.compile(rf"(?<![\w$])(_|ngettext|pgettext)\((?:{STRING})?(?:{STRING})?")

Call = tuple[int, str, list[object]]  # The line, the function and its first two arguments.


def python_calls(source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in LITERALS:
            yield node.lineno, node.func.id, [getattr(each, "value", None) for each in node.args]


def script_calls(source: str) -> Iterator[Call]:
    code = re.sub(r"(?m)^\s*(//|/?\*).*", lambda comment: "\n" * comment[0].count("\n"), source)
    for found in JS_CALL.finditer(code):
        texts = [literal and ast.literal_eval(literal) for literal in found.groups()[1:]]
        yield code.count("\n", 0, found.start()) + 1, found[1], texts


def extract() -> Catalog:
    """Every sentence, with the files that use it. Raises `ValueError` if one is no literal."""
    catalogue = Catalog(project="Pig Pig")
    for pattern, calls in (("*.py", python_calls), ("*.js", script_calls)):
        for path in sorted(SOURCE.rglob(pattern)):
            file = path.relative_to(SOURCE).as_posix()
            for line, function, given in sorted(calls(path.read_text("utf-8")), key=lambda c: c[0]):
                texts = tuple(given[: LITERALS[function]])
                if not all(isinstance(text, str) for text in texts):
                    raise ValueError(
                        f"{file}, line {line}: give {function}() its text as a literal."
                    )
                text = texts if function == "ngettext" else texts[-1]
                context = texts[0] if function == "pgettext" else None
                catalogue.add(text, context=context, locations=[(file, None)])
    return catalogue


def update() -> None:
    """Bring each catalogue into step with the source, and say what is left to translate."""
    sentences = extract()
    for path in sorted((SOURCE / "languages").glob("*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=None, ignore_obsolete=True)
        left = [entry for entry in catalogue if entry.id and not all(forms_of(entry.string))]
        print(f"{path.name}: {len(left)} to translate")


if __name__ == "__main__":
    update()
