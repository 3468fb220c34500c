"""Putting things right. The words that make any call a correction are asides."""

import re

from engine import actions as do
from grammar import commands as ask
from grammar.phrases.phrase import Phrase
from grammar.phrases.slots import Filled

_STEPS = "(steps|step|calls|rolls|times|moves|turns|things|goes|throws|ones)"
_THAT = (
    "(that|(the|that|my) last (roll|call|one|thing|step|move|bit)|that (roll|one|call)|the roll"
    "|last [one|roll]|this|this (one|roll)|what i said|my roll"
    "|the previous (one|roll|call)|(those|the|that) (drinks|drink|pass|penalty))"
)
_SCRATCH = (
    "(scratch|cancel|ignore|scrap|delete|strike|forget|disregard|erase|revert|reverse|void|remove|take back"
    "|wipe|nix|bin|scrub|axe|kill|roll back|rewind|back out|throw out|get rid of|retract)"
)
_THEIRS = (
    "(<player> 's ([<which>] (roll|throw|dice)|<which> (one|go|call|turn)|(roll|throw) <earlier>)"
    "|the [<which>] (roll|throw) (by|from|of) <player>|what <player> (rolled|threw))"
)
_RIGHT = "(<pair>|<double>|two <faces>|a <high>|a <face>)"
_TURN = "(turn|roll|go|throw|chance)"
_WAS = (
    "[that was|it was|it's|that's|i said|i meant|one was|one (of them|die) (was|is)|that one (was|is)"
    "|i (rolled|got)|make (that|it)|it should be|(the|that) (first|second|other) [one|die] (was|is)]"
)
_REROLL = re.compile(r"\b(re.?roll|do.over|mulligan|cocked|no roll|count)\b", re.IGNORECASE)


def _undo(said: Filled) -> ask.Undo:
    word = _REROLL.search(said.words)
    return ask.Undo(reroll=bool(word), or_news=bool(word and word[0].lower() == "count"))


def _one_die_changed(said: Filled, wrong: int, right: int) -> ask.Correction | None:
    last = said.game and said.game.last
    if not last or not last.dice or wrong not in last.dice:
        return None
    first, second = last.dice
    return ask.Correction(do.Roll((first, right) if second == wrong else (right, second)))


def _second_die_changed(said: Filled) -> ask.Correction | None:
    last = said.game and said.game.last
    return ask.Correction(do.Roll((last.dice[0], said["face"]))) if last and last.dice else None


def _repair(said: Filled) -> ask.RepairRoll:
    """Of dice named as "four and six, not four and five", the first two are the right ones."""
    numbers = said.all("face", "high", "faces", "nickname")
    is_double = said.all("faces", "nickname") or re.search("double|twice|both|pair", said.words.lower())
    numbers = numbers[:1] * 2 if is_double else numbers[:2]
    return ask.RepairRoll(None, numbers, said["player"], said["which"] or said["earlier"] or 0)


def _other_roller(said: Filled) -> ask.Request | None:
    last = said.game and said.game.last
    if last and last.dice and last.by != said["player"]:
        return ask.RolledBy(said["player"])
    return None if last else ask.AskBack("Which two dice?")


def _skip(said: Filled) -> do.SkipTurn:
    return do.SkipTurn(*said.players)


# fmt: off
PHRASES = (
    Phrase("Repair", "undo that",
           f"undo [{_THAT}|it]|take ({_THAT}|it) back|(cancel|scratch|scrap) it"
           f"|{_SCRATCH} {_THAT}|[{_THAT}|it] (doesn't|didn't|does not|shouldn't) count"
           f"|don't count ({_THAT}|it)|(nobody|no one) (rolled [yet|that|anything]|said (that|anything))"
           "|(i|we|he|she|<thrower>) (didn't|never|haven't|hasn't) (say (that|anything)|said that"
           "|(roll|rolled) that)|(we|he|she|<thrower>) (didn't|never|haven't|hasn't) (roll|rolled) [yet]"
           "|(that|it) (never happened|didn't happen|was (a mistake|an accident|a practice [roll]|a joke"
           "|just talk|chatter))|(i was|we were) [only] (talking|chatting)"
           f"|(we|i) (weren't|wasn't) talking to you|(take|strike|rub) {_THAT} (off|out)"
           "|(you|it) counted (that|it) twice|no roll|(that|it) (wasn't|was not|'s not|isn't) a [real] (roll"
           "|call)|[that's] not what (i|he|she) (said|rolled)|you (misheard [me|that]|heard [that|me] wrong)"
           "|cocked (die|dice)|[the] (die|dice|it|that) (was|is|'s) cocked|i take (it|that) back"
           "|roll (that|it) back",
           _undo, listed=30),
    Phrase("Repair", "undo Sam's roll",
           f"(undo|{_SCRATCH}|don't count) {_THEIRS}|(take|strike|rub) {_THEIRS} (back|off|out)"
           f"|{_THEIRS} ((doesn't|didn't|shouldn't) count|was (cocked|a mistake))",
           _repair),
    Phrase("Repair", "Tom's roll was two and five",
           f"({_THEIRS} (was|were|should (be|have been)|was (meant|supposed) to be)"
           f"|(change|correct|fix|make|set) {_THEIRS} [to|into|it was]) {_RIGHT} [not <pair>]"
           "|<player> 's was (<pair>|<double>)|<player> (had|<threw>) (<pair>|<double>) not <pair>",
           _repair),
    Phrase("Repair", "go back",
           f"go back [one|a step]|(back up|step back|back) one [{_STEPS}]|back up|rewind [that]|reroll"
           "|re roll|do over|false alarm|roll back|cocked|one [step] back|revert|back it up|backtrack"
           "|control z|ctrl z|mulligan|take back|takeback|take backs|cancel"
           "|(go|step) back one (step|roll|turn|go)",
           _undo, terse=True),
    Phrase("Repair", "undo three steps",
           f"(undo|go back|take back|rewind|scratch|cancel) [the last] <number> [{_STEPS}]"
           f"|undo [the last] <count> {_STEPS}|(remove|delete|erase|scrap|forget|ignore|wipe"
           f"|reverse) the last <number> [{_STEPS}]",
           lambda s: ask.Undo(s["number"] or s["count"]), listed=6),
    Phrase("Repair", "undo twice",
           "(undo|go back) (twice|both [of those])", lambda _: ask.Undo(2)),
    Phrase("Repair", "redo",
           f"redo that|redo [{_THAT}|it|<count> {_STEPS}]|undo the! undo|put (that|it) back",
           lambda s: ask.Redo(s["count"] or 1), listed=6),
    Phrase("Repair", "that was a six, not a five", f"{_WAS} a <face> (not|instead of) a <face>",
           lambda s: _one_die_changed(s, *reversed(s.all("face")))),
    Phrase("Repair", "it was four and six, not four and five",
           "[it was|that was] <pair> not (<pair>|a <face>)|(it|that) was <pair> (sorry|actually|my bad)",
           lambda s: ask.Correction(do.Roll(s.all("face")[:2]))),
    Phrase("Repair", "the five was a six",
           "the! <face> (was|is|'s|should (be|have been)|was meant to be) a <face>"
           "|that <face> (was|is|'s|should be) a <face>|(change|make) the <face> [to|into] a <face>"
           f"|{_WAS} not a <face> (a!|it was|it's|but) a <face>"
           "|(it|that) wasn't a <face> (it|that) was a <face>",
           lambda s: _one_die_changed(s, *s.all("face"))),
    Phrase("Repair", "the second one was a six",
           "the second [one|die] (was|is) a <face>", _second_die_changed),
    Phrase("Repair", "it's Tom's turn",
           f"[it's|it should be|it was|this is|should be|that was|it's meant to be] <player> 's {_TURN}"
           f"|it's <player> turn|[it's|is] the {_TURN} (of|for) <player>"
           "|<player> (must|has to|needs to) (roll|throw)|<player> turn"
           "|<player> (rolls|goes|<is> [up]) (next|now)|<player> <is> (up|rolling)"
           "|it's <player> to (roll|go)"
           f"|[it's] not (<mentioned> 's|my|his|her|your) {_TURN} [it's] <player> 's [{_TURN}]"
           f"|(it's (meant|supposed) to|it should) be <player> 's {_TURN}"
           f"|it's <player> 's {_TURN} not (mine|yours)|(back|skip|go back|jump) to <player>"
           "|(you|we) (skipped|missed) <player>|<player> should (be rolling|roll|go|be next)"
           "|(we're|it's) (on|up to|back to|round to|with) <player>"
           "|<player> <is> (meant|supposed) to (be (rolling|next|up|going)|roll|go)"
           "|it should be <player> [rolling|next]|<player> <is> next|<player> (has|'s got) the dice"
           "|the (turn|dice) (is|are|'s) (with|on) <player>|(the turn|it) (goes|belongs|passes) to <player>"
           "|(set|give|move|change|pass) the turn to <player>"
           f"|<player> (hasn't (rolled|gone|had (a|his|her) {_TURN}) [yet]|goes first|to roll)"
           f"|it's <player> (next|rolling|up|who rolls)|(you|we) forgot <player>|make it <player> 's {_TURN}"
           "|let <player> roll|start (with|from) <player>|next (up is|is|up) <player>",
           lambda s: do.SetTurn(s.players[-1]), retells=True, listed=6),
    Phrase("Repair", "Tom rolled that",
           "<player> (rolled|threw) (that [one]|it|those)"
           "|(that|it) was <player> (who (rolled|threw) [it|that]|rolling)",
           _other_roller),
    Phrase("Repair", "that's wrong",
           "(that's|that was|it's|you're) (wrong|not right|incorrect)|you got (it|that) wrong",
           lambda _: ask.AskBack("What should it be?"), terse=True),
    Phrase("Repair", "go the other way",
           "[let's|we] (go|play) the (other|opposite) way [round|around]"
           "|(reverse|change|switch) [the] direction"
           "|(we're|it's|you're) going the wrong way [round|around]|reverse the order",
           lambda _: do.TurnAround()),
    Phrase("Repair", "skip Tom",
           f"skip (<player> ['s {_TURN}]|him|her|me|(his|her|my|this|their) {_TURN})|skip over <player>"
           f"|<player> (passes|<is> (skipping|passing)|(skips|misses) (a|his|her|this) {_TURN})",
           _skip),
)
# fmt: on
