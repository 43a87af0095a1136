import re

import pytest
from support.games import play_out, table_for

from pigpig import BadInput, Game, Rules
from pigpig.bots import builtin_bot
from pigpig.bots.monsters import MONSTERS
from pigpig.bots.monsters.monster import Occasion, in_mood
from pigpig.bots.monsters.voice import Voice
from pigpig.engine import PRESETS

SPECS = ["hold-1", "hold-20", "keep-pace", "random", "optimal", *(m.bot.spec for m in MONSTERS)]


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("spec", SPECS)
def test_every_bot_opens_with_a_roll_and_finishes_a_game(spec, preset, players):
    record = play_out(table_for(*[builtin_bot(spec)] * players, rules=preset, goal=8))
    assert all(event.kind == "roll" for game, event, _ in record.position.line() if not game.turn)


@pytest.mark.parametrize(
    ("spec", "scores", "holds_at"),
    [
        ("HOLD-20", (0, 90), 20),
        ("keep-pace", (0, 0), 21),
        ("keep-pace", (0, 4), 22),
        ("keep-pace", (4, 0), 21),
        ("keep-pace", (5, 0), 20),
        ("keep-pace", (0, 8, 70), 30),
        ("keep-pace", (0, 71), None),
        ("Wibble", (0, 90), 5),
        ("level-2", (0, 0), 75),
        ("frazzle", (0, 9), 10),
        ("frazzle", (0, 10), 60),
        ("cobble", (0, 99), 33),
        ("hexa", (41, 49), 22),
    ],
)
def test_where_bots_hold(spec, scores, holds_at):
    rules = Rules.preset("classic")
    games = (Game.new(rules, len(scores), scores=scores, turn=n) for n in range(100 - scores[0]))
    assert next((g.turn for g in games if not builtin_bot(spec).roll_chance(g)), None) == holds_at


@pytest.mark.parametrize("spec", ["hold-0", "hold-x", "level-6", "mine.py", "", "hold-" + "9" * 99])
def test_other_names_are_refused(spec):
    with pytest.raises(BadInput):
        builtin_bot(spec)


@pytest.mark.parametrize("monster", MONSTERS, ids=lambda monster: monster.name)
def test_a_monster_has_a_face_for_each_mood_and_lines_for_each_occasion(monster):
    faces = {tuple(in_mood(monster.portrait, m)) for m in ("calm", "happy", "sad", "worried")}
    assert [len(face) for face in faces] == [5] * 4
    assert set(monster.lines) == set(Occasion.__args__)


@pytest.mark.parametrize("monster", MONSTERS, ids=lambda monster: monster.name)
def test_a_voice_is_true_to_the_game_and_never_repeats(monster):
    for seed in range(4):
        table = table_for("Ann", monster.bot, rules="pig-pig", seed=seed)
        voice = Voice(table.record)
        said = [str(voice.remark.text)]
        record = play_out(table)
        for step in record.steps():
            if (remark := voice.hear(step)) and remark.text:
                said.append(re.sub(r"\d+", "N", str(remark.text)))
                points = step.lost or step.before.game.turn
                assert set(re.findall(r"\d+", str(remark.text))) <= {str(points)}
        assert len(set(said)) == len(said) > 2
        assert said[-1] in map(str, monster.lines["i_win" if record.game.winner else "you_win"])
        assert Voice(record).remark == voice.remark  # As after a resume.
