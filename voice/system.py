"""What differs from one operating system to another."""

import shutil
import sys
from typing import Literal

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


def install_hint(library: Library) -> str:
    """The command that installs a library on this system."""
    for program, (command, packages) in _INSTALLERS.items():
        if sys.platform != "win32" and shutil.which(program):
            return f"{command} {packages.get(library, library)}"
    return f"install {library} with your system's package manager"
