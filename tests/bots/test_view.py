"""A view is a value: all that it holds counts, though it unpacks to four."""

import copy
import pickle
from functools import cache

from pytest import approx

from pigpig import Rules, View, match

SMALL = Rules.preset("classic", goal=30)


def test_it_is_compared_shown_and_copied_by_all_that_it_holds():
    two, three = (View(1, 9, (4,), 100, rolls=rolls) for rolls in (2, 3))
    assert two != three and two < three and three >= two and hash(two) != hash(three)
    assert two._replace(rolls=3) == three and two._replace(turn=5).rolls == 2
    for same in (eval(repr(two)), View(**two._asdict()), copy.copy(two)):
        assert same == two == pickle.loads(pickle.dumps(same)) and hash(same) == hash(two)
    assert tuple(two) == (1, 9, (4,), 100)


def test_a_cache_does_not_hide_the_rolls():
    @cache
    def cached(view):
        return view.rolls < 3

    def indirect(view):
        return cached(view)

    for bot in (cached, indirect):
        result = match(bot, "hold-20", rules=SMALL)
        assert result.exact and result.mean[0] == approx(0.3683, abs=5e-5)


def test_nor_does_it_make_a_simple_bot_too_large_to_be_exact():
    assert match(cache(lambda view: view.turn < 20), "hold-20", rules=Rules(goal=240)).exact


def test_looking_a_view_up_reads_its_rolls():
    def listed(view):
        return view in {View(*view, rolls=rolls) for rolls in (0, 1, 2)}

    assert match(listed, "hold-20", rules=SMALL).mean[0] == approx(0.3683, abs=5e-5)
