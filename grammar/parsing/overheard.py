"""Talk between friends that has the words of a call. Typed, most of it is meant for the referee."""

import re
from collections.abc import Sequence

from engine import actions as do
from engine.game import Game
from engine.questions import WhoDrinks, WhoGetsDice, WhoGetsHat
from engine.renaming import names_in
from engine.values import FACES
from grammar import commands as ask
from grammar.parsing.judging import ANSWERS, POLITE, Part, is_thrown
from grammar.phrases.asides import REPAIRS, Role
from grammar.words import keys

ADDRESSES = {"ref", "referee", "computer"}
_COMPLAINING = {"i", "me", "we", "mean", "it"}  # in a "why"
# Calls that set the evening up or throw the dice, and that a table also discusses.
_ORDERS = do.SetFinishLine | do.Explain | do.SwitchRules | ask.RollFor | ask.AboutTable
_DISCUSSING = re.compile(r"\b(why(?! do not| not)|who|(he|she) said|should we)\b")
_ADVISING = re.compile(
    r"\b(you (should|need to|better)|(can|could|would|will) you|go on (give|pick|do)|i would (give|pick|go)"
    r"|(he|she) (is going to|will)|deserves|needs|wants(?! to)|is on|i want \w+ to get)\b"
)
_BEGGING = re.compile(r"\b(please .*please|and i will (love|owe|buy|never)|has \w+ already)\b")
_BEFORE_A_VERB = set(
    keys("you we to please just now then and so okay alright hey oh yeah ref referee computer um")
)


def is_between_friends(call: Part, parts: Sequence[Part], game: Game | None) -> bool:
    """Whether the only call in some speech is a total, a retold roll, a wish, advice or a complaint."""
    corrects = isinstance(call.command, do.DiceCall) and any(part.role in REPAIRS for part in parts)
    if corrects or any(not ADDRESSES.isdisjoint(part.keys) for part in parts):
        return False
    if isinstance(call.command, ANSWERS) and not isinstance(call.command, do.MakeRule):
        return _is_advice(call, parts, game)
    remarked = any(part.role in (Role.UNKNOWN, Role.REMARK) for part in parts)
    match call.command:
        case do.RollNumber(total) if total not in FACES:
            answers = bool(game and game.dice_handed_over) and not remarked
            return not (answers or is_thrown(call))
        case do.Roll() | do.RollNumber() if call.keys[0] in ("throw", "get") or _is_chanted(call, parts):
            return True
        case do.Roll(by=by) if call.keys[:2] == ("they", "are") or (by and _is_a_measure(call)):
            return True
        case do.Roll(dice, total=total):
            last = game and game.last and game.last.dice
            told_again = bool(last) and sorted(dice) == sorted(last or ()) and "rolled" not in call.keys
            return told_again and (remarked or total is not None or "plus" in call.keys)
        case ask.Why():
            return remarked or not _COMPLAINING.isdisjoint(call.keys)
        case ask.SetPreference() | ask.Hush() | ask.WhatDoes() | ask.AskBack():
            return remarked
        case do.SetFinishLine() | do.Explain() | ask.RollFor() | ask.WhatIsTheHat() | ask.HowToWin():
            return remarked
    return False


def _is_advice(answer: Part, parts: Sequence[Part], game: Game | None) -> bool:
    """Whoever has to choose is told whom to pick, begged, and second-guessed."""
    chooser = game.roller if game and game.question else ""
    before, name = parts[: parts.index(answer)], keys(chooser)
    verb = answer.keys[len(name) : len(name) + 1] if name and answer.keys[: len(name)] == name else ()
    is_told = any(part.keys == name for part in parts if not part.command) or any(
        key[-1] != "s" for key in verb
    )
    to_the_chooser = isinstance(answer.command, do.GiveDrinks) and [*names_in(answer.command)] == [chooser]
    is_wished = any(part.role is Role.WISH for part in before) or _is_chanted(answer, parts)
    is_advised = _ADVISING.search(_said([*before, answer])) or _BEGGING.search(_said(parts))
    return is_told or to_the_chooser or is_wished or bool(is_advised)


def _said(parts: Sequence[Part]) -> str:
    return " ".join(key for part in parts for key in part.keys)


def _is_chanted(call: Part, parts: Sequence[Part]) -> bool:
    """A call may be said twice, to be heard."""
    said = _said(parts).split()
    return len(set(said)) <= 2 and min(map(said.count, said)) > 2 and not is_thrown(call)


def _is_a_measure(call: Part) -> bool:
    """As in "Tom is six two"."""
    return "is" in call.keys[-3:-2]


def without_discussed(calls: list[Part], parts: Sequence[Part], game: Game | None) -> list[Part]:
    """Without an order that is only asked about, retold or put to a friend, even if it is typed."""
    meant = [call for call in calls if not _is_discussed(call, parts, game)]
    return calls if meant == calls else [call for call in meant if not isinstance(call.command, ask.Why)]


def _is_discussed(call: Part, parts: Sequence[Part], game: Game | None) -> bool:
    command = call.command
    for_points = isinstance(command, ask.SetPreference) and command.setting == "points"
    if isinstance(command, ask.LookBack) or not (for_points or isinstance(command, _ORDERS)):
        return False
    before = parts[: parts.index(call)]
    start = max((at for at, part in enumerate([*before, call]) if part.after_pause), default=0)
    clause = [key for part in before[start:] for key in part.keys]
    if _DISCUSSING.search(" ".join(clause)):
        return True
    if not isinstance(command, ask.RollFor):
        return call.asked and POLITE.isdisjoint(clause[:1])
    names = {keys(player) for player in game.players} if game else set()
    a_noun = call.keys[0] != "can" and not _BEFORE_A_VERB.issuperset(clause[-1:])  # "good roll for me"
    return a_noun or any(part.keys in names for part in before[-2:])


def is_pleading(call: Part, parts: Sequence[Part], game: Game | None, heard: bool) -> bool:
    """Whoever has to choose is often called by name. Typed alone, that name earns its refusal."""
    if not (game and call.command == do.Pick((game.roller,)) and call.phrase and call.phrase.terse):
        return False
    if isinstance(game.question, WhoGetsHat):  # which the roller may keep
        return any(part.role is not Role.FILLER for part in parts if part is not call)
    return isinstance(game.question, WhoGetsDice | WhoDrinks) and (heard or len(parts) > 1)
