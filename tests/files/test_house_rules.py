from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import house_rules, json_values

from pigpig import BadInput, Rules, load_rules
from pigpig.engine import PRESETS
from pigpig.engine.house import KEYS, rules_from_data, rules_to_data
from pigpig.files.text import read_text

CLEAN = """base = "pig-pig"   # café rules
goal = 50
bust = [6]
roll_off = false

[special]
"6,6" = "wipe"
"2,1" = 20
"""
EXPECTED = Rules(
    goal=50, dice=2, bust=(6,), must_roll=True, special=(((6, 6), "wipe"), ((1, 2), 20))
)


def read(tmp_path, content):
    path = tmp_path / "my rules.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_rules(str(path))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_reads_like_the_clean_file(tmp_path, encoding, newline):
    assert read(tmp_path, CLEAN.replace("\n", newline).encode(encoding)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["goal = 50 # üü", "# правила\ngoal = 5\n", "# Zoë €\ngoal = 5\n"])
def test_a_short_file_is_not_taken_for_another_encoding(tmp_path, text, encoding):
    (path := tmp_path / "short").write_bytes(text.encode(encoding))
    assert read_text(path, 100) == text


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("goal = 50", 'goal = "50"'),
        ("goal = 50", "GOAL=50.0"),
        ("goal = 50", "  Goal\u00a0=\t050"),
        ("roll_off = false", "Roll-Off = False"),
        ("roll_off = false", 'roll off = "no"'),
        ('"pig-pig"', "Pig-Pig"),
        ('"pig-pig"', "“pig-pig”"),
        ("[6]", "6"),
        ("[6]", '["6"]'),
        ("[special]", "[Special]"),
        ('"6,6" = "wipe"', "6, 6 = WIPE"),
        ('"2,1" = 20', '"1 2" = "20"'),
    ],
)
def test_any_spelling_reads_like_the_clean_file(tmp_path, clean, typed):
    assert read(tmp_path, CLEAN.replace(clean, typed)) == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gaol = 50", "'gaol'. Did you mean goal"),
        ("goal = 0", "goal must be a whole number from 1 to 10,000"),
        ("goal = 10001", "goal must"),
        ("goal = 1.5", "goal must"),
        ("goal = 0.050", "goal must"),
        ("goal = 1,5", "goal must"),
        ("bust = [1.000]", "bust must"),
        ("faces = ['bust', 2.000]", "face '2.000'"),
        ("#\n" + "a." * 32_000 + "a = 1", "line 2"),
        ("[" + "a . " * 16_000 + "a]", "line 1"),
        ("goal = true", "goal must"),
        ("goal = " + "9" * 5000, "goal must"),
        ("goal = 5\nGoal = 6", "goal is given twice"),
        ("dice = 6", "dice must"),
        ("sides = 21", "sides must"),
        ("bust = [7]", "bust must be a whole number from 1 to 6"),
        ("bust = []", "Nobody can bust.*bust"),
        ("bust = [1,2,3,4,5,6]", "Nobody can score.*bust"),
        ('[special]\n"1" = 5', "Nobody can bust"),
        ('[special]\n"6,6" = 5', 'special "6,6" must list one face for each die'),
        ('[special]\n"9" = 5', 'special "9"'),
        ('[special]\n"6" = "boom"', 'special "6"'),
        ('[special]\n"6" = 5\ngoal = 50', "goal stands under"),
        ('dice = 2\n[special]\n"1,2" = 5\n"2,1" = 6', "twice"),
        ("special = 3", "special must be a table"),
        ("must_roll = 7", "must_roll must be true or false"),
        ('base = "clasic"', "Did you mean classic"),
        ("goal: 50", "line 1"),
        ("bust = " + "[" * 5000, "rules.toml"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        ("#" * 70_000, "limit of 65,536 bytes"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_rules_are_refused_by_key(tmp_path, text, message):
    with pytest.raises(BadInput, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "typed",
    ["1.000", "1,000", "1 000", "1\u202f000", "1'000", "1’000", '"1.000"', "1.000,00", "１０００"],
)
def test_a_thousand_as_any_country_types_it(tmp_path, typed):
    rules = read(tmp_path, f"goal = {typed}\n[special]\n6 = {typed}")
    assert (rules.goal, rules.special) == (1000, (((6,), 1000),))


def test_an_empty_file_is_classic(tmp_path):
    assert read(tmp_path, "").name == "classic"


def test_special_rolls_of_the_base_stay_while_the_dice_can_show_them(tmp_path):
    assert dict(read(tmp_path, 'base = "big-pig"\nsides = 3').special) == {
        (1, 1): 25,
        (2, 2): 8,
        (3, 3): 12,
    }
    assert read(tmp_path, 'base = "two-dice"\ndice = 3').special == ()


def test_a_mistyped_preset_gets_a_suggestion():
    with pytest.raises(BadInput, match="Did you mean pig-pig"):
        load_rules("pigpig")


@given(house_rules() | st.sampled_from(list(PRESETS.values())))
def test_rules_survive_as_data(rules):
    assert rules_from_data(rules_to_data(rules)) == rules


@given(st.dictionaries(st.sampled_from(KEYS), json_values | st.integers(0, 7), max_size=3))
def test_any_values_give_rules_or_a_message(data):
    with suppress(BadInput):
        assert sum(rules_from_data(data).outcomes.values()) == pytest.approx(1)


@given(st.integers(0, len(CLEAN)), st.integers(0, 5), st.binary(max_size=6))
def test_any_damage_gives_rules_or_a_message(tmp_path, at, cut, junk):
    with suppress(BadInput):
        assert read(tmp_path, CLEAN.encode()[:at] + junk + CLEAN.encode()[at + cut :]).goal > 0


@pytest.mark.parametrize(
    "faces",
    ['["bust", 2, 3]', "[Bust, 2, 3,]", "bust; 2; 3", "“bust”, 2, 3 # mine", '[\n"bust", 2,\n3]'],
)
def test_faces_as_people_type_them(tmp_path, faces):
    (tmp_path / "die.toml").write_text(f"Faces = {faces}\ngoal = 30\n", "utf-8")
    assert load_rules(tmp_path / "die.toml") == Rules(goal=30, faces=["bust", 2, 3])
