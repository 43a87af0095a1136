"""The adventure at the terminal: the loop that the screen and the lines share, and its end."""

from typing import TYPE_CHECKING, Protocol

from pigpig.messages import Text, _, paragraph, pgettext, series
from pigpig.presenter import adventure as said
from pigpig.presenter.faces import listed
from pigpig.presenter.story import TOTALS
from pigpig.record.adventure import Adventure, Offer, Outset, Traded
from pigpig.record.fields import now
from pigpig.store.adventures import AdventureStore
from pigpig.table.adventure import dealing, link
from pigpig.terminal.session import Session
from pigpig.terminal.tty.keys import Keys
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, right, unicode_works, wrap
from pigpig.terminal.waiting import THINKING, ProgressBar

if TYPE_CHECKING:
    from pigpig.analysis.adventure import Truth

KEYS = Keys(k=pgettext("the key for Keep my die", "k"))
CHOICES = {"1": 0, "2": 1, "3": 2, "k": None}


class Guide(Protocol):
    """The screen or the line dialogue. Any method may raise `Leave`."""

    def choose(self, run: Adventure, offer: Offer) -> int | None:
        """The trade that the player takes, or None to keep their die."""

    def traded(self, run: Adventure) -> None:
        """Show what a saved choice did."""

    def fight(self, run: Adventure) -> None:
        """Play the session's table to its end."""


def begin(session: Session, setup: Outset) -> None:
    """Start a run, with its first offer."""
    session.embark(dealing.dealt(Adventure(session.store.new_id(), now(), setup)), None)


def begin_fair(session: Session, name: str, level: int, starter: str) -> None:
    """Start a run that counts. Raises `BadInput` if the starting die is not open yet."""
    wins = AdventureStore(session.store.database).wins(name)
    begin(session, dealing.fair_outset(name, level, starter, wins))


def play(session: Session, guide: Guide) -> Adventure:
    """Play the session's run to its end. Each step is saved before it is shown."""
    from pigpig.judging.adventure import games_ahead

    foreseen = None
    while True:
        assert session.adventure
        if (run := session.advance(dealing.dealt(session.adventure))).over:
            return run
        if foreseen != run.scores[0]:
            foreseen = run.scores[0]
            session.foresee(games_ahead(run))
        if run.offer:
            chosen = Traded("trade", guide.choose(run, run.offer))
            guide.traded(session.advance(run.after(chosen)))
        elif fight := run.going:
            session.face(fight, dealing.bot_with(run.fights[-1].offer.habit))
            guide.fight(run)


def judged(run: Adventure, progress: ProgressBar) -> "Truth":
    """The truth about a finished run."""
    from pigpig.judging.adventure import truth_of

    with progress(THINKING) as report:
        return truth_of(run, report)


def prize(session: Session, run: Adventure) -> Text | None:
    """What the run that has just ended opened."""
    wins = AdventureStore(session.store.database).wins(run.setup.name)
    return said.prize(run, wins if session.saved else 0)


def truth_lines(truth: "Truth", width: int) -> list[Line]:
    """Each fight with the worth of its offers, and luck against play."""
    lines = wrap(said.WORTH, width, "dim")
    for fight, worths in zip(truth.run.fights, truth.trades, strict=True):
        lines += [[], *wrap(said.tries(fight), width, "bold")]
        for name, die, _worth, shown, taken, best in said.choices(fight, worths):
            marks = [_("your choice")] * taken + [pgettext("of offers", "the best")] * best
            offer = _("{name}: {value}", name=name, value=listed(die))
            text = paragraph(offer, f"({translate(series(marks))})" if marks else None)
            style = "bold " * taken + "green" * best
            lines += wrap(text, width, style, indent=f"{right(shown, 7)}  ")
    totals = paragraph(said.best_trades(truth), said.luck_and_play(truth))
    return [*lines, [], *wrap(totals, width), *wrap(TOTALS, width, "dim")]


def to_share(run: Adventure) -> list[Text]:
    """A finished run's result, and the command that gives a friend the same run."""
    lines = said.share(run) if unicode_works() else said.share(run, "*x")
    return [*lines, f"pigpig adventure --link {code}"] if (code := link.code_of(run)) else lines
