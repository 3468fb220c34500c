"""Who is let in, and how often."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Each address has an allowance of requests. It is enough to open dozens of pages at once, while a tap,
# which makes the referee write and speak, uses up as much as a whole page does.
FULL_ALLOWANCE = 500
ALLOWANCE_PER_SECOND = 100
TAP_COST = 10
SOUND_PATH, SOUND_COST = "/sound", 0.2  # it comes many times a second, and has limits of its own

WRONG_LINK = "This link is old or cut short. Open the link, or scan the code, that the referee shows now."
POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
SAFETY_HEADERS = (
    (b"content-security-policy", POLICY),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
)


class Allowance:
    def __init__(self, full: float, per_second: float) -> None:
        self._left, self._full, self._per_second = full, full, per_second
        self._at = time.monotonic()

    @property
    def idle_s(self) -> float:
        return time.monotonic() - self._at

    def spend(self, cost: float) -> bool:
        now = time.monotonic()
        self._left = min(self._full, self._left + (now - self._at) * self._per_second)
        self._at = now
        if self._left < cost:
            return False
        self._left -= cost
        return True


class AccessCheck:
    """ASGI middleware. The secret is the first segment of every path."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], secret: Callable[[], str]) -> None:
        self._app = app
        self._hosts = hosts
        self._secret = secret
        self.admitted: set[object] = set()  # the far end of each open connection that has been let in
        self._allowances = defaultdict[str, Allowance](
            lambda: Allowance(FULL_ALLOWANCE, ALLOWANCE_PER_SECOND)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *SAFETY_HEADERS]
            await send(message)

        secret = self._secret()
        if not (refusal := self._refusal(scope, secret)):
            self.admitted.add(scope["client"])
        await (refusal or self._app)({**scope, "root_path": f"/{secret}"}, receive, send_safely)

    def _refusal(self, scope: Scope, secret: str) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        offered = scope["path"].removeprefix("/").partition("/")[0].encode()
        if not secrets.compare_digest(offered, secret.encode()):
            return PlainTextResponse(WRONG_LINK, HTTPStatus.FORBIDDEN)
        if host.partition(":")[0] not in self._hosts:
            return PlainTextResponse("That is not this computer's address.", HTTPStatus.FORBIDDEN)
        if headers.get("origin") not in (None, f"{scope['scheme']}://{host}"):
            return PlainTextResponse("Other sites may not use the pad.", HTTPStatus.FORBIDDEN)
        posting = SOUND_COST if scope["path"] == f"/{secret}{SOUND_PATH}" else TAP_COST
        if not self._allowances[scope["client"][0]].spend(posting if scope["method"] == "POST" else 1):
            return PlainTextResponse("Too fast. Try again in a moment.", HTTPStatus.TOO_MANY_REQUESTS)
        return None
