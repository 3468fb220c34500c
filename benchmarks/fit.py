"""Fit the weights in voice/recognition/confidence.py, and score them on speakers that each fit has not heard.

usage: python -m benchmarks.fit PARTY_BENCHMARK_FOLDER
Takes about eight minutes of one core, and needs Flite.
"""

import json
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from grammar.parsing.parser import Moment
from simulation.model import find
from simulation.scenes import FITTING_CHATTER, Cast, Clip, Scene, evening
from simulation.voices import PITCHES
from threeman.sound.calls import CallFinder
from threeman.views.intents import Intent, intent
from voice.recognition.confidence import Belief, Evidence, belief

FOLDS = 5
VOICES = [f"flite:{name} {pitch}".strip() for pitch in PITCHES for name in ("slt", "rms", "awb", "kal16")]
PLAYERS = ["Sam", "Alex", "Priya", "Jordan", "Maria", "Tom"]


class Candidate(NamedTuple):
    scene: str
    speaker: str
    at: float
    intent: Intent
    evidence: Evidence
    during_a_call: bool
    right: bool


def party_scenes(folder: Path) -> Iterator[Scene]:
    score = runpy.run_path(str(folder / "score.py"))
    for name in score["SETS"]:
        index = json.loads((folder / "data" / f"{name}.json").read_text())
        clips = [Clip(clip["text"], clip["speaker"], None, clip["expect"]) for clip in index["clips"]]
        for condition in score["SNR_DB"]:
            sound, spans = score["mix"](folder / "data", name, index["clips"], condition)
            yield Scene(f"{name}, {condition}", index["players"], Moment(), sound, clips, spans)


def candidates(scene: Scene, finder: CallFinder) -> Iterator[Candidate]:
    for heard in finder.candidates(scene.played_to(finder)):
        place, what = scene.clip_at(heard.at), intent(heard.reading.meaning)
        clip, (_, end) = scene.clips[place], scene.spans[place]
        right = scene.is_right(what, heard.at)
        during = right or (bool(clip.expect) and heard.words[0].start < end < heard.at + 0.3)
        yield Candidate(scene.name, clip.speaker.split()[0], heard.at, what, heard.evidence, during, right)


def fit(among: list[Candidate]) -> tuple[Evidence, Evidence]:
    """Right calls against chatter, and right calls against misheard ones."""
    spread = np.std([one.evidence[:-1] for one in among], axis=0)

    def weights(rows: list[Candidate]) -> Evidence:
        features = np.array([row.evidence[:-1] for row in rows])
        model = LogisticRegression(C=0.3).fit(features / spread, [row.right for row in rows])
        return Evidence(*np.r_[model.coef_[0] / spread, model.intercept_].round(2).tolist())

    return (
        weights([one for one in among if one.right or not one.during_a_call]),
        weights([one for one in among if one.during_a_call]),
    )


def report(scenes: list[Scene], found: list[Candidate]) -> None:
    speakers = sorted({one.speaker for one in found})
    weights = {}
    for unheard in (speakers[fold::FOLDS] for fold in range(FOLDS)):
        weights |= dict.fromkeys(unheard, fit([one for one in found if one.speaker not in unheard]))
    for scene in scenes:
        beliefs = [
            (one, belief(one.evidence, *weights[one.speaker])) for one in found if one.scene == scene.name
        ]
        heard = [(one.at, one.intent, it is Belief.SURE) for one, it in beliefs if it is not Belief.CHATTER]
        print(f"{scene.name:42}", scene.tally(heard))
    for name, fitted in zip(("IS_A_CALL", "IS_THIS_CALL"), fit(found), strict=True):
        print(name, "=", fitted)


def main() -> None:
    finder = CallFinder(find())
    scenes = [*party_scenes(Path(sys.argv[1])), *evening(Cast(VOICES, PLAYERS, 1), FITTING_CHATTER, 36, 24)]
    report(scenes, [one for scene in scenes for one in candidates(scene, finder)])


if __name__ == "__main__":
    main()
