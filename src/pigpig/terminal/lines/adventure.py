"""The adventure as plain lines, or as JSON events."""

import shutil
from collections.abc import Callable
from typing import Protocol

from pigpig.messages import Text, _, paragraph, series
from pigpig.presenter import adventure as said
from pigpig.presenter.faces import listed
from pigpig.record.adventure import Adventure, Offer
from pigpig.terminal import adventure
from pigpig.terminal.adventure import CHOICES, KEYS
from pigpig.terminal.session import Session
from pigpig.terminal.tty.keys import Keys
from pigpig.terminal.tty.output import say, say_json
from pigpig.terminal.tty.progress import progress_bar
from pigpig.terminal.tty.text import print_lines
from pigpig.terminal.tty.window import MAX_WIDTH


class Dialogue(Protocol):
    """What is needed of the dialogue that plays the fights."""

    as_json: bool

    @property
    def say(self) -> Callable[[Text], None]:
        """Tell the player."""

    def read(self, prompt: Text, letters: Keys) -> str:
        """One answer."""


def play(dialogue: Dialogue, session: Session, play_table: Callable[[], None]) -> None:
    """Play the session's run, and tell how it went."""
    run = adventure.play(session, _Guide(dialogue, session, play_table))
    if dialogue.as_json:
        say_json({"event": "end", "won": run.winner == 0, "hearts": run.hearts})
    else:
        tell(run)
    if prize := adventure.prize(session, run):
        dialogue.say(prize)
    for line in ("", *adventure.to_share(run)):
        dialogue.say(line)


def tell(run: Adventure) -> None:
    """Print the truth about a finished run."""
    truth = adventure.judged(run, progress_bar)
    width = min(shutil.get_terminal_size().columns, MAX_WIDTH)
    say(paragraph(said.headline(run), said.character(truth), said.your_die(run.die)))
    print_lines([[], *adventure.truth_lines(truth, width)], width)


class _Guide:
    def __init__(self, dialogue: Dialogue, session: Session, play: Callable[[], None]) -> None:
        self._dialogue, self._session, self._play = dialogue, session, play

    def choose(self, run: Adventure, offer: Offer) -> int | None:
        note, fight, name = self._dialogue.say, len(run.fights), offer.rival.name
        if self._dialogue.as_json:
            where = {"event": "offer", "id": run.id, "fight": fight, "goal": offer.goal}
            dice = {"die": run.die, "rival_die": offer.rival_die, "offers": offer.offers}
            more = {"habit": offer.habit._asdict(), "fingerprint": run.setup.dice.fingerprint}
            say_json({**where, "hearts": run.hearts, **dice, **more})
        if not fight:
            note(paragraph(*said.HOW))
            note(_("Dice fingerprint: {fingerprint}", fingerprint=run.setup.dice.fingerprint))
        note("")
        note(series([said.heading(run), _("first to {goal}", goal=offer.goal), said.hearts(run)]))
        note(_("{name}'s die: {faces}.", name=name, faces=listed(offer.rival_die)))
        note(_('{name}: "{remark}"', name=name, remark=said.habit(fight, offer.habit)))
        note(said.your_die(run.die))
        for key, trade, die in zip(CHOICES, offer.trades, offer.offers, strict=False):
            line = _("[{key}] {name} ({changes}): {faces}.", key=key, faces=listed(die))
            note(line.given(name=said.trade_name(trade), changes=said.changes(run.die, die)))
        prompt = _("Take a trade, or keep your die? (1/2/3/{k}):", k=KEYS.shown("k"))
        while (key := KEYS.meant(self._dialogue.read(prompt, KEYS))) not in (*CHOICES, "keep"):
            wrong = _("Please type 1, 2 or 3 to trade, or {k} to keep your die (? for help).")
            helps = [*said.HOW, *said.unusual(offer, run.die)]
            note(paragraph(*helps) if key == "?" else wrong.given(k=KEYS.shown("k")))
        return CHOICES.get(key)

    def traded(self, run: Adventure) -> None:
        if self._dialogue.as_json:
            say_json({"event": "trade", "choice": run.fights[-1].choice, "die": run.die})

    def fight(self, run: Adventure) -> None:
        self._play()
        run = self._session.adventure or run
        self._dialogue.say(said.outcome(run))
        if run.going:
            self._dialogue.say(series([said.heading(run), said.hearts(run)]))
