"""Talk between friends that has the words of a call. Typed, most of it is meant for the referee."""

import re
from collections.abc import Sequence

from engine import actions as do
from engine.game import Game
from engine.questions import WhoDrinks, WhoGetsDice, WhoGetsHat
from engine.renaming import names_in
from engine.values import FACES
from grammar import commands as ask
from grammar.parsing.judging import ANSWERS, DICE, POLITE, Part, is_thrown, last_clause, roles
from grammar.phrases.asides import REPAIRS, Role
from grammar.words import keys

ADDRESSES = {"ref", "referee", "computer"}
_SIDES = set(keys("left right side way seven nine eleven mine yours his hers"))
_DIGITS = set(keys("oh zero one two three four five six seven eight nine"))
_COMPLAINING = {"i", "me", "we", "mean", "it"}  # in a "why"
# Calls that set the evening up or throw the dice, and that a table also discusses.
_ORDERS = do.SetFinishLine | do.Explain | do.SwitchRules | ask.RollFor | ask.AboutTable
# Calls that are for the referee only when no other talk is beside them.
_SAID_ALONE = (
    *(ask.SetPreference, ask.Hush, ask.WhatDoes, ask.AskBack, ask.RollFor, ask.WhatIsTheHat, ask.HowToWin),
    *(do.SetFinishLine, do.Explain),
)
_DISCUSSING = re.compile(r"\b(why(?! do not| not)|who|(he|she) said|should we)\b")
_ADVISING = re.compile(
    r"\b(you (should|need to|better)|(can|could|would|will) you|go on (give|pick|do)|i would (give|pick|go)"
    r"|(he|she) (is going to|will)|deserves|needs|wants(?! to)|is on|i want \w+ to get|it around|^even)\b"
)
_BEGGING = re.compile(r"\b(please .*please|and i will (love|owe|buy|never)|has \w+ already)\b")
_BEFORE_A_VERB = set(
    keys("you we to please just now then and so okay alright hey oh yeah ref referee computer um")
)


def meant_for_the_referee(
    calls: list[Part], parts: Sequence[Part], game: Game | None, heard: bool
) -> list[Part]:
    """Without the calls that are only talk between friends."""
    calls = [it for it in calls if not (_is_pleading(it, parts, game, heard) or _is_a_side(it, parts))]
    if discussed := [it for it in calls if _is_discussed(it, parts, game)]:  # nor is its "why" a question
        calls = [it for it in calls if not (it in discussed or isinstance(it.command, ask.Why))]
    if not heard or not ADDRESSES.isdisjoint(_said(parts).split()):
        return calls
    if _is_a_string_of_digits(parts):
        return []
    if not any(isinstance(call.command, do.Roll) for call in calls):  # "ten, all to Tom"
        calls = [it for it in calls if not (isinstance(it.command, DICE) and _is_overheard(it, parts, game))]
    is_alone = len({call.command for call in calls}) == 1
    return [call for call in calls if not (is_alone and _is_overheard(call, parts, game))]


def _is_overheard(call: Part, parts: Sequence[Part], game: Game | None) -> bool:
    """Whether a spoken call is a total, a retold roll, a wish, advice, teasing or a complaint."""
    if isinstance(call.command, do.DiceCall | do.SetTurn) and roles(parts) & {*REPAIRS}:
        return False
    if isinstance(call.command, ANSWERS) and not isinstance(call.command, do.MakeRule):
        return _is_advice(call, parts, game)
    remarked = bool(roles(parts) & {Role.UNKNOWN, Role.REMARK})
    last = sorted(game.last.dice or ()) if game and game.last else []
    is_due = bool(game and game.dice_handed_over)
    match call.command:
        case do.Roll() | do.RollNumber() | ask.Doubles() if _is_wished_for(call, parts):
            return True
        case do.RollNumber(number) if remarked and not is_due and number in (*last, sum(last)):
            return True
        case do.RollNumber(number):
            is_a_total = number not in FACES and not (is_thrown(call) or (is_due and not remarked))
            return is_a_total or (remarked and call.keys[0] == "you")
        case do.Roll(by=by) if call.keys[:2] == ("they", "are") or (by and _is_a_measure(call)):
            return True
        case do.Roll(dice, total=total) if sorted(dice) == last and "rolled" not in call.keys:
            return remarked or total is not None or "plus" in call.keys or "nothing" in _said(parts)
        case ask.Doubles():
            return remarked or (len({*last}) == 1 and not is_due)
        case do.BreakRule() if call.phrase and call.phrase.retells:  # "drink, Tom", after any roll
            return not (game and game.made_rules) and {"for", "give", "make"}.isdisjoint(call.keys)
        case do.SetTurn(player):
            is_so_already = bool(game and player == game.roller and not game.question)
            return is_so_already or call.keys[-2:] == ("is", "next")
        case ask.WhoseTurn() | ask.WhoIsThreeMan() if _said(parts[: parts.index(call)]).endswith("look"):
            return True
        case ask.Why():
            return remarked or not _COMPLAINING.isdisjoint(call.keys)
        case ask.Repeat() if call.phrase and call.phrase.terse:
            return any(part.role is Role.WISH or part.command not in (None, call.command) for part in parts)
        case ask.SetPreference() | ask.Hush() if any(part.name for part in parts):  # "Tom, be quiet"
            return True
    return remarked and isinstance(call.command, _SAID_ALONE)


def _is_a_string_of_digits(parts: Sequence[Part]) -> bool:
    """A code may pass for dice and their total: "five two seven". A total is set off by a pause."""
    said = _said(parts).removeprefix("oh").split()
    is_unbroken = not any(part.after_pause for part in parts[1:])
    return is_unbroken and len(said) > 2 and _DIGITS.issuperset(said) and said[:2] != said[2:]


def _is_wished_for(dice: Part, parts: Sequence[Part]) -> bool:
    """As in "six and five, come on", "go on, six and five" and "six and five and I'm free"."""
    place = parts.index(dice)
    before, after = parts[:place], parts[place + 1 :]
    is_urged = "go on" in _said(before) or any(part.keys == ("please",) for part in parts)
    ends_in_a_wish = Role.WISH in roles(after) and not any(it.name or it.role is Role.UNKNOWN for it in after)
    has_a_result = any(
        part.role is Role.REMARK and part.keys[0] == "and" and not part.after_pause for part in after[:1]
    )
    is_hoped_for = is_urged or ends_in_a_wish or has_a_result or _is_chanted(dice, parts)
    return dice.keys[0] in ("throw", "get") or (is_hoped_for and not is_thrown(dice))


def _is_a_side(call: Part, parts: Sequence[Part]) -> bool:
    """As in "nine goes right, Tom's left", but not "right, Tom's left"."""
    others = _said([part for part in parts if part is not call]).removeprefix("right").split()
    return isinstance(call.command, do.Leave) and call.keys[-1] == "left" and not _SIDES.isdisjoint(others)


def _is_advice(answer: Part, parts: Sequence[Part], game: Game | None) -> bool:
    """Whoever has to choose is told whom to pick, begged, and second-guessed."""
    chooser = game.roller if game and game.question else ""
    before, name = parts[: parts.index(answer)], keys(chooser)
    verb = answer.keys[len(name) : len(name) + 1] if name and answer.keys[: len(name)] == name else ()
    is_told = any(part.keys == name for part in parts if not part.command) or any(
        key[-1] != "s" for key in verb
    )
    to_the_chooser = isinstance(answer.command, do.GiveDrinks) and [*names_in(answer.command)] == [chooser]
    is_wished = Role.WISH in roles(before) or _is_chanted(answer, parts)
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


def _is_discussed(call: Part, parts: Sequence[Part], game: Game | None) -> bool:
    """Whether an order is only asked about, retold or put to a friend, even if it is typed."""
    command = call.command
    for_points = isinstance(command, ask.SetPreference) and command.setting == "points"
    if isinstance(command, ask.LookBack) or not (for_points or isinstance(command, _ORDERS)):
        return False
    before = parts[: parts.index(call)]
    clause = _said(last_clause([*before, call])[:-1]).split()
    if _DISCUSSING.search(" ".join(clause)):
        return True
    if not isinstance(command, ask.RollFor):
        return call.asked and POLITE.isdisjoint(clause[:1])
    names = {keys(player) for player in game.players} if game else set()
    a_noun = call.keys[0] != "can" and not _BEFORE_A_VERB.issuperset(clause[-1:])  # "good roll for me"
    return a_noun or any(part.keys in names for part in before[-2:])


def _is_pleading(call: Part, parts: Sequence[Part], game: Game | None, heard: bool) -> bool:
    """Whoever has to choose is often called by name. Typed alone, that name earns its refusal."""
    if not (game and call.command == do.Pick((game.roller,)) and call.phrase and call.phrase.terse):
        return False
    if isinstance(game.question, WhoGetsHat):  # which the roller may keep
        return any(part.role is not Role.FILLER for part in parts if part is not call)
    return isinstance(game.question, WhoGetsDice | WhoDrinks) and (heard or len(parts) > 1)
