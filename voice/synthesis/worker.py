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

WORDS_A_MINUTE = 215
PIPER_PACE = 1.25  # its voices learnt from audiobooks, which is too leisurely for a game

Engine = Callable[[str], bytes]


def system_engine(speed: float, name: str | None) -> Engine:
    import pyttsx3

    voice = name and _voice_id(name, {v.id: v.name for v in pyttsx3.Engine().getProperty("voices")})

    def speak(sentence: str) -> bytes:
        engine = pyttsx3.Engine()  # a reused one loses files
        finished = threading.Event()
        engine.connect("finished-utterance", lambda **_: finished.set())
        engine.connect("error", lambda **_: finished.set())
        engine.setProperty("rate", round(WORDS_A_MINUTE * speed))
        if voice:
            engine.setProperty("voice", voice)
        with tempfile.TemporaryDirectory(prefix="threeman-") as folder:
            path = Path(folder, "sentence.wav")
            engine.save_to_file(sentence, str(path))
            engine.runAndWait()
            if sys.platform == "linux":  # eSpeak may still be writing; the others have finished
                finished.wait()
            return path.read_bytes()

    return speak


def _voice_id(wanted: str, names: dict[str, str]) -> str:
    matches = [key for key, name in names.items() if wanted.casefold() in f"{key} {name}".casefold()]
    if not matches:
        english = [name for name in names.values() if name.startswith("English")] or names.values()
        raise LookupError(f"no voice is called {wanted!r}; try {'; '.join(list(english)[:4])}")
    return min(matches, key=len)


def piper_engine(speed: float, network: str) -> Engine:
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(network)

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
    threading.Thread(target=_read, args=(sentences,), daemon=True).start()
    try:
        speak = piper_engine(speed, piper) if piper else system_engine(speed, name)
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
