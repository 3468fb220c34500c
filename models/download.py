"""Verified downloads: a file has its name only once all of it has arrived and its checksum is right."""

from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from models.errors import Unreachable

PATIENCE = 5  # seconds of silence from a server, after which the next one is tried
CHUNK = 1 << 16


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
        downloader = pooch.HTTPDownloader(progressbar=True, chunk_size=CHUNK, timeout=PATIENCE)
        causes = []
        for url in self.urls:
            try:
                return Path(pooch.retrieve(url, f"sha256:{self.sha256}", self.name, folder, None, downloader))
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
