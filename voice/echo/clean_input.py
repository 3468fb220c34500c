"""What the table says: the microphone, less the referee's own voice."""

import time
from collections.abc import Callable, Iterator

from voice.audio import Samples
from voice.closing import Closeable
from voice.devices.microphone import Microphone
from voice.devices.speaker import Speaker
from voice.diagnosis import metered
from voice.echo.filter import EchoFilter
from voice.echo.remover import EchoRemover

FIRST_LISTEN_S = 0.1  # of the room's own noise, wanted before the referee first speaks


class CleanInput(Closeable):
    """Raises AudioError if there is no microphone. Later faults go to `on_trouble`, and "" when they end."""

    def __init__(
        self, device: str | None, speaker: Speaker | None, on_trouble: Callable[[str], None]
    ) -> None:
        self._level = 0.0
        self._microphone = Microphone(device, on_trouble)
        self._echo = EchoRemover(speaker, EchoFilter())
        self.conditioner = self._microphone.conditioner
        if speaker:
            time.sleep(FIRST_LISTEN_S)

    @property
    def level(self) -> float:
        """How loud the microphone is, from 0 to 1."""
        return self._level if self._microphone.working else 0.0

    @property
    def listening(self) -> bool:
        """Whether a call made now could be heard."""
        return self._microphone.working and not self._echo.method.deaf

    def blocks(self) -> Iterator[Samples]:
        """Ends when the room is closed, which any thread may do."""
        for heard in self._microphone.blocks():
            self._level = metered(heard.block, self._level)
            yield from self._echo.clean(heard)

    def close(self) -> None:
        self._microphone.close()
        self._echo.close()
