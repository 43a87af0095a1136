"""`pigpig history`."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from pathlib import Path

import click

from pigpig.commands._csv import check_csv, give_csv, output_option
from pigpig.commands._options import json_option
from pigpig.record.names import name_key
from pigpig.store import Store, Summary
from pigpig.terminal.tty.output import say, say_json, say_table

PLACE = ("Your games", 1)

RECENT = 20
NAMED = 4  # The most players that an all-together game's line names.


@click.command("history")
@click.option("--all", "everything", is_flag=True, help=f"List more than the latest {RECENT}.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV: a row for each player of a game.")
@output_option
@click.option("--delete", metavar="ID", help="Forget this game, and any stars that it won.")
@json_option
def command(
    everything: bool, as_csv: bool, output: Path | None, delete: str | None, as_json: bool
) -> None:
    """List past games, newest first, and each player's record."""
    check_csv(as_csv, output, as_json)
    store = Store()
    if delete is not None:
        store.delete(delete)
        if as_json:
            say_json({"deleted": delete})
        else:
            say(f"Game {delete} is deleted.")
        return
    games = store.history()
    if as_json:
        say_json([game._asdict() for game in games])
    elif as_csv or output:
        give_csv(_csv(games), output)
    elif not games:
        say("No games yet. Start one with: pigpig")
    else:
        shown = games if everything else games[:RECENT]
        say_table(("Game", "Started", "Rules", "Winner", "Banked"), map(_row, shown))
        if len(shown) < len(games):
            say(f"And {len(games) - len(shown):,} older games: see them with --all.")
        if standings := list(_standings(games)):
            say()
            say_table(("Player", "Finished", "Won", "Won %"), standings, "lrrr")


def _row(game: Summary) -> tuple[str, ...]:
    try:
        started = f"{datetime.fromisoformat(game.started).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, TypeError):
        started = "?"
    rules = game.rules if game.source == "fair" else f"{game.rules} ({game.source})"
    winners = _few([game.players[seat] for seat in game.winners]) or "(unfinished)"
    if game.kind != "together":
        scores = ", ".join(f"{name} {score}" for _, name, score in _seats(game))
        return game.id, started, rules, winners, scores
    ranked = sorted(_seats(game), key=lambda seat: -seat[2])
    scores = _few([f"{name} {score}" for _, name, score in ranked]) or "(their own)"
    if not ranked and game.winners:
        winners = "(finished)"
    return game.id, started, f"{rules}, all together", winners, scores


def _seats(game: Summary) -> Iterator[tuple[int, str, int]]:
    """Each seat that has a player, with their name and score."""
    for seat, (name, score) in enumerate(zip(game.players, game.scores, strict=True)):
        if name:
            yield seat, name, score


def _few(items: list[str]) -> str:
    more = f" and {len(items) - NAMED} more" if len(items) > NAMED else ""
    return ", ".join(items[:NAMED]) + more


def _standings(games: list[Summary]) -> Iterator[tuple[object, ...]]:
    """Each player's record in ordinary games: one class would crowd everyone else out."""
    key_of = cache(name_key)
    spelling: dict[str, str] = {}
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for game in games:
        for seat, name, _ in _seats(game) if game.winners and game.kind == "ordinary" else ():
            key = key_of(name)
            spelling.setdefault(key, name)
            played[key] += 1
            won[key] += seat in game.winners
    for key, wins in won.most_common():
        yield spelling[key], played[key], wins, f"{wins / played[key]:.0%}"


def _csv(games: list[Summary]) -> Iterator[tuple[object, ...]]:
    yield "id", "started", "rules", "dice", "seat", "player", "banked", "result"
    for game in games:
        for seat, name, score in _seats(game):
            result = "won" if seat in game.winners else "lost" if game.winners else "unfinished"
            yield game.id, game.started, game.rules, game.source, seat + 1, name, score, result
