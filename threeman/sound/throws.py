"""Whether the dice have been thrown since the last roll, and how far this table's throws can be heard."""

from collections import deque

from voice.chances import LIKELY, logistic
from voice.clatter import Clatter

REMEMBERED = 10  # rolls
UNPROVEN = 2  # unheard throws that every table starts with, so that it has to earn trust
PROVEN = 0.7  # the trust from which a spoken roll needs a throw
CALLED_WITHIN_S = 15  # of its throw
ONE_THROW_S = 1.5  # in which a second clatter is the same dice
SURE = 0.9  # the chance of a throw that is worth asking about
UNCALLED_S = 8  # after which it is asked about


class Throws:
    """Times are on the audio's clock."""

    def __init__(self) -> None:
        self._clatters = deque[Clatter](maxlen=16)  # since the last roll
        self._before_rolls = deque([0.0] * UNPROVEN, maxlen=REMEMBERED)  # the chance of a throw before each
        self._uncalled_at: float | None = None

    @property
    def trust(self) -> float:
        """The share of recent rolls that were heard to be thrown."""
        return sum(self._before_rolls) / len(self._before_rolls)

    @property
    def are_audible(self) -> bool:
        return self.trust >= PROVEN

    def heard(self, clatter: Clatter) -> bool:
        """Gives whether it was surely a throw."""
        self._clatters.append(clatter)
        is_sure = (chance := logistic(clatter.log_odds)) >= SURE
        # A likely one puts the question off, as the first may have been somebody playing with the dice.
        if is_sure or (chance > LIKELY and self._uncalled_at is not None):
            self._uncalled_at = clatter.at
        return is_sure

    def chance(self, before: float, within_s: float = CALLED_WITHIN_S) -> float:
        """That the dice were thrown for a call at that time. It is zero only if nothing at all was heard."""
        return max(
            (logistic(it.log_odds) for it in self._clatters if 0 < before - it.at < within_s), default=0
        )

    def roll_counted(self, now: float, was_spoken: bool) -> None:
        """A tap may come late, so it uses up only the first throw. A later one is the next player's."""
        self._before_rolls.append(self.chance(now))
        throws = [
            it for it in self._clatters if logistic(it.log_odds) > LIKELY and it.at > now - CALLED_WITHIN_S
        ]
        self._clatters.clear()
        if not was_spoken:
            self._clatters.extend(it for it in throws if it.at > throws[0].at + ONE_THROW_S)

    def game_went_on(self) -> None:
        """A throw before any other call was most likely somebody playing with the dice."""
        self._uncalled_at = None

    def is_uncalled(self, now: float) -> bool:
        """True once for a throw, when it has gone too long with no roll."""
        if self._uncalled_at is None or now < self._uncalled_at + UNCALLED_S:
            return False
        self._uncalled_at = None
        return self.are_audible
