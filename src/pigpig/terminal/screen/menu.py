"""The front menu, and the ladder of monsters."""

from datetime import date
from functools import partial

from pigpig.bots.monsters import MONSTERS
from pigpig.engine import PRESETS, Rules
from pigpig.messages import Text, _, paragraph, pgettext, series
from pigpig.presenter import words
from pigpig.record import Dice
from pigpig.store import Store
from pigpig.table import ladder
from pigpig.terminal.challenger import challenger
from pigpig.terminal.past import run_under_way, under_way
from pigpig.terminal.screen import art
from pigpig.terminal.screen.asking import ask_until, choose
from pigpig.terminal.screen.game import how_to_play
from pigpig.terminal.screen.lobby import gather
from pigpig.terminal.session import Session
from pigpig.terminal.tty.keys import Keys
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span, beside, key_bar, wrap
from pigpig.terminal.tty.window import Screen

_KEYS = Keys(g=pgettext("the key for Play on", "g"), n=pgettext("the key for names", "n"))


def front_menu(session: Session, screen: Screen) -> None:
    """Offer the unfinished game, the ways to play alone, and a game among friends."""
    store = session.store
    name = challenger(store)
    waiting = []
    if record := under_way(store):
        scores = zip(record.setup.names, record.game.scores, strict=True)
        standing = series(f"{player} ({score})" for player, score in scores)
        waiting = [("g", _("Play on: {players}", players=standing))]
    if run := run_under_way(store, record and record.id):
        waiting = [("g", _("Play on: {players}", players=series([_("Adventure"), run.setup.name])))]
    going = run or record

    def frame(width: int, chosen: int, rows: list[Line]) -> list[Line]:
        phones = _("Everyone on their own phone: {command}", command="pigpig serve --lan")
        title = [[], *art.big("PIG PIG", "magenta")]
        return [
            *([], *beside(art.pig("happy"), title, gap=1 if width < 50 else 3), []),
            *(*wrap(_("Roll as often as you dare. Hold before you bust!"), width), []),
            *(*rows, []),
            *key_bar({"Enter": _("Play"), "q": _("Leave")}, width, _KEYS),
            *([], *wrap(phones, width, "dim")),
        ]

    while True:
        level = ladder.next_level(ladder.rungs(store.stars(name)))
        items = [
            *waiting,
            ("1", _("Battle the monsters: {name}", name=MONSTERS[level - 1].name)),
            ("2", _("Pass and play")),
            ("3", _("See the monster ladder")),
            ("4", _("Today's game")),
            ("5", _("Puzzles")),
            ("6", _("Your progress")),
            ("7", _("Adventure")),
            ("n", _("Your name: {name}", name=name)),
            ("?", _("How to play")),
        ]
        key = choose(screen, frame, items, letters=_KEYS, others=())
        setup = None
        if key == "g" and going:
            return session.resume(going.id)
        if key == "1":
            setup = ladder.challenge(name, level)
        elif key == "n":
            name = ask_until(screen, _("What is your name?"), partial(challenger, store)) or name
        elif key == "3":
            if picked := pick_monster(screen, store, name, ladder.RULES):
                setup = ladder.challenge(*picked)
        elif key == "2":
            setup = gather(screen, PRESETS["classic"], Dice.fair())
        elif key in ("4", "5", "6", "7") and _play_alone(key, session, screen, name):
            return None
        elif key == "?":
            screen.page(lambda width: how_to_play(words.explain(PRESETS["classic"]), width))
        if setup:
            return session.start(setup)


def _play_alone(key: str, session: Session, screen: Screen, name: str) -> bool:
    """Open one of the menu's items 4 to 7, and say whether that began a game."""
    from pigpig.table import puzzles
    from pigpig.terminal import daily
    from pigpig.terminal.screen import adventure, solo

    if key == "5":
        solo.play_puzzles(screen, session.store, name, puzzles.RULES, None)
    elif key == "7":
        adventure.set_out(screen, session, name)
    elif key == "6":
        solo.show_progress(screen, session.store, name)
    elif solo.wants_daily(screen, session.store, name, today := date.today()):
        daily.begin(session, name, today)
    return session.has_game


def pick_monster(screen: Screen, store: Store, name: str, rules: Rules) -> tuple[str, int] | None:
    """Show a player's ladder; return their name and the level chosen, or None to go back."""
    problem: Text = ""

    def frame(width: int, chosen: int, rows: list[Line]) -> list[Line]:
        monster = rungs[chosen].monster
        about = [
            [],
            [Span(monster.name, f"bold {monster.colour}")],
            [Span(translate(monster.title))],
        ]
        secret = (
            _('Secret: "{secret}"', secret=monster.secret(rules)) if rungs[chosen].stars else ""
        )
        practice = None if rules == ladder.RULES else _("Practice: no stars.")
        keys = {"Enter": _("Play"), "n": _("Change name"), "?": _("How to play"), "q": _("Leave")}
        return [
            *(
                *wrap(paragraph(_("{name}'s monster ladder.", name=name), practice), width, "bold"),
                [],
            ),
            *(*beside(art.portrait(monster), about), []),
            *(*rows, []),
            *(*wrap(problem or secret, width, "yellow"), []),
            *key_bar(keys, width, _KEYS),
        ]

    locked = translate(pgettext("a monster", "locked"))
    while True:
        rungs = ladder.rungs(store.stars(name))
        items = [
            (str(level), f"{monster.name:<8} {art.stars(stars) if unlocked else locked}")
            for level, (monster, unlocked, stars) in enumerate(rungs, 1)
        ]
        key = choose(
            screen, frame, items, ladder.next_level(rungs) - 1, _KEYS, ("escape", "n", "?")
        )
        problem = ""
        if key == "escape":
            return None
        if key == "n":
            name = ask_until(screen, _("What is your name?"), partial(challenger, store)) or name
        elif key == "?":
            screen.page(lambda width: how_to_play(words.explain(rules), width))
        else:
            try:
                ladder.check_unlocked(rungs, int(key))
                return name, int(key)
            except ladder.Locked as error:
                problem = error.message
