"""The worker process that runs a speech engine, where it can hang or crash without harm to the game.

It reads a sentence a line. It answers each with a length on a line and then that many bytes: a sound
file, or for a negative length the cause of a failure. It runs as a script and imports little, to stay small.
"""

import io
import json
import os
import queue
import sys
import tempfile
import threading
import wave
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from voice.system import SystemVoice, installed_voices, speaks_through_espeak

if TYPE_CHECKING:
    from piper import PiperVoice

WORDS_A_MINUTE = 215
PIPER_PACE = 1.25  # its voices learnt from audiobooks, which is too leisurely for a game
PLAIN_VOICES = ("Samantha", "Daniel")  # on macOS, where the first English voices are novelties

Engine = Callable[[str], bytes]


def system_engine(speed: float, name: str | None) -> Engine:
    import pyttsx3

    first = pyttsx3.Engine()
    voices = installed_voices(first)
    voice = _named(name, voices) if name else _english(first.getProperty("voice"), voices)
    del first

    def speak(sentence: str) -> bytes:
        engine = pyttsx3.Engine()  # a reused one loses files
        errors = list[Exception]()
        engine.connect("error", lambda exception, **_: errors.append(exception))
        engine.setProperty("rate", round(WORDS_A_MINUTE * speed))
        if voice:
            engine.setProperty("voice", voice)
        with tempfile.TemporaryDirectory(prefix="threeman-") as folder:
            path = Path(folder, "sentence.wav")
            engine.save_to_file(sentence, str(path))
            if speaks_through_espeak():
                engine.startLoop()  # runAndWait returns too soon, and may cancel the change of rate
            else:
                engine.runAndWait()
            if errors and not path.exists():  # pyttsx3 raises nothing itself
                raise errors[0]
            return path.read_bytes()

    return speak


def _named(wanted: str, voices: list[SystemVoice]) -> str:
    matches = [voice.id for voice in voices if wanted.casefold() in f"{voice.id} {voice.name}".casefold()]
    if not matches:
        some = [voice for voice in voices if voice.english] or voices
        raise LookupError(f"no voice is called {wanted!r}; try {'; '.join(voice.name for voice in some[:4])}")
    return min(matches, key=len)


def _english(default: str, voices: list[SystemVoice]) -> str | None:
    """An English voice, if the default speaks another language, or is unnamed as it is from macOS 15."""
    if default and not any(voice.id == default and not voice.english for voice in voices):
        return None
    english = sorted((voice for voice in voices if voice.english), key=lambda v: v.name not in PLAIN_VOICES)
    return english[0].id if english else None


def load_piper(network: str | Path) -> "PiperVoice":
    """On one thread. Piper's own session spins one on every core, which starves the listener."""
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
    return PiperVoice(session, PiperConfig.from_dict(json.loads(Path(f"{network}.json").read_bytes())))


def piper_engine(speed: float, network: str) -> Engine:
    from piper import SynthesisConfig

    voice = load_piper(network)

    def speak(sentence: str) -> bytes:
        sound = io.BytesIO()
        with wave.open(sound, "wb") as file:
            voice.synthesize_wav(sentence, file, SynthesisConfig(length_scale=1 / PIPER_PACE / speed))
        return sound.getvalue()

    return speak


def _read(sentences: queue.SimpleQueue[str]) -> None:
    """Input ends when the game does, however it died. Go too, even from the middle of a hang."""
    for line in sys.stdin.buffer:
        sentences.put(line.decode().strip())
    os._exit(0)


def main(piper: str | None, speed: float, name: str | None) -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # the engines print
    sentences: queue.SimpleQueue[str] = queue.SimpleQueue()
    try:
        speak = piper_engine(speed, piper) if piper else system_engine(speed, name)
        # Only now: on Windows, loading numpy hangs while another thread is reading the input.
        threading.Thread(target=_read, args=(sentences,), daemon=True).start()
        while True:
            sound = speak(sentences.get())
            answers.write(b"%d\n%b" % (len(sound), sound))
            answers.flush()
    except Exception as error:
        cause = (str(error) or repr(error)).encode()
        answers.write(b"%d\n%b" % (-len(cause), cause))
        answers.flush()
        os._exit(1)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
