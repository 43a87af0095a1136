"""Rules as plain data: what a house-rules file holds, and what a saved game stores."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pigpig.engine.errors import BadInput
from pigpig.engine.faces import read_die
from pigpig.engine.rules import PRESETS, USUAL_DICE, Rules, beside_faces, given_twice
from pigpig.messages import Message, _, paragraph, series

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Any mark before three digits parts thousands, as in 1,000, 1.000 and 1'000: no rule has fractions.
_WHOLE = re.compile(r"([+-]?(?:(?!0)\d{1,3}[\s.,'_，٬]\d{3}|\d{1,9}))(?:[.,]00?)?")


def rules_from_data(data: Mapping[str, object]) -> Rules:
    """House rules laid over their base. Raises `BadInput`, naming the key.

    Keys may be in any letter case, and numbers and switches may be quoted. A special roll of
    the base stays in force as long as the dice can still show it. `faces` replaces the
    base's dice altogether.
    """
    given: dict[str, Any] = {}
    for raw, value in data.items():
        key = plain_key(raw)
        if key not in KEYS:
            unknown = _("Unknown key {key}.", key=f"{raw!r:.40}")
            raise BadInput(paragraph(unknown, did_you_mean(key, KEYS)))
        if key in given:
            raise BadInput(_("{key} is given twice. Keep one.", key=key))
        given[key] = value
    name = plain_name(str(given.pop("base", "classic")))
    if name not in PRESETS:
        unknown = _("base {name} is not a preset.", name=f"{name!r:.40}")
        raise BadInput(paragraph(unknown, did_you_mean(name, tuple(PRESETS))))
    base = PRESETS[name]
    changes: dict[str, Any] = {key: _READ[key](key, value) for key, value in given.items()}
    if "faces" in changes:
        for key in ("sides", "bust"):
            if key in changes:
                raise beside_faces(key)
        return _named(replace(base, **USUAL_DICE | changes))
    size = Rules(dice=changes.get("dice", base.dice), sides=changes.get("sides", base.sides))
    own = changes.get("special", ())
    changed = [sorted(faces, key=str) for faces, effect in own]
    changes["special"] = own + tuple(
        (faces, effect)
        for faces, effect in base.special
        if len(faces) == size.dice
        and max(faces) <= size.sides
        and sorted(faces, key=str) not in changed
    )
    return _named(replace(base, **changes))


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """Every setting spelled out, so that `rules_from_data` needs no preset to read it back."""
    if rules.faces:
        switches = {"must_roll": rules.must_roll, "roll_off": rules.roll_off}
        return {"goal": rules.goal, "faces": list(rules.faces), **switches}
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


def did_you_mean(word: str, choices: tuple[str, ...]) -> Message:
    """A sentence that offers the nearest choice, or lists them all."""
    from difflib import get_close_matches

    near = get_close_matches(word[:80], choices, n=1)
    if near:
        return _("Did you mean {choice}?", choice=near[0])
    return _("Choose from {choices}.", choices=series(choices))


def _named(rules: Rules) -> Rules:
    for preset in PRESETS.values():
        if replace(preset, goal=rules.goal) == rules:
            return replace(rules, name=preset.name)
    return replace(rules, name="house")


def _number(key: str, value: object) -> object:
    """A whole number in any of its usual spellings. `Rules` refuses whatever is not one."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and (whole := _WHOLE.fullmatch(value.strip())):
        return int(re.sub(r"[^\d-]", "", whole[1]))
    return value


def _switch(key: str, value: object) -> bool:
    if not isinstance(value, bool | str) or str(value).strip().lower() not in _SWITCH:
        raise BadInput(_("{key} must be true or false.", key=key))
    return _SWITCH[str(value).strip().lower()]


def _faces(key: str, value: object) -> tuple[object, ...]:
    if isinstance(value, str):
        value = re.findall(r"[^\s,;()\[\]]+", value)
    return tuple(_number(key, face) for face in (value if isinstance(value, list) else [value]))


def _special(key: str, value: object) -> tuple[tuple[tuple[object, ...], object], ...]:
    if not isinstance(value, Mapping):
        raise BadInput(
            _('special must be a table: write [special], then lines like "6,6" = "wipe".')
        )
    rolls: dict[tuple[object, ...], object] = {}
    for raw, effect in value.items():
        if plain_key(raw) in KEYS:
            raise BadInput(
                _("{key} stands under [special]. Move it above that line.", key=raw.strip())
            )
        faces = tuple(sorted(_faces(key, raw), key=str))
        if faces in rolls:
            raise given_twice(f"special {raw.strip()!r:.40}")
        rolls[faces] = _number(key, effect.strip().lower() if isinstance(effect, str) else effect)
    return tuple(rolls.items())


_READ: dict[str, Callable[[str, object], object]] = {
    "goal": _number,
    "dice": _number,
    "sides": _number,
    "bust": _faces,
    "must_roll": _switch,
    "roll_off": _switch,
    "doubles_force_roll": _switch,
    "special": _special,
    "faces": lambda key, value: read_die(value),
}
KEYS = ("base", *_READ)
