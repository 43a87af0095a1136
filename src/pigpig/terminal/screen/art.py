"""The pictures: dice, big numbers, the pig, stars and confetti."""

from pigpig.bots.monsters import Monster, Mood, monster_of
from pigpig.bots.monsters.monster import in_mood
from pigpig.engine import Faces, Rules
from pigpig.messages import Text, _
from pigpig.presenter.faces import face_name
from pigpig.record import Seat
from pigpig.table.ladder import MAX_STARS
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span, beside, cells, fit, unicode_works

COLOURS = ("magenta", "cyan", "yellow", "green", "blue")

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}

# Five rows of dots for each character.
_FONT = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": "#### #... #.## #..# ####",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "K": "#.# #.# ##. #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "N": "#..# ##.# #.## #..# #..#",
    "P": "### #.# ### #.. #..",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "W": "#...# #...# #.#.# #.#.# .#.#.",
    "+": "... .#. ### .#. ...",
    "!": "# # # . #",
    " ": ". . . . .",
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}

_PIG = r"""
 /\_____/\
(  E   E  )
(  ( : )  )~
 \  MMM  /
  ||"-"||
"""


def colour_of(seats: tuple[Seat, ...], seat: int) -> str:
    """A player's colour. A monster wears its own."""
    monster = monster_of(seats[seat].bot)
    return monster.colour if monster else COLOURS[seat % len(COLOURS)]


def dice(rules: Rules, faces: Faces, style: str = "") -> list[Line]:
    """Dice side by side, five lines high. Face 0 is a blank die."""
    return beside(*(_die(rules, face, style) for face in faces), gap=1)


def big(text: Text, style: str = "") -> list[Line]:
    """Digits and capitals, three lines high. What the font lacks is spaced out instead."""
    text = translate(text).upper()
    if not unicode_works() or not set(text) <= set(_FONT):
        return [[], [Span(" ".join(text), f"bold {style}")], []]
    letters = [_FONT[char].split() for char in text]
    dots = [".".join(letter[row] for letter in letters) for row in range(5)]
    dots.append("." * len(dots[0]))
    return [
        [Span("".join(_HALVES[a + b] for a, b in zip(*dots[row : row + 2], strict=True)), style)]
        for row in (0, 2, 4)
    ]


def pig(mood: Mood = "calm") -> list[Line]:
    """The mascot, five lines high."""
    return [[Span(row, "magenta")] for row in in_mood(_PIG, mood)]


def portrait(monster: Monster, mood: Mood = "calm") -> list[Line]:
    """A monster, five lines high."""
    return [[Span(row, monster.colour)] for row in in_mood(monster.portrait, mood)]


def stars(earned: int) -> str:
    """Filled stars, then empty ones."""
    return "★" * earned + "☆" * (MAX_STARS - earned)


def confetti(width: int, frame: int) -> Line:
    """A line of confetti that differs from frame to frame."""
    scatter = (
        (column * column * 7 + column * frame * 5 + frame * 3) % 23 for column in range(width)
    )
    return [Span("✦•*·+"[n % 5], COLOURS[n // 2]) if n < 10 else Span(" ") for n in scatter]


def _die(rules: Rules, face: int, style: str) -> list[Line]:
    sides = [translate(side).upper() for side in (_("tails"), _("heads"))] if rules.coin else []
    if not face:
        rows = ("", "?", "")
    elif rules.faces:
        rows = ("", translate(face_name(rules.faces[face - 1])).upper(), "")
    elif sides:
        rows = ("", sides[face - 1], "")
    else:
        rows = _PIPS[face] if rules.sides <= len(_PIPS) else ("", str(face), "")
    width = 2 + max([5, *map(cells, [*sides, *rows])])
    inside = (fit(" " * ((width - cells(row)) // 2) + row, width) for row in rows)
    box = [f"╭{'─' * width}╮", *(f"│{row}│" for row in inside), f"╰{'─' * width}╯"]
    return [[Span(row, style)] for row in box]
