"""Every route. Those under /page change with the page, and are not for scripts."""

from pigpig.service.routes import (
    api,
    backups,
    daily,
    games,
    players,
    progress,
    puzzles,
    results,
    rooms,
)

ROUTES = api.ROUTES + backups.ROUTES + players.ROUTES + games.ROUTES + rooms.ROUTES + results.ROUTES
ROUTES += daily.ROUTES + puzzles.ROUTES + progress.ROUTES
