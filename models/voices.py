"""The natural voices, which Piper speaks. Each is a network with its settings in a file beside it."""

from collections.abc import Mapping
from pathlib import Path

from models.download import Download
from models.errors import BadModel, Unreachable

REPOSITORY = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
PiperVoice = tuple[Download, Download]  # its network and its settings


def _voice(full_name: str, network_sha256: str, settings_sha256: str) -> PiperVoice:
    url = f"{REPOSITORY}/en/{full_name.replace('-', '/')}/{full_name}.onnx"
    return (
        Download(f"{full_name}.onnx", network_sha256, (url,)),
        Download(f"{full_name}.onnx.json", settings_sha256, (f"{url}.json",)),
    )


VOICES: Mapping[str, PiperVoice] = {
    "john": _voice(
        "en_US-john-medium",
        "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
    ),
    "ljspeech": _voice(
        "en_US-ljspeech-medium",
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
    "cori": _voice(
        "en_GB-cori-high",
        "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
        "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec",
    ),
}


def locate(name: str, cache: Path, voices: Mapping[str, PiperVoice] = VOICES) -> Path:
    """The voice's .onnx file, downloaded on first use."""
    if name not in voices:
        raise BadModel(f"There is no natural voice called {name!r}. Choose from {', '.join(voices)}.")
    (network, settings), folder = voices[name], cache / "voices"
    for part in (settings, network):
        if not (folder / part.name).is_file():
            try:
                part.fetch(folder)
            except Unreachable as error:
                raise Unreachable(
                    f"The voice {name} could not be downloaded ({error}). "
                    f"Try again online, or save {part.urls[0]} in {folder}."
                ) from error
    return folder / network.name
