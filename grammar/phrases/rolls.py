"""Calling the dice."""

from engine import actions as do
from grammar import commands as ask
from grammar.phrases.phrase import Phrase, Topic
from grammar.phrases.slots import Filled

_THROWER = (
    "rolled|i got|i rolled|i <threw>|(he|she|they|we|you) <threw>|got|(i've|we've|you've) (got|rolled|thrown)"
    "|<whom> <threw>|threw|<threw>"
)
_SHOWS = (
    "that's|it's|roll|i roll|i have|(we|he|she|<player>) (have|has)|[it|that] looks like"
    "|(there's|here's|this is|that'll be)|[it|they|that|the dice] (came up|came out|landed [on]|shows|show"
    "|says|say) [as|with]|(the dice|they) are|(my|the) roll (is|was)|<player> 's [roll is]"
    "|i see|rolling|showing|hit"
    "|that makes|it's come up|i make (that|it)|another|there (is|are)|is|came|(it|here) (comes|came)"
    "|(we|i|they) (get|see)|(that|it) (is|gives|comes to|reads)|it's (showing|landed on)"
    "|they've (come up|landed on)|i'm on|(the|my) (result|numbers|dice) (is|are|say)|the roll|that would be"
    "|that'd be|<player> with|the dice [gods] (give|gave) (me|us)|for <player> it's|mine (is|are)"
    "|mark (me down for|down)|put me down for|call (it|that)"
)
_LEAD = f"({_THROWER}|{_SHOWS})"
_TWO_OF = (
    "((two|both [are]) <faces>|[we|they] both (<threw>|have) (<faces>|a <face>)"
    "|two of (a kind|the same) <faces>|<faces> two of them)"
)
_MAKES = (
    "(that's|makes|that makes|is|equals|which is|total|for|so|so that's|for a total of|making|gives"
    "|adds up to|comes to|which makes|that is a total of|total of|totals|totalling|that'll be)"
)
_IN_ALL = "(total|in total|altogether|all together|all in|in all|all up|between them|combined)"
_SUM = f"[[{_MAKES} <sum> [{_IN_ALL}]]]"  # twice optional, so seldom expected
_APART = (
    "one [die] (is|'s) a <face> [and] (the other [one|die]|one) (is|'s) a <face>"
    "|a <face> on (one|this one|the left|the first) [die] [and] a <face> on (the other|that one|the right"
    "|the second) [one|die]|one <face> and one <face>"
    "|[the] first [one|die] (is|'s) a <face> [and] the second [one|die] (is|'s) a <face>"
)


def _roll(said: Filled) -> do.Roll:
    return do.Roll(said["joined"] or said.dice, next(iter(said.players), None), said["sum"])


def _if_throwing(said: Filled) -> do.Roll | None:
    """For anyone else, the numbers count drinks."""
    return _roll(said) if said.game and {*said.players} <= {*said.game.throwers} else None


def _added_up(said: Filled) -> do.Roll | None:
    """With no "makes", a third number is a total only if it is the right one."""
    return _roll(said) if sum(said.dice) == said["sum"] else None


def _after_a_false_start(said: Filled) -> do.Roll | None:
    start, *dice = said.all("face")
    return do.Roll((dice[0], dice[1]), next(iter(said.players), None)) if start == dice[0] else None


def _number(said: Filled) -> do.RollNumber:
    return do.RollNumber(*said.all("face", "high"), *said.players)


# fmt: off
PHRASES = (
    Phrase("Roll", "rolled four and five", f"{_LEAD} (<pair>|<double>) {_SUM}", _roll, listed=400),
    Phrase("Roll", "double threes", f"<double> {_SUM}", _roll, listed=120),
    Phrase("Roll", "four and five, that's nine", f"<pair> {_SUM}", _roll, bare=True, listed=400),
    # In noise a final "s" is easily imagined, so "two threes" has to be heard clearly to beat "two three".
    Phrase("Roll", "rolled two threes", f"{_LEAD} ({_TWO_OF}|<faces>) {_SUM}", _roll),
    Phrase("Roll", "two threes", f"{_TWO_OF} {_SUM}", _roll, bare=True, listed=1),
    Phrase("Roll", "fives",
           "[they matched|they match|matched|a! match|they're both|both are|it's a match|snap] <faces>",
           _roll, bare=True, terse=True, listed=1),
    Phrase("Roll", "four and five for him",
           f"[{_LEAD}] (<pair>|<double>) (for|from) (<player>|him|her)",
           _if_throwing, bare=True, listed=1),
    Phrase("Roll", "two and three, five",
           f"[{_LEAD}] (a <face> and a <face> <sum>|a <sum> [that's|with|from] a <face> and a <face>)",
           _added_up, bare=True, listed=1),
    Phrase("Roll", "rolled six, six and five",
           f"[{_LEAD}] a <face> a <face> and a <face>", _after_a_false_start, bare=True, listed=12),
    Phrase("Roll", "rolled forty five",
           "(rolled|(i|<player>) (rolled|threw)) a <joined>", _roll),
    Phrase("Roll", "a four on one and a five on the other", f"[{_LEAD}] ({_APART})", _roll),
    Phrase("Roll", "no, it was four and six",
           f"((it|that|the roll|mine) was|they were|was) (<pair>|<double>|{_TWO_OF}|<faces>) {_SUM}",
           lambda s: ask.Correction(_roll(s)), (Topic.REPAIR,)),
    Phrase("Roll", "Tom got a two",
           f"({_LEAD}|<player> ['s]|mine (is|'s|was)|and|the (other|second) [one|die] (is|'s|was)"
           f"|<player> <has> landed on) a <face>|[{_LEAD}] a <face> [(for|from) (<player>|me)|here|on mine"
           "|on (<player> 's)]|<player> 's [die|one|dice|roll] (is|'s|was|shows) a <face>"
           "|<player> (with|on) a <face>",
           _number, (Topic.ONE_DIE,), listed=6),
    Phrase("Roll", "and a four", f"[and|{_LEAD}|[and] the other [one|die] (is|'s|was)|and another] a <face>",
           _number, (Topic.OTHER_DIE,), listed=6),
    Phrase("Roll", "four",
           "[it's|they're] (<faces>|<face>)", _roll, (Topic.DOUBLES,), terse=True),
    Phrase("Roll", "that's nine",
           f"{_MAKES} <sum>", lambda s: ask.ThatMakes(s["sum"]), (Topic.AFTERTHOUGHT,), listed=6),
    Phrase("Roll", "rolled a seven",
           "(rolled|(i|he|she|<player>) (rolled|threw)|i've rolled) a (<high>|<face>)"
           f"|({_THROWER}|that's|it's|that'll be|that'd be|that makes|it comes to|we have|looks like) (a!"
           f"|an!) (<high> [{_IN_ALL}]|<face>)"
           f"|({_THROWER}|that's|total [of|is]|[i|that] (make|makes) [that|it]|(adds up|comes) to|looks like"
           f"|another) <high> [{_IN_ALL}]",
           _number, listed=6),
    Phrase("Roll", "eleven",
           f"a <high> [{_IN_ALL}]|lucky [number] <high>|({_IN_ALL}|together|the (total|sum)) [it] [is|'s"
           "|makes] <high>|a <face>",
           _number, bare=True, terse=True, listed=2),
    Phrase("Roll", "doubles", f"[{_LEAD}] <doubles>",
           lambda s: ask.Doubles(*s.players), terse=True, listed=18),
)
# fmt: on
