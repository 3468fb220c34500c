"""The model's whole language, for one utterance. It takes 150 MB, so it has a process of its own."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec
import numpy as np

from voice.audio import AudioError, Samples
from voice.recognition.fst import Arc
from voice.recognition.model import Model
from voice.recognition.recogniser import Transcript
from voice.system import APART

PATIENCE = 20  # seconds, for which the next calls wait


def dictation(model: Path, sound: Samples, start: float = 0, network: Iterable[Arc] = ()) -> list[Transcript]:
    """In any words, or a network's. The best transcript is first, with times counted on from `start`."""
    command = [sys.executable, "-P", "-m", __name__, str(model)]
    try:
        done = subprocess.run(
            command,
            input=msgspec.msgpack.encode((sound.astype(np.float32).tobytes(), start, [*network])),
            capture_output=True,
            check=True,
            timeout=PATIENCE,
            **APART,
        )
    except (OSError, subprocess.SubprocessError) as error:
        cause = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip().rpartition("\n")[2]
        raise AudioError(f"Dictation failed: {(cause or str(error)).rstrip('.')}.") from error
    return msgspec.json.decode(done.stdout, type=list[Transcript])


def _serve(model: Model) -> None:
    sound, start, network = msgspec.msgpack.decode(
        sys.stdin.buffer.read(), type=tuple[bytes, float, list[Arc]]
    )
    recogniser = model.for_network(network) if network else model.for_dictation()
    transcripts = recogniser.transcribe(np.frombuffer(sound, np.float32), start)
    sys.stdout.buffer.write(msgspec.json.encode(transcripts))


if __name__ == "__main__":
    _serve(Model(Path(sys.argv[1])))
