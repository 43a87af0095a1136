"""Every route. Those under /page change with the page, and are not for scripts."""

from pigpig.service.routes import (
    api,
    backups,
    classes,
    daily,
    games,
    players,
    progress,
    puzzles,
    results,
    rooms,
    together,
    turns,
)

ROUTES = api.ROUTES + backups.ROUTES + players.ROUTES + games.ROUTES + rooms.ROUTES + results.ROUTES
ROUTES += daily.ROUTES + puzzles.ROUTES + progress.ROUTES
ROUTES += turns.ROUTES + together.ROUTES + classes.ROUTES
