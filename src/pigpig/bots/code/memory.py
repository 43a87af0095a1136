"""Finds out whether a bot's answers depend on what it was asked before."""

import random
from dataclasses import replace
from time import process_time

from pigpig.bots.bot import Question, Task, question_in
from pigpig.bots.code.asking import Asker
from pigpig.engine import Game
from pigpig.engine.rules import roll_table

GAMES = 100
MOVES = 10_000  # In all, and at most a tenth of them in one game.
SECONDS = 1.0  # For loading the bot again. One that is slow to load plays fewer games.


def play_games(asker: Asker, task: Task) -> list[tuple[Question, bool]]:
    """A bot's answers in some games against rivals who hold by chance, each from a fresh start."""
    dice, opening = random.Random(0), Game.new(task.rules, task.players, dice=task.dice)
    tables = {rules: roll_table(rules) for rules in map(opening.rules_of, range(task.players))}
    results = {
        rules: iter(dice.choices(list(table), list(table.values()), k=MOVES))
        for rules, table in tables.items()
    }
    answers: list[tuple[Question, bool]] = []
    loading, moves = asker.load_seconds, 0
    for number in range(GAMES):
        if number:
            if loading > SECONDS or moves > 0.9 * MOVES:
                break
            start = process_time()
            asker.reload()
            loading += process_time() - start
        game, rolls = replace(opening, seat=number % task.players), 0
        for _ in range(MOVES // 10):
            if task.alone:
                game = replace(game, seat=0)
            again, moves = True, moves + 1
            if game.turn and game.can_hold and game.seat:
                again = dice.random() < 0.75
            elif game.turn and game.can_hold:
                question = question_in(game, rolls)
                answers.append((question, again := _ask(asker, question, len(answers))))
            seat = game.seat
            game = game.after(next(results[game.rules_of(seat)])) if again else game.hold()
            rolls = rolls + 1 if game.seat == seat else 0
            if game.winner is not None:
                break
    return answers


def remembers(asker: Asker, answers: list[tuple[Question, bool]]) -> bool:
    """Whether any of those answers changes when the questions come in another order."""
    shuffled = random.Random(0).sample(list(enumerate(answers)), len(answers))
    return any(_ask(asker, question, n) != answer for n, (question, answer) in shuffled)


def _ask(asker: Asker, question: Question, number: int) -> bool:
    random.seed(number)  # Both times alike, so that chance is not mistaken for memory.
    return asker.ask_all([question])[0]
