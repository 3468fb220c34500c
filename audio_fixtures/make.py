"""Synthesise the recordings that the manifests list and that do not exist yet.

usage: python -m audio_fixtures.make
Needs the dev dependencies, and downloads the Piper voices once.
"""

from pathlib import Path

from simulation.voices import scene
from threeman import recordings
from voice import files

ROOT = Path(__file__).parents[1]


def main() -> None:
    for manifest in (*ROOT.glob("audio_fixtures/*/manifest.toml"), ROOT / "threeman/demo/manifest.toml"):
        for each in recordings.read(manifest.parent).recording:
            if not (path := manifest.parent / each.file).exists():
                files.save(path, scene(each.says, each.voice.split(", ")))
                print(path.relative_to(ROOT))


if __name__ == "__main__":
    main()
