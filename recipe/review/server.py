"""The page's files and calls. Every call is a POST of JSON, so that no id is ever part of an address."""

import os
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import uvicorn
from pydantic import BaseModel, StringConstraints, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from recipe.review.guard import HOST, Guard
from recipe.review.items import Item, Queue
from recipe.review.proposals import ProposalQueue
from recipe.review.session import Session
from recipe_adapters.errors import ConfigError, RecipeError

_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}  # Windows may call a script plain text
_LARGEST_BODY = 64 * 1024


class _Empty(BaseModel):
    pass


class _Call(BaseModel):
    reviewer: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]


class _InQueue(_Call):
    queue: Queue | Literal["synonyms"]


class _Answer(_InQueue):
    id: str
    value: str | None


class _Span(BaseModel):
    note_id: str
    start: int
    end: int


class _Patient(_Call):
    person_id: str
    spans: list[_Span] = []


class _Correction(_Patient):
    name: str
    value: str | None
    instead_of: str | None = None
    note_id: str | None = None


def create_app(session: Session, proposals: ProposalQueue, guard: Guard) -> Starlette:
    def next_item(call: _InQueue) -> object:
        if call.queue == "synonyms":
            return proposals.next(call.reviewer)
        return _plain(session.next(call.queue, call.reviewer))

    def answer(call: _Answer) -> None:
        (proposals if call.queue == "synonyms" else session).answer(call.id, call.reviewer, call.value)

    def undo(call: _InQueue) -> object:
        if call.queue == "synonyms":
            return proposals.undo(call.reviewer)
        return _plain(session.undo(call.queue, call.reviewer))

    def correct(call: _Correction) -> None:
        session.correct(
            call.person_id, call.name, call.value, call.reviewer, instead_of=call.instead_of, note_id=call.note_id
        )

    routes = [
        _route("info", _Empty, lambda _: session.info()),
        _route("link", _Call, lambda _: guard.new_link()),
        _route("next", _InQueue, next_item),
        _route("answer", _Answer, answer),
        _route("undo", _InQueue, undo),
        _route("progress", _Call, lambda call: session.progress(call.reviewer)),
        _route("notes", _Patient, lambda call: [_cut(note, call.spans) for note in session.notes(call.person_id)]),
        _route("patient", _Patient, lambda call: list(map(asdict, session.patient(call.person_id)))),
        _route("correct", _Correction, correct),
        *(_file(path) for path in _STATIC.iterdir() if path.suffix in _TYPES),
    ]
    return Starlette(routes=routes, middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)])


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise ConfigError(f"Port {port} cannot be used: {cause}. Choose another --port, or leave it out.") from None
    except OverflowError:
        raise ConfigError("A port is a number up to 65535.") from None


def serve(app: Starlette, listener: socket.socket) -> None:
    """Logs nothing: an address can hold a token, and a traceback a note."""
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms for an acknowledgement
    config = uvicorn.Config(app, log_config=None, log_level="critical", access_log=False, ws="none", lifespan="off")
    server = uvicorn.Server(config)
    with server.capture_signals(), ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs a loop
        serving = thread.submit(server.run, [listener])
        while not wait([serving], timeout=0.2).done:  # on Windows, an endless wait would not see Ctrl+C
            pass
        serving.result()


def _file(path: Path) -> Route:
    address = "/" if path.name == "index.html" else f"/{path.name}"
    return Route(address, lambda _: FileResponse(path, media_type=_TYPES[path.suffix]))


def _route(name: str, model: type[BaseModel], function: Callable[[Any], object]) -> Route:
    async def respond(request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > _LARGEST_BODY:
                return _error(413, "The request is too large.")
        try:
            call = model.model_validate_json(body)
        except ValidationError:
            return _error(400, "The request is malformed.")
        try:
            return JSONResponse(await run_in_threadpool(function, call))
        except RecipeError as error:
            return _error(422, str(error))
        except Exception as error:  # its text could quote a note
            code = error.errno if isinstance(error, OSError) else None
            return _error(500, os.strerror(code) if code else f"Unexpected {type(error).__name__}.")

    return Route(f"/api/{name}", respond, methods=["POST"])


def _error(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)


def _plain(item: Item | None) -> dict[str, Any] | None:
    return None if item is None else asdict(item)


def _cut(note: dict[str, Any], spans: list[_Span]) -> dict[str, Any]:
    """Plain and highlighted parts, in turn. Offsets are code points, which a browser does not count."""
    text, parts, done = note["text"], [], 0
    for start, end in sorted((span.start, span.end) for span in spans if span.note_id == note["note_id"]):
        if end > (start := max(start, done)):
            parts += [text[done:start], text[start:end]]
            done = end
    return {"note_id": note["note_id"], "note_date": note["note_date"], "parts": [*parts, text[done:]]}
