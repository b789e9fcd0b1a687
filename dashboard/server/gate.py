"""Who may reach what. Every request passes here, and none reaches the dashboard unless a rule lets it."""

import hmac
from urllib.parse import parse_qs, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from annotations.links import JUDGING_PATH
from dashboard.server.plain import notice, page, read_body

_LOOPBACK = {"localhost", "127.0.0.1", "[::1]"}
_PROXIED = ("forwarded", "x-forwarded-for", "x-real-ip")
_HEADERS = {
    # Whatever a tag or title holds, a page loads nothing from elsewhere and no other site frames it.
    "content-security-policy": "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Gate:
    """Sends the judging path to `cataloguers`, which checks invites, and all else to `analysts`.

    Without a `key`, only requests made on this computer pass. With one, `analysts` needs it from everyone: a proxy
    connects from loopback, so an address proves nothing.
    """

    def __init__(self, analysts: ASGIApp, cataloguers: ASGIApp, *, key: str | None, port: int) -> None:
        self.analysts, self.cataloguers, self.key = analysts, cataloguers, key
        self.cookie = f"folklens-{port}"  # Browsers share a host's cookies among its ports.
        self.proof = hmac.new((key or "").encode(), b"analyst", "sha256").hexdigest()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self.analysts if scope["type"] == "lifespan" else await self._choose(scope, receive)
        if scope["type"] == "websocket" and app is not self.analysts:
            app = WebSocketClose(code=1008)
        await app(scope, receive, with_headers)

    async def _choose(self, scope: Scope, receive: Receive) -> ASGIApp:
        visit = HTTPConnection(scope)
        host = visit.headers.get("host", "").lower()
        if self.key is None and (_without_port(host) not in _LOOPBACK or any(map(visit.headers.get, _PROXIED))):
            return notice(403, "Not shared", "To reach Folklens from elsewhere, start it with --share.")
        # This also keeps Streamlit from asking an outside service whether a strange origin is its own address.
        if visit.headers.get("origin", f"//{host}").lower().partition("//")[2] != host:
            return notice(403, "Refused", "This request came from another site, or a proxy changed its Host header.")
        if scope["path"].startswith(f"{JUDGING_PATH}/"):
            return self.cataloguers
        if self.key is None or _same(visit.cookies.get(self.cookie, ""), self.proof):
            return self.analysts
        if scope.get("method") == "POST":
            return await self._sign_in(Request(scope, receive), self.key)
        return page("sign_in.html", 401)

    async def _sign_in(self, request: Request, key: str) -> Response:
        form = parse_qs((await read_body(request, 4096) or b"").decode("latin-1"))
        if not _same(form.get("key", [""])[0].strip(), key):
            return page("sign_in.html", 401, wrong=True)
        # Back to the view that was asked for. With two slashes in front, a path would name another site.
        asked = urlsplit(str(request.url))
        response = RedirectResponse("/" + asked.path.lstrip("/\\") + (asked.query and f"?{asked.query}"), 303)
        secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
        response.set_cookie(self.cookie, self.proof, httponly=True, samesite="lax", secure=secure)
        return response


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return name if port.isdigit() else host
