"""The cataloguers' routes: a page, its items, and the place where answers are sent."""

import json
import logging
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from annotations import judging
from annotations.links import JUDGING_PATH
from dashboard.server.plain import PRIVATE, STATIC, notice, page, read_body
from folkcore.errors import FolklensError

_LARGEST_REQUEST = 2**21
_KINDS = {".css": "text/css", ".js": "text/javascript"}
_FIELDS = {"uid": str, "item": int, "judgment": str, "comment": str, "seconds": float, "age": float, "replaces": str}


def judging_app() -> Starlette:
    """Everything under the judging path. Nothing here falls through to the dashboard."""
    files = {path.name: (path.read_bytes(), _KINDS[path.suffix]) for path in STATIC.iterdir() if path.suffix in _KINDS}

    async def static(request: Request) -> Response:
        if request.path_params["name"] not in files:
            return _missing(request, LookupError())
        contents, kind = files[request.path_params["name"]]
        return Response(contents, headers={"cache-control": "no-cache"}, media_type=kind)

    return Starlette(
        routes=[
            Route(JUDGING_PATH + "/static/{name}", static),
            Route(JUDGING_PATH + "/{token}", _page),
            Route(JUDGING_PATH + "/{token}/items", _items),
            Route(JUDGING_PATH + "/{token}/answers", _answers, methods=["POST"]),
        ],
        middleware=[Middleware(GZipMiddleware, compresslevel=1)],
        exception_handlers={404: _missing, judging.UnknownInviteError: _missing, FolklensError: _unavailable},
    )


def _page(request: Request) -> Response:
    judging.check_invite(request.path_params["token"])
    return page("judging.html", longest_comment=judging.LONGEST_COMMENT)


def _items(request: Request) -> Response:
    return JSONResponse(judging.open_desk(request.path_params["token"]), headers=PRIVATE)


async def _answers(request: Request) -> Response:
    try:
        sent = json.loads(await read_body(request, _LARGEST_REQUEST) or b"")
        given, since = [_answer(fields) for fields in sent["answers"]], _whole(sent["since"])
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return notice(400, "Not understood", "This is not a list of answers, or it is too long.")
    reply = await run_in_threadpool(judging.record, request.path_params["token"], given, since=since)
    return JSONResponse(reply, headers=PRIVATE)


def _answer(fields: dict[str, Any]) -> judging.Answer:
    answer = judging.Answer(**{name: kind(fields[name]) for name, kind in _FIELDS.items() if name in fields})
    if not (answer.uid.isascii() and 0 < len(answer.uid) <= 64):
        raise ValueError(answer.uid)
    _whole(answer.item)
    return answer


def _whole(number: Any) -> int:
    if not 0 <= int(number) < 2**63:
        raise ValueError(number)
    return int(number)


def _missing(request: Request, error: Exception) -> Response:
    return notice(404, "This link is not in use", "Check that you copied all of it, or ask for a new one.")


def _unavailable(request: Request, error: Exception) -> Response:
    """The cause names a path, so it goes to whoever runs the server and not to the cataloguer."""
    logging.getLogger(__name__).error("%s", error)
    return notice(
        503,
        "The study cannot be reached just now",
        "Your answers are safe. Tell whoever invited you: the server's window says what to do.",
    )
