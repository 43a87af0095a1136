from pigpig import Rules
from pigpig.presenter.words import explain


def test_the_help_excepts_a_special_roll_from_the_bust():
    lines = explain(Rules.preset("big-pig"))
    assert "Roll 1 on any die (but not 1 and 1) and you bust: this turn's points are gone!" in lines
    assert "but not" not in " ".join(explain(Rules.preset("two-dice")))


def test_a_coin_is_only_ever_flipped():
    text = " ".join(explain(Rules.preset("piglet"))).lower()
    assert not {"roll", "rolling", "dice"} & set(text.replace(".", " ").split())
    assert "flipping heads adds 1 point." in text
