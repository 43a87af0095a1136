"""The code in a run's link, which gives a friend the same monsters, offers and dice."""

import re

from pigpig.engine import BadInput
from pigpig.engine.dice import fingerprint
from pigpig.messages import _
from pigpig.record import Dice
from pigpig.record.adventure import Adventure, Outset
from pigpig.table.adventure.content import VERSION
from pigpig.table.adventure.dealing import outset, starter_of

_CODE = re.compile(r"\bv([0-9]{1,3})-([0-9])-([a-z]{1,20})-([0-9a-f]{64})(?![0-9a-f])")


def code_of(run: Adventure) -> str | None:
    """The content's version, the level, the starting die and the secret of a finished run.

    None if it went on from a backup, since no one secret then dealt it.
    """
    setup = run.setup
    if not run.over or setup.dice.moved:
        return None
    return f"v{setup.content}-{setup.level}-{starter_of(setup) or 'old'}-{setup.dice.secret}"


def follow(link: str, name: str) -> Outset:
    """This player's run from a link, or any text with its code in it. Raises `BadInput`."""
    if not (found := _CODE.search(link.lower())):
        raise BadInput(_("This is not a whole adventure link. Copy all of it, and try again."))
    version, level, starter, secret = found.groups()
    if int(version) != VERSION:
        raise BadInput(
            _(
                "This link is from another version of the adventure, so its monsters and offers "
                "would differ. Ask for a link from the same Pig Pig as yours."
            )
        )
    return outset(name, int(level), starter, Dice("seeded", secret, fingerprint(secret)))
