"""What players are told about backups."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pigpig.messages import Text, _, listing, ngettext, paragraph

if TYPE_CHECKING:
    from pigpig.store.imports import Import

UNREADABLE = _(
    "That is not a Pig Pig backup, or it was cut short. Choose a file that Pig Pig saved."
)
NOT_JSON = _("It may have been cut short. Nothing was added. Copy or save the backup again.")


def saved(games: int, others: Sequence[Text], files: int) -> Text:
    """What a backup holds."""
    things = _things(games, others)
    several = ngettext(
        "It takes {count} file. Keep it.", "It takes {count} files. Keep and add them all.", files
    )
    return paragraph(_("The backup holds {things}.", things=things), several if files > 1 else None)


def imported(done: "Import", added: int, given: int) -> Text:
    """What an import did with so many games."""
    updated, bots = len(done.updated), len(done.kept_bots)
    skipped = given - added - updated
    here = ngettext(
        "{count:,} game was here already.", "{count:,} games were here already.", skipped
    )
    later = ngettext(
        "{count:,} game was brought up to date.",
        "{count:,} games were brought up to date.",
        updated,
    )
    kept = ngettext(
        "The bot of {names} is different here, and was left as it is.",
        "The bots of {names} are different here, and were left as they are.",
        bots,
    )
    return paragraph(
        _("Added {things}.", things=_things(added, done.things, 0 if added else done.players)),
        later if updated else None,
        here if skipped else None,
        kept.given(names=listing(done.kept_bots)) if bots else None,
    )


def _things(games: int, others: Sequence[Text], players: int = 0) -> Text:
    things = [ngettext("{count:,} game", "{count:,} games", games), *others]
    things += [ngettext("{count:,} player", "{count:,} players", players)] * bool(players)
    return listing(things)
