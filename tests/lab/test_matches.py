"""Matches, through the Python API. The long figures come from an independent solver."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from pigpig import BadInput, Game, Rules, match
from pigpig.lab import live
from pigpig.lab.arguments import as_bot

SMALL = Rules.preset("classic", goal=30)
WIPES = Rules(goal=20, special=(((6,), "wipe"),))


def never_holds(view):
    return True


def keep_pace(view):
    if max(view.score, *view.rivals) >= 71:
        return True
    return view.turn < 21 + (max(view.rivals) - view.score + 4) // 8


def fussy(view):
    """No threshold describes it, and the order of the rivals matters."""
    return (view.turn + view.score + 2 * view.rivals[0] + view.rivals[-1]) % 3 != 0


def asked(function):
    """The same play, from a bot that cannot be tabulated."""
    return lambda view: random.random() < 2 and function(view)


def near(estimate, exact):
    """Within twice the 95% margin, so that no choice of seed is a lucky one."""
    assert not estimate.exact
    for figure in ("seated", "mean"):
        intervals = getattr(estimate, f"{figure}_intervals")
        columns = getattr(estimate, figure), getattr(exact, figure), intervals
        for guess, truth, (low, high) in zip(*columns, strict=True):
            assert low <= guess <= high
            assert abs(guess - truth) < high - low < 0.05


@pytest.mark.parametrize(
    ("a", "b", "starting", "following", "error"),
    [
        ("hold-20", "hold-20", 0.5346983261654, 0.4653016738346, 1e-12),
        ("optimal", "hold-20", 0.571498, 0.508342, 1e-6),
        ("optimal", "keep-pace", 0.535053, 0.474167, 1e-6),
        ("level-5", keep_pace, 0.535053, 0.474167, 1e-6),
    ],
)
def test_the_reference_matches(a, b, starting, following, error):
    result = match(a, b)
    assert result.exact
    assert result.seated == approx((starting, 1 - starting), abs=error)
    assert result.mean[0] == approx((starting + following) / 2, abs=error)


RIVALS = [*(f"hold-{n}" for n in (5, 8, 10, 12, 15, 40, 50)), never_holds, "random", "keep-pace"]


@pytest.mark.parametrize(
    ("preset", "chances"),
    [
        ("classic", [0.938, 0.783, 0.696, 0.629, 0.558, 0.571, 0.658, 0.884, 0.904, 0.454, 0.460]),
        ("pig-pig", [0.826, 0.706, 0.605, 0.556, 0.524, 0.587, 0.664, 0.890, 0.674, 0.472, 0.460]),
    ],
)
def test_hold_20_against_the_field(preset, chances):
    rules = Rules.preset(preset)
    means = [match("hold-20", rival, rules=rules).mean[0] for rival in (*RIVALS, "optimal")]
    assert means == approx(chances, abs=6e-4)


@pytest.mark.parametrize(("players", "first", "last"), [(5, 0.238, 0.166), (10, 0.132, 0.075)])
def test_large_tables_are_simulated_and_labelled(players, first, last):
    """The figures are from a million games of a separate, plain simulation."""
    result = match(*["hold-20"] * players)
    assert not result.exact
    assert "too large" in result.why
    assert (result.seated[0], result.seated[-1]) == approx((first, last), abs=0.004)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("rules", [Rules(goal=9), Rules(goal=7, special=(((3,), "wipe"),))])
def test_a_tabulated_bot_agrees_with_playing_it_through_the_engine(rules, players):
    bots = [fussy, *[lambda view: view.turn < 4] * (players - 1)]
    seats, wins, games = [*map(as_bot, bots)], [0.0] * players, {Game.new(rules, players): 1.0}
    while sum(games.values()) > 1e-9:
        before, games = games, {}
        for game, chance in before.items():
            rolls = seats[game.seat].roll_chance(game)
            nexts = [game.roll((face,)) for face in range(1, 7)] if rolls else [game.hold()]
            for then in nexts:
                if then.winner is None:
                    games[then] = games.get(then, 0) + chance / len(nexts)
                else:
                    wins[then.winner] += chance / len(nexts)
    result = match(*bots, rules=rules)
    assert result.exact
    assert result.seated == approx(wins, abs=1e-8)


@pytest.mark.parametrize("rules", [SMALL, WIPES])
@pytest.mark.parametrize("others", [["optimal"], ["random", "level-3"], [fussy, "optimal"]])
def test_both_kinds_of_simulation_agree_with_the_exact_answer(rules, others):
    exact = match(fussy, *others, rules=rules)
    assert exact.exact
    near(match(fussy, *others, rules=rules, games=20_000), exact)
    near(match(asked(fussy), *others, rules=rules, games=2_000), exact)


def test_a_bot_that_ignores_its_rivals_is_tabulated_at_any_table():
    def odd(view):
        return view.turn % 2 == 1

    assert match(odd, "hold-20", rules=Rules(goal=500)).exact
    assert match(*[odd] * 10, games=100).why == "a number of games was given"
    assert sum(match(*[odd] * 9, asked(odd), games=20).seated) == approx(1)
    assert "too many positions" in match(*[fussy] * 10, games=20).why


@pytest.mark.parametrize(
    "rival_of",
    [
        lambda view: view[2][0],
        lambda view: next(iter(view._asdict()["rivals"])),
        lambda view: (view + ())[2][0],  # noqa: RUF005
    ],
)
def test_every_way_of_looking_at_a_rival_is_noticed(rival_of):
    plain = match(lambda view: view.turn < view.rivals[0], "hold-10", rules=SMALL)
    assert match(lambda view: view.turn < rival_of(view), "hold-10", rules=SMALL) == plain


def test_a_bot_is_not_asked_about_turns_that_it_never_reaches():
    def tidy(view):
        if 2 <= view.turn <= 25:
            return view.turn < 20
        return None

    assert match(tidy, "hold-20").seated[0] == approx(0.5346983261654, abs=1e-12)


def test_a_bot_with_a_memory_plays_one_game_at_a_time():
    def one_more(view):
        """Rolls twice a turn. Only a bust on the second roll leaves it a step out."""
        nonlocal last
        again, last = last is None, (view.turn if last is None else None)
        seen.append(view)
        return again

    last, seen = None, []
    result = match(one_more, "hold-20", games=1)
    assert "answers differently" in result.why
    seen.clear()
    match(one_more, "hold-20", games=20)
    scores = [view.score for view in seen[-100:]]
    assert sum(now < before for before, now in zip(scores, scores[1:], strict=False)) < 10  # noqa: RUF007


COUNT = "    seen.append(view)\n    return view.turn < 20 or len(seen) > 60"
MEMORIES = {
    "global": f"seen = []\ndef roll_again(view):\n{COUNT}",
    "default": f"def roll_again(view, seen=[]):\n{COUNT}",
    "neighbour": f"from notes import seen\ndef roll_again(view):\n{COUNT}",
}


@pytest.mark.parametrize("kind", MEMORIES)
def test_a_files_memory_lasts_one_game_and_is_never_exact(tmp_path, kind):
    """Few games last 60 choices. With a memory that went on, it would win 11.6%."""
    (tmp_path / "notes.py").write_text("seen = []")
    (tmp_path / "opener.py").write_text(MEMORIES[kind])
    result = match(tmp_path / "opener.py", "hold-20", games=200)
    assert "answers differently" in result.why
    assert result.mean[0] == approx(0.5, abs=0.12)


def test_a_memory_of_the_first_question_is_noticed_but_a_cache_is_none(tmp_path):
    path = tmp_path / "bot.py"
    path.write_text(
        "def roll_again(v, first={}):\n return v.turn < 9 + first.setdefault(0, v.rivals[0] > 0)"
    )
    assert not match(path, "hold-9", rules=SMALL, games=5).why.startswith("a number")
    path.write_text("import functools\n@functools.cache\ndef roll_again(v):\n return v.turn < 9")
    assert match(path, "hold-9", rules=SMALL).exact


def test_roll_six_times_then_hold_is_exact():
    result = match(lambda view: view.rolls < 6, "hold-19")
    assert result.exact
    assert result.seated[0] == approx(0.5241035601, abs=1e-10)


@pytest.mark.parametrize("rules", [SMALL, WIPES])
def test_counting_rolls_agrees_with_being_asked(rules):
    def counter(view):
        if view.turn > 6:
            return view.turn / (view.rolls - 1) > 3 + view.rivals[0] % 3
        return view.rolls < 3

    exact = match(counter, "hold-8", rules=rules)
    assert exact.exact
    near(match(asked(counter), "hold-8", rules=rules, games=2_000), exact)


@pytest.mark.parametrize(
    "draw",
    [
        "import random\ndraw = random.random",
        "import random\ndraw = random.Random().random",
        "import random\nrandom.seed()\ndraw = random.random",
        "import secrets\ndraw = secrets.SystemRandom().random",
        "import numpy\ndraw = numpy.random.default_rng().random",
    ],
)
def test_the_seed_settles_a_file_that_uses_random(tmp_path, draw):
    path = tmp_path / "moody.py"
    path.write_text(f"{draw}\ndef roll_again(view):\n    return draw() < 0.5")
    one, again = (match(path, "hold-5", rules=SMALL, games=200, seed=1) for _ in range(2))
    assert one == again
    assert one.why == "moody: it uses random"


def test_a_bot_that_seeds_random_cannot_bend_the_dice():
    def meddler(view):
        random.seed(1)
        return view.turn < 10

    before = random.getstate()
    one, other = (match(meddler, "hold-10", rules=SMALL, games=2_000, seed=n) for n in (1, 2))
    near(one, match("hold-10", "hold-10", rules=SMALL))
    assert one != other
    assert random.getstate() == before


def test_a_game_past_the_cap_is_won_by_nobody(monkeypatch):
    monkeypatch.setattr(live, "MAX_ROLLS", 300)
    result = match(asked(never_holds), never_holds, rules=Rules(goal=2_000), games=3)
    assert (result.unfinished, result.mean) == (6, (0, 0))


def test_a_slow_bot_is_refused_early(tmp_path, monkeypatch):
    monkeypatch.setenv("PIGPIG_BOT_SECONDS", "0.3")
    (tmp_path / "slow.py").write_text("import time\ndef roll_again(v): return not time.sleep(0.05)")
    with pytest.raises(BadInput, match=r"line 2: it is too slow"):
        match(tmp_path / "slow.py", "hold-20")


def test_a_function_that_breaks_keeps_its_traceback():
    with pytest.raises(BadInput, match=r"lambda, line \d+: ZeroDivisionError") as caught:
        match(lambda view: 1 / view.score > 0, "hold-20")
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("bots", [["hold-20"], ["hold-20"] * 11, ["hold-20", 20], ["hold-20", []]])
def test_what_makes_no_match_is_refused(bots):
    with pytest.raises(BadInput):
        match(*bots)


PIECES = [
    "hold",
    "level",
    "-",
    "_",
    " ",
    "at",
    "20",
    "0",
    "9" * 12,
    "٣",
    ".py",
    "bot:",
    "\0",
    "x" * 300,
]


@given(
    st.text() | st.lists(st.sampled_from([*PIECES, "\udcff", "Optimal"]), max_size=4).map("".join)
)
def test_any_name_is_a_bot_or_a_clear_refusal(name):
    with suppress(BadInput):
        assert sum(match(name, "hold-2", rules=Rules(goal=5)).mean) == approx(1)
