"""The web server, on a thread of its own so that no page can hold up the table."""

import asyncio
import io
import socket
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Self

import segno
import uvicorn
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from uvicorn.protocols.http.h11_impl import H11Protocol

from threeman.errors import notify
from threeman.storage import links
from threeman.storage.links import Link
from threeman.views.pad import Snapshot
from threeman.web.access import SOUND_PATH, AccessCheck
from threeman.web.addresses import LOOPBACK, likeliest_address, new_secret, own_addresses
from threeman.web.feed import Feed
from threeman.web.site import ToReferee, site

if TYPE_CHECKING:  # a typed game starts faster without the sound stack and the certificate
    from voice.microphones.live import LiveMicrophones

EVERY_INTERFACE = "0.0.0.0"
MOST_CONNECTIONS = 512
STRANGER_SECONDS = 5  # that a connection may keep its place without showing the secret
SEND_BUFFER_BYTES = 32 * 1024  # left alone, the kernel would hoard megabytes of old pads for a stalled phone
CLOSING_SECONDS = 1  # the longest that a stalled page can delay the exit


class WebPad:
    """Serves the pad while it is entered, and keeps its link for the rest of the evening."""

    def __init__(
        self,
        referee: ToReferee,
        link: Link,
        on_new_link: Callable[[str], None] = lambda _: None,
        phones: "LiveMicrophones | None" = None,
    ) -> None:
        """With `phones` to send sound to, the pad is served over HTTPS too."""
        interface = (link.address or EVERY_INTERFACE) if link.shared else LOOPBACK
        plain = _listen(interface, link.port)
        self._address = (link.address or likeliest_address()) if link.shared else LOOPBACK
        self._on_new_link = on_new_link
        self.link = replace(link, port=plain.getsockname()[1])
        links.keep(self.link)

        self._feed, self._secure_port = Feed(), None
        routes = [Route("/link", self._link, methods=["GET", "POST"]), Route("/qr.svg", self._qr_image)]
        routes += [_sound_route(phones, self._feed)] if phones else []
        app = AccessCheck(site(self._feed, referee, routes), {"localhost", *own_addresses()}, self._secret)
        self._servers = {plain: _server(app)}
        if phones and (certificate := _certificate(self._address)):
            secure = _listen_beside(interface, self.link.port)
            self._servers[secure], self._secure_port = _server(app, certificate), secure.getsockname()[1]
        # Windows' usual loop stops listening for good if a phone drops a connection as it is accepted.
        self._loop = asyncio.SelectorEventLoop()
        self._thread = Thread(target=self._serve, name="web", daemon=True)

    @property
    def url(self) -> str:
        return f"http://{self._address}:{self.link.port}/{self._secret()}/"

    @property
    def secure_url(self) -> str | None:
        return f"https://{self._address}:{self._secure_port}/{self._secret()}/" if self._secure_port else None

    @property
    def invitation(self) -> str:
        """For a terminal: the link, and if it is shared, its QR code."""
        return f"The pad is at {self.url}" + (f"\n{_qr_code(self.url)}" if self.link.shared else "")

    def show(self, snapshot: Snapshot) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._feed.publish, snapshot)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._feed.hang_up)
        for server in self._servers.values():
            server.should_exit = True
        self._thread.join()

    def _secret(self) -> str:
        return self.link.secret

    async def _link(self, request: Request) -> Response:
        """A post changes it, which cuts off the pages that have the old one."""
        at_home = bool(request.client and request.client.host in own_addresses())
        if request.method == "POST":
            if not at_home:
                raise HTTPException(HTTPStatus.FORBIDDEN, "Only the referee's computer can change the link.")
            self.link = replace(self.link, secret=new_secret())
            links.keep(self.link)
            self._feed.hang_up()
            self._on_new_link(self.invitation)
        urls = {"url": self.url, "secure_url": self.secure_url}
        return JSONResponse({**urls, "shared": self.link.shared, "may_change": at_home})

    async def _qr_image(self, _: Request) -> Response:
        drawing = io.BytesIO()
        segno.make_qr(self.url).save(drawing, kind="svg", omitsize=True, light="white", border=3)
        return Response(drawing.getvalue(), media_type="image/svg+xml")

    def _serve(self) -> None:
        async def serve(listener: socket.socket) -> None:
            with listener:
                await self._servers[listener].serve([listener])

        async def serve_all() -> None:
            await asyncio.gather(*map(serve, self._servers))

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(serve_all())


def _server(app: AccessCheck, certificate: Path | None = None) -> uvicorn.Server:
    class Connection(H11Protocol):
        """uvicorn would wait for a first request for ever."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._peer = transport.get_extra_info("peername")

            def close_if_stranger() -> None:
                if self._peer not in app.admitted:
                    transport.abort()

            self._deadline = asyncio.get_running_loop().call_later(STRANGER_SECONDS, close_if_stranger)

        def connection_lost(self, exc: Exception | None) -> None:
            super().connection_lost(exc)
            self._deadline.cancel()
            app.admitted.discard(self._peer)

    config = uvicorn.Config(
        app,
        http=Connection,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="critical",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=CLOSING_SECONDS,
        ssl_certfile=certificate,
    )
    return uvicorn.Server(config)


def _sound_route(phones: "LiveMicrophones", feed: Feed) -> Route:
    from threeman.web.microphones import LARGEST_PIECE, Microphones

    return Route(SOUND_PATH, Microphones(phones, feed).receive, methods=["POST"], max_body_size=LARGEST_PIECE)


def _certificate(address: str) -> Path | None:
    from threeman.web.certificate import certificate_for

    try:
        return certificate_for(address)
    except OSError as error:
        notify(f"Phones can't be microphones, as their certificate could not be saved: {error.strerror}.")
        return None


def _listen_beside(address: str, port: int) -> socket.socket:
    """On the next port if it is free, since a browser keeps its permissions for one port."""
    try:
        return _listen(address, (port + 1) % 2**16)
    except OSError:
        return _listen(address, 0)


@lru_cache(maxsize=1)
def _qr_code(url: str) -> str:
    """In light blocks, for a dark terminal."""
    drawing = io.StringIO()
    segno.make_qr(url, error="L").terminal(drawing, compact=True, border=2)
    return drawing.getvalue().rstrip("\n")


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        # Not os.strerror, which knows none of Windows' socket errors.
        cause = (error.strerror or str(error)).partition(" (while attempting")[0].rstrip(".")
        raise OSError(f"Cannot serve the pad on port {port}: {cause}. Choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    return listener
