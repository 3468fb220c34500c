"""Verified downloads: a file has its name only once all of it has arrived and its checksum is right."""

import time
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

from models.errors import Unreachable

TIMEOUT_S = 5  # of silence from a server, after which the next one is tried
MIN_BYTES_PER_S = 30_000  # a slower server is left too, after that long
CHUNK_BYTES = 1 << 12


class _TooSlow(Exception):
    pass


class _Progress:
    """A bar for pooch, which appears with the first bytes, and gives up on a server that is too slow."""

    def __init__(self, name: str, slowest: float) -> None:
        self.total = 0  # pooch sets it
        self._name, self._slowest, self._began = name, slowest, time.monotonic()
        self._bar: Any = None

    def update(self, count: int) -> None:
        from tqdm import tqdm

        if self._bar is None:
            self._bar = tqdm(desc=self._name, total=self.total, unit="B", unit_scale=True)
        self._bar.update(count)
        seconds = time.monotonic() - self._began
        if seconds > TIMEOUT_S and self._bar.n < min(self._slowest * seconds, self.total):
            self._bar.close()
            raise _TooSlow

    def reset(self) -> None:
        self.update(0)  # an empty answer has had no bar yet
        self._bar.reset()

    def close(self) -> None:
        self._bar.close()


@dataclass(frozen=True)
class Download:
    """One file, and the addresses that serve it, best first."""

    name: str
    sha256: str
    urls: tuple[str, ...]

    def fetch(self, folder: Path) -> Path:
        """The file in that folder. Raises Unreachable with a few words on why not."""
        import pooch  # slow to import, and needed once
        import requests

        pooch.get_logger().setLevel("WARNING")
        causes, untried, slow = list[str](), [*self.urls], list[str]()
        while untried or slow:
            may_give_up = len(untried) + len(slow) > 1 and bool(untried)
            url, progress = (untried or slow).pop(0), _Progress(self.name, MIN_BYTES_PER_S * may_give_up)
            downloader = pooch.HTTPDownloader(progressbar=progress, chunk_size=CHUNK_BYTES, timeout=TIMEOUT_S)
            try:
                return Path(pooch.retrieve(url, f"sha256:{self.sha256}", self.name, folder, None, downloader))
            except _TooSlow:
                slow.append(url)  # it is waited for if no other does better
            except requests.RequestException as error:
                causes.append(_cause(error, url))
            except ValueError:
                causes.append("it arrived corrupt")
            except OSError as error:
                raise Unreachable(f"cannot write to {folder}" if error.errno else str(error)) from error
        raise Unreachable("; ".join(dict.fromkeys(causes)))


def _cause(error: Exception, url: str) -> str:
    """In our own words, as those of `requests` are long and may hold the proxy's password."""
    import requests

    status = error.response.status_code if isinstance(error, requests.HTTPError) else None
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED or "failed: 407" in str(error):
        return "the proxy wants a user name and password, which go in HTTPS_PROXY"
    if status:
        return f"the server refused, with error {status}"
    if isinstance(error, requests.exceptions.SSLError):
        return "the server's certificate is not trusted: check the clock, or set REQUESTS_CA_BUNDLE"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the connection broke"
    if proxy := requests.utils.select_proxy(url, requests.utils.get_environ_proxies(url)):
        return f"no connection through the {'SOCKS ' if proxy.startswith('socks') else ''}proxy"
    return "no connection"
