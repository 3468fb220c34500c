"""What the referee adds to the bare facts: reasons while a rule is new, names for rolls, and remarks.

Nothing here praises or urges drinking, or has a number in it that could be taken for a count of drinks.
"""

from collections.abc import Iterator, Sequence

from engine import events
from engine.game import Game
from engine.rules import effects as do
from engine.rules.schema import When
from grammar.commands import Preferences
from grammar.replies.own_words import roll_name
from grammar.replies.terms import HATS
from grammar.words import number

SETTLING_IN = 8  # rolls, in which a table has enough to take in without small talk

_SIDES: dict[do.Who, str] = {
    "left": "left",
    "right": "right",
    "opposite": "across",
    "previous": "previous player",
    "next": "next player",
    "other-group": "other group",
}
_CAUSES: dict[type[events.Event], type[do.Effect]] = {
    events.HatMoves: do.MoveHat,
    events.Reversed: do.Reverse,
    events.RoleTaken: do.TakeRole,
}
_NICKNAMES = {(1, 1): "Snake eyes", (6, 6): "Boxcars"}
# Wordings are taken in turn. The blanks keep a night from being all talk.
_NOTHING = ("All clear.", "", "Nothing.", "", "Phew.", "Safe.", "")
_HAT_NAMES = ("", "", "Ouch: {}", "", "", "", "", "{}, in the hat,", "", "", "")
_HAT_MOVES = ("{} has the hat.", "", "{} takes the hat.", "{} is crowned.")
_DRY_SPELLS = {3: ("All quiet.", "Peaceful.", "So calm."), 5: ("These dice are asleep.",)}
_HAT_RUNS = {
    3: ("Heavy is the hat.", "That hat is cursed.", "The dice have a grudge."),
    5: ("Somebody check those dice.",),
}
_DOUBLES_RUNS = {2: ("Back to back!", "", "Lightning strikes again!", ""), 3: ("What are the odds?",)}


class Host:
    """For one announcement. The same step is always told in the same words."""

    def __init__(self, happened: Sequence[events.Event], game: Game, preferences: Preferences) -> None:
        self._game = game
        self._preferences = preferences
        self._brief = preferences.brief
        self.rolled = any(isinstance(e, events.Rolled | events.RolledNumber) for e in happened)
        self._scored = next((e for e in happened if isinstance(e, events.Scored) and not self._brief), None)
        explained = [event.rule for event in happened if isinstance(event, events.Met)]
        self._new = self._scored.new if self._scored else ()
        self._needing_a_reason = [rule for rule in self._new if rule not in explained]

    def present(self, event: events.Event, told: Iterator[str]) -> Iterator[str]:
        """The event's sentences, led by their reason. A scored roll has only its names."""
        if isinstance(event, events.Scored):
            yield from self._names()
        if isinstance(event, events.HatMoves) and event.to and self._scored and not self._new:
            told = iter([self._one_of(_HAT_MOVES).format(event.to) or next(told)])
        kind = _CAUSES.get(type(event), ())
        causes = (
            r.when
            for r in self._needing_a_reason
            if any(isinstance(e, kind) for e in r.then) and not r.called
        )
        lead = self._lead(next(causes, None))
        yield from (lead + line for line in told)

    def reason(self, drinks: events.Drinks, crowd: bool = False) -> str:
        """Such as "Seven, left: ", or nothing once the table knows the rule."""
        if HATS.keys() & drinks.named and not crowd:
            return ""  # the hat is reason enough, and two reasons confuse
        for rule in self._needing_a_reason:
            for effect in rule.then:
                if isinstance(effect, do.Drink | do.Finish) and drinks.taken and not rule.called:
                    for_all = effect.who in ("everyone", "others")
                    if effect.who in drinks.named and effect.who not in HATS and for_all == crowd:
                        return self._lead(rule.when, _SIDES.get(effect.who))
        return ""

    def name(self, drinks: events.Drinks) -> str:
        """The player, with the hat that they drink for while that is news, and now and then after."""
        hat = next((hat for hat in HATS if hat in drinks.named), None)
        if hat is None or self._brief:
            return drinks.player
        new = any(getattr(effect, "who", None) == hat for rule in self._new for effect in rule.then)
        if new or not self._scored:
            return f"{drinks.player}, the {HATS[hat]},"
        if hat == "six-man" or len(self._scored.rules) > 1 or not drinks.taken:
            return drinks.player
        return self._one_of(_HAT_NAMES).format(drinks.player) or drinks.player

    def remark(self) -> list[str]:
        """On a streak, or to fill the silence of a roll that does nothing."""
        if not self._scored or self._names():
            return []
        memory = self._game.memory
        streak = _DOUBLES_RUNS.get(memory.doubles) or _HAT_RUNS.get(memory.hat)
        if not self._scored.rules:
            streak = streak or _DRY_SPELLS.get(memory.dry, _NOTHING)
        return [remark] if streak and (remark := self._one_of(streak)) else []

    def _names(self) -> list[str]:
        """The table's own names every time, and the usual nicknames less once it has settled in."""
        if not self._scored:
            return []
        names = [(rule.called, bool(rule.drink_words)) for rule in self._scored.rules if rule.called]
        if not names and (self._game.rolls <= SETTLING_IN or self._game.rolls % 3 == 0):
            names = [(_NICKNAMES.get(self._scored.dice, ""), False)]
        told = (roll_name(name, drink, self._game, self._preferences) for name, drink in names if name)
        return [*filter(None, dict.fromkeys(told))]

    def _lead(self, when: When | None, side: str | None = None) -> str:
        if when is None or self._scored is None:
            return ""
        face = when.face or when.number
        roll = (
            (when.total and number(sum(self._scored.dice)))
            or (face and f"any {number(face)}")
            or (when.first_roll and when.dry and "a dry start")
        )
        words = ", ".join(part for part in (roll, side) if part)
        return words and f"{words.capitalize()}: "

    def _one_of(self, wordings: Sequence[str]) -> str:
        rolls = self._game.rolls
        return wordings[rolls % len(wordings)] if rolls > SETTLING_IN else ""
