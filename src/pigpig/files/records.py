"""An exported record or a backup, read back."""

import json
from pathlib import Path

from pigpig.engine import BadInput
from pigpig.files.text import read_bytes

MAX_BYTES = 16_000_000
BACKUP_BYTES = 100_000_000


def read_json(
    path: Path, limit: int = MAX_BYTES, fix: str = "Make a record with: pigpig export"
) -> object:
    """The JSON data in a file. Raises `BadInput`."""
    raw = read_bytes(path, limit)
    try:
        return json.loads(raw)
    except (ValueError, RecursionError) as error:
        reason = error if isinstance(error, json.JSONDecodeError) else "it cannot be decoded"
        raise BadInput(f"{path} is not JSON ({reason}). {fix}") from None
