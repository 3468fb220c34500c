"""From log odds to a chance."""

from math import tanh

LIKELY = 0.5  # any greater chance is more likely than not


def logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2  # which cannot overflow, as the usual form can
