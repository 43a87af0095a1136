"""The presets' solved tables, which the build packs beside this module."""

from pathlib import Path
from pkgutil import get_data

from pigpig.analysis.solver import table_paths
from pigpig.engine import PRESETS, Rules


def table_file(rules: Rules) -> Path:
    """Where the solver looks for this game's table."""
    return table_paths(rules)[0]


def put(path: Path, table: bytes) -> None:
    """Put a table where the solver will find it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(table)


def unpack_presets() -> None:
    """Let the solver find the presets' tables."""
    for path in map(table_file, PRESETS.values()):
        put(path, get_data("pigpig.app", f"presets/{path.name}") or b"")
