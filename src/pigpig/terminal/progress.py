"""A player's progress at the terminal: reviewing the games, and charting them as lines."""

from contextlib import suppress

from pigpig.analysis.findings import Finished, findings
from pigpig.analysis.limits import MAX_SOLVED_GOAL
from pigpig.presenter import progress as said
from pigpig.presenter.coach import percent
from pigpig.presenter.words import listing
from pigpig.store import LOCAL, CannotWrite, Store
from pigpig.store.progress import ProgressStore
from pigpig.terminal.tty.text import Line, Span, cells, fit, wrap
from pigpig.terminal.waiting import ProgressBar

_BATCH = 100  # Reviews that are stored together.


def reviewed_games(store: Store, name: str, count: int | None, bar: ProgressBar) -> list[Finished]:
    """The player's games, or the latest few. Each that can be solved is reviewed, once for all."""
    kept = ProgressStore(store.database, LOCAL)
    games = {game.id: game for game in kept.games(name, count)}
    waiting = [g for g in games.values() if g.finding is None and g.goal <= MAX_SOLVED_GOAL]
    with bar("Reviewing your games, just this once") as report:
        for start in range(0, len(waiting), _BATCH):
            found = []
            for done, game in enumerate(waiting[start : start + _BATCH], start):
                report(done / len(waiting))
                seats = findings(store.load(game.id))
                found.append((game, seats))
                games[game.id] = game._replace(finding=seats[game.seat])
            with suppress(CannotWrite):  # They are then worked out again next time.
                kept.keep(found)
    return list(games.values())


def progress_lines(name: str, games: list[Finished], width: int) -> list[Line]:
    """A bar for each game, from old to new, under what they add up to."""
    if not games:
        return wrap(f"{name} has no finished games yet.", width)
    rivals = [listing(game.rivals) for game in games]
    rival_width = min(max(7, *map(cells, rivals)), max(7, width // 4))
    length = max(0, min(30, width - rival_width - 22))
    most = max(0.1, *(game.finding.lost for game in games if game.finding), 0)
    lines = wrap(f"{name}'s progress", width, "bold")
    lines += [line for text in said.summary(games) for line in wrap(text, width)]
    heading = f"{'':5}{'against':{rival_width}}{'luck':>7}  given away"
    lines += [[], [Span(heading, "bold")]]
    for game, rival in zip(games, rivals, strict=True):
        line = [
            Span("won  ", "green") if game.won else Span("lost "),
            Span(fit(rival, rival_width)),
        ]
        if found := game.finding:
            line.append(Span(f"{found.luck:>+7.0%}{percent(found.lost):>7} "))
            line.append(Span("█" * round(length * found.lost / most), "magenta"))
        else:
            line.append(Span("  too large to solve", "dim"))
        lines.append(line)
    return [*lines, [], *wrap(f"The newest game is last. {said.ABOUT}", width, "dim")]
