"""What players are told about backups."""

from pigpig.messages import Text, _, listing, ngettext, paragraph

UNREADABLE = _(
    "Nothing was added. That is not a Pig Pig backup, or it was cut short. "
    "Choose a file that Pig Pig saved."
)
NOT_JSON = _("It may have been cut short. Nothing was added. Copy or save the backup again.")


def saved(games: int, runs: int, fits: bool) -> Text:
    """What a backup holds, and whether it is small enough to be opened on the page."""
    large = None if fits else _("It is too large for a browser to open: use pigpig import.")
    return paragraph(_("The backup holds {things}.", things=_things(games, runs)), large)


def too_big(limit: int) -> Text:
    """The refusal of a file on the page."""
    return _(
        "Nothing was added. A backup can have up to {size} MiB here: use pigpig import.",
        size=limit >> 20,
    )


def imported(added: int, skipped: int, runs: int) -> Text:
    """What an import did."""
    here = ngettext(
        "{count:,} game was here already.", "{count:,} games were here already.", skipped
    )
    return paragraph(_("Added {things}.", things=_things(added, runs)), here if skipped else None)


def _things(games: int, runs: int) -> Text:
    puzzles = ngettext("{count:,} run of puzzles", "{count:,} runs of puzzles", runs)
    return listing([ngettext("{count:,} game", "{count:,} games", games), *[puzzles] * bool(runs)])
