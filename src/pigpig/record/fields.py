"""The shapes of fields that several stored things have."""

import re
import time
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

from pigpig.engine import Rules
from pigpig.engine.house import rules_from_data, rules_to_data
from pigpig.messages import pgettext
from pigpig.record.names import clean_name
from pigpig.shapes import Only, Via


def now() -> str:
    """The `Time` now."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def _is_time(text: str) -> bool:
    with suppress(ValueError):
        year = datetime.fromisoformat(text).year
        return year >= 1970 and bool(re.fullmatch(r"[-0-9]{10}T[:0-9]{8}Z", text))
    return False


Name = Annotated[str, Via(str, clean_name)]
Time = Annotated[str, Only(_is_time, pgettext("must be", "a time such as 2027-01-31T18:00:00Z"))]
SpelledOut = Annotated[Rules, Via(dict[str, Any], rules_from_data, rules_to_data)]
