"""What an evening is to be connected to."""

from pathlib import Path

from engine.values import Value


class Connections(Value):
    text: bool = False  # no sound at all
    audio: Path | None = None  # a recording in place of the microphone
    model: Path | None = None
    json: bool = False
    plain: bool = False  # lines in place of the live view
    web: bool = False
    share: bool = False
    port: int = 0
