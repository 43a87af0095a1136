"""What every bot is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from pigpig.engine import Die, Game, OwnDice, Rules
from pigpig.engine.faces import AnyDie, read_die
from pigpig.engine.rules import rules_of

if TYPE_CHECKING:  # A game starts sooner without the analysis.
    from pigpig.analysis.progress import Progress
    from pigpig.analysis.strategy import Strategy


class _Fields(NamedTuple):
    score: int
    turn: int
    rivals: tuple[int, ...]
    goal: int


class View(_Fields):
    """All that a bot in a file sees: its banked points, this turn's, the rivals' and the goal.

    It unpacks to those four. The rest is read by name only: `rolls`, the rolls made this turn;
    its `die`, None for the usual dice; and `rival_dice`, each rival's die in playing order, or None
    if everyone has the usual dice. Views are compared by all that they hold.
    """

    _by_name = ("rolls", "die", "rival_dice")
    rolls = 0
    die: Die | None = None
    rival_dice: OwnDice | None = None

    def __new__(
        cls,
        score: int,
        turn: int,
        rivals: tuple[int, ...],
        goal: int,
        *,
        rolls: int = 0,
        die: AnyDie | None = None,
        rival_dice: Sequence[AnyDie | None] | None = None,
    ) -> Self:
        view = tuple.__new__(cls, (score, turn, rivals, goal))
        view.rolls = rolls
        if die or rival_dice:
            view.die = _die(die)
            view.rival_dice = None if rival_dice is None else tuple(map(_die, rival_dice))
        return view

    def _whole(self) -> tuple[Any, ...]:
        return (*self, *[getattr(self, name) for name in self._by_name])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._whole() == other._whole()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._whole())

    def __lt__(self, other: tuple[Any, ...]) -> bool:
        return self._whole() < _whole(other)

    def __le__(self, other: tuple[Any, ...]) -> bool:
        return self._whole() <= _whole(other)

    def __gt__(self, other: tuple[Any, ...]) -> bool:
        return self._whole() > _whole(other)

    def __ge__(self, other: tuple[Any, ...]) -> bool:
        return self._whole() >= _whole(other)

    def __repr__(self) -> str:
        # Past the properties of a watched view: a bot that prints it has not read its rivals.
        values = dict(zip(self._fields, tuple.__iter__(self), strict=True))
        values |= {name: vars(self).get(name, getattr(View, name)) for name in self._by_name}
        if not (self.die or self.rival_dice):
            del values["die"], values["rival_dice"]
        return f"View({', '.join(f'{name}={value!r}' for name, value in values.items())})"

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields + self._by_name, self._whole(), strict=True))

    def _replace(self, /, **changes: Any) -> Self:
        named = {name: changes.pop(name) for name in self._by_name if name in changes}
        view = super()._replace(**changes)
        vars(view).update(vars(self), **named)
        return view

    __replace__ = _replace


def _die(die: AnyDie | None) -> Die | None:
    return die if die is None or isinstance(die, tuple) else read_die(die)


def _whole(value: tuple[Any, ...]) -> tuple[Any, ...]:
    return value._whole() if isinstance(value, View) else value


Question = tuple[int, int, tuple[int, ...], int, int, *tuple[Die | None, ...]]
"""A view's four fields, its rolls and `shown_to`, as a plain tuple: quicker to make and to send."""
Ask = Callable[[Sequence[Question], bool], Sequence[float]]
"""Gives a bot's chance of rolling for each question, after wiping its memory if told to."""


def shown_to(seat: int, rules: Rules, dice: OwnDice, players: int) -> OwnDice:
    """This seat's die and then the rivals', unless everyone has the usual dice."""
    if not (dice or rules.faces):
        return ()
    return tuple(rules_of(rules, dice, (seat + n) % players).faces for n in range(players))


def question_in(game: Game, rolls: int) -> Question:
    """What the player to move is shown. The rivals are in playing order."""
    dice = shown_to(game.seat, game.rules, game.dice, len(game.scores))
    return game.scores[game.seat], game.turn, game.rivals, game.rules.goal, rolls, *dice


def view_of(question: Question) -> View:
    """The view that a question stands for."""
    score, turn, rivals, goal, rolls, *dice = question
    die, rival_dice = (dice[0], dice[1:]) if dice else (None, None)
    return View(score, turn, rivals, goal, rolls=rolls, die=die, rival_dice=rival_dice)


def game_of(question: Question, rules: Rules) -> Game:
    """The position that a question is about, with the one who is asked in seat 0."""
    return Game(rules, (question[0], *question[2]), question[1], dice=question[5:])


class Task(NamedTuple):
    """The game that a bot is to be prepared for. `alone` keeps every rival on 0.

    `dice` is as `Game.dice`, with the bot in seat 0.
    """

    rules: Rules
    players: int = 2
    seed: int = 0
    alone: bool = False
    dice: OwnDice = ()

    @property
    def own_rules(self) -> Rules:
        """The rules by which the bot rolls."""
        return rules_of(self.rules, self.dice, 0)


class Prepared(NamedTuple):
    """A bot with its `strategy`; or with none, and `why` it has to be asked move by move.

    `reworded` puts advice for `roll_again(view)` in the terms of the bot's own function.
    """

    bot: "Bot"
    strategy: "Strategy | None"
    why: str = ""
    remembers: bool = False
    reworded: Callable[[str], str] = str


class Bot(ABC):
    """A way of playing. `spec` finds it again with `find_bot`; `name` is for people."""

    needs_solver = False
    """Whether its moves come from `solve(rules)`, which can take a while the first time."""
    shares_random = False
    """Whether it draws on this process's `random`, so that two cannot run at once."""

    def __init__(self, spec: str, name: str | None = None) -> None:
        self.spec = spec
        self.name = name or spec

    def roll_chance(self, game: Game, rolls: int = 0) -> float:
        """The chance that it rolls here, after `rolls` rolls this turn: 1 or 0, or a coin's 0.5.

        It always rolls where it has no points yet, or may not hold.
        """
        return float(self._rolls_again(game, rolls)) if game.turn and game.can_hold else 1.0

    @abstractmethod
    def _rolls_again(self, game: Game, rolls: int) -> float: ...

    @abstractmethod
    def prepare(self, task: Task, progress: "Progress") -> Prepared:
        """Write its play down as a strategy, if it has one. Raises `BadInput` if it breaks down."""

    @contextmanager
    def asked(self, rules: Rules, seed: int, progress: "Progress") -> Iterator[Ask]:
        """Ready it for a simulation's questions. The seed settles any random numbers of its own."""
        yield lambda questions, afresh: [
            self._rolls_again(game_of(question, rules), question[4]) for question in questions
        ]

    def __repr__(self) -> str:
        return f"<bot {self.name}>"
