"""Who may see the page: a browser on this machine that has opened a one-time link."""

import secrets
from hashlib import sha256

from starlette.middleware.base import RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

HOST = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_REFUSED = (
    "This page opens from a link that works once. Ask for a new link, or start `recipe review` again.\n\n"
    "Cette page s'ouvre par un lien à usage unique. Demandez un nouveau lien, ou relancez `recipe review`.\n"
)


class Guard:
    """Keeps digests of its secrets, so that the time of a look-up says nothing about them."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._hosts = {f"{HOST}:{port}", f"localhost:{port}"}
        self._cookie = f"recipe-review-{port}"  # browsers share cookies between ports
        self._tokens: set[bytes] = set()
        self._spent: set[bytes] = set()
        self._cookies: set[bytes] = set()  # not paired with a token, as a second link replaces a browser's cookie

    def new_link(self) -> str:
        token = secrets.token_urlsafe(32)
        self._tokens.add(_digest(token))
        return f"http://{HOST}:{self._port}/?token={token}"

    async def __call__(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        response = await self._admit(request, call_next) or PlainTextResponse(_REFUSED, 403)
        response.headers.update(_HEADERS)
        return response

    async def _admit(self, request: Request, call_next: RequestResponseEndpoint) -> Response | None:
        host = request.headers.get("host")
        if host not in self._hosts or request.headers.get("origin") not in (None, f"http://{host}"):
            return None
        token = _digest(request.query_params.get("token", ""))
        if request.method == "GET" and request.url.path == "/" and token in self._tokens:
            self._tokens.remove(token)
            response = await call_next(request)
            cookie = secrets.token_urlsafe(32)
            self._spent.add(token)
            self._cookies.add(_digest(cookie))
            response.set_cookie(self._cookie, cookie, httponly=True, samesite="strict")
            return response
        has_cookie = _digest(request.cookies.get(self._cookie, "")) in self._cookies
        # Another server on this machine can be sent the cookie. It cannot read the token, which the page keeps.
        is_the_page = request.method == "GET" or _digest(request.headers.get("x-token", "")) in self._spent
        return await call_next(request) if has_cookie and is_the_page else None


def _digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
