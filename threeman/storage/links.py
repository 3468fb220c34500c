"""The evening's link to the pad, so that its pages find the referee again after a restart."""

from typing import Annotated

import msgspec

from engine.values import Value
from threeman.storage import evening_files


class Link(Value):
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    secret: Annotated[str, msgspec.Meta(pattern=r"\A[\w-]{16,}\Z")]
    shared: bool
    address: str | None = None  # if the host chose one


def tonight() -> Link | None:
    return evening_files.read("link.json", Link)


def keep(link: Link) -> None:
    """If it cannot be written, the pad works all the same, and the next run has a new link."""
    evening_files.write("link.json", link)
