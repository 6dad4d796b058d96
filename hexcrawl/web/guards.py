"""Answer only the page itself, so that no other site in the browser can use the server."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
MAX_UPLOAD_BYTES = 32 * 2**20
MAX_REQUEST_BYTES = 256 * 2**10

_UPLOAD_PATH = re.compile(r"/api/(maps|tracings|uploads/\w+|maps/[^/]+/keys)")
_SAFETY = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """Refuses a foreign Host or Origin, and any body past its limit, before reading it."""

    def __init__(self, app: ASGIApp, *, port: int) -> None:
        self.app, self.address = app, f"http://{HOST}:{port}/"
        # Browsers leave the usual port out of both headers.
        self.hosts = {name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SAFETY)
            await send(message)

        refusal = self._refusal(scope["path"], Headers(scope=scope)) if scope["type"] == "http" else None
        answer = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self.app
        await answer(scope, receive, send_safely)

    def _refusal(self, path: str, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and path.startswith("/api/")
        if host not in self.hosts or headers.get("origin", f"http://{host}") != f"http://{host}" or foreign:
            return 403, f"hexcrawl answers only its own page, at {self.address}"
        if "transfer-encoding" in headers:
            return 411, "A request must give its length."
        length = int(headers.get("content-length", 0))
        is_upload = _UPLOAD_PATH.fullmatch(path)
        if is_upload and length > MAX_UPLOAD_BYTES:
            return 413, f"The page takes files of up to {MAX_UPLOAD_BYTES // 2**20} MB."
        if not is_upload and length > MAX_REQUEST_BYTES:
            return 413, f"That is more than the limit of {MAX_REQUEST_BYTES // 2**10} KB."
        return None
