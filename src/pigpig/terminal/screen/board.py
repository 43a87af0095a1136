"""Lays a game out on the screen: the race, the dice, and what was just said."""

from dataclasses import dataclass, field

from pigpig.bots.monsters import Mood
from pigpig.bots.monsters.voice import Remark
from pigpig.engine import Faces, Game, Rules
from pigpig.messages import Text, _
from pigpig.presenter import words
from pigpig.presenter.faces import listed
from pigpig.record import Position, stakes
from pigpig.terminal.prompts import move_keys, rules_name
from pigpig.terminal.screen import art
from pigpig.terminal.tty.keys import Keys
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import (
    Line,
    Span,
    beside,
    cells,
    fit,
    key_bar,
    render,
    right,
    width_of,
    wrap,
)

_NARROW = 60
_STAGE_WITH_FACE = 38  # Columns for a portrait and the widest shout, without the dice.
_THIS_TURN = _("this turn")
_HEAT = (("yellow", ""), ("bold yellow", ""), ("red", "!"), ("bold red", "!!"))  # By tension.


@dataclass
class Board:
    """What is on show. It may lag behind the table while the dice tumble."""

    position: Position
    title: Text = ""  # In place of the game's own.
    dice: Faces = ()
    rolled_by: Rules | None = None  # Of `dice`: the next player's may be other dice.
    shout: Text = ""  # BUST! or WIPE!, until the next move.
    lost: tuple[int, int] | None = None  # A seat, and the points that it has just lost.
    mood: Mood = "calm"
    remark: Remark | None = None
    chances: list[str] = field(default_factory=list)  # The coach's, by seat.
    news: list[Text] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    keys: dict[str, Text] = field(default_factory=dict)
    letters: Keys = field(init=False)  # Those of a game, until it is over.
    handover: bool = False  # The turn has just passed, so the roll and hold keys are off.
    frame: int = 0  # Of the dice's shake, or of the confetti.

    def __post_init__(self) -> None:
        self.letters = move_keys(self.position.setup.rules.coin)

    def view(self, width: int, height: int) -> list[Line]:
        """The lines to show. In a low window, the blocks that matter least are left out."""
        over = self.position.game.winner is not None
        gap: list[Line] = [[]]
        news = [wrap(text, width, "dim") for text in self.news[-3:-1]]
        blocks = [
            (5, self._heading(width)),
            (1, [art.confetti(width, self.frame)] if over else gap),
            (9, self._race(width, max(2, height - 6))),
            (5, self._dice_in_play(width)),
            (2, [art.confetti(width, self.frame + 7)] if over else gap),
            (8, self._banner(width)),
            (0, gap),
            (4, self._stage(width)),
            (3, self._speech(width)),
            (0, gap),
            *((0, lines) for lines in news),
            *((6, wrap(text, width)) for text in self.news[-1:]),
            *((7, wrap(text, width, "bold yellow")) for text in self.notes),
            (1, gap),
            (9, key_bar(self.keys, width, self.letters, off=("r", "h") if self.handover else ())),
        ]
        while sum(len(lines) for _, lines in blocks) > height and len(blocks) > 2:
            blocks.remove(min(blocks, key=lambda block: block[0]))
        return [line for _, lines in blocks for line in lines]

    def _names(self, width: int) -> list[str]:
        """The names, numbered if two would look alike once cut short or put into ASCII."""
        names = self.position.setup.names
        looks = {render([Span(name)], _name_room(width), colour=False) for name in names}
        if len(looks) == len(names):
            return names
        return [f"{number} {name}" for number, name in enumerate(names, 1)]

    def _heading(self, width: int) -> list[Line]:
        setup = self.position.setup
        said = self.title or words.title(setup, rules_name)
        title = [Span("PIG PIG  ", "bold magenta"), Span(translate(said))]
        return [title[1:] if width_of(title) > width else title]

    def _race(self, width: int, rows: int) -> list[Line]:
        position = self.position
        game, names = position.game, self._names(width)
        name_width = min(max(map(cells, names)), _name_room(width))
        narrow = width < _NARROW
        banked, this_turn = translate(_("banked")), translate(_THIS_TURN)
        above, _space, below = this_turn.rpartition(" ") if narrow else ("", "", this_turn)
        banked_width, risk_width = max(7, cells(banked) + 1), max(5, cells(below) + 2 - narrow)
        columns = right(banked, banked_width) + right(below, risk_width)
        chance = translate(_("chance"))
        chance_width = max(7, cells(chance) + 1) if self.chances else 0
        columns += right(chance, chance_width) if self.chances else ""
        length = max(0, width - name_width - cells(columns) - 5)
        headings = [right(above, width - chance_width)] * bool(above) + [right(columns, width)]
        lines = [[Span(heading, "dim")] for heading in headings]
        top = max(0, position.seat - rows + 1)
        for seat in range(top, min(len(names), top + rows)):
            colour = art.colour_of(position.setup.seats, seat)
            moving = seat == position.seat
            risk = game.turn if moving else 0
            turn = Span(f"{f'+{risk}' if risk else '':>{risk_width}}", "bold")
            if self.lost and self.lost[0] == seat:
                lost = translate(_("lost {points}", points=self.lost[1]))
                lost = f"-{self.lost[1]}" if narrow or cells(lost) >= risk_width else lost
                turn = Span(right(lost, risk_width), "bold red")
            mark = "★" if seat == game.winner else "►" if moving else " "
            lines.append(
                [
                    Span(f"{mark} ", f"bold {colour}"),
                    Span(fit(names[seat], name_width), f"{colour} {'bold reverse' * moving}"),
                    *_track(game, game.scores[seat], risk, length, colour),
                    Span(f"{game.scores[seat]:>{banked_width}}", "bold" * moving),
                    turn,
                    Span(right(self.chances[seat], chance_width) if self.chances else ""),
                ]
            )
        return lines

    def _dice_in_play(self, width: int) -> list[Line]:
        """Unless all are the usual dice: both players', or in a crowd the one in hand."""
        setup, game = self.position.setup, self.position.game
        if not setup.has_faces:
            return []
        lines = []
        for seat in (0, 1) if len(setup.own_dice) == 2 else (game.seat,):
            rules, name = game.rules_of(seat), self._names(width)[seat]
            said = (
                _("{name}'s die: {faces}.", name=name, faces=listed(rules.faces))
                if rules.faces
                else _("{name}'s dice: {usual}.", name=name, usual=words.blurb(rules))
            )
            lines += wrap(said, width, art.colour_of(setup.seats, seat), indent="  ")
        return lines

    def _banner(self, width: int) -> list[Line]:
        position = self.position
        colour = art.colour_of(position.setup.seats, position.seat)
        name = self._names(width)[position.seat]
        if position.game.winner is not None:
            text = f"★ {translate(words.wins(position.setup, position.game))} ★"
        else:
            coin = position.setup.rules.coin
            starts = _("Who starts? {name} flips") if coin else _("Who starts? {name} rolls")
            whose = starts if position.roll_off else _("{name}'s turn")
            text = f"► {translate(whose.given(name=name))}"
        return wrap(text, width, f"bold {colour}")

    def _stage(self, width: int) -> list[Line]:
        position = self.position
        game = position.game
        faces = self.dice or (0,) * position.dice_needed
        ink = "green" if self.mood == "happy" else "red"
        style = f"bold {ink}" if self.shout else "bold" if self.dice else "dim"
        rules = self.rolled_by if self.dice and self.rolled_by else position.rules
        dice = art.dice(rules, faces, style)
        if game.winner is not None:
            number = [[], *art.big(_("Win!"), "green")]
        elif self.shout:
            dice = [
                [Span(" " * (self.frame % 2)), *line, Span(" " * (~self.frame % 2))]
                for line in dice
            ]
            name = position.setup.names[position.last.seat if position.last else 0]
            number = [[Span(fit(name, 17), ink)], *art.big(self.shout, ink)]
        elif position.roll_off:
            number = []
        else:
            heat, marks = _HEAT[stakes.tension(game)]
            number = [[Span(translate(_THIS_TURN))], *art.big(f"{game.turn}{marks}", heat)]
        remark = self.remark
        face = art.portrait(remark.monster, remark.mood) if remark else art.pig(self.mood)
        if width < _STAGE_WITH_FACE + 10 * game.rules.dice:
            face = []
        for parts in ((face, dice, number), (dice,)):
            stage = beside(*parts, gap=1 if width < _NARROW else 3)
            if max(map(width_of, stage)) <= width:
                return stage
        if rules.faces and self.dice:
            return [[Span(f"[{translate(words.faces(rules, faces))}]", style)]]
        return [[Span(f"[{face or '?'}] ", style) for face in faces]]

    def _speech(self, width: int) -> list[Line]:
        if self.remark is None:
            return []
        name, text = self.position.setup.names[self.remark.seat], self.remark.text
        said = _('{name}: "{remark}"', name=name, remark=text) if text else ""
        return wrap(said, width, self.remark.monster.colour)


def _name_room(width: int) -> int:
    return max(8, width // 5)


def _track(game: Game, banked: int, risk: int, length: int, colour: str) -> Line:
    def reach(points: int) -> int:
        """Rounded up, so that one point shows; but only a win reaches the end."""
        if points >= game.rules.goal:
            return length
        return max(0, min(length - 1, -(-points * length // game.rules.goal)))

    safe, at_risk = reach(banked), reach(banked + risk)
    return [
        Span(" │", "dim"),
        Span("█" * safe, colour),
        Span("▒" * (at_risk - safe), colour),
        Span("·" * (length - at_risk) + "│", "dim"),
    ]
