"""Fit voice/recognition/weights.toml, and score the fit on speakers and chatter that it has not met.

usage: python -m benchmarks.fit BENCHMARK_FOLDER [--seeds N] [--keep FOLDER]
Listening takes twenty minutes of CPU for each pair of seeds, and needs Flite. The fit takes seconds, so
--keep saves what was heard for the next run. Empty that folder when the listener or the grammar changes.
"""

import argparse
import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import tomli_w
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.recorded import NEAR_MISSES, Recorded
from grammar.parsing.parser import Moment
from grammar.phrases.catalogue import PHRASES
from grammar.phrases.phrase import Topic
from grammar.phrases.teaching import NO_RULE
from simulation.model import find
from simulation.scenes import CHATTER, FLITE, SNR_DB, Cast, Scene, amid, stage
from threeman.sound.calls import CallFinder
from threeman.sound.hearing import needs_asking
from threeman.views.intents import intent
from voice.recognition.confidence import WEIGHTS, Belief, Judge, Weights
from voice.recognition.evidence import SIGNS
from voice.recognition.listener import Heard

SHRINKAGE = 0.5  # of weights that are scaled by the spread of their evidence
# The party's sets, and every how manyth clip each of its conditions takes.
PARTY = {"commands": 3, "casual": 2, "human-pairs": 2, "narrowband-pairs": 3, "table-talk": 2, "wishes": 1}
PARTY |= {"human-talk": 3}
TWO_FACES = r"(\b(one|two|three|four|five|six)\b.*){2}"
ASKING = Moment(frozenset({Topic.YES_OR_NO, Topic.HAT, Topic.ONE_DIE, Topic.RESULT}))
ANSWERS = [
    "Yes.",
    "No.",
    "Yeah.",
    "Nope.",
    "Sam.",
    "Tom.",
    "Maria.",
    "Four.",
    "Six.",
    "Two.",
    "Why?",
    "Skip it.",
]
ADDRESSED = ["Ref, {} and {}.", "Referee, {} {}."]


class Candidate(NamedTuple):
    heard: Heard
    call: float | None  # the start of the call that it is, if it is one
    during_a_call: bool


class Listened(NamedTuple):
    name: str
    half: int  # of the speakers and the chatter
    calls: int
    candidates: list[Candidate]


def scenes(recorded: Recorded, seed: int) -> Iterator[Scene]:
    """An odd seed takes one half of the speakers and the chatter, and an even seed the other."""
    half, noise = seed % 2, recorded.noise
    yield from (recorded.busy(name, seed, half) for name in recorded.busy_scenes)
    for name, every in PARTY.items():
        yield from (recorded.party(name, condition, half, every) for condition in recorded.conditions)
    for condition in recorded.conditions:  # the talk that is most like a call
        strings = recorded.party("human-talk", condition, half, 1, saying=TWO_FACES)
        yield strings._replace(name=f"strings of digits, {condition}")

    # What the benchmarks lack. Without it the fit would trust their callers' level, and their silences.
    calls, talk = (
        recorded.clips("commands", half=half)[::4],
        recorded.clips("remarks", *NEAR_MISSES, half=half),
    )
    lone_remarks = [amid([call], talk, n)[n % 2 :][:2] for n, call in enumerate(calls)]
    yield stage("a remark beside a call", lone_remarks, noise, 20, seed=seed)
    yield stage("a soft caller", [amid(calls, talk, seed)], noise, 25, seed=seed, calls_db=-7)
    apart = [[clip] for clip in amid(calls, talk, seed)]
    yield stage("a soft caller between pauses", apart, noise, 25, seed=seed, calls_db=-8)
    cast = Cast(FLITE[half::2], seed)
    examples = [phrase.example for phrase in PHRASES if not phrase.topics and phrase.weight >= 1][half::2]
    others = cast.clips([*examples, *cast.rolls(16, ADDRESSED)], Moment())
    answers, chatter = cast.clips(ANSWERS * 2, ASKING), cast.clips(CHATTER[half::4], None)
    for condition in ("party", "loud"):
        some = [[clip] for clip in others + chatter][condition == "loud" :: 2]
        yield stage(f"other calls, {condition}", some, noise, SNR_DB[condition], seed=seed)
    yield stage("answers, party", [[clip] for clip in answers], noise, 15, seed=seed)._replace(moment=ASKING)
    yield stage("answers, banter", [amid(answers, talk, seed)], noise, 20, seed=seed)._replace(moment=ASKING)


def listened(scene: Scene, half: int, finder: CallFinder) -> Listened:
    def candidate(heard: Heard) -> Candidate:
        middle = (heard.words[0].start + heard.words[-1].end) / 2
        call = scene.call_heard(intent(heard.reading.meaning), heard.at)
        bare = heard._replace(sound=heard.sound[:0], reading=heard.reading._replace(dictated=None))
        return Candidate(bare, call and call.start, any(c.start < middle < c.end for c in scene.calls))

    weighed = (h for h in finder.candidates(scene.played_to(finder)) if h.reading.meaning is not NO_RULE)
    return Listened(scene.name, half, len(scene.calls), [*map(candidate, weighed)])


def listen(folder: Path, keep: Path, seed: int) -> list[Listened]:
    finder, everything = CallFinder(find()), []
    for scene in scenes(Recorded(folder), seed):
        if not (path := keep / f"{scene.name}, {seed}").exists():
            path.write_bytes(pickle.dumps(listened(scene, seed % 2, finder)))
        everything.append(pickle.loads(path.read_bytes()))
    return everything


def fit(among: list[Listened]) -> Weights:
    """Right calls against chatter, and right calls against misheard ones."""
    every = [one for scene in among for one in scene.candidates]
    *of_a_call, this_call = Weights._fields
    return Weights(
        *_product(of_a_call, [one for one in every if one.call or not one.during_a_call]),
        *_product([this_call], [one for one in every if one.call or one.during_a_call]),
    )


def _product(questions: list[str], rows: list[Candidate]) -> Iterator[dict[str, float]]:
    """Logistic fits whose product is the chance of a right call. Each weight keeps to its sign."""
    right, inputs, scales = np.array([bool(row.call) for row in rows]), [], []
    for question in questions:
        signs = SIGNS[question]
        values = np.array([[getattr(row.heard.evidence, name) for name in signs] for row in rows], float)
        scales.append((values.mean(0), np.array([*signs.values()]) / (values.std(0) + 0.1)))
        inputs.append(np.c_[(values - scales[-1][0]) * scales[-1][1], np.ones(len(rows))])
    signed = np.concatenate([np.r_[np.ones(x.shape[1] - 1), 0] for x in inputs])
    split: Callable = partial(np.split, indices_or_sections=np.cumsum([x.shape[1] for x in inputs])[:-1])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = [expit(x @ w) for x, w in zip(inputs, split(weights), strict=True)]
        whole = np.prod(chances, 0).clip(1e-9, 1 - 1e-9)
        pull = np.where(right, -1, whole / (1 - whole))
        slope = np.concatenate([x.T @ (pull * (1 - p)) for x, p in zip(inputs, chances, strict=True)])
        surprise = -np.log(np.where(right, whole, 1 - whole)).sum()
        return surprise + SHRINKAGE * signed @ weights**2, slope + 2 * SHRINKAGE * signed * weights

    bounds = [(0 if is_signed else None, None) for is_signed in signed]
    best = minimize(loss, np.where(signed, 0.3, 2), jac=True, bounds=bounds).x
    for question, (means, scale), scaled in zip(questions, scales, split(best), strict=True):
        weights = (scaled[:-1] * scale).round(3) + 0
        named = dict(zip(SIGNS[question], weights.tolist(), strict=True))
        yield named | {"constant": round(float(scaled[-1] - weights @ means), 3)}


def verdicts(scene: Listened, weights: Weights) -> Iterator[tuple[str, Candidate]]:
    """As the listener would have it, which hears nothing again once it has been acted on."""
    judge, settled, right = Judge(weights), 0.0, set()
    for one in scene.candidates:
        if one.heard.words[0].start < settled - 0.1 or (belief := judge.belief(one.heard)) is Belief.CHATTER:
            continue
        if belief is Belief.SURE:
            settled = one.heard.words[-1].end
        if belief is Belief.DOUBTFUL or needs_asking(one.heard.reading.meaning, one.heard.reading.awaited):
            yield "asked", one
        else:
            yield "right" if one.call and one.call not in right else "wrong", one
            right.add(one.call)


def report(everything: list[Listened]) -> None:
    without = [fit([scene for scene in everything if scene.half != half]) for half in (0, 1)]
    counts = defaultdict(Counter)
    for scene in everything:
        counts[scene.name].update([verdict for verdict, _ in verdicts(scene, without[scene.half])])
        counts[scene.name]["calls"] += scene.calls
    print(
        "| Scene, by weights fitted to the other half | Calls | Right | Wrong | Asked |\n" + "|---" * 5 + "|"
    )
    for name, count in counts.items():
        print("|", name, "| {calls} | {right} | {wrong} | {asked} |".format_map(count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=2, help="from 1; the benchmark itself is seed 0")
    parser.add_argument("--keep", type=Path)
    args = parser.parse_args()
    with TemporaryDirectory() as temporary, ProcessPoolExecutor() as pool:
        each = pool.map(partial(listen, args.folder, args.keep or Path(temporary)), range(1, args.seeds + 1))
        everything = [scene for of_a_seed in each for scene in of_a_seed]
    report(everything)
    WEIGHTS.write_text(
        f"# Written by `python -m benchmarks.fit`.\n\n{tomli_w.dumps(fit(everything)._asdict())}"
    )


if __name__ == "__main__":
    main()
