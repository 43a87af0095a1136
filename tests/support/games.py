"""Short ways to make rules, games and whole records."""

import json

from hypothesis import assume
from hypothesis import strategies as st

from pigpig import BadInput, Game, Rules
from pigpig.bots import builtin_bot
from pigpig.judging.play import with_stars
from pigpig.record import Dice, Record, Setup
from pigpig.store import Store
from pigpig.table import Table, seat_players


def after(moves, rules="classic", players=2, goal=None):
    """The game after moves such as "3 4 h 1" or, with two dice, "34 h 11"."""
    game = Game.new(Rules.preset(rules, goal=goal), players)
    for move in moves.split():
        game = game.hold() if move == "h" else game.roll(tuple(map(int, move)))
    return game


def table_at(setup):
    """A new game, saved."""
    record = Record.new(Store().new_id(), setup)
    Store().save(record, None)
    return Table.of(record)


def table_for(*players, rules="classic", goal=None, seed=1, dice=None, **more):
    rules = Rules.preset(rules, goal=goal) if isinstance(rules, str) else rules
    seats = seat_players(players or ("Ann", "Ben"))
    return table_at(Setup(rules, seats, dice or Dice.seeded(seed), **more))


def hold_at_20(game):
    return "roll" if game.turn < 20 else "hold"


def next_move(table, choose=hold_at_20):
    if table.bot_to_move:
        return table.choice_of(builtin_bot(table.bot_to_move))
    return "roll" if table.position.roll_off else choose(table.record.game)


def saved(table):
    """The table, with any stars, once the store has caught up with it."""
    table = with_stars(table)
    Store().save(table.record, len(Store().load(table.record.id).events))
    return table


def played(table, *moves):
    for move in moves:
        table = table.play(move).table
    return saved(table)


def play_out(table, choose=hold_at_20):
    while not table.record.over:
        table = table.play(next_move(table, choose)).table
    return saved(table).record


def events(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@st.composite
def house_rules(draw, goals=st.integers(1, 40)):  # noqa: B008
    dice, sides = draw(st.integers(1, 3)), draw(st.integers(2, 8))
    face = st.integers(1, sides)
    effect = st.sampled_from(["bust", "wipe"]) | st.integers(1, 30)
    try:
        return Rules(
            goal=draw(goals),
            dice=dice,
            sides=sides,
            bust=tuple(draw(st.sets(face, max_size=2))),
            special=tuple(draw(st.lists(st.tuples(st.tuples(*[face] * dice), effect), max_size=3))),
            must_roll=draw(st.booleans()),
            roll_off=draw(st.booleans()),
            doubles_force_roll=dice > 1 and draw(st.booleans()),
        )
    except BadInput:
        assume(False)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
