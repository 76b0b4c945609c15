"""The coordinator's only port: TLS, a fixed list of paths, and no body read before its sender is known."""

import socket
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path

import uvicorn
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from recipe_adapters.errors import ConfigError, RecipeError


class Gate:
    """Lets through a POST to one of `limits`, which gives each path's largest body, unless `refuse` objects."""

    def __init__(self, app: ASGIApp, limits: Mapping[str, int], refuse: Callable[[Request], HTTPStatus | None]) -> None:
        self._app = app
        self._limits = {path.encode(): limit for path, limit in limits.items()}
        self._refuse = refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        status = self._refusal(Request(scope))
        await (Response(status_code=status) if status else self._app)(scope, receive, send)

    def _refusal(self, request: Request) -> HTTPStatus | None:
        limit = self._limits.get(request.scope["raw_path"])
        # The URL is built from the Host header too, and Flower decides by the URL whether to authenticate.
        if limit is None or request.method != "POST" or request.url.path != request.scope["path"]:
            return HTTPStatus.NOT_FOUND
        # The server reads no more than a declared length, so that checking it bounds the stream.
        if "content-length" not in request.headers or "transfer-encoding" in request.headers:
            return HTTPStatus.LENGTH_REQUIRED
        if int(request.headers["content-length"]) > limit:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        return self._refuse(request)


@contextmanager
def serve(gate: Gate, host: str, port: int, tls: Path) -> Iterator[Callable[[], bool]]:
    """Serve from a thread. Gives a function that tells whether the server still runs."""
    config = uvicorn.Config(
        gate,
        ssl_certfile=tls / "server.crt",
        ssl_keyfile=tls / "server.key",
        http="httptools",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=1,
    )
    try:
        config.load()
    except OSError:
        raise ConfigError(f"{tls} must hold server.crt and the server.key that goes with it.") from None
    server = uvicorn.Server(config)
    with _bind(host, port) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), name="gateway", daemon=True)
        thread.start()
        try:
            yield thread.is_alive
        finally:
            server.should_exit = True
            thread.join(5)


def _bind(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise RecipeError(f"Cannot listen on {host}, port {port}: {cause}. Choose another address or port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
