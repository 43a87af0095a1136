"""Saying no to a request."""

from pigpig.messages import Text


class Refused(Exception):
    """A request that changes nothing. `error` is for scripts and `message` for people."""

    def __init__(self, status: int, error: str, message: Text) -> None:
        super().__init__(message)
        self.status, self.error, self.message = status, error, message

    def json(self) -> dict[str, Text]:
        """The body of the answer."""
        return {"error": self.error, "message": self.message}
