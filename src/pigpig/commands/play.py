"""`pigpig play`."""

from collections.abc import Sequence
from dataclasses import replace

import click

from pigpig.bots import find_bot
from pigpig.bots.monsters import MONSTERS
from pigpig.commands._dice import die_option, own_dice, table_die
from pigpig.commands._options import rules_options, trust_option
from pigpig.commands._playing import (
    GameCommand,
    chosen_dice,
    coach_option,
    dice_options,
    output_options,
    run,
)
from pigpig.engine import MAX_PLAYERS, MIN_PLAYERS, BadInput, Rules
from pigpig.engine.rules import check_number
from pigpig.messages import _, series
from pigpig.record import Seat, Setup
from pigpig.record.names import check_new, clean_name, name_key
from pigpig.store.lookup import check_over
from pigpig.table import seat_players
from pigpig.table.seating import fill_seats
from pigpig.terminal.session import Session
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.output import warn
from pigpig.terminal.tty.window import Leave, Screen
from pigpig.terminal.waiting import fair_points

PLACE = ("Play", 1)


@click.command("play", cls=GameCommand)
@click.argument("names", nargs=-1, metavar="[NAME|bot:BOT]...")
@click.option("--players", type=int, metavar="N", help="How many play; the unnamed are numbered.")
@rules_options()
@die_option("a name, or a seat from 1")
@click.option("--head-start", multiple=True, metavar="NAME=POINTS", help="Give someone a lead.")
@click.option("--fair", is_flag=True, help="Even the table with head starts for later players.")
@coach_option
@dice_options
@click.option("--swap", metavar="ID", help="Play a finished game afresh, with the dice swapped.")
@trust_option
@output_options
def command(
    names: tuple[str, ...],
    players: int | None,
    rules: Rules,
    dice: tuple[str, ...],
    head_start: tuple[str, ...],
    fair: bool,
    coach: bool,
    seed: int | None,
    rolls: str | None,
    real_dice: bool,
    swap: str | None,
    trust: bool,
    plain: bool,
    as_json: bool,
) -> None:
    """Play a game, with 2 to 10 people and bots.

    For example: pigpig play Ann Ben bot:gobble

    A BOT is hold-N, keep-pace, random, optimal, a monster (level-1 to level-5, or its name), or
    a Python file.
    """

    def start(session: Session, setup: Setup) -> None:
        session.trust = trust
        session.start(setup)

    if swap is not None:
        run(lambda session, screen: start(session, _swapped(session, swap)), plain, as_json)
        return
    rules = table_die(rules, dice)
    source = chosen_dice(rules, seed, rolls, real_dice)
    given = _seats(names, players, trust) if names or players is not None else None

    def open_game(session: Session, screen: Screen | None) -> None:
        if given is None and screen:
            from pigpig.terminal.screen.lobby import gather

            if (setup := gather(screen, rules, source, fair=fair)) is None:
                raise Leave
        else:
            from pigpig.terminal.lines.dialogue import Dialogue

            seats = given or _seats((), Dialogue(as_json).count_players())
            setup = Setup(rules, seats, source._replace(script=()))
        own = own_dice(dice, len(setup.seats), setup.names)
        # Scripted rolls can be checked only now that everyone's die is known.
        setup = replace(setup, own_dice=own, dice=source if source.script else setup.dice)
        if setup.fair_starts or (fair and (given or not screen)):
            starts = fair_points(setup.rules, len(setup.seats), session.progress, own)
            setup = replace(setup, fair_starts=starts)
        leads = _head_starts(head_start, setup.names) or setup.head_starts
        start(session, replace(setup, head_starts=leads, coach=coach))

    run(open_game, plain, as_json)


def _seats(names: Sequence[str], players: int | None, trust: bool = False) -> tuple[Seat, ...]:
    if players is None and len(names) == 1:
        raise BadInput(_("Pig needs two players. Add a name or a bot, such as bot:hold-20."))
    count = len(names) if players is None else players
    check_number(_("The number of players"), count, MIN_PLAYERS, MAX_PLAYERS)
    if len(names) > count:
        raise BadInput(
            _(
                "--players is {players}, but {named} are named. Leave --players out.",
                players=count,
                named=len(names),
            )
        )
    named = [
        find_bot(name[4:], trust) if name.lower().startswith("bot:") else name for name in names
    ]
    check_new(name for name in named if isinstance(name, str))
    for name in {name.strip().lower() for name in names} & {m.name.lower() for m in MONSTERS}:
        warn(_("Seating a person called {name}. For the monster, write: bot:{name}", name=name))
    return seat_players(fill_seats(named, count, translate))


def _head_starts(options: Sequence[str], names: list[str]) -> tuple[int, ...]:
    starts = dict.fromkeys(map(name_key, names), 0)
    for option in options:
        name, _equals, points = option.rpartition("=")
        if not name.strip() or not points.strip().isdecimal() or len(points) > 9:
            raise BadInput(
                _("--head-start takes a name and points, such as {name}=20.", name=names[0])
            )
        key = name_key(clean_name(name))
        if key not in starts:
            raise BadInput(
                _(
                    "--head-start names {name}, but the players are {names}.",
                    name=name,
                    names=series(names),
                )
            )
        starts[key] = int(points)
    return tuple(starts.values()) if options else ()


def _swapped(session: Session, id: str) -> Setup:
    context = click.get_current_context()
    for name in context.params.keys() - {"swap", "trust", "plain", "as_json"}:
        if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
            raise BadInput(_("--swap keeps that game's players and rules. Leave the others out."))
    record = session.store.load(id)
    check_over(record)
    return record.setup.swapped()
