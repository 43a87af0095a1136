"""JSON in and out."""

from codecs import BOM_UTF8
from functools import cache
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from starlette.requests import HTTPConnection
from starlette.responses import Response

from pigpig.languages import language
from pigpig.presenter.refusal import Refused
from pigpig.service.encoding import Language, encode

T = TypeVar("T")

_adapter = cache(TypeAdapter)


def parse(raw: bytes | bytearray, shape: type[T]) -> T:
    """JSON as a dataclass. Nothing is converted, and an unknown field is an error."""
    try:
        body: T = _adapter(shape).validate_json(  # type: ignore[arg-type]
            raw.removeprefix(BOM_UTF8), strict=True, extra="forbid"
        )
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
        where = ".".join(map(str, fault["loc"]))[:40] or "The body"
        raise Refused(400, "bad_body", f"{where}: {fault['msg']}.") from None
    return body


def language_of(request: HTTPConnection) -> Language:
    """The language that `?lang=` asks for."""
    return language(request.query_params.get("lang"))


def answer(request: HTTPConnection, data: object, status: int = 200) -> Response:
    """A JSON answer, in the request's language."""
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(encode(data, language_of(request)), status, headers, "application/json")


def refusing(request: HTTPConnection, refused: Refused) -> Response:
    """The answer to a request that is refused."""
    return answer(request, refused.json(), refused.status)


def too_big(limit: int) -> Refused:
    """The refusal of an oversized body."""
    return Refused(413, "too_big", f"A body can have up to {limit:,} bytes.")
