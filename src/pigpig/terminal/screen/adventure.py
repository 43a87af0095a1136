"""The adventure on the screen: setting out, the offers, the fights and the end."""

from collections.abc import Collection
from functools import partial

from pigpig.bots.monsters import MONSTERS
from pigpig.engine import BadInput, Die
from pigpig.messages import Text, _, ngettext, paragraph, series
from pigpig.presenter import adventure as said
from pigpig.presenter.faces import face_name, listed
from pigpig.record.adventure import Adventure, Offer
from pigpig.store.adventures import AdventureStore
from pigpig.table.adventure import dealing
from pigpig.table.adventure.content import LEVELS, STARTERS
from pigpig.terminal import adventure
from pigpig.terminal.adventure import CHOICES, KEYS
from pigpig.terminal.screen import art
from pigpig.terminal.screen.asking import choose
from pigpig.terminal.screen.game import GameScreen, how_to_play
from pigpig.terminal.session import Session
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span, beside, key_bar, width_of, wrap
from pigpig.terminal.tty.window import Leave, Screen

_BLINK = 0.22  # Seconds.
_PORTRAIT = 15  # Columns.


def set_out(screen: Screen, session: Session, name: str) -> bool:
    """Ask for a level and a starting die, and say whether that began a run."""
    store, problem = AdventureStore(session.store.database), list[Text]()
    wins = store.wins(name)

    def frame(
        question: Text, notes: list[Text], width: int, at: int, rows: list[Line]
    ) -> list[Line]:
        return [
            *(*wrap(question, width, "bold"), [], *rows, []),
            *(*wrap(notes[at], width), *wrap(paragraph(*problem), width, "yellow"), []),
            *key_bar({"Enter": _("OK"), "Esc": _("Back")}, width),
        ]

    levels = [
        (str(n), series([each.name, ngettext("{count} heart", "{count} hearts", each.hearts)]))
        for n, each in LEVELS.items()
    ]
    last = next((min(run.level, len(LEVELS)) for run in store.latest(name, 1)), 1)
    notes = [paragraph(*said.HOW)] * len(levels)
    level = choose(screen, partial(frame, _("How hard an adventure?"), notes), levels, last - 1)
    dice: list[tuple[str, Text]] = [
        (str(n), _("{name}: {value}", name=each.name, value=listed(each.die)))
        for n, each in enumerate(STARTERS.values(), 1)
    ]
    notes = [dealing.why_locked(starter, wins) or each.about for starter, each in STARTERS.items()]
    while level != "escape":
        asked = partial(frame, _("Which die will you start with?"), notes)
        if (key := choose(screen, asked, dice) if wins else "1") == "escape":
            break
        try:
            adventure.begin_fair(session, name, int(level), list(STARTERS)[int(key) - 1])
        except BadInput as error:
            problem[:] = [error.message]
        else:
            return True
    return False


def play(screen: Screen, session: Session, warnings: list[Text], to_share: list[Text]) -> None:
    """Run after run, until the player leaves. The last one's lines are put in `to_share`."""
    while True:
        run = adventure.play(session, _Guide(screen, session, warnings))
        to_share[:] = adventure.to_share(run)
        show_end(screen, run, adventure.prize(session, run))
        if not set_out(screen, session, run.setup.name):
            raise Leave


def show_end(screen: Screen, run: Adventure, prize: Text | None = None) -> None:
    """A finished run for a child, and then the truth about it."""
    truth = adventure.judged(run, screen.progress)
    trail = [
        [
            Span(f"{monster.name:<8}", monster.colour),
            *(Span("x " * f.losses, "red") for f in run.fights[n : n + 1]),
            *(Span("★" * f.won, "bold yellow") for f in run.fights[n : n + 1]),
        ]
        for n, monster in enumerate(MONSTERS)
    ]

    def body(width: int) -> list[Line]:
        return [
            *([art.confetti(width, 1)] if run.winner == 0 else []),
            *wrap(paragraph(said.headline(run), said.character(truth)), width, "bold"),
            *(wrap(prize, width, "bold yellow") if prize else []),
            *([], *beside(art.pig("happy" if run.winner == 0 else "calm"), trail, gap=3), []),
            *(*wrap(_("The die that you built"), width), *_faces(run.die, (), width), []),
            *adventure.truth_lines(truth, width),
        ]

    while screen.page(body) not in ("enter", "escape"):
        pass


class _Guide:
    def __init__(self, screen: Screen, session: Session, warnings: list[Text]) -> None:
        self._screen, self._session, self._warnings = screen, session, warnings

    def choose(self, run: Adventure, offer: Offer) -> int | None:
        monster, dice = MONSTERS[len(run.fights)], (*offer.offers, run.die)
        habit = said.habit(len(run.fights), offer.habit)
        names = [*map(said.trade_name, offer.trades), said.KEEP]
        changes = [said.changes(run.die, die) for die in dice]
        labels = [
            _("{name}: {value}", name=name, value=change) if die != run.die else name
            for name, change, die in zip(names, changes, dice, strict=True)
        ]
        keys = {"Enter": _("Choose"), "?": _("How to play"), "q": _("Save and leave")}

        def frame(width: int, at: int, rows: list[Line]) -> list[Line]:
            face = art.portrait(monster) if width > 4 * _PORTRAIT else []
            room = width - _PORTRAIT * bool(face)
            its_die = _("{name}'s die: {faces}.", name=monster.name, faces=listed(offer.rival_die))
            about = [
                *wrap(
                    _('{name}: "{remark}"', name=monster.name, remark=habit), room, monster.colour
                ),
                *wrap(its_die, room, monster.colour),
            ]
            return [
                *(*wrap(_title(run, offer), width, "bold"), []),
                *(*(beside(face, [[], *about]) if face else about), []),
                *(*wrap(said.your_die(run.die), width), *rows),
                *_faces(dice[at], said.changed(run.die, dice[at]), width),
                *(*key_bar(keys, width, KEYS), []),
                *(
                    line
                    for text in said.unusual(offer, run.die)
                    for line in wrap(text, width, "dim")
                ),
            ]

        items = list(zip(CHOICES, labels, strict=True))
        while (key := choose(self._screen, frame, items, 0, KEYS, ("?",))) == "?":
            self._screen.page(partial(how_to_play, [*said.HOW, *said.unusual(offer, run.die)]))
        return CHOICES[key]

    def traded(self, run: Adventure) -> None:
        fight = run.fights[-1]
        places = said.changed(fight.had, fight.die)

        def view(die: Die, width: int, height: int) -> list[Line]:
            what = wrap(said.changes(fight.had, fight.die), width, "bold yellow")
            return [[], *art.pig("happy"), [], *_faces(die, places, width), [], *what]

        for die in (fight.had, fight.die, fight.had, *[fight.die] * 4) if places else ():
            self._screen.show(partial(view, die))
            if self._screen.pause(_BLINK):
                break

    def fight(self, run: Adventure) -> None:
        game = GameScreen(self._screen, self._session, self._warnings)
        offer, board = run.fights[-1].offer, game.board
        board.title = _title(run, offer)
        habit = said.habit(len(run.fights) - 1, offer.habit)
        board.notes = [_('{name}: "{remark}"', name=offer.rival.name, remark=habit)]
        self._session.play(game)
        game.celebrate()
        after = self._session.adventure or run
        board.notes = [said.outcome(after)]
        board.keys = {"Enter": _("Try again") if after.going else _("Next"), "q": _("Leave")}
        self._screen.show(board.view)
        while self._screen.key(board.letters) != "enter":
            pass


def _title(run: Adventure, offer: Offer) -> Text:
    return series([said.heading(run), _("first to {goal}", goal=offer.goal), said.hearts(run)])


def _faces(die: Die, marked: Collection[int], width: int) -> list[Line]:
    """A die laid out flat. Marked faces stand out, even without colour."""
    boxes = []
    for place, face in enumerate(die):
        name = f" {translate(face_name(face)).upper()} "
        edge = ("*" if place in marked else "─") * width_of([Span(name)])
        style = "bold yellow" if place in marked else ""
        boxes.append([[Span(row, style)] for row in (f"╭{edge}╮", f"│{name}│", f"╰{edge}╯")])
    rows = beside(*boxes, gap=0)
    return rows if width_of(rows[0]) <= width else wrap(listed(die), width, "bold yellow")
