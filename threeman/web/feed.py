"""The newest pad, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec

from threeman.views.pad import Snapshot

PULSE_SECONDS = 5  # lets a page tell a quiet table from a dead connection
PULSE = b"event: pulse\ndata:\n\n"


class Feed:
    """There is no queue: a page that falls behind skips to the newest pad, and costs the others nothing."""

    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self._newest = PULSE
        self._replaced = asyncio.Event()
        self._hang_ups = 0

    def publish(self, snapshot: Snapshot) -> None:
        self.snapshot, self._newest = snapshot, b"data: " + msgspec.json.encode(snapshot.pad) + b"\n\n"
        self._wake()

    def hang_up(self) -> None:
        """Every page that is following gets the newest pad, and then no more."""
        self._hang_ups += 1
        self._wake()

    async def follow(self) -> AsyncIterator[bytes]:
        hang_ups = self._hang_ups
        while self._hang_ups == hang_ups:
            replaced = self._replaced
            yield self._newest
            while not await _happens(replaced, within=PULSE_SECONDS):
                yield PULSE
        yield self._newest

    def _wake(self) -> None:
        self._replaced.set()
        self._replaced = asyncio.Event()


async def _happens(event: asyncio.Event, within: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(within):
            await event.wait()
    return event.is_set()
