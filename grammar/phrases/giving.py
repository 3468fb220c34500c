"""Passing the dice, handing out drinks and giving the hat."""

from engine import actions as do
from engine.questions import WhoDrinks
from grammar import commands as ask
from grammar.phrases.phrase import Phrase, Topic
from grammar.phrases.slots import Filled

_GIVE = "[<intend>] <give>"
_YOU = "[you|yourself] <whom>"
_ONE_OR_TWO = f"{_YOU} [and [to] {_YOU}]"
_BOTH = "<whom> [and] <whom>"
_DICE = "(dice|the dice|both dice|(these|those|my|the two|both the|both of the|two) dice|[both|the] dices)"
_GO = "(go|goes|are going|is going|are|can go)"
_ONE = (
    "(one [<die>|of (them|these)]|a! <die>|this one|that one|the (first|second) [one|die]"
    "|the other [one|die]|another [one])"
)
_ONE_TO = f"({_ONE} [goes|is|'s|can go] (to|for) {_YOU}|<whom> [<gets>] {_ONE}|one <die> <whom>)"
_SPLIT = "[<intend>] (split|share|divide|splitting|sharing|spread|divvy|dividing|halve|spreading|break)"
_AMONG = "[up|out|evenly|equally] [between|among|with|to|across|amongst|over]"
_AMOUNT = (
    "(<share>|<rest>|<half>|(all|the other|the last|the remaining|the whole|another|those|these|my|all my"
    "|the full|the final) <share>|the remaining|the (others|leftovers|balance)"
    "|every (last|single) one) [more] [<drinks>|of them|of (those|these)]"
)
_TAKES = (
    "(<gets>|drinks|drink|[you] (drink|can drink)|<be> drinking|you're drinking|downs|down|neck|necks|that's"
    "|(can|will|<be> gonna|has to|you have to) (drink|down|neck|do|sink)|sip|sips|chug|chugs|sink|sinks"
    "|skull|skulls|enjoy|owes|here's|<be> on|does|do)"
)
_EACH = "(<share> [<drinks>]|a! <drinks>) (each|apiece|a piece|per person|a head)"
_ALL = (
    "(everyone [else]|all of you|you all|each of you|the table|you lot|the rest of you|all|y'all|each"
    "|the others|all four of you)"
)
_EVERYONE = "(everyone [else]|all of you|you all|the rest of you|the [whole] table|the others)"


def _budget(said: Filled) -> int | None:
    question = said.game and said.game.question
    return question.count if isinstance(question, WhoDrinks) else None


def _dice(said: Filled) -> do.GiveDice:
    return do.GiveDice(tuple(dict.fromkeys(said.players)))


def _each(said: Filled) -> do.GiveDrinks | None:
    """The same share for each who is named, or else for all but the giver."""
    others = [p for p in said.game.present if p != said.game.roller] if said.game else []
    players, budget = said.players or others, _budget(said)
    share = said["share"] or (budget and said["half"] and (budget + 1) // 2)
    return do.GiveDrinks(tuple((player, share) for player in players)) if players else None


def _halves(said: Filled) -> do.GiveDrinks:
    """Of the number that is said, or else of all that are left."""
    players, count = said.players, said["share"]
    each, odd = divmod(count or 0, len(players))
    return do.GiveDrinks(tuple((p, count and each + (place < odd)) for place, p in enumerate(players)))


def _one_drink(said: Filled) -> do.GiveDrinks:
    return do.GiveDrinks(((said.players[0], 1),))


def _hat(said: Filled) -> do.GiveHat:
    return do.GiveHat(said.players[-1])


# fmt: off
PHRASES = (
    Phrase("Hand out drinks", "two each to Sam and Tom",
           f"[{_GIVE}|<hedge>] ({_EACH} [to|for] <players>|<players> [{_TAKES}|you] {_EACH})"
           f"|<players> (each|both|you both) {_TAKES} <share> [<drinks>]"
           "|<share> [<drinks>] (to|for) (both|each of) <players>",
           _each, (Topic.DRINKS,), listed=6),
    Phrase("Pass the dice", "give dice to Sam",
           f"{_GIVE} {_DICE} [both] <to> {_ONE_OR_TWO}", _dice, runs_on=True, listed=120),
    Phrase("Pass the dice", "Sam gets the dice",
           f"{_GIVE} {_ONE_OR_TWO} {_DICE}|{_ONE_OR_TWO} <gets> {_DICE}"
           f"|{_GIVE} ({_DICE}|them) <whom> 's way|{_DICE} [{_GO}] (to|for|over to) {_ONE_OR_TWO}",
           _dice, listed=6),
    Phrase("Pass the dice", "one each to Sam and Tom",
           f"[{_GIVE}] (one [<die>]|a! <die>) (each|apiece) [to|for|between] {_BOTH}"
           f"|[{_GIVE}] {_BOTH} [<gets>] (one [<die>]|a! <die>) (each|apiece)"
           f"|{_SPLIT} the dice {_AMONG} {_BOTH}",
           _dice, listed=6),
    Phrase("Pass the dice", "one to Sam and one to Tom",
           f"[{_GIVE}|<hedge>] {_ONE_TO} [and] [<give>] {_ONE_TO}|{_SPLIT} [them|it] {_AMONG} {_BOTH}"
           f"|<whom> <gets> {_ONE} and so does <whom>|{_BOTH} <gets> {_ONE}"
           f"|{_BOTH} [can|you] (split|share) [them|it]|{_BOTH} (each|both|you each|you both) <gets> {_ONE}"
           f"|(<whom> [you] (rolls|roll|can roll|throws|<is> rolling|are rolling) [them|both|these|{_DICE}]"
           "|roll (them|these|both) <whom>|(let|make) <whom> (roll|throw|have|take) [them|both|these"
           f"|{_DICE}]|<whom> (should|must|will|has to) (roll|throw))",
           _dice, (Topic.DICE,), listed=6),
    Phrase("Pass the dice", "and Tom",
           "and [[one] to] <player>|<player> (too|as well)", lambda s: ask.AndAlso(s["player"]),
           (Topic.AFTERTHOUGHT, Topic.HANDED), terse=True, listed=6),
    Phrase("Pass the dice", "keep them",
           "[<intend>] [be (nice|kind|merciful) and] (keep|keeping|hold on to|hang on to"
           "|holding on to) (them|it|the dice|the hat|both|these|those|them both|this one) [myself"
           "|for myself]|[<intend>] keeping|<intend> keep [for (me|myself)]"
           "|i (don't|won't|will not) (pass|give)|no pass|[i'm] not (passing|giving) [them|it] [to anyone]"
           "|they're (mine|staying with me)|it stays [with me|where it is]|i'll stay three man"
           "|(i'm|i am) staying three man|[i'm] not gonna (pass|give) [them|it|these]"
           "|(nobody|no one) gets (them|it)|[i] don't (want|wanna) [to] (pass|give) [them|it]"
           "|i won't (pass|give) [them|it]|[i'll] (roll|take) them myself|[i'll] (keep|hold|stick)"
           "|no passing|(they|these) stay (here|with me)|[i'll] (spare you|let you off) [all]",
           lambda _: do.Skip(), (Topic.DICE, Topic.HAT), listed=6),

    Phrase("Hand out drinks", "give Tom a drink",
           f"{_GIVE} (a! <drinks> <to> <whom>|<whom> a! <drinks>)|a! <drinks> (to|for) <whom>"
           f"|<whom> {_TAKES} a! <drinks>",
           _one_drink, (Topic.DRINKS,), listed=6),
    Phrase("Hand out drinks", "give three drinks to Sam",
           f"{_GIVE} (<share> <drinks> <to> <whom>|<whom> <share> <drinks>)", _each, listed=60),
    Phrase("Hand out drinks", "three drinks to Sam",
           "(<share> <drinks>|give <share>) to <whom>", _each, retells=True, listed=6),
    Phrase("Hand out drinks", "four to Tom",
           f"[{_GIVE}|<hedge>] {_AMOUNT} [{_GO}] <to> {_YOU}|<share> [<drinks>] <player>"
           f"|(drink|take|have) {_AMOUNT} <player>",
           _each, (Topic.DRINKS,), runs_on=True, listed=24),
    Phrase("Hand out drinks", "give two points to Tom",
           "[give] <share> (points|point) to <player>", _each, (Topic.DRINKS,)),
    Phrase("Hand out drinks", "Tom gets four",
           f"[{_GIVE}|[<intend>] (make|making)|i want|<hedge>] <whom> [{_TAKES}"
           f"|to (drink|have|take)] {_AMOUNT}|<whom> {_AMOUNT} for you",
           _each, (Topic.DRINKS,), listed=6),
    Phrase("Hand out drinks", "two each",
           f"[{_GIVE}] ({_EACH} [(to|for) {_ALL}]|<share> [<drinks>] ((to|for) {_ALL}|all (round|around))"
           f"|{_ALL} [{_TAKES}] <share> [<drinks>] [each])"
           f"|{_SPLIT} [them|it] (evenly|equally|around|{_AMONG} {_ALL})",
           _each, (Topic.DRINKS,)),
    Phrase("Hand out drinks", "everyone",
           f"[to|for|{_GIVE} [them|it|the drinks|the rest] <to>] {_EVERYONE} [drinks|drink]",
           _each, (Topic.DRINKS,), terse=True, retells=True),
    Phrase("Hand out drinks", "half each to Sam and Tom",
           f"(half (each|and half)|fifty fifty|halves) [to|for|between] {_BOTH}"
           f"|{_BOTH} [<gets>|go|can go] (half (each|and half)|fifty fifty|halves)"
           "|<players> [can|you] (split|share) [them|it|the rest]"
           f"|[{_GIVE}] <rest> <to> <player> and <players>|{_SPLIT} [them|it|the <share>|<share>] [in half"
           f"|down the middle|fifty fifty] {_AMONG} <players>",
           _halves, (Topic.DRINKS,)),
    Phrase("Hand out drinks", "split them between Sam and Tom",
           f"{_SPLIT} [them|it|the drinks|the rest] [up|evenly] (between|among) <players>", _halves,
           listed=6),

    Phrase("The hats", "give the hat to Sam",
           f"{_GIVE} <hat> <to> <player>|<player> <is> [now] <wearer>|{_GIVE} <player> <hat>"
           "|<player> (<gets>|wears|<is> wearing|(can|should|will|gets to) wear|you wear|you're wearing"
           "|put on) <hat>|[<intend>] (make|making|crown|crowning|name|naming) <player> [as] <wearer>"
           "|the hat [goes|'s going|moves|is|'s] (to|on|with) <player>|<wearer> is <player>"
           "|<player> (you're|becomes|should be|can be) <wearer>|new three man <player>"
           "|<hat> (for|belongs to|should be (on|with)|(passes|is passing|can go) to) <player>"
           "|<player> (for|as) <wearer>|<wearer> (goes|moves|passes) to <player>|<wearer> should be <player>"
           "|<player> <is> our <wearer>|(it's|that's) <player> 's hat"
           "|<player> (<is> (meant|supposed) to|should) (be <wearer>|(have|wear|get|be wearing) the hat)"
           "|(move|switch|change) <hat> to <player>|<player> (the hat is yours|it's your hat)"
           "|<mentioned> <is> not <wearer> [anymore] (<player> is|it's <player>)"
           "|i'm not <wearer> [anymore] (<player> is|it's <player>)",
           _hat, retells=True, listed=30),
    Phrase("The hats", "Tom is the six man",
           "<player> <is> [now] the [new] six man|make <player> the six man|the six man is <player>"
           "|give the six man hat to <player>",
           lambda s: do.GiveHat(s["player"], "six-man"), listed=6),
)
# fmt: on
