"""The evening's link to the pad, so that its pages find the referee again after a restart."""

from typing import Annotated

from msgspec import Meta

from engine.values import Value
from threeman.storage.home import ForTheEvening, Home, on_disk


class Link(Value):
    port: Annotated[int, Meta(ge=0, le=65535)]
    secret: Annotated[str, Meta(pattern=r"\A[\w-]{16,}\Z")]
    shared: bool
    address: str | None = None  # if the host chose one


def kept_in(home: Home) -> ForTheEvening[Link]:
    return ForTheEvening(home.store, "link", tuple[float, Link], renews_spare=True)


def tonight() -> Link | None:
    with on_disk() as home:
        return kept_in(home).get()


def keep(link: Link) -> None:
    """From any thread. If it cannot be written, the pad works all the same."""
    with on_disk() as home:
        kept_in(home).put(link)
