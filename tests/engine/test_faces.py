import pytest

from pigpig import BadInput, Game, IllegalMove, Rules, Together
from pigpig.analysis.review import review
from pigpig.engine.faces import read_die
from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.messages import Message
from pigpig.record import Dice, Event, Record, Seat, Setup

ALL = (7, 1, "double", "bank", "half", "bust", "wipe")


@pytest.mark.parametrize(
    ("face", "turn", "after"),
    [
        (1, 0, ((10, 20), 1, 0, None)),
        (7, 5, ((10, 20), 12, 0, None)),
        ("double", 0, ((10, 20), 2, 0, None)),
        ("double", 1, ((10, 20), 3, 0, None)),
        ("double", 9, ((10, 20), 18, 0, None)),
        ("double", 21, ((52, 20), 0, 0, 0)),
        ("bank", 9, ((20, 20), 0, 0, None)),
        ("bank", 39, ((50, 20), 0, 0, 0)),
        ("half", 9, ((14, 20), 0, 1, None)),
        ("half", 1, ((10, 20), 0, 1, None)),
        ("bust", 9, ((10, 20), 0, 1, None)),
        ("wipe", 9, ((0, 20), 0, 1, None)),
    ],
)
def test_what_each_face_does(face, turn, after):
    shared = Game.new(Rules(goal=50, faces=list(ALL)), scores=(10, 20), turn=turn)
    own = Game.new(Rules.preset("pig-pig", goal=50), scores=(10, 20), turn=turn, dice=[ALL, None])
    for game in (shared, own):
        game = game.roll([ALL.index(face) + 1])
        assert (game.scores, game.turn, game.seat, game.winner) == after


def test_the_others_keep_the_tables_dice():
    game = Game.new(Rules.preset("pig-pig"), dice=[["bust", 9], None]).roll([2]).hold()
    assert game.roll([3, 4]).turn == 7
    assert game.dice == (("bust", 9), None)
    assert Game.new(Rules(), dice=[None, None]) == Game.new(Rules())
    with pytest.raises(BadInput, match="from 1 to 2, not 3"):
        game.roll([1, 1]).roll([3])
    with pytest.raises(BadInput, match="list of 2 dice"):
        Game.new(Rules(), dice=[["bust", 9]])


@pytest.mark.parametrize(
    "typed",
    ["bust,2,double", " Bust; 2 ;DOUBLE ", "[“bust”, '2', double]", ["'Bust' ", 2.0, "double"]],
)
def test_faces_as_people_type_them(typed):
    assert read_die(typed) == ("bust", 2, "double")


@pytest.mark.parametrize(
    ("die", "said"),
    [
        ("bust,half", "cannot score"),
        ("2,bank,double", "cannot end a turn"),
        ("bust", "too few"),
        ("bust" + ",2" * 20, "too many"),
        ("bust,0", "face 0"),
        ("bust,101", "face 101"),
        ("bust,2.5", "face '2.5'"),
        ("bsut,2", "face 'bsut'"),
        (["bust", True], "face True"),
        (["bust", [2]], r"face \[2\]"),
        (6, "list of faces"),
    ],
)
def test_a_bad_die_is_told_its_fault(die, said):
    with pytest.raises(BadInput, match=said) as caught:
        Rules(faces=die)
    assert isinstance(caught.value.message, Message)


def test_faces_replace_the_dice_of_a_base_but_go_with_no_other():
    rules = rules_from_data({"base": "two-dice", "faces": "bust 3"})
    assert rules == Rules(faces=["bust", 3], must_roll=True)
    assert rules_from_data(rules_to_data(rules)) == rules
    others = {"dice": 2, "sides": 6, "bust": [1], "special": {"2": 5}, "doubles_force_roll": True}
    for key, value in others.items():
        with pytest.raises(BadInput, match=f"{key} cannot go with it"):
            rules_from_data({"faces": ["bust", 3], key: value})
    with pytest.raises(BadInput, match="usual dice"):
        Together.new(rules)


def test_nobody_passes_where_any_die_can_wipe():
    assert Game.new(Rules(), dice=[None, ["half", 2]]).hold().seat == 1
    for game in (
        Game.new(Rules(special={(6,): "wipe"})),
        Game.new(Rules(), dice=[None, ["wipe", 2]]),
        Game.new(Rules(faces=["wipe", "bank"])).roll([2]),
    ):
        with pytest.raises(IllegalMove, match="Roll first"):
            game.hold()


def test_special_rolls_are_a_dict_or_pairs_and_each_is_given_once():
    assert Rules(dice=2, special={(1, 1): "wipe"}) == Rules(dice=2, special=[([1, 1], "wipe")])
    with pytest.raises(BadInput, match="given twice"):
        Rules(dice=2, special={(1, 2): "wipe", (2, 1): 5})
    with pytest.raises(BadInput, match="Give special rolls as in"):
        Rules(special={6: "wipe"})


def test_a_stored_pass_still_replays_but_no_new_one_is_made():
    rules = Rules(goal=9, special={(6,): "wipe"})
    setup, passed = Setup(rules, (Seat("Ann"), Seat("Ben")), Dice("real")), Event("hold", 0)
    record = Record.replay(
        "id", "", setup, [passed, Event("roll", 1, (5,)), Event("roll", 1, (4,))]
    )
    ann, ben = review(record).players
    assert ben.start + ben.luck - ben.lost + ann.lost == pytest.approx(1)
    with pytest.raises(IllegalMove, match="Roll first"):
        Record.new("id", setup).after(passed)
