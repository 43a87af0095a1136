"""Setting up a table on the screen: who plays, and by what rules."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

from pigpig.bots import Bot, builtin_bot
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, PRESETS, BadInput, Rules
from pigpig.engine.rules import MAX_GOAL, check_number
from pigpig.messages import Text, _, paragraph, pgettext, series
from pigpig.presenter import words
from pigpig.record import Dice, Setup
from pigpig.record.names import check_new
from pigpig.store import Store
from pigpig.table import seat_players
from pigpig.table.seating import fill_seats, numbered_players
from pigpig.terminal.past import last_people
from pigpig.terminal.prompts import rules_name
from pigpig.terminal.screen import art
from pigpig.terminal.screen.asking import ask_until, choose
from pigpig.terminal.tty.keys import Keys
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span, key_bar, wrap
from pigpig.terminal.tty.window import Screen
from pigpig.terminal.waiting import fair_points

_KEYS = Keys(
    n=pgettext("the key for names", "n"),
    b=pgettext("the key for Add a bot", "b"),
    x=pgettext("the key for Remove the last", "x"),
    r=pgettext("the key for Rules", "r"),
    g=pgettext("the key for Goal", "g"),
    h=pgettext("the key for Head start", "h"),
    f=pgettext("the key for Fair starts", "f"),
    d=pgettext("the key for Real dice", "d"),
)


@dataclass
class _Lobby:
    rules: Rules
    fair: bool
    real_dice: bool
    players: list[str | Bot]
    goal: int | None  # One that the players chose, which outlasts a change of rules.
    leads: dict[int, int] = field(default_factory=dict)  # Head starts, by seat.
    problem: Text = ""

    def view(self, width: int, height: int) -> list[Line]:
        rules = self.rules
        seated = seat_players(self.players)
        seats = [
            [
                Span(f"{number + 1:>3}. "),
                Span(seat.name, art.colour_of(seated, number)),
                Span(f" ({translate(_('bot'))})" if seat.bot else "", "dim"),
                Span(_head_start(self.leads.get(number, 0))),
            ]
            for number, seat in enumerate(seated)
        ]
        keys = {"Enter": _("Start"), "2-9, 0": _("How many"), "n": _("Names"), "b": _("Add a bot")}
        keys |= {"x": _("Remove the last"), "r": _("Rules"), "g": _("Goal"), "h": _("Head start")}
        keys |= {"f": _("Fair starts"), "d": _("Real dice"), "q": _("Leave")}
        game = _("{name}: {rules}. First to {goal}.", name=rules_name(rules.name), goal=rules.goal)
        fair = _("Fair starts: those who play later begin with a few points.")
        real = _("Real dice: you roll, and type what they show.")
        about = paragraph(
            game.given(rules=words.blurb(rules)), *[fair] * self.fair, *[real] * self.real_dice
        )
        return [
            *(*wrap(_("Who is playing?"), width, "bold"), [], *seats, []),
            *wrap(about, width),
            *wrap(self.problem, width, "red"),
            *key_bar(keys, width, _KEYS),
        ]

    def resize(self, count: int) -> None:
        if not MIN_PLAYERS <= count <= MAX_PLAYERS:
            raise BadInput(
                _("Pig is for {least} to {most} players.", least=MIN_PLAYERS, most=MAX_PLAYERS)
            )
        self.players = fill_seats(self.players, count, translate)
        self.leads = {seat: points for seat, points in self.leads.items() if seat < count}

    def rename(self, index: int, name: str) -> str:
        players = [*self.players[:index], name, *self.players[index + 1 :]]
        check_new(player for player in players if isinstance(player, str))
        self.players = players
        return name

    def add_bot(self, bot: Bot) -> None:
        unclaimed = numbered_players(2, translate)[1:]
        if self.players[1:] == unclaimed:
            self.players.pop()
        self.resize(len(self.players) + 1)
        self.players[-1] = bot

    def next_rules(self) -> None:
        names = list(PRESETS)
        after = names.index(self.rules.name) + 1 if self.rules.name in names else 0
        preset = PRESETS[names[after % len(names)]]
        self.rules = replace(preset, goal=self.goal or preset.goal)

    def set_goal(self, text: str) -> None:
        self.goal = _number(_("The goal"), 1, MAX_GOAL, text)
        self.rules = replace(self.rules, goal=self.goal)


def _head_start(points: int) -> str:
    return translate(series(["", _("head start {points}", points=points)])) if points else ""


def _number(what: Text, low: int, high: int, text: str) -> int:
    check_number(what, int(text) if text.isdecimal() else text, low, high)
    return int(text)


def gather(screen: Screen, rules: Rules, dice: Dice, *, fair: bool = False) -> Setup | None:
    """The game that the players settle on, with these dice or real ones; None to go back."""
    with closing((store := Store()).database):
        people = last_people(store)
    players = fill_seats(people, max(MIN_PLAYERS, len(people)), translate)
    usual = rules.goal == PRESETS.get(rules.name, PRESETS["classic"]).goal
    lobby = _Lobby(rules, fair, dice.source == "real", players, None if usual else rules.goal)
    while True:
        screen.show(lobby.view)
        key = screen.key(_KEYS) or ""
        lobby.problem = ""
        if key == "escape":
            return None
        try:
            if key == "enter":
                return _setup(screen, lobby, Dice.fair() if dice.source == "real" else dice)
            _press(screen, lobby, key)
        except BadInput as error:
            lobby.problem = error.message


def _setup(screen: Screen, lobby: _Lobby, dice: Dice) -> Setup:
    seats = seat_players(lobby.players)
    if any(player.needs_solver for player in lobby.players if isinstance(player, Bot)):
        from pigpig.analysis import check_solvable

        check_solvable(lobby.rules)
    starts = fair_points(lobby.rules, len(seats), screen.progress) if lobby.fair else ()
    leads = tuple(lobby.leads.get(seat, 0) for seat in range(len(seats))) if lobby.leads else ()
    return Setup(lobby.rules, seats, Dice("real") if lobby.real_dice else dice, leads, starts)


def _press(screen: Screen, lobby: _Lobby, key: str) -> None:
    if key.isdecimal():
        lobby.resize(int(key) if int(key) > 1 else MAX_PLAYERS)
    elif key in ("x", "backspace"):
        lobby.resize(len(lobby.players) - 1)
    elif key == "n":
        for index, player in enumerate(list(lobby.players)):
            if isinstance(player, str):
                question = _("What is {name}'s name? (Enter alone keeps it.)", name=player)
                ask_until(screen, question, partial(lobby.rename, index))
    elif key == "b":
        bots = [builtin_bot(spec) for spec in words.BOTS]
        items: list[tuple[str, Text]] = [
            (str(n), series([bot.name, words.BOTS[bot.spec]])) for n, bot in enumerate(bots, 1)
        ]
        picked = choose(screen, partial(_frame, _("Which bot?")), items)
        if picked in dict(items):
            lobby.add_bot(bots[int(picked) - 1])
    elif key == "r":
        lobby.next_rules()
    elif key == "g":
        ask_until(screen, _("How many points to win?"), lobby.set_goal)
    elif key == "f":
        lobby.fair = not lobby.fair
    elif key == "d":
        lobby.real_dice = not lobby.real_dice
    elif key == "h":
        items = [(str(n % 10), seat.name) for n, seat in enumerate(seat_players(lobby.players), 1)]
        picked = choose(screen, partial(_frame, _("Who gets a head start?")), items)
        if picked in dict(items):
            read = partial(_number, _("A head start"), 0, lobby.rules.goal - 1)
            points = ask_until(
                screen, _("How many points for {name}?", name=dict(items)[picked]), read
            )
            if points is not None:
                lobby.leads[(int(picked) - 1) % 10] = points
    else:
        screen.refuse()


def _frame(question: Text, width: int, chosen: int, rows: list[Line]) -> list[Line]:
    keys = key_bar({"Enter": _("OK"), "Esc": _("Back")}, width)
    return [*wrap(question, width, "bold"), [], *rows, [], *keys]
