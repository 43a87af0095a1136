"""What players are told about backups."""

UNREADABLE = (
    "Nothing was added. That is not a Pig Pig backup, or it was cut short. "
    "Choose a file that Pig Pig saved."
)
NOT_JSON = "It may have been cut short. Nothing was added. Copy or save the backup again."


def saved(games: int, runs: int, fits: bool) -> str:
    """What a backup holds, and whether it is small enough to be opened on the page."""
    large = "" if fits else " It is too large for a browser to open: use pigpig import."
    return f"The backup holds {_games(games)}{_and_runs(runs)}.{large}"


def too_big(limit: int) -> str:
    """The refusal of a file on the page."""
    return f"Nothing was added. A backup can have up to {limit >> 20} MiB here: use pigpig import."


def imported(added: int, skipped: int, runs: int) -> str:
    """What an import did."""
    were = "was" if skipped == 1 else "were"
    here = f" {_games(skipped).capitalize()} {were} here already." if skipped else ""
    return f"Added {_games(added)}{_and_runs(runs)}.{here}"


def _and_runs(count: int) -> str:
    return f" and {count:,} run{'s' * (count > 1)} of puzzles" if count else ""


def _games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"
