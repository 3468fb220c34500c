"""The recogniser's model: found where the user says, or downloaded once into the cache."""

import hashlib
import tempfile
import zipfile
import zlib
from pathlib import Path

from models import folders
from models.download import Download
from models.errors import BadModel, Unreachable

NAME = "vosk-model-small-en-us-0.15"
ARCHIVE = Download(
    f"{NAME}.zip",
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    (
        f"https://alphacephei.com/vosk/models/{NAME}.zip",
        f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{NAME}.zip",
    ),
)

ACOUSTICS = "am/final.mdl"
STATIC_GRAPH = "graph/HCLG.fst"
PARTS = (ACOUSTICS, "conf/mfcc.conf", "conf/model.conf", "graph/Gr.fst", "graph/HCLr.fst")

USUAL_SIZES = {
    "am/final.mdl": 15_962_575,
    "graph/Gr.fst": 24_013_795,
    "graph/HCLr.fst": 22_416_994,
    "ivector/final.ie": 8_288_887,
}


def installed(cache: Path) -> Path | None:
    """The downloaded model, if it is there and whole."""
    return cache / NAME if _whole(cache / NAME) else None


def locate(given: Path | None, cache: Path, archive: Download = ARCHIVE) -> Path:
    """A model's folder. `given` may be that folder, the one above it, or its zip."""
    if given is None:
        return installed(cache) or _download(archive, cache)
    try:
        if given.is_dir():
            return _model_in(given, given)
        with given.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        folder = cache / (NAME if digest == archive.sha256 else f"model-{digest[:16]}")
        return folder if _whole(folder) else _unpack(given, folder)
    except OSError as error:
        raise BadModel(f"Cannot use {given} as the speech model: {error.strerror}.") from error


def _download(archive: Download, cache: Path) -> Path:
    try:
        zipped = archive.fetch(cache)
        folder = _unpack(zipped, cache / NAME)
        zipped.unlink(missing_ok=True)
    except (Unreachable, OSError) as error:
        raise Unreachable(
            f"The speech model could not be downloaded ({error}). "
            f"Try again online, or fetch {archive.urls[0]} and pass it with --model."
        ) from error
    return folder


def _unpack(zipped: Path, folder: Path) -> Path:
    """Unpack beside the folder and move into place last, so that half a model is never found there."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix="unpacking-") as temporary:
        unpacked = Path(temporary, "new")
        unpacked.mkdir()
        try:
            with zipfile.ZipFile(zipped) as archive:
                archive.extractall(unpacked)
        except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise BadModel(f"{zipped} is neither a speech model's folder nor a readable zip.") from error
        return folders.move_into_place(_model_in(unpacked, zipped), folder)


def _model_in(folder: Path, given: Path) -> Path:
    """The folder itself or the one model just below it, checked."""
    if not (folder / ACOUSTICS).exists():
        below = sorted(path.parents[1] for path in folder.glob(f"*/{ACOUSTICS}"))
        if len(below) > 1:
            raise BadModel(f"{given} holds {len(below)} speech models. Name one, such as {below[0].name}.")
        folder = below[0] if below else folder
    if missing := _missing(folder):
        if missing.startswith("graph/") and (folder / STATIC_GRAPH).exists():
            raise BadModel(f"{given} is a large model, which cannot listen for set phrases. Use {NAME}.")
        raise BadModel(f"{given} is not a Vosk speech model: it has no {missing}.")
    return folder


def _whole(folder: Path) -> bool:
    return not _missing(folder) and folders.is_whole(folder, USUAL_SIZES)


def _missing(folder: Path) -> str | None:
    """The first part of a model that is absent or empty."""
    return next((p for p in PARTS if not ((folder / p).is_file() and (folder / p).stat().st_size)), None)
