"""A pig's number, which is stored, holds its coat and its hat."""

HAT_STEP = 100


def coat_of(pig: int) -> int:
    """The number of this pig's coat."""
    return pig % HAT_STEP
