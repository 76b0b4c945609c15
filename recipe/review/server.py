"""Serves the page's files and calls. Every call is a POST of JSON, so that no id is ever part of an address."""

import os
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from recipe.review.calls import CALLS, Call
from recipe.review.guard import HOST, Guard
from recipe.review.refusal import Refusal
from recipe.review.review import Review
from recipe_adapters.errors import ConfigError, RecipeError

_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}  # Windows may call a script plain text
_LARGEST_BODY = 64 * 1024


def create_app(review: Review, guard: Guard) -> Starlette:
    routes = [
        _route("link", Call, lambda _: guard.new_link()),
        *(_route(name, model, partial(function, review)) for name, (model, function) in CALLS.items()),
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
                return _error(413, "malformed")
        try:
            call = model.model_validate_json(body)
        except ValidationError:
            return _error(400, "malformed")
        try:
            return JSONResponse(await run_in_threadpool(function, call))
        except Refusal as refusal:
            return _error(422, refusal.cause, **refusal.details)
        except RecipeError as error:
            return _error(422, "failed", technical=str(error))
        except Exception as error:  # its text could quote a note
            code = error.errno if isinstance(error, OSError) else None
            return _error(500, "failed", technical=os.strerror(code) if code else type(error).__name__)

    return Route(f"/api/{name}", respond, methods=["POST"])


def _error(status: int, cause: str, **details: object) -> Response:
    return JSONResponse({"cause": cause, **details}, status)
