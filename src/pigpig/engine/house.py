"""Rules as plain data: what a house-rules file holds, and what a saved game stores."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pigpig.engine.errors import BadInput
from pigpig.engine.rules import PRESETS, Rules

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def rules_from_data(data: Mapping[str, object]) -> Rules:
    """House rules laid over their base. Raises `BadInput`, naming the key.

    Keys may be in any letter case, and numbers and switches may be quoted. A special roll of
    the base stays in force as long as the dice can still show it.
    """
    given: dict[str, Any] = {}
    for raw, value in data.items():
        key = plain_key(raw)
        if key not in KEYS:
            raise BadInput(f"Unknown key {raw!r:.40}. {did_you_mean(key, KEYS)}")
        if key in given:
            raise BadInput(f"{key} is given twice. Keep one.")
        given[key] = value
    name = plain_name(str(given.pop("base", "classic")))
    if name not in PRESETS:
        raise BadInput(f"base {name!r:.40} is not a preset. {did_you_mean(name, tuple(PRESETS))}")
    base = PRESETS[name]
    changes: dict[str, Any] = {key: _READ[key](key, value) for key, value in given.items()}
    size = Rules(dice=changes.get("dice", base.dice), sides=changes.get("sides", base.sides))
    inherited = tuple(
        (faces, effect)
        for faces, effect in base.special
        if len(faces) == size.dice and max(faces) <= size.sides
    )
    changes["special"] = inherited + changes.get("special", ())
    return _named(replace(base, **changes))


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """Every setting spelled out, so that `rules_from_data` needs no preset to read it back."""
    return {
        "goal": rules.goal,
        "dice": rules.dice,
        "sides": rules.sides,
        "bust": list(rules.bust),
        "must_roll": rules.must_roll,
        "roll_off": rules.roll_off,
        # Left out while off, so that records of other games stay as they always were.
        **({"doubles_force_roll": True} if rules.doubles_force_roll else {}),
        "special": {",".join(map(str, faces)): effect for faces, effect in rules.special},
    }


def plain_key(key: str) -> str:
    """A key without the differences that typing brings: letter case, hyphens and spaces."""
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def plain_name(name: str) -> str:
    """The same for the name of a preset or a bot, which is spelled with hyphens."""
    return plain_key(name).replace("_", "-")


def did_you_mean(word: str, choices: tuple[str, ...]) -> str:
    """A sentence that offers the nearest choice, or lists them all."""
    from difflib import get_close_matches

    near = get_close_matches(word[:80], choices, n=1)
    return f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(choices)}."


def _named(rules: Rules) -> Rules:
    for preset in PRESETS.values():
        if replace(preset, goal=rules.goal) == rules:
            return replace(rules, name=preset.name)
    return replace(rules, name="house")


def _number(key: str, value: object) -> object:
    """A whole number in any of its usual spellings. `Rules` refuses whatever is not one."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and re.fullmatch(r"[+-]?(\d{1,9}|\d{1,3},\d{3})", value.strip()):
        return int(value.replace(",", ""))
    return value


def _switch(key: str, value: object) -> bool:
    if not isinstance(value, bool | str) or str(value).strip().lower() not in _SWITCH:
        raise BadInput(f"{key} must be true or false.")
    return _SWITCH[str(value).strip().lower()]


def _faces(key: str, value: object) -> tuple[object, ...]:
    if isinstance(value, str):
        value = re.findall(r"[^\s,;()\[\]]+", value)
    return tuple(_number(key, face) for face in (value if isinstance(value, list) else [value]))


def _special(key: str, value: object) -> tuple[tuple[tuple[object, ...], object], ...]:
    if not isinstance(value, Mapping):
        raise BadInput('special must be a table: write [special], then lines like "6,6" = "wipe".')
    rolls: dict[tuple[object, ...], object] = {}
    for raw, effect in value.items():
        if plain_key(raw) in KEYS:
            raise BadInput(f"{raw.strip()} stands under [special]. Move it above that line.")
        faces = tuple(sorted(_faces(key, raw), key=str))
        if faces in rolls:
            raise BadInput(f"special {raw!r:.40} is given twice (order doesn't count). Keep one.")
        rolls[faces] = _number(key, effect.strip().lower() if isinstance(effect, str) else effect)
    return tuple(rolls.items())


_READ = {
    "goal": _number,
    "dice": _number,
    "sides": _number,
    "bust": _faces,
    "must_roll": _switch,
    "roll_off": _switch,
    "doubles_force_roll": _switch,
    "special": _special,
}
KEYS = ("base", *_READ)
