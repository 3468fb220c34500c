"""From log odds to a chance."""

from math import tanh


def logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2  # which cannot overflow, as the usual form can
