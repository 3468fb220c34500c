"""What is wrong with a microphone, judged from a few seconds of it."""

from collections.abc import Iterator, Sequence

import numpy as np

from voice import system
from voice.audio import Samples
from voice.conditioning import Conditioner

FULL_SCALE, CLIPPED = 0.97, 0.001  # the share of the samples at full scale that is an overload
GATED = 20  # blocks of exact zeros
FAINT_SPEECH_DB, FAINT_ROOM_DB = -48, -75
METER_DB = 60  # the meter's range below full scale
METER_FALL = 0.02  # of the range, each block


def metered(block: Samples, before: float) -> float:
    """What a meter shows, from 0 to 1. It jumps up and sinks back."""
    return max(float(1 + 20 * np.log10(block.std() + 1e-9) / METER_DB), before - METER_FALL, 0.0)


def level(blocks: Sequence[Samples], percentile: int) -> float:
    """In decibels of full scale."""
    return float(20 * np.log10(np.percentile(np.std(blocks, axis=1), percentile) + 1e-9))


def flaws(blocks: Sequence[Samples], conditioner: Conditioner, spoken: bool) -> Iterator[str]:
    """Each with what to do about it. `spoken` says that somebody was asked to speak."""
    sounding = [block for block in blocks if block.any()]
    if conditioner.hum:
        yield (
            f"There is a {conditioner.hum.hertz:.0f} Hz hum, which the referee filters out. "
            "If calls are missed, unplug the charger."
        )
    if np.mean(np.abs(blocks) > FULL_SCALE) > CLIPPED:
        yield "The microphone is clipping: turn its volume down."
    if sounding and len(blocks) - len(sounding) > GATED:
        yield f"A noise gate cuts out the quiet moments, and may cut soft words. {system.processing_hint()}"
    if sounding and level(sounding, 97) < (FAINT_SPEECH_DB if spoken else FAINT_ROOM_DB):
        yield "The microphone's level is very low: turn its volume up."
