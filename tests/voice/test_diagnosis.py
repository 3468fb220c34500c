import numpy as np
import pytest

from simulation.microphones import FAULTS, clean
from simulation.soundcard import above
from simulation.table import ROOT
from voice import files
from voice.audio import RATE
from voice.conditioning import Conditioner
from voice.diagnosis import flaws
from voice.framing import Framer


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        (clean, []),
        (FAULTS["buzz at 60 Hz"], ["60 Hz hum"]),
        (FAULTS["gate"], ["noise gate"]),
        (lambda sound: clean((30 * sound).clip(-1, 1)), ["clipping"]),
        (lambda sound: clean(sound / 50), ["very low"]),
    ],
)
def test_a_flaw_is_named_and_no_other(fault, named):
    call = np.concatenate(list(files.blocks(ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg")))
    sound = np.pad(above(-26, 1, call), RATE)
    sound += np.random.default_rng(0).normal(0, 0.001, len(sound))
    blocks = Framer(RATE, conditioner := Conditioner()).feed(fault(sound).astype(np.float32))
    found = list(flaws(blocks, conditioner, spoken=True))
    assert len(found) == len(named)
    assert all(words in flaw for words, flaw in zip(named, found, strict=True))
