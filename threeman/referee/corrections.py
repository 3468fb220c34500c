"""Which step a correction replaces, and what becomes of the steps since."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from engine import actions as do
from engine import care
from engine.game import Game, Throw
from engine.play import apply
from engine.questions import WhoGetsDice
from engine.refusals import Refusal
from engine.values import FACES, Player
from threeman.referee.rolls import Past, this_roll
from threeman.storage.history import History


class Rewound(NamedTuple):
    """The game as it was before a wrong action, and what is to be played again after the right one."""

    wrong: Past
    kept: list[Past]
    pair: Throw | None = None  # of split dice, when the correction gave only one of them

    def start(self, now: Game) -> Game:
        """The game to play the right action on. Care given and drinks drunk since hold for it too."""
        game, drunk = care.copied(now, to=self.wrong.before), self._drunk_since()
        return replace(
            game, seats=tuple(replace(s, earlier=s.earlier + max(drunk[s.player], 0)) for s in game.seats)
        )

    def replayed(self, right: Game) -> tuple[Game, list[do.Action]]:
        """The game once the kept actions have followed the right one, and those that still could."""
        game, actions = right, []
        for past in self.kept:
            with suppress(Refusal):
                game = apply(game, past.action)[0]
                actions.append(past.action)
        taken = self._drunk_since()  # as it really was, whatever care these were played under just now
        taken.update({seat.player: seat.taken for seat in right.seats})
        seats = tuple(replace(seat, taken=max(taken[seat.player], 0)) for seat in game.seats)
        return replace(game, seats=seats, last=self._credited(game.last)), actions

    def care_for(self, right: Game, now: Game) -> list[care.Change]:
        """A newcomer whose name is put right is the same person, and keeps their care."""
        if not isinstance(joined := self.wrong.action, do.Join):
            return []
        seat, wanted = now.seat(joined.player), list[care.Change]()
        for player in (player for player in right.players if player not in now.players):
            wanted += [do.SetWater(player, seat.water), do.SetLimit(seat.limit, player)]
        return [change for change in wanted if care.protects(change) and not care.loosens(change, right)]

    def _credited(self, throw: Throw | None) -> Throw | None:
        """Split dice stay the throw of whoever called last."""
        return replace(throw, by=self.pair.by) if throw and self.pair else throw

    def _drunk_since(self) -> Counter[Player]:
        drunk = Counter[Player]()
        for past in self.kept:
            drunk.update({seat.player: seat.taken for seat in past.after.seats})
            drunk.subtract({seat.player: seat.taken for seat in past.before.seats})
        return drunk

    def meant(self, right: do.Action) -> do.Action:
        """Another name for the same drinks keeps their number, and other dice keep their roller."""
        match right, self.wrong.action:
            case do.Pick((player,)), do.GiveDrinks(((_, count),)):
                return do.GiveDrinks(((player, count),))
            case do.Roll(by=None), do.Roll(by=str(by)) if isinstance(self.wrong.before.question, WhoGetsDice):
                return replace(right, by=by)  # the name was also the pass
        return do.Roll(self.pair.dice) if self.pair and self.pair.dice else right


def same_kind(right: do.Action, wrong: do.Action) -> bool:
    if isinstance(right, do.DiceCall):
        return isinstance(wrong, do.DiceCall)
    if isinstance(right, do.Pick | do.Skip):
        return isinstance(wrong, do.Answer | do.GiveHat)
    return type(right) is type(wrong)


def rewind(history: History, right: do.Action) -> Rewound | None:
    """None if there is nothing of that kind to replace. Care is never replaced: it ends only when lifted."""
    if isinstance(right, care.Change):
        return None
    recent = list(this_roll(history))
    kin = [past for past in recent if same_kind(right, past.action)]
    pair = _with_other_die(right, kin)
    if both := pair or isinstance(right, do.Roll):  # who drinks depends on both dice, so both are played anew
        kin.reverse()
    elif isinstance(right, do.RollNumber) and right.by:
        kin.sort(key=lambda past: _caller(past) != right.by)
    elif isinstance(right, do.Answer | do.GiveHat):
        kin += [past for past in recent if past.action == do.Skip()]
    if not kin:
        return None
    wrong = kin[0]
    since = (p for p in reversed(recent[: recent.index(wrong)]) if not isinstance(p.action, care.Change))
    kept = (p for p in since if not (isinstance(wrong.action, do.DiceCall) and p.answered_the_roll))
    return Rewound(wrong, [p for p in kept if not (both and p in kin)], pair)


def _with_other_die(right: do.Action, calls: list[Past]) -> Throw | None:
    """Split dice that have both landed, with the named holder's put right."""
    if not (calls and isinstance(right, do.RollNumber) and right.number in FACES):
        return None
    holders, after = calls[0].before.holders, calls[0].after
    if len(holders) != 2 or right.by not in holders or after.holders or not (after.last and after.last.dice):
        return None
    first, second = after.last.dice
    return Throw(after.last.by, (right.number, second) if right.by == holders[0] else (first, right.number))


def mistaken_lift(history: History, right: do.Action) -> list[do.Action]:
    """What gives care back to the player who lost it by mistake, if this corrects who is to lose it."""
    if isinstance(right, care.Change) and not care.protects(right):
        for past in this_roll(history):
            if isinstance(past.action, type(right)) and not care.protects(past.action):
                back = care.reversal(past.action, past.before)
                return [] if care.loosens(back, history.game) else [back]
    return []


def _caller(past: Past) -> Player:
    return getattr(past.action, "by", None) or past.before.throwers[0]
