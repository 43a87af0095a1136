"""How each learning system names the files of a class."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

# Each matches a path from the folder that holds the class. `name` and `id` say whose the `file`
# is, and `when`, `version` and `unsent` which of their attempts it belongs to.
LAYOUTS = {
    "Moodle": r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?/?(?P<file>.*)",
    # The name starts with the assignment's title. The word for "attempt" is translated.
    "Blackboard": r"(?P<name>[^/]+_[^/]+?)_[^_/]+_(?P<when>\d{4}(-\d\d){5})"
    r"([_/](?P<file>.+)|\.txt)?",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<when>[^/]*?\d{4}[^/]*?)"
    r"(( - |/)(?P<file>.+))?",
    "Canvas, anonymous": r"((?i:late)_)?(?P<name>anon_[A-Za-z\d]+)_"
    r"(\d{3,}_(?!\d{3,}_)(?P<file>.+)|(text|link)\.html)",
    "Canvas": r"(?P<name>[^/]+?)_((?i:late)_)?(?P<id>\d{3,})_"
    r"(\d{3,}_(?P<file>.+)|(text|link)\.html)",
    "Teams": r"(Submitted|(?P<unsent>Working)) files/(?P<name>[^/]+)"
    r"(/(?P<file>([^/]+/Version (?P<version>\d{1,9})/)?.+))?",
}
_TIMES = ("%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p", "%d %B, %Y %I%M %p", "%d %b %Y %H%M")


class Named(NamedTuple):
    """What a path says. A later `attempt` is greater; it is empty if the path does not say."""

    layout: str
    name: str
    id: str
    file: str
    attempt: tuple[int, ...]
    unsent: bool


def named(path: str) -> Named | None:
    """What the path says, if a learning system made it."""
    for layout, pattern in LAYOUTS.items():
        if len(path.partition("/")[0]) <= 300 and (match := re.fullmatch(pattern, path, re.S)):
            found = match.groupdict("")
            unsent, attempt = bool(found.get("unsent")), tuple[int, ...]()
            if "version" in found:
                attempt = (not unsent, int(found["version"] or 0))
            for form in _TIMES if "when" in found else ():
                with suppress(ValueError):
                    attempt = datetime.strptime(found["when"], form).timetuple()[:6]
            name = found["name"].strip()
            return Named(layout, name, found.get("id", ""), found["file"], attempt, unsent)
    return None
