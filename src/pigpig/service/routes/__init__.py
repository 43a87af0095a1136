"""Every route. Those under /page change with the page, and are not for scripts."""

from pigpig.service.calls import ROUTES
from pigpig.service.routes import (  # noqa: F401 (Each adds its own.)
    adventure,
    api,
    backups,
    classes,
    daily,
    dice,
    games,
    players,
    progress,
    puzzles,
    results,
    rooms,
    together,
    turns,
)

__all__ = ["ROUTES"]
