"""WebKit, the engine of every browser on an iPhone, driven through Debian's `webkit2gtk-driver`."""

import os
import shutil
import socket
import subprocess
from base64 import b64decode
from contextlib import ExitStack, contextmanager, suppress

import httpx

from simulation.devices import PHONE, Device, until

KEYS = {"Enter": "\ue007", "Escape": "\ue00c", "Tab": "\ue004"}
NOTE_FAULTS = """() => {
    window.faults = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(kind, fault => faults.push(`${fault.message ?? fault.reason ?? fault.blockedURI}`));
}"""


def is_installed():
    return bool(shutil.which("WebKitWebDriver") and shutil.which("Xvfb"))


@contextmanager
def launched():
    with ExitStack() as stack:
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2000x1200x24"]
        display = stack.enter_context(_running(screen, stdout=subprocess.PIPE)).stdout.readline()
        yield WebKit(stack, f":{int(display)}")


@contextmanager
def _running(command, stdout=subprocess.DEVNULL, **options):
    with subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class WebKit:
    """A driver has one window, and is slow to start, so a closed device leaves its driver for the next."""

    def __init__(self, stack, display):
        self._stack, self._display, self._spare = stack, display, []

    def open(self, url, kind=PHONE):
        return WebKitDevice(
            self._spare.pop() if self._spare else self._start(), url, kind, self._spare.append
        )

    def _start(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        # With no graphics card, compositing would be done in software, and slowly.
        env = os.environ | {
            "DISPLAY": self._display,
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "NO_AT_BRIDGE": "1",
        }
        self._stack.enter_context(_running(["WebKitWebDriver", f"--port={port}"], env=env))
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, verify=False, timeout=60)
        self._stack.enter_context(client)

        def is_listening():
            with suppress(httpx.ConnectError):
                return client.get("status")

        until(is_listening)
        path = f"session/{_answer(client.post('session', json={'capabilities': {}}))['sessionId']}"
        self._stack.callback(client.delete, path)

        def command(name, body=None):
            return _answer(client.request("GET" if body is None else "POST", f"{path}/{name}", json=body))

        return command


def _answer(response):
    assert response.is_success, response.text
    return response.json()["value"]


class WebKitDevice(Device):
    def __init__(self, command, url, kind, on_close):
        self._command, self._on_close = command, on_close
        command("url", {"url": url})
        self.resize(kind)
        super().__init__()
        self._loaded()

    def resize(self, kind):
        wanted = kind["viewport"]
        window, (width, height) = self._command("window/rect"), self.run("() => [innerWidth, innerHeight]")
        if (width, height) != (wanted["width"], wanted["height"]):
            frame = {"width": window["width"] - width, "height": window["height"] - height}
            self._command(
                "window/rect", {"x": 0, "y": 0} | {side: wanted[side] + frame[side] for side in frame}
            )

    def run(self, function, *arguments):
        return self._command(
            "execute/sync", {"script": f"return ({function})(...arguments)", "args": arguments}
        )

    def click(self, x, y, times=1):
        move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *press * times])

    def keys(self, *keys):
        self._act(
            "key",
            [{"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")],
        )

    def reload(self):
        self._command("refresh", {})
        self._loaded()

    def screenshot(self):
        return b64decode(self._command("screenshot"))

    def close(self):
        faults = self.run("() => window.faults ?? []")
        self._command("url", {"url": "about:blank"})
        self._on_close(self._command)
        return faults

    def _loaded(self):
        self.run(NOTE_FAULTS)
        self.wait_for("main")

    def _act(self, kind, actions):
        self._command("actions", {"actions": [{"type": kind, "id": kind, "actions": actions}]})
