"""The errors that a caller is meant to catch. Each message names the cause and the fix."""

from pigpig.messages import Message, Text


class PigError(Exception):
    """Something went wrong that a person can put right; the message says how."""

    @property
    def message(self) -> Text:
        """What `str` gives in English, for an edge to render in the reader's language."""
        given = self.args[0] if len(self.args) == 1 else None
        return given if isinstance(given, Message) else str(self)


class BadInput(PigError, ValueError):
    """The input is malformed: rules, a name, a file, or faces that the dice lack."""


class IllegalMove(PigError):
    """The move is well formed, but the rules do not allow it now."""
