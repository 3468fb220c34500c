"""Fit the judge's weights and the expectation's together, and say what each measure is worth."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tomli_w
from scipy.optimize import minimize
from scipy.special import expit

from threeman.sound.expectation import Circumstances
from training.judge.examples import Example
from voice.recognition.measures import WHICH_CALL, Doubts

BASES = ("a_call", "this_call")
NAMES = (*BASES, *Doubts._fields, *Circumstances._fields)
ON_WHICH = np.isin(NAMES, ["this_call", *WHICH_CALL])
ROUNDS = 3
SHRINKAGE = 0.5  # of each weight, scaled by the spread of its measure
HEADER = "# Written by `python -m training`.\n\n"


class Table(NamedTuple):
    values: np.ndarray  # a column for each of NAMES. Doubts are negative, so that their weights are costs.
    are_right: np.ndarray
    candidates: np.ndarray  # a number that the steps of one candidate share

    @classmethod
    def of(cls, scenes: Sequence[Sequence[Example]]) -> "Table":
        rows, numbers = [(place, it) for place, scene in enumerate(scenes) for it in scene], {}
        return cls(
            np.array([(1, 1, *-np.array(it.doubts, float), *it.circumstances) for _, it in rows], float),
            np.array([it.is_right for _, it in rows]),
            np.array([numbers.setdefault((place, it.key), len(numbers)) for place, it in rows]),
        )

    def best_steps(self, weights: np.ndarray) -> "Table":
        order = self.factors(weights).prod(1).argsort()
        best = [*dict(zip(self.candidates[order], order, strict=True)).values()]
        return Table(*(column[best] for column in self))

    def factors(self, weights: np.ndarray) -> np.ndarray:
        """For each row, the chance that it was a call, and that it was this one if so."""
        return expit(self.values @ np.c_[weights * ~ON_WHICH, weights * ON_WHICH]).clip(1e-9, 1 - 1e-9)

    def surprise(self, weights: np.ndarray) -> float:
        chances = self.factors(weights).prod(1)
        return -float(np.log(np.where(self.are_right, chances, 1 - chances)).sum())


def fit(table: Table, without: str = "") -> np.ndarray:
    """The listener acts on a candidate's best step, so each round learns only from the last round's best."""
    weights = _logistic(table, without)
    for _ in range(ROUNDS):
        weights = _logistic(table.best_steps(weights), without)
    return weights


def worth(scenes: Sequence[Sequence[Example]]) -> Iterator[tuple[str, float]]:
    """By what share the surprise grows without each measure, on scenes that were not fitted to."""
    halves = [Table.of(scenes[first::2]) for first in (0, 1)]

    def cross_checked(without: str) -> float:
        fits = (fit(half, without) for half in reversed(halves))
        return sum(
            half.best_steps(weights).surprise(weights) for half, weights in zip(halves, fits, strict=True)
        )

    with_all = cross_checked("")
    return ((name, cross_checked(name) / with_all - 1) for name in NAMES[len(BASES) :])


def write(weights: np.ndarray, judge: Path, expectation: Path) -> None:
    named = dict(zip(NAMES, weights.round(3).tolist(), strict=True))
    costs = {name: named[name] for name in Doubts._fields}
    judge.write_text(HEADER + tomli_w.dumps({name: named[name] for name in BASES} | {"costs": costs}))
    expectation.write_text(HEADER + tomli_w.dumps({name: named[name] for name in Circumstances._fields}))


def _logistic(table: Table, without: str) -> np.ndarray:
    """No doubt may count in a call's favour."""
    shrinkage = SHRINKAGE * (table.values.std(0) + 0.1) ** 2
    bounds = [(0, 0) if name == without else (0 if name in Doubts._fields else None, None) for name in NAMES]
    return minimize(lambda it: table.surprise(it) + shrinkage @ it**2, np.zeros(len(NAMES)), bounds=bounds).x
