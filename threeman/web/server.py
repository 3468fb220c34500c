"""The web server, on a thread of its own so that no page can hold up the table."""

import asyncio
import io
import os
import secrets
import socket
from threading import Thread
from typing import Self

import segno
import uvicorn

from threeman.views.pad import Pad
from threeman.web.access import AccessCheck
from threeman.web.addresses import LOOPBACK, own_addresses
from threeman.web.feed import Feed, event
from threeman.web.site import OnTap, site

EVERY_INTERFACE = "0.0.0.0"
SECRET_BYTES = 12
MOST_CONNECTIONS = 512
SEND_BUFFER_BYTES = 32 * 1024  # left alone, the kernel would hoard megabytes of old pads for a stalled phone
LAST_PAD_SECONDS = 0.05  # time for the final score to go out before hanging up


class WebPad:
    """Serves the pad while it is entered.

    `tap(line, step)` is called on the server's thread and must not block. Its future says whether the
    line counted, which it does not once the pad has moved on from that step.
    """

    def __init__(self, tap: OnTap, *, share: bool, port: int) -> None:
        self._socket = _listen(EVERY_INTERFACE if share else LOOPBACK, port)
        addresses = own_addresses()
        secret = secrets.token_urlsafe(SECRET_BYTES) if share else ""
        root = f"/{secret}" if share else ""
        self.url = f"http://{addresses[0] if share else LOOPBACK}:{self._socket.getsockname()[1]}{root}/"

        self._feed = Feed()
        config = uvicorn.Config(
            AccessCheck(site(root, self._feed, tap), hosts={"localhost", *addresses}, secret=secret),
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
        )
        self._server = uvicorn.Server(config)
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._serve, name="web", daemon=True)

    @property
    def qr(self) -> str:
        """The link as a QR code, in light blocks for a dark terminal."""
        drawing = io.StringIO()
        segno.make_qr(self.url, error="L").terminal(drawing, compact=True, border=2)
        return drawing.getvalue().rstrip("\n")

    def show(self, pad: Pad) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._feed.publish, event(pad))

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._loop.call_later, LAST_PAD_SECONDS, self._hang_up)
        self._thread.join()

    def _serve(self) -> None:
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([self._socket]))

    def _hang_up(self) -> None:
        """A stream never ends by itself, so a graceful shutdown would wait for ever."""
        self._server.should_exit = self._server.force_exit = True
        for listener in getattr(self._server, "servers", ()):  # uvicorn sets this once it has started
            listener.close()
        for connection in list(self._server.server_state.connections):
            connection.transport.abort()


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else "no such port"
        raise OSError(f"Cannot serve the pad on port {port}: {cause}. Choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    return listener
