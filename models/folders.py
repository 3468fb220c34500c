"""A model's folder in the cache is whole or absent, even after a power cut or a disk cleaner."""

import json
from collections.abc import Mapping
from pathlib import Path

SIZES = "sizes.json"  # of every file in the folder


def move_into_place(new: Path, folder: Path) -> Path:
    """`new` lies in a temporary folder on the same disk, to which any damaged old folder is moved."""
    files = (path for path in new.rglob("*") if path.is_file() and path.name != SIZES)
    sizes = {path.relative_to(new).as_posix(): path.stat().st_size for path in files}
    (new / SIZES).write_text(json.dumps(sizes))
    if not is_whole(folder):  # another referee may have finished first
        if folder.exists():
            folder.rename(new.parent / "damaged")
        new.rename(folder)
    return folder


def is_whole(folder: Path, usual_sizes: Mapping[str, int] | None = None) -> bool:
    """The usual sizes serve for a copy that has no list of its own."""
    try:
        listed = folder / SIZES
        sizes = usual_sizes if usual_sizes and not listed.exists() else json.loads(listed.read_text())
        return all((folder / name).stat().st_size >= sizes[name] for name in sizes)
    except (OSError, ValueError):
        return False
