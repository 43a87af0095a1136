"""`--die`, for the commands that play or study a game."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from pigpig.engine import BadInput, Die, OwnDice, Rules
from pigpig.engine.faces import read_dice, read_die
from pigpig.engine.rules import with_die
from pigpig.messages import _, series
from pigpig.record.names import name_key


def die_option(who: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add `--die`, for `table_die` and `own_dice`."""
    return click.option(
        "--die",
        "dice",
        multiple=True,
        metavar="[WHO=]FACES",
        help=f"The table's die, such as bust,3,4,5,6,double, or one player's. WHO is {who}.",
    )


def table_die(rules: Rules, options: Sequence[str]) -> Rules:
    """The rules, with any die that is given for the whole table in place of their dice."""
    shared = [option for option in options if "=" not in option]
    if len(shared) > 1:
        raise BadInput(_("The table has one die. Say whose each is, as in --die 2=bust,3,4,5."))
    return with_die(rules, read_die(shared[0])) if shared else rules


def own_dice(options: Sequence[str], players: int, names: Sequence[str] = ()) -> OwnDice:
    """Each player's own die. A player goes by name, or by place from 1."""
    seats = {str(seat + 1): seat for seat in range(players)}
    seats |= {name_key(name): seat for seat, name in enumerate(names)}
    dice: dict[int, Die] = {}
    for who, equals, faces in (option.rpartition("=") for option in options):
        if not equals:
            continue
        seat = seats.get(name_key(who.strip().removeprefix("bot:")))
        if seat is None:
            known = series([*names, *range(1, players + 1)])
            raise BadInput(
                _(
                    "--die names {name}, but the players are {names}.",
                    name=f"{who!r:.40}",
                    names=known,
                )
            )
        if seat in dice:
            raise BadInput(_("--die is given twice for {name}. Keep one.", name=who.strip()))
        dice[seat] = read_die(faces)
    return read_dice([dice.get(seat) for seat in range(players)], players)
