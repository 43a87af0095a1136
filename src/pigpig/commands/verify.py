"""`pigpig verify`."""

import shutil

import click

from pigpig.commands._options import json_option
from pigpig.judging.verify import verify_dealt
from pigpig.record.format import Claim
from pigpig.store.lookup import find_claim
from pigpig.terminal.tty.output import say, say_json, warn
from pigpig.terminal.tty.text import print_lines

PLACE = ("Your games", 3)


@click.command("verify")
@click.argument("source", required=False, metavar="[ID|FILE]")
@click.option("--fingerprint", metavar="TEXT", help="The fingerprint that you saw before play.")
@json_option
def command(source: str | None, fingerprint: str | None, as_json: bool) -> int:
    """Check that a game's moves were legal and its dice as promised."""
    claim = find_claim(source)
    verdict = verify_dealt(claim, fingerprint)
    if as_json:
        say_json(verdict._asdict() | {"message": str(verdict.message)})
    if not verdict.ok:
        warn(f"Game {claim.id} does not verify. {verdict.message}")
        return 1
    if as_json:
        return 0
    if not isinstance(claim, Claim):
        say(f"Game {claim.id} verifies. {verdict.message}")
    else:
        from pigpig.terminal.lines.report import dice_lines

        record = claim.replay()
        width = shutil.get_terminal_size().columns
        print_lines([*dice_lines(record, width), []], width)
        say(f"Game {claim.id} verifies. {verdict.message}")
        if record.over and claim.setup.can_swap and source in (None, claim.id):
            say(f"Play it again with the dice swapped: pigpig play --swap {claim.id}")
    return 0
