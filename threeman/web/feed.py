"""The newest pad, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec

from threeman.views.pad import Pad

PULSE_SECONDS = 5  # lets a page tell a quiet table from a dead connection
PULSE = b"event: pulse\ndata:\n\n"


def event(pad: Pad) -> bytes:
    return b"data: " + msgspec.json.encode(pad) + b"\n\n"


class Feed:
    """There is no queue: a page that falls behind skips to the newest pad, and costs the others nothing."""

    def __init__(self) -> None:
        self._newest = PULSE
        self._replaced = asyncio.Event()

    def publish(self, event: bytes) -> None:
        self._newest = event
        self._replaced.set()
        self._replaced = asyncio.Event()

    async def follow(self) -> AsyncIterator[bytes]:
        while True:
            replaced = self._replaced
            yield self._newest
            while not await _happens(replaced, within=PULSE_SECONDS):
                yield PULSE


async def _happens(event: asyncio.Event, within: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(within):
            await event.wait()
    return event.is_set()
