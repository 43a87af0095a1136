"""An exported record or a backup, read back."""

import json
from pathlib import Path

from pigpig.engine import BadInput
from pigpig.files.text import read_bytes
from pigpig.messages import Text, _, paragraph

MAX_BYTES = 16_000_000
BACKUP_BYTES = 100_000_000
_EXPORT = _("Make a record with: {command}", command="pigpig export")


def read_json(path: Path, limit: int = MAX_BYTES, fix: Text = _EXPORT) -> object:
    """The JSON data in a file. Raises `BadInput`."""
    raw = read_bytes(path, limit)
    try:
        return json.loads(raw)
    except (ValueError, RecursionError) as error:
        fault = _("{file} is not JSON.")
        if isinstance(error, json.JSONDecodeError):
            fault = _("{file} is not JSON (see line {line}, column {column}).")
            fault = fault.given(line=error.lineno, column=error.colno)
        raise BadInput(paragraph(fault.given(file=str(path)), fix)) from None
