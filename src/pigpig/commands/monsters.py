"""`pigpig monsters`."""

import click

from pigpig.bots.monsters import MONSTERS
from pigpig.commands._options import rules_options
from pigpig.commands._playing import (
    GameCommand,
    chosen_dice,
    coach_option,
    dice_options,
    name_option,
    output_options,
    run,
)
from pigpig.engine import BadInput, Rules
from pigpig.messages import _, paragraph, pgettext, series
from pigpig.store import Store
from pigpig.table import ladder
from pigpig.terminal.challenger import challenger
from pigpig.terminal.session import Session
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.output import say, say_json, say_table
from pigpig.terminal.tty.window import Leave, Screen

PLACE = ("Play", 2)


@click.command("monsters", cls=GameCommand)
@click.argument("level", required=False)
@name_option
@click.option("--list", "listing", is_flag=True, help="Show the ladder and its stars.")
@rules_options(ladder.RULES.name)
@coach_option
@dice_options
@output_options
def command(
    level: str | None,
    name: str | None,
    listing: bool,
    rules: Rules,
    coach: bool,
    seed: int | None,
    rolls: str | None,
    real_dice: bool,
    plain: bool,
    as_json: bool,
) -> None:
    """Climb the ladder of five monsters.

    LEVEL is 1 to 5, or a monster's name. A win unlocks the next level. With other rules, another
    goal or other dice, a game is practice and wins no stars.
    """
    store = Store()
    player = challenger(store, name)
    rungs = ladder.rungs(store.stars(player))
    if listing:
        _list(player, rungs, as_json)
        return
    dice = chosen_dice(rules, seed, rolls, real_dice)
    chosen = ladder.next_level(rungs) if level is None else _level(level)
    try:
        ladder.check_unlocked(rungs, chosen)
    except ladder.Locked as error:
        me = translate(pgettext("a player's name, in one word", "Me"))
        practice = f"pigpig play {me} bot:level-{chosen}"
        instead = _("Or meet it for practice: {command}", command=practice)
        raise BadInput(paragraph(error.message, instead)) from None

    def open_game(session: Session, screen: Screen | None) -> None:
        picked: tuple[str, int] | None = (player, chosen)
        if screen and level is None:
            from pigpig.terminal.screen.menu import pick_monster

            picked = pick_monster(screen, store, player, rules)
        if picked is None:
            raise Leave
        session.start(ladder.challenge(*picked, rules, dice, coach=coach))

    run(open_game, plain, as_json)


def _level(text: str) -> int:
    for monster in MONSTERS:
        if text.strip().lower() in (str(monster.level), monster.bot.spec, monster.name.lower()):
            return monster.level
    unknown = _("There is no level {level}. Choose 1 to {most}, or {names}.", most=len(MONSTERS))
    raise BadInput(unknown.given(level=f"{text!r:.40}", names=series(m.name for m in MONSTERS)))


def _list(name: str, rungs: list[ladder.Rung], as_json: bool) -> None:
    if as_json:
        say_json([rung.json() for rung in rungs])
        return
    say(_("{name}'s monster ladder", name=name))
    say_table(
        (_("Level"), _("Monster"), _("Stars")),
        [
            (
                m.level,
                series([m.name, m.title]),
                _("{stars} of {most}", stars=stars, most=ladder.MAX_STARS)
                if free
                else pgettext("a monster", "locked"),
            )
            for m, free, stars in rungs
        ],
    )
