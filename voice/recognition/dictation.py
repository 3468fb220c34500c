"""A second recogniser for one utterance. It takes 70 to 150 MB, so it lives in a process of its own."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec
import numpy as np

from voice.audio import Samples
from voice.recognition.fst import Arc
from voice.recognition.model import Model
from voice.recognition.recogniser import Transcript
from voice.system import APART

PATIENCE = 20  # seconds, for which the next calls wait

_Request = tuple[bytes, float, list[Arc]]


def dictation(model: Path, sound: Samples, start: float = 0, network: Iterable[Arc] = ()) -> list[Transcript]:
    """In any words, or a network's. The best transcript is first, with times counted on from `start`.

    If it fails, no words were heard.
    """
    command = [sys.executable, "-P", "-m", __name__, str(model)]
    try:
        done = subprocess.run(
            command,
            input=msgspec.msgpack.encode((sound.astype(np.float32).tobytes(), start, list(network))),
            capture_output=True,
            check=True,
            timeout=PATIENCE,
            **APART,
        )
    except (OSError, subprocess.SubprocessError):
        return [Transcript((), 0)]
    return msgspec.json.decode(done.stdout, type=list[Transcript])


def _serve(model: Model) -> None:
    sound, start, network = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=_Request)
    recogniser = model.for_network(network) if network else model.for_dictation()
    sys.stdout.buffer.write(
        msgspec.json.encode(recogniser.transcribe(np.frombuffer(sound, np.float32), start))
    )


if __name__ == "__main__":
    _serve(Model(Path(sys.argv[1])))
