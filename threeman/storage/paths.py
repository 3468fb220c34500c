"""Where things are kept. `THREEMAN_HOME` moves all of it."""

import os
from pathlib import Path

import platformdirs


def data() -> Path:
    return Path(os.environ.get("THREEMAN_HOME") or platformdirs.user_data_path("threeman")).expanduser()


def cache() -> Path:
    return data() / "cache" if os.environ.get("THREEMAN_HOME") else platformdirs.user_cache_path("threeman")


def games() -> Path:
    return data() / "games"
