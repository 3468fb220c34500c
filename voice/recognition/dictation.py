"""Speech in any words. The model's whole language takes 150 MB, so it lives in a process of its own."""

import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np

from voice.audio import Samples
from voice.recognition.recogniser import Recogniser, Transcript

PATIENCE = 20  # seconds, for which the listener waits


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
            start_new_session=True,  # Ctrl-C is for the game
        )
    except (OSError, subprocess.SubprocessError):
        return [Transcript((), 0)]
    return msgspec.json.decode(done.stdout, type=list[Transcript])


if __name__ == "__main__":
    samples = np.frombuffer(sys.stdin.buffer.read(), np.float32)
    transcripts = Recogniser(Path(sys.argv[1])).transcribe(samples, float(sys.argv[2]))
    sys.stdout.buffer.write(msgspec.json.encode(transcripts))
