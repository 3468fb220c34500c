"""How long a typed line takes to reach the pages of a real game, when one of them has stalled.

Run `python -m benchmarks.web`. One page is drawn by the browser. The others only read the feed, since
each phone would do its drawing on a processor of its own. All connect over loopback, so Wi-Fi is not counted.
"""

import argparse
import json
import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from itertools import cycle, islice, product
from queue import SimpleQueue
from statistics import median, quantiles
from threading import Thread
from urllib.parse import urlsplit

from simulation import chromium, webkit
from simulation.devices import until
from simulation.pads import CROWD, served_game

PAGES = 20
TARGET_MS = 100
PATIENCE_SECONDS = 10
PAUSE_SECONDS = 0.1
STALLED_BUFFER_BYTES = 1024  # small, so that the stall reaches the server within a few updates
PLAYERS = tuple(name if len(name) < 12 else name[:4] for name in CROWD)
LINES = ("rolled 4 and 5", "rolled 2 and 6", "rolled 2 and 5", "rolled 5 and 6")  # none opens a question

# Notes when the first frame after each new call has been drawn.
WATCH_PAINT = """() => {
    window.painted = [];
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => painted.push(Date.now()))))
        .observe(document.getElementById("calls"), { childList: true, characterData: true, subtree: true });
}"""
ENGINES = {"Chromium": chromium, "WebKit": webkit}


class Page:
    """Reads the feed on a thread, noting when each pad arrives."""

    def __init__(self, feed: HTTPResponse) -> None:
        self._arrivals = SimpleQueue[tuple[float, bytes]]()
        Thread(target=self._read, args=[feed], daemon=True).start()

    def _read(self, feed: HTTPResponse) -> None:
        with feed, suppress(HTTPException, OSError):  # the game has ended
            for line in feed:
                if line.startswith(b"data: "):
                    self._arrivals.put((time.time(), line.removeprefix(b"data: ")))

    def heard_at(self, line: str) -> float:
        """Waits for the pad that shows this line, and gives the `time.time()` of its arrival."""
        while True:
            at, pad = self._arrivals.get(timeout=PATIENCE_SECONDS)
            if json.loads(pad)["heard"] == line:
                return at


@contextmanager
def open_pages(url: str, count: int = PAGES) -> Iterator[list[Page]]:
    """Opens `count` pages on a game. One never reads; the rest are returned."""
    link = urlsplit(url)
    with ExitStack() as stack:

        def connect(stalled: bool) -> HTTPResponse:
            connection = HTTPConnection(link.netloc)
            connection.sock = stack.enter_context(socket.socket())
            if stalled:
                connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, STALLED_BUFFER_BYTES)
            connection.sock.connect((link.hostname, link.port))
            stack.callback(_hang_up, connection.sock)
            connection.request("GET", f"{link.path}events")
            return connection.getresponse()

        stack.enter_context(connect(stalled=True))
        yield [Page(connect(stalled=False)) for _ in range(count - 1)]


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):  # the game hung up first
        connection.shutdown(socket.SHUT_RDWR)


def measure(engine: str, players: int, updates: int) -> dict[str, list[float]]:
    """Milliseconds from typing each line to its arrival at every reading page, and to its drawing."""
    arrived, drawn = [], []
    with (
        tempfile.TemporaryDirectory() as home,
        ENGINES[engine].launched() as browser,
        served_game(home, PLAYERS[:players]) as game,
        open_pages(game.url, PAGES - 1) as pages,
    ):
        phone = browser.open(game.url)
        phone.run(WATCH_PAINT)
        for line in islice(cycle(LINES), updates):
            typed = time.time()
            game.type(line)
            arrived += [1000 * (page.heard_at(line) - typed) for page in pages]
            time.sleep(PAUSE_SECONDS)  # asking the page any sooner would hold up its drawing
            drawn.append(until(lambda: phone.run("() => painted.splice(0)"))[0] - 1000 * typed)
    return {"arrives": arrived, f"drawn in {engine}": drawn}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=100)
    updates = parser.parse_args().updates
    print(f"{PAGES} pages, one stalled; {updates} updates; target {TARGET_MS} ms at the 95th percentile\n")
    print("| Players | Update | Median, ms | 95th percentile, ms | Worst, ms |\n|---|---|---|---|---|")
    worst = 0.0
    for players, engine in product((3, len(PLAYERS)), ENGINES):
        for stage, delays in measure(engine, players, updates).items():
            p95 = quantiles(delays, n=20, method="inclusive")[-1]
            worst = max(worst, p95)
            print(f"| {players} | {stage} | {median(delays):.1f} | {p95:.1f} | {max(delays):.1f} |")
    return int(worst > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
