"""Speech in any words. The model's whole language takes 150 MB, so it lives in a process of its own."""

import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np

from voice.audio import AudioError, Samples
from voice.recogniser import Recogniser, Transcript


def dictation(model: Path, sound: Samples, start: float = 0) -> list[Transcript]:
    """The best transcript first, with times counted on from `start`."""
    command = [sys.executable, "-P", "-m", __name__, str(model), str(start)]
    done = subprocess.run(command, input=sound.astype(np.float32).tobytes(), capture_output=True)
    if done.returncode:
        raise AudioError(f"The speech model in {model} cannot take dictation.")
    return msgspec.json.decode(done.stdout, type=list[Transcript])


if __name__ == "__main__":
    samples = np.frombuffer(sys.stdin.buffer.read(), np.float32)
    transcripts = Recogniser(Path(sys.argv[1])).transcribe(samples, float(sys.argv[2]))
    sys.stdout.buffer.write(msgspec.json.encode(transcripts))
