"""The terminal in other languages: which one is spoken, its keys, and every screen in it."""

import re
import subprocess
import sys
from datetime import date

import pytest
from adventure.runs import begun, finished
from babel.messages import Catalog
from babel.messages.pofile import write_po
from support import made_up
from support.games import play_out, played, table_at, table_for
from support.made_up import english_in
from support.terminal import Terminal

from pigpig import solve
from pigpig.bots.monsters import MONSTERS
from pigpig.messages import _
from pigpig.record import Dice
from pigpig.store import Database, Store
from pigpig.store.adventures import AdventureStore
from pigpig.table import ladder
from pigpig.terminal.tty import language

GREEK = {"PIGPIG_LANGUAGE": made_up.TAG}
NAMES = ("Ann Ben Piggy PIG", *(monster.name for monster in MONSTERS))
BOTS = "hold keep pace random optimal"
# What is typed as it stands, a fingerprint, a game's id, and the letters that draw a monster.
NOT_WORDS = re.compile(
    r"pigpig( \w+)?( --lan| \w{4,8}\b)?|--\S+|bot:\S+|\w{4}(-\w{4}){5}|v[._\\/~-]{3}v"
)


def check(text, *names):
    assert not english_in(NOT_WORDS.sub("", text), *NAMES, *names), text
    assert not re.search(r"\{\w+", text), text
    return text


class Walk(Terminal):
    """Types and expects English, made up. Every frame that is drawn is checked on the way."""

    def __init__(self, *args, names=(), env=None, **more):
        super().__init__(*args, size=(80, 40), env=GREEK | (env or {}), **more)
        self.names = names

    def read(self, seconds=0.05):
        alive = super().read(seconds)
        check(self.text, *self.names)
        return alive

    def go(self, keys, *then):
        keys = keys if "\x1b" in keys else made_up.made_up(keys)
        return self.press(keys, *map(made_up.made_up, then))


@pytest.fixture
def greek(home):
    made_up.install(home)


def install(home, tag, *sentences):
    """A language that has only these sentences: each a text, its translation and its context."""
    catalogue = Catalog(fuzzy=False)
    for text, string, *context in sentences:
        catalogue.add(text, string, context=next(iter(context), None))
    (home / "languages").mkdir(exist_ok=True)
    with (home / "languages" / f"{tag}.po").open("wb") as file:
        write_po(file, catalogue)


def test_the_menu_and_all_that_it_leads_to(greek):
    played(table_for(), "roll")
    with Walk(names=[BOTS]) as term:
        term.go("", "Play on", "Battle the monsters")
        term.go("z", "That key does nothing")
        term.go("?", "as often as you dare")
        term.go("\rn", "What is your name?")
        term.go("\r3", "monster ladder", "locked")
        term.go("2", "is locked")
        term.go("\x1b", "Pass and play")
        term.go("6", "no finished games")
        term.go("\r4", "The daily game of", "start a streak")
        term.go("\x1b", "Pass and play")
        term.go("5", "Puzzle 1.")
        term.go("h", "The chances")
        term.go("c", "against perfect play")
        term.go("\x1b", "Pass and play")
        term.go("2", "Who is playing?")
        term.go("x", "is for 2 to 10")
        term.go("3", "Player 3")
        term.go("b", "Which bot?")
        term.go("6fdrg0\r", "must be a whole number")
        term.go("9\rh", "Who gets a head start?")
        term.go("1", "How many points for")
        term.go("2\r", "head start 2", "Fair starts:", "Real dice:")
        term.go("n", "alone keeps it")
        term.go("\r\r\rf\r", "Who starts?", "Type the roll")
        term.go("6611", "A tie!")
        term.go("q")
        assert term.finish() == 0
        assert made_up.made_up("Game saved").encode() in term.raw


def test_a_game_and_what_follows_it(greek, pigpig):
    game = ("play", "Ann", "Ben", "--goal", 7, "--rolls", "3,2,1,6", "--coach")
    with Walk(*game) as term:
        term.go("", "[r] Roll", "chance")
        term.go("u", "Only your own hold")
        term.go("ri", "you win")
        term.go("hu", "takes back the hold")
        term.go("h", "was costly", "[r] Roll")
        term.go("r", "This turn: 2")
        term.go("r", "Bust!", "lost 2", "[r] Roll")
        term.go("?", "fingerprint")
        term.go("\rr", "wins with", "[v] Review")
        term.go("d", "that each side got")
        term.go("\r", "[v] Review")
        term.names = [game_id()]
        term.go("v", "Turning points", "mistakes")
        term.go("p", "What is the better move?")
        term.go("r", "Right!")
    check(pigpig("progress", env=GREEK).stdout)
    check(pigpig("review", "--puzzles", stdin="x\nρ\n", env=GREEK).stdout)


def test_the_adventure(greek):
    with Walk() as term:
        term.go("", "Adventure")
        term.go("7", "How hard an adventure?")
        term.go("\r", "Fight 1 of 5", "Keep my die")
        term.go("?", "A lost fight costs a heart")
        term.go("\r1", "[r] Roll")
    run = finished(begun(), "hold-100")
    AdventureStore(Database()).save(run, None)
    with Walk("review", run.id) as term:
        term.go("", "The die that you built", "one fight ahead")


def game_id():
    return Store().latest()


def test_the_last_monster_and_the_ending(greek):
    def perfect(game):
        return solve(game.rules).odds(game).best

    def start(seed):
        return table_at(ladder.challenge("Ann", 5, dice=Dice.seeded(seed)._replace(source="fair")))

    seed, won = next((s, r) for s in range(99) if (r := play_out(start(s), perfect)).stars)
    played(start(seed), *("hold" if e.kind == "hold" else "roll" for e in won.events[:-1]))
    with Walk("resume") as term:
        term.go("", "Welcome back", "1 star at most")
        term.go("r", "Champion of")
        term.go("\r", "secret", "3 of 3 stars")


def test_lines_and_errors(greek, pigpig):
    def lines(*args, stdin="", status=0):
        result = pigpig(*args, stdin=stdin, status=status, env=GREEK)
        return check(result.stdout + result.stderr, game_id() or "")

    typed = made_up.made_up("x\n2\n?\nwhat\nflip\nwhat\nheads\nu\n2\ni\nhold\nf\n2\n\n")
    said = lines("play", "--rules", "piglet", "--goal", 1, "--real-dice", stdin=typed)
    assert made_up.made_up("Player 1 wins with 1 point!") in said
    said = lines("daily", "--date", date(2026, 12, 26), stdin="r\nr\nh\n" * 200)
    assert made_up.made_up("gave away") in said
    lines("monsters", "--list")
    lines("puzzles", "--seed", 1, stdin="what\n" + "r\n" * 20)
    lines("resume", status=1)
    for bad in (
        ["resume", "00"],
        ["resume", game_id()],
        ["daily", "--date", 9],
        ["puzzles", "--goal", 2],
    ):
        lines(*bad, status=2)
    assert english_in(pigpig("play", "--goal", 0, status=2, env=GREEK).stderr) == ["goal"]
    for bad in (["monsters", 3], ["monsters", 9], ["play", "Ann"]):
        lines(*bad, status=2)
    for bad in (["Ann"], ["Ben", "--head-start", "Ann"], ["Ben", "--rolls", "9"]):
        lines("play", "Ann", *bad, status=2)
    with Walk(env={"TERM": "dumb"}) as term:
        term.go("", "Which?")
        term.go("9\n", "Please type")


def test_scripts_see_no_change(greek, pigpig):
    def game(*args, **env):
        result = pigpig("play", "--players", 2, "--seed", 1, *args, stdin="r\nx\n", env=env)
        return re.sub(game_id(), "", result.stdout + result.stderr)

    assert game(LANGUAGE=made_up.TAG, LC_ALL=f"{made_up.TAG}_GR.UTF-8") == game()
    assert game("--json", **GREEK) == game("--json")
    assert "must be a whole number" in pigpig("odds", 0, 0, "--goal", 0, status=2, env=GREEK).stderr


@pytest.mark.parametrize(
    ("variables", "spoken"),
    [
        ("LANG=pt_BR.UTF-8", "pt-BR"),
        ("LANG=zh_CN.UTF-8", "zh-Hans"),
        ("LANG=zh_TW.UTF-8", "en"),
        ("LANG=de_AT@euro", "de"),
        ("LANG=sw_KE.UTF-8", "en"),
        ("LANG=pt_BR LC_MESSAGES=de_DE", "de"),
        ("LC_ALL=en_GB.UTF-8 LC_MESSAGES=de_DE", "en"),
        ("LANG=en_US.UTF-8 LANGUAGE=sw:de:en", "de"),
        ("LANG=de_DE.UTF-8 LANGUAGE=en:de", "en"),
        ("LANG=C.UTF-8 LANGUAGE=de", "en"),
        ("LC_ALL=de_DE PIGPIG_LANGUAGE=zh-hans", "zh-Hans"),
        ("LC_ALL=de_DE PIGPIG_LANGUAGE=en", "en"),
        ("LC_ALL=de_DE PIGPIG_LANGUAGE=../de", "en"),
    ],
)
def test_a_terminal_follows_the_locale(home, monkeypatch, variables, spoken):
    for tag in ("de", "pt-BR", "zh-Hans"):
        install(home, tag, ("en", tag))
    for name in ("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    monkeypatch.setattr(language, "_language", None)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    language.follow_reader()
    assert language.translate(_("en")) == spoken


def test_wide_text_lines_up_and_no_letter_takes_an_english_one(home):
    install(
        home,
        "zh-Hans",
        *(("banked", "已存分数"), ("this turn", "本回合"), ("Roll", "掷"), ("Hold", "存")),
        *(("r", "z", "the key for Roll"), ("h", "r", "the key for Hold")),
        ("Hold to bank this turn's points and pass the dice on.", "存下分数，" * 9 + "完"),
    )
    env = {"LC_ALL": "", "LC_CTYPE": "C.UTF-8", "LANG": "zh_CN.UTF-8"}
    with Terminal("play", "小明", "Ben", "--rolls", "3,4,5", size=(64, 24), env=env) as term:
        term.see("[z] 掷", "[h] 存")
        term.press("zrｚ", "+12")
        heading, mine, his = (term.screen.buffer[row] for row in (2, 3, 4))
        column = next(x for x in heading if heading[x].data == "数") + 1  # Its second half.
        assert (mine[column].data, his[column].data, mine[62].data) == ("0", "0", "2")
        assert heading[61].data == "合"
        term.press("?", "完")
        assert term.text.count("存") == 9


def test_english_loads_no_catalogue_code():
    code = (
        "import sys; from pigpig.commands import main\n"
        "try: main()\n"
        "finally: print({'babel', 'wcwidth', 'pigpig.languages'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, "play", "Ann", "Ben"]
    assert subprocess.check_output(command, input=b"q\n").endswith(b"set()\n")
