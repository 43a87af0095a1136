"""Which lists of names, for games on one screen, are of one class."""

from collections.abc import Iterable, Mapping

from pigpig.record.names import likeness

SAME_CLASS = 3 / 4  # The share of the shorter list that is on the other too.
PRESENT = 1 / 3  # The least share of a class that makes a game one of theirs.
RELATED = 1 / 2


def class_of(names: Iterable[str], known: Mapping[str, Iterable[str]]) -> str | None:
    """The known class that these names fit best, though many may be absent and a few new."""
    ours, fits = _alike(names), {}
    for id, others in known.items():
        theirs = _alike(others)
        (fewer, more), both = sorted([len(ours), len(theirs)]), len(ours & theirs)
        if both and both >= max(SAME_CLASS * fewer, PRESENT * more):
            fits[id] = both / len(ours | theirs)
    return max(fits, key=fits.__getitem__, default=None)


def related(known: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """For each class, the others that have so many of its names that they may be it."""
    lists = {id: _alike(names) for id, names in known.items()}
    return {
        id: [
            other
            for other, theirs in lists.items()
            if other != id and len(ours & theirs) >= max(1, RELATED * min(len(ours), len(theirs)))
        ]
        for id, ours in lists.items()
    }


def _alike(names: Iterable[str]) -> set[str]:
    return {likeness(name) for name in names if name}
