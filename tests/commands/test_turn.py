import json

from pytest import approx


def test_json(pigpig):
    result = json.loads(pigpig("turn", "hold-20", "--json").stdout)
    assert result["distribution"]["0"] == approx(0.6245408342)
    assert (result["mean"], result["turns_to_goal"]) == approx((8.141794893727, 12.636769490454))


def test_words(pigpig):
    shown = pigpig("turn", "hold-2", "--rules", "piglet", "--goal", 4).stdout
    assert "75.00%" in shown
    assert "0.5 points on average" in shown
    assert "reaches 4 in 8 turns" in shown


def test_perfect_play_is_not_said_to_be_the_quickest(pigpig):
    assert "not the fewest turns" in pigpig("turn", "optimal", "--goal", 30).stdout
