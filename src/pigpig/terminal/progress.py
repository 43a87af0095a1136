"""A player's progress at the terminal: reviewing the games, and charting them as lines."""

from collections.abc import Sequence
from contextlib import suppress

from pigpig.analysis.findings import Finished, findings
from pigpig.analysis.limits import MAX_SOLVED_GOAL
from pigpig.messages import Text, _, listing, number, paragraph, pgettext
from pigpig.presenter import progress as said
from pigpig.presenter.coach import percentage
from pigpig.store import LOCAL, CannotWrite, Store
from pigpig.store.progress import ProgressStore
from pigpig.terminal.tty.language import translate
from pigpig.terminal.tty.text import Line, Span, cells, fit, right, wrap
from pigpig.terminal.waiting import ProgressBar

_BATCH = 100  # Reviews that are stored together.


def reviewed_games(store: Store, name: str, count: int | None, bar: ProgressBar) -> list[Finished]:
    """The player's games, or the latest few. Each that can be solved is reviewed, once for all."""
    kept = ProgressStore(store.database, LOCAL)
    games = {game.id: game for game in kept.games(name, count)}
    waiting = [g for g in games.values() if g.finding is None and g.goal <= MAX_SOLVED_GOAL]
    with bar(_("Reviewing your games, just this once")) as report:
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


def progress_lines(
    name: str, games: list[Finished], width: int, headline: Sequence[Text] = ()
) -> list[Line]:
    """A bar for each game, from old to new, under what they add up to."""
    if not games:
        return wrap(_("{name} has no finished games yet.", name=name), width)
    results = {True: pgettext("a game", "won"), False: pgettext("a game", "lost")}
    result_width = 1 + max(cells(translate(result)) for result in results.values())
    against, luck = translate(_("against")), translate(_("luck"))
    rivals = [translate(listing(game.rivals)) for game in games]
    rival_width = min(max(map(cells, [against, *rivals])), max(cells(against), width // 4))
    luck_width = max(7, cells(luck) + 1)
    length = max(0, min(30, width - result_width - rival_width - luck_width - 10))
    most = max(0.1, *(game.finding.lost for game in games if game.finding), 0)
    lines = wrap(_("{name}'s progress", name=name), width, "bold")
    if headline:
        lines += [*wrap(paragraph(*headline), width, "bold yellow"), []]
    lines += [line for text in said.summary(games) for line in wrap(text, width)]
    heading = fit("", result_width) + fit(against, rival_width) + right(luck, luck_width)
    heading += f"  {translate(_('given away'))}"
    lines += [[], [Span(heading, "bold")]]
    for game, rival in zip(games, rivals, strict=True):
        line = [
            Span(fit(results[game.won], result_width), "green" * game.won),
            Span(fit(rival, rival_width)),
        ]
        if found := game.finding:
            line.append(Span(right(number(found.luck, "+.0%"), luck_width)))
            line.append(Span(f"{right(percentage(found.lost), 7)} "))
            line.append(Span("█" * round(length * found.lost / most), "magenta"))
        else:
            line.append(Span(f"  {translate(_('too large to solve'))}", "dim"))
        lines.append(line)
    return [*lines, [], *wrap(said.about(games), width, "dim")]
