"""What an evening is to be connected to."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from engine.values import Value
from threeman.storage import links


class Connections(Value):
    text: bool = False  # no sound at all
    audio: Sequence[tuple[str, Path]] = ()  # recordings in place of microphones, each with its owner or ""
    model: Path | None = None
    json: bool = False
    plain: bool = False  # lines in place of the live view
    web: bool | None = None
    share: bool = False
    port: int | None = None
    address: str | None = None
    new_link: bool = False

    @property
    def has_page(self) -> bool:
        return bool(self.web or self.share)

    @property
    def allows_lobby(self) -> bool:
        """Nothing may keep a script or a recording waiting."""
        return not (self.json or self.audio)

    def as_earlier(self) -> "Connections":
        """With the page that the evening has had, unless a flag says otherwise."""
        if self.web is None and not self.share and (link := links.tonight()):
            return replace(self, web=True, share=link.shared)
        return self
