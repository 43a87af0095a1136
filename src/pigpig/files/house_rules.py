"""A preset's name or a TOML file, turned into rules."""

import json
import re
from dataclasses import replace
from pathlib import Path

from pigpig.engine import PRESETS, BadInput, Rules
from pigpig.engine.house import did_you_mean, plain_name, rules_from_data
from pigpig.files.text import read_text
from pigpig.messages import _, paragraph

MAX_BYTES = 65_536
MAX_DOTS = 200  # On a line. The memory that tomllib takes grows as the square of a key's dots.

_TYPOGRAPHY = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\u00a0": " ", "\u200b": None}
)


def load_rules(source: str | Path, *, goal: int | None = None) -> Rules:
    """The rules that a preset's name or a house-rules file gives. Raises `BadInput`."""
    name = plain_name(source) if isinstance(source, str) else ""
    if name in PRESETS:
        return Rules.preset(name, goal=goal)
    if re.fullmatch(r"[\w-]{1,80}", name) and not Path(source).exists():
        unknown = _("{name} is neither a preset nor a house-rules file.", name=repr(source))
        raise BadInput(paragraph(unknown, did_you_mean(name, tuple(PRESETS))))
    text = read_text(Path(source), MAX_BYTES)
    try:
        rules = rules_from_data(_parse(text))
    except BadInput as error:
        raise BadInput(_("{file}: {fault}", file=str(source), fault=error.message)) from None
    return rules if goal is None else replace(rules, goal=goal)


def _parse(text: str) -> dict[str, object]:
    import tomllib

    lines = [_tidy(line) for line in text.translate(_TYPOGRAPHY).split("\n")]
    for number, line in enumerate(lines, 1):
        if line.count(".") > MAX_DOTS:
            raise _unreadable(number)
    try:
        # As a float, 1.000 could not be told from 1.
        return tomllib.loads("\n".join(lines), parse_float=_as_typed)
    except (ValueError, RecursionError) as error:
        # An error at the very end names no line.
        where = re.search(r"at line (\d+)|end of document", str(error))
        raise _unreadable(int(where[1] or len(lines)) if where else None) from None


def _as_typed(number: str) -> str | float:
    return number if re.search(r"\.\d{3}", number) else float(number)


def _unreadable(line: int | None) -> BadInput:
    fault = (
        _("Cannot make sense of line {line}.", line=line) if line else _("A value is too large.")
    )
    fix = _("Give each key once, on a line like: {one} or {other}.")
    return BadInput(paragraph(fault, fix.given(one="goal = 50", other='base = "pig-pig"')))


def _tidy(line: str) -> str:
    """Add the quotes that people forget, as in `base = pig-pig` and `6,6 = wipe`."""
    setting = re.fullmatch(r"([^=#]+)=([^#]*)(#.*)?", line)
    if not setting:
        return line
    key, value = parts = [part.strip() for part in setting.group(1, 2)]
    if key.strip("\"'").lower() == "faces" and value.count("[") == value.count("]"):
        return f"faces = {json.dumps(value, ensure_ascii=False)}"  # `read_die` takes any spelling.
    bare = r"[\w ,-]+|\d[\d\s.,'，٬]*"
    return " = ".join(f'"{part}"' if re.fullmatch(bare, part) else part for part in parts)
