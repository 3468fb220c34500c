"""Verified downloads: a file has its name only once all of it has arrived and its checksum is right."""

from dataclasses import dataclass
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
        cause = "no connection"
        for url in self.urls:
            try:
                return Path(pooch.retrieve(url, f"sha256:{self.sha256}", self.name, folder, None, downloader))
            except requests.HTTPError:
                cause = "the server refused"
            except requests.RequestException:
                continue
            except ValueError:
                cause = "it arrived corrupt"
            except OSError as error:
                raise Unreachable(f"cannot write to {folder}") from error
        raise Unreachable(cause)
