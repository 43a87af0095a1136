"""`pigpig prune`."""

import time

import click

from pigpig.store import Store
from pigpig.store.rooms import RoomStore
from pigpig.terminal.tty.output import say

PLACE = ("Your games", 9)

DAY = 24 * 3600


@click.command()
@click.option(
    "--days",
    type=click.IntRange(1, 36_500),
    required=True,
    metavar="N",
    help="Take the games that nobody has played for this many days.",
)
@click.option("--yes", is_flag=True, help="Delete them. Without it, they are only counted.")
def command(days: int, yes: bool) -> None:
    """Delete a server's long-idle unfinished games.

    Finished games and the terminal's own stay. The server can go on running.
    """
    store = Store()
    stale = RoomStore(store.database).stale(time.time() - days * DAY)
    games = f"{len(stale):,} unfinished game{'s' * (len(stale) != 1)}"
    if not (yes and stale):
        say(f"Found {games}.{' To delete for good, add --yes.' * bool(stale)}")
        return
    for id in stale:  # One at a time, so that a running server's moves never wait long.
        store.delete(id)
    say(f"Deleted {games}.")
