import unicodedata
from contextlib import suppress

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from support.games import table_for

from pigpig import BadInput
from pigpig.bots import find_bot
from pigpig.record.names import check_new, clean_name
from pigpig.table import seat_players


@pytest.mark.parametrize("name", ["小明", "👨‍👩‍👧", "=1+1", "[bold]", "Zoë O'Hara", "❤️"])
def test_real_names_are_kept(name):
    assert clean_name(f" {name} ") == name


@pytest.mark.parametrize("name", ["", "  ", "\x1b\x07", "\u200d", "x" * 31])
def test_what_is_no_name_is_refused(name):
    with pytest.raises(BadInput, match="name"):
        clean_name(name)


@given(st.text(st.characters(exclude_categories=()), max_size=12))
def test_a_clean_name_has_no_control_character_and_stays_clean(text):
    with suppress(BadInput):
        name = clean_name(text)
        assert not {unicodedata.category(char) for char in name} & {"Cc", "Cs", "Zl", "Zp"}
        assert clean_name(name) == name


@pytest.mark.parametrize("pair", [("Ann", "ANN"), ("Zoë", "Zoe\u0308"), ("Straße", "STRASSE")])
def test_two_people_with_one_name_are_refused(pair):
    with pytest.raises(BadInput, match="Two players are called"):
        seat_players(pair)


def test_bots_that_share_a_name_are_numbered():
    bot = find_bot("random")
    seats = seat_players([bot, "Random 1", bot, "Wibble", find_bot("level-1"), find_bot("hold-5")])
    names = ["random 2", "Random 1", "random 3", "Wibble", "Wibble 1", "hold-5"]
    assert [seat.name for seat in seats] == names


def test_new_names_ignore_what_unicode_says_to_ignore():
    everything = "".join(map(chr, range(0x110000)))
    for char in [*regex.findall(r"\p{Default_Ignorable_Code_Point}", everything), "\u2800"]:
        with pytest.raises(BadInput, match="empty"):
            check_new([char])
        with pytest.raises(BadInput, match="Two players"):
            check_new(["Ann", f"Ann{char}"])
    check_new(["小明", "👨‍👩‍👧", "❤️", "می‌خواهم", "한글", "⠁⠝⠝", "Zoë", "Zoe"])


def test_the_terminal_checks_new_names_and_opens_stored_ones(pigpig):
    assert "empty" in pigpig("play", "Ann", "\u3164", status=2).stderr
    assert "empty" in pigpig("monsters", "--name", "\u2800", status=2).stderr
    assert "Two players" in pigpig("play", "Ann", "Ann\ufe0f", status=2).stderr
    assert "bot:gobble" in pigpig("play", "Ann", "Gobble").stderr
    table_for("Ann", "Ann\ufe0f", "\u3164")
    assert "Ann's turn" in pigpig("resume").stdout
