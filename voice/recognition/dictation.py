"""Speech in any words. The model's whole language takes 150 MB, so it lives in a process of its own."""

import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np

from voice.audio import Samples
from voice.recognition.model import Model
from voice.recognition.recogniser import Transcript
from voice.system import APART

PATIENCE = 20  # seconds, for which the next calls wait


def dictation(model: Path, sound: Samples, start: float = 0) -> list[Transcript]:
    """The best transcript first, with times counted on from `start`. If it fails, no words were heard."""
    command = [sys.executable, "-P", "-m", __name__, str(model), str(start)]
    try:
        done = subprocess.run(
            command,
            input=sound.astype(np.float32).tobytes(),
            capture_output=True,
            check=True,
            timeout=PATIENCE,
            **APART,
        )
    except (OSError, subprocess.SubprocessError):
        return [Transcript((), 0)]
    return msgspec.json.decode(done.stdout, type=list[Transcript])


if __name__ == "__main__":
    samples = np.frombuffer(sys.stdin.buffer.read(), np.float32)
    transcripts = Model(Path(sys.argv[1])).for_dictation().transcribe(samples, float(sys.argv[2]))
    sys.stdout.buffer.write(msgspec.json.encode(transcripts))
