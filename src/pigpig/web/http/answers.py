"""Answers, in the language that a request asks for."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from pigpig.languages import language
from pigpig.messages import Language
from pigpig.room.refusal import Refused
from pigpig.service.encoding import encode


def language_of(request: HTTPConnection) -> Language | None:
    """The language that `?lang=` asks for."""
    return language(request.query_params.get("lang")) if request.scope["query_string"] else None


def answer(request: HTTPConnection, data: object, status: int = 200) -> Response:
    """A JSON answer, in the request's language."""
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(encode(data, language_of(request)), status, headers, "application/json")


def refusing(request: HTTPConnection, refused: Refused) -> Response:
    """The answer to a request that is refused."""
    return answer(request, refused.json(), refused.status)
