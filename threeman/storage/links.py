"""The evening's link to the pad, so that its pages find the referee again after a restart."""

import time
from contextlib import suppress
from typing import Annotated

import msgspec

from engine.values import Value
from threeman.storage import paths
from threeman.storage.people import EVENING_SECONDS

_FILE = "link.json"


class Link(Value):
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    secret: Annotated[str, msgspec.Meta(pattern=r"\A[\w-]{16,}\Z")]
    shared: bool
    address: str | None = None  # if the host chose one


def tonight() -> Link | None:
    path = paths.data() / _FILE
    with suppress(OSError, ValueError):
        if time.time() - path.stat().st_mtime < EVENING_SECONDS:
            return msgspec.json.decode(path.read_bytes(), type=Link)
    return None


def keep(link: Link) -> None:
    """If it cannot be written, the pad works all the same, and the next run has a new link."""
    path = paths.data() / _FILE
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # or an old secret could outlast a change
        with open(path, "xb", opener=paths.private) as file:
            file.write(msgspec.json.encode(link))
