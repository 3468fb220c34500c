import hashlib
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from models.download import CHUNK_BYTES, Download


class Mirror(BaseHTTPRequestHandler):
    """Serves /HOW/NAME well or badly."""

    def do_GET(self):
        *_, how, name = self.path.split("/")
        self.server.asked.append(how)
        body = self.server.files[name]
        if how in ("missing", "proxy"):
            self.send_error(404 if how == "missing" else 407)
        elif how == "stalled":
            self.server.closing.wait()
        else:
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if how == "slow":
                self._trickle(body)
                return
            self.wfile.write({"good": body, "corrupt": body[::-1], "cut": body[: len(body) // 2]}[how])

    def _trickle(self, body):
        with suppress(ConnectionError):
            for at in range(0, len(body), CHUNK_BYTES):
                self.wfile.write(body[at : at + CHUNK_BYTES])
                self.server.closing.wait(0.1)

    def do_CONNECT(self):
        self.send_error(407)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Mirror)
        self.files, self.asked, self.closing = {}, [], threading.Event()

    def offer(self, name, body, *mirrors):
        self.files[name] = body
        urls = tuple(f"http://127.0.0.1:{self.server_port}/{how}/{name}" for how in mirrors)
        return Download(name, hashlib.sha256(body).hexdigest(), urls)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()
