"""The Python behind the app's workshop. It needs the standard library only.

Two workers run it. `runner` has the pupil's code, and is only ever shown views. `judge` has the
dice. The page passes JSON between them, and draws what the judge tells it to.
"""

from typing import Any

from pigpig.engine import Rules

RULES = Rules.preset("classic")  # The lab's own default, so that a download scores the same there.
MOST_PRINTED = 2_000  # Characters for one call. A bot that prints each view would print megabytes.

Json = dict[str, Any]
