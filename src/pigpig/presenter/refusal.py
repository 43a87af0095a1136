"""Saying no to a request."""


class Refused(Exception):
    """A request that changes nothing. `error` is for scripts and `message` for people."""

    def __init__(self, status: int, error: str, message: str) -> None:
        super().__init__(message)
        self.status, self.error, self.message = status, error, message
