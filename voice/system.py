"""What differs from one operating system to another. It imports little, so that any part can afford it."""

import contextlib
import os
import platform
import shutil
import sys
import threading
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

Library = Literal["portaudio", "espeak-ng", "libatomic"]

# Each package manager's command, and the packages that it calls by another name.
_INSTALLERS: dict[str, tuple[str, dict[Library, str]]] = {
    "apt": ("sudo apt install", {"portaudio": "libportaudio2", "libatomic": "libatomic1"}),
    "dnf": ("sudo dnf install", {}),
    "pacman": ("sudo pacman -S", {"libatomic": "gcc-libs"}),
    "zypper": ("sudo zypper install", {"portaudio": "libportaudio2", "libatomic": "libatomic1"}),
    "apk": ("sudo apk add", {}),
    "brew": ("brew install", {"libatomic": "gcc"}),
}
_PRIVACY_SETTINGS = {
    "win32": "Let desktop apps use it, in Settings > Privacy & security > Microphone.",
    "darwin": "Let your terminal use it, in System Settings > Privacy & Security > Microphone.",
}
_PROCESSING_SETTINGS = {
    "win32": "Turn off Audio enhancements, in Settings > System > Sound > your microphone.",
    "darwin": "Set Mic Mode to Standard, in Control Centre.",
}
_NEW_PROCESS_GROUP = 0x200
_M_ARENA_MAX = -8
_ENGLISH = 0x09  # in the low ten bits of a Windows language code

# For `subprocess`, so that Ctrl-C spares a worker: the game still has the score to say.
OWN_PROCESS_GROUP: dict[str, Any] = (
    {"creationflags": _NEW_PROCESS_GROUP} if sys.platform == "win32" else {"start_new_session": True}
)


class SystemVoice(NamedTuple):
    id: str
    name: str
    english: bool


def install_hint(library: Library) -> str:
    """The command that installs a library on this system."""
    for program, (command, packages) in _INSTALLERS.items():
        if sys.platform != "win32" and shutil.which(program):
            return f"{command} {packages.get(library, library)}"
    return f"install {library} with your system's package manager"


def privacy_hint() -> str:
    """Where a program is allowed the microphone."""
    return _PRIVACY_SETTINGS.get(sys.platform, "Check that this program may use it.")


def processing_hint() -> str:
    """Where a microphone's noise suppression and gain control are turned off."""
    return _PROCESSING_SETTINGS.get(sys.platform, "Turn off noise suppression in the sound settings.")


def processes_microphones() -> bool:
    """Whether drivers suppress noise and control the gain unless they are told not to."""
    return sys.platform == "win32"


def fills_whole_buffers() -> bool:
    """Whether a microphone hands over nothing until its buffer is full, as with CoreAudio."""
    return sys.platform == "darwin"


@contextlib.contextmanager
def keep_awake() -> Iterator[None]:
    """Nobody presses a key in a spoken game, so the screen would sleep. The game does not wait for this."""
    over = threading.Event()

    def hold() -> None:
        from wakepy import keep

        with keep.presenting(on_fail="pass"):
            over.wait()

    threading.Thread(target=hold, name="awake", daemon=True).start()
    try:
        yield
    finally:
        over.set()


def is_terminal(descriptor: int) -> bool:
    """On Windows `isatty` is true of NUL as well."""
    if sys.platform == "win32" and os.isatty(descriptor):
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return os.isatty(descriptor)


def quieten_sound_libraries() -> None:
    """They print pages about every fault that they also report, and PortAudio takes no handler.

    On macOS that goes to standard output, among the JSON lines. Only C's own stream is replaced: the
    descriptor, which Python and the workers use, is left alone.
    """
    if sys.platform == "darwin" or platform.libc_ver()[0] == "glibc":
        import ctypes  # here, as a typed game starts faster without it

        libc = ctypes.CDLL(None)
        libc.fopen.restype = ctypes.c_void_p
        stream = "__stdoutp" if sys.platform == "darwin" else "stderr"
        ctypes.c_void_p.in_dll(libc, stream).value = libc.fopen(os.devnull.encode(), b"we")


def share_one_heap() -> None:
    """Before any thread starts. With a heap each, the listener could not reuse what loading has freed."""
    if platform.libc_ver()[0] == "glibc":
        import ctypes

        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def installed_voices(engine: Any) -> list[SystemVoice]:
    """Those of a pyttsx3 engine. Its own list fails on Windows if any voice has two languages, as "409;9"."""
    if sys.platform == "win32":
        from comtypes.client import CreateObject

        return [
            SystemVoice(token.Id, token.GetDescription(), _speaks_english(token))
            for token in CreateObject("SAPI.SpVoice").GetVoices()
        ]
    return [
        SystemVoice(voice.id, voice.name, any(str(code).startswith("en") for code in voice.languages))
        for voice in engine.getProperty("voices")
    ]


def _speaks_english(token: Any) -> bool:
    try:
        return int(token.GetAttribute("Language").split(";")[0], 16) & 0x3FF == _ENGLISH
    except Exception:  # COM's error for a voice that names no language
        return False


def speaks_through_espeak() -> bool:
    return sys.platform not in ("win32", "darwin")
