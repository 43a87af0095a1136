"""What the judge has the page do. Each order is a dictionary, and its reply is sent back."""

from collections.abc import Generator
from typing import Any, TypeVar

from pigpig.bots.code.asking import Fault
from pigpig.files.harmless import one_line
from pigpig.lab.workshop import Json
from pigpig.lab.workshop.replies import Reply, read_reply

_Result = TypeVar("_Result")
Orders = Generator[Json, Any, _Result]


class Broke(Exception):
    """The pupil's bot has failed. The argument is its `Fault`."""


def of_bot(*call: object, show_print: bool = False) -> Orders[Any]:
    """The runner's answer to this call. Raises `Broke`."""
    said: str | Fault = yield {"bot": call}
    reply = Reply(fault=said) if isinstance(said, Fault) else read_reply(call, said)
    if show_print and reply.printed:
        yield {"printed": reply.printed}
    if reply.fault:
        raise Broke(reply.fault)
    return reply.answer


def fault_order(fault: Fault) -> Json:
    """The order to show what went wrong."""
    text = f"Line {fault.line}: {fault.reason}" if fault.line else f"Stopped: {fault.reason}"
    return {"fault": {"line": fault.line, "text": one_line(text)}}
