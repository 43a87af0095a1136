from dataclasses import replace
from datetime import date
from itertools import product

from pigpig import Game, Rules
from pigpig.analysis.review import review
from pigpig.judging.play import odds_in
from pigpig.presenter import words
from pigpig.presenter.coach import advice, simple_advice
from pigpig.presenter.daily import how_it_went
from pigpig.presenter.words import label, title
from pigpig.record import Dice, Record, Setup
from pigpig.table import Table, seat_players
from pigpig.table.daily import game_of
from pigpig.terminal.lines.report import review_lines


def explain(rules):
    return list(map(str, words.explain(rules)))


def test_a_daily_game_is_called_by_its_twist():
    setup = game_of(date(2026, 12, 26)).setup("Ann", counts=True)
    assert str(title(setup)) == str(title(setup, label)) == "Nine lives, first to 65"


def test_the_help_excepts_a_special_roll_from_the_bust():
    lines = explain(Rules.preset("big-pig"))
    assert "Roll 1 on any die (but not 1 and 1) and you bust: this turn's points are gone!" in lines
    assert "but not" not in " ".join(explain(Rules.preset("two-dice")))


def test_a_coin_is_only_ever_flipped():
    text = " ".join(explain(Rules.preset("piglet"))).lower()
    assert not {"roll", "rolling", "dice"} & set(text.replace(".", " ").split())
    assert "flipping heads adds 1 point." in text
    game = Game.new(Rules.preset("piglet"), turn=1)
    assert str(simple_advice(odds_in(game), game)) == "Flip! It is worth the risk."
    assert "roll" not in str(advice(odds_in(game), roll="flip")).lower()


def test_a_plain_coin_says_what_heads_adds():
    assert "Flipping heads adds 2 points." in explain(Rules(sides=2))


def test_a_childs_hint_names_the_solvers_move_and_no_percentage():
    rules = Rules.preset("classic")
    said = set()
    for banked, rival, turn in product((0, 40), (0, 50, 90), range(40)):
        game = replace(Game.new(rules, 2, scores=[banked, rival]), turn=turn)
        odds = odds_in(game)
        hint = str(simple_advice(odds, game))
        assert hint.startswith(f"{odds.best.title()}!")
        assert ("catch up" in hint) <= (banked + turn < rival)
        said.add(hint)
    assert "Hold! Keep your 30 points safe." in said
    assert "%" not in "".join(said)


def record_of(setup, *moves):
    table = Table.of(Record.new("id", setup))
    for move in moves:
        table = table.play(move).table
    return table.record


def test_a_tie_names_those_who_roll_again():
    seats, dice = seat_players(["Ann", "Ben", "Cy"]), Dice.fair().scripted((6, 6, 2))
    *_, tie = record_of(Setup(Rules.preset("pig-pig"), seats, dice), *["roll"] * 3).steps()
    assert str(words.narrate(tie)[0]) == "Roll-off: Cy rolls 2. A tie! Ann and Ben roll again."


def test_nobody_is_praised_who_had_no_choice():
    seats, dice = seat_players(["Ann", "Ben"]), Dice.fair().scripted((1, 6, 6))
    record = record_of(Setup(Rules(goal=10), seats, dice), *["roll"] * 3)
    said = how_it_went(record, 0.0, "", hopeless=False)[0]
    assert str(said) == "The dice gave you no choice to make this time."
    text = " ".join(span.text for line in review_lines(review(record), 80) for span in line)
    assert "Ann had no choice to make." in text
    assert "Ben made no mistakes." in text
