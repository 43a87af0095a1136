"""What the commands that play a game have in common."""

from collections.abc import Callable
from typing import Any

import click

from pigpig.commands._options import json_option
from pigpig.engine import BadInput, Rules
from pigpig.messages import _
from pigpig.record import Dice
from pigpig.terminal.prompts import read_faces
from pigpig.terminal.session import Session
from pigpig.terminal.tty.language import follow_reader
from pigpig.terminal.tty.window import Screen, screen_works

coach_option = click.option(
    "--coach", is_flag=True, help="Show the chance of winning, and say when a choice was costly."
)
name_option = click.option("--name", help="Who is playing. Default: whoever last played alone.")
plain_option = click.option("--plain", is_flag=True, help="Plain lines, which suit screen readers.")


class GameCommand(click.Command):
    """A command for players, which speaks their language unless a script has asked for JSON."""

    def invoke(self, ctx: click.Context) -> Any:
        if not ctx.params.get("as_json"):
            follow_reader()
        return super().invoke(ctx)


def output_options(command: Callable[..., Any]) -> Any:
    """Add `--plain` and `--json`."""
    return plain_option(json_option(command))


def dice_options(command: Callable[..., Any]) -> Any:
    """Add `--seed`, `--rolls` and `--real-dice`, for `chosen_dice`."""
    for option in (
        click.option("--real-dice", is_flag=True, help="Roll your own dice; this keeps the score."),
        click.option("--rolls", metavar="3,4,1", help="The faces to roll, in order."),
        click.option("--seed", type=int, metavar="N", help="The same dice every time."),
    ):
        command = option(command)
    return command


def chosen_dice(rules: Rules, seed: int | None, rolls: str | None, real_dice: bool) -> Dice:
    """The dice that the options ask for."""
    if real_dice:
        if seed is not None or rolls is not None:
            raise BadInput(_("--real-dice does not go with --seed or --rolls. Leave one out."))
        return Dice("real")
    dice = Dice.fair() if seed is None else Dice.seeded(seed)
    if rolls is None:
        return dice
    faces = read_faces(rolls, rules.sides)
    if faces is None:
        raise BadInput(_("--rolls takes faces with commas between them, such as 3,4,1."))
    return dice.scripted(faces)


def run(open_game: Callable[[Session, Screen | None], None], plain: bool, as_json: bool) -> None:
    """Play on the screen if there is one and it is wanted, and otherwise in lines."""
    if screen_works() and not plain and not as_json:
        from pigpig.terminal.screen import app

        app.run(open_game)
    else:
        from pigpig.terminal.lines.dialogue import Dialogue

        Dialogue(as_json).run(lambda session: open_game(session, None))
