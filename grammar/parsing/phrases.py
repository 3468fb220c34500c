"""Everything that the table can say. The parser, the recogniser, the help and the manual all read this.

Where one utterance fits two phrases, the earlier wins.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from engine import actions as do
from grammar import commands as ask
from grammar.parsing.slots import Filled


class Topic(Enum):
    """What has to be in the air for a short answer to count."""

    DICE = auto()  # who gets the dice
    ONE_DIE = auto()  # two players hold a die each
    OTHER_DIE = auto()  # one die of a roll has been called
    DOUBLES = auto()  # doubles have been called, but not which
    HANDED = auto()  # handed-over dice have not landed yet
    DRINKS = auto()
    HAT = auto()
    RULE = auto()
    RACE = auto()
    CLOCK = auto()
    YES_OR_NO = auto()
    RESULT = auto()  # there is a result to explain
    AFTERTHOUGHT = auto()  # a spoken call may yet go on


class Phrase(NamedTuple):
    kind: str
    example: str
    template: str
    meaning: Callable[[Filled], ask.Command]
    topics: tuple[Topic, ...] = ()  # with none, it always counts
    bare: bool = False  # a roll with no lead word, which strict listening ignores
    weight: float = 1  # how often it is said, beside the others


OPENER = "(okay|alright|all right|so|right|yeah|well|please|referee|hey referee|okay so|okay then|let's)"
CORRECTION = "[no|sorry] <correction>"
CLOSER = "(please|thanks|thank you)"

_THREW = "(rolled|got|threw|rolls|just (rolled|threw|got))"
_LEAD = f"(rolled|i {_THREW}|(he|she|they|we) (rolled|got)|got|roll|i've (got|rolled)|that's|it's|<player> {_THREW}|just rolled|i have)"
_PAIR = "(<face> [and|plus] <face>|a <face> and a <face>)"
_TWO_OF = "(two <faces>|both <faces>)"
_DOUBLE = "(double <faces>|double <face>|<nickname>|[a] pair of <faces>|doubles <faces>)"
_MAKES = "(that's|makes|that makes|is|equals|which is|total)"
_SUM = f"[[{_MAKES} <sum>]]"  # twice optional, so seldom expected
_ONE_OR_TWO = "<player> [and [to] <player>]"
_SEVERAL = "<player> [[and] <player> [[and] <player> [[and] <player>]]]"
_DRINKS = "(drinks|drink|sips|sip)"
_SHARE_TO = f"(<share>|<rest>) [{_DRINKS}] (to|for) <player>"
_GETS_SHARE = f"<player> [gets|takes|drinks] (<share>|<rest>) [{_DRINKS}]"
_MORE_SHARES = f"[[and] {_SHARE_TO} [[and] {_SHARE_TO} [[and] {_SHARE_TO}]]]"
_IS = "(is|'s)"
_GAME = "(the game|game)"
_FELL = "((off|fell off|went off|rolled off) the table|fell [off]|[fell|is|are] on the floor)"
_QUESTIONS = (Topic.DICE, Topic.HANDED, Topic.DRINKS, Topic.HAT, Topic.RULE, Topic.RACE, Topic.CLOCK)


def _roll(said: Filled) -> do.Roll:
    return do.Roll(said.dice, said["player"], said["sum"])


def _shares(said: Filled) -> do.GiveDrinks:
    return do.GiveDrinks(tuple(zip(said.players, said.all("share", "rest"), strict=True)))


def _each(said: Filled) -> do.GiveDrinks:
    return do.GiveDrinks(tuple((player, said["share"]) for player in said.players))


def _preference(example: str, template: str, setting: str, on: bool) -> Phrase:
    return Phrase("Run the evening", example, template, lambda _: ask.SetPreference(setting, on))


# fmt: off
PHRASES = (
    Phrase("Roll", "rolled four and five", f"{_LEAD} ({_PAIR}|{_DOUBLE}|a <face> <face>) {_SUM}", _roll, weight=150),
    Phrase("Roll", "double threes", f"{_DOUBLE} {_SUM}", _roll, weight=20),
    Phrase("Roll", "four and five, that's nine", f"{_PAIR} {_SUM}", _roll, bare=True, weight=300),
    # In noise a final "s" is easily imagined, so "two threes" has to be heard clearly to beat "two three".
    Phrase("Roll", "rolled two threes", f"{_LEAD} {_TWO_OF} {_SUM}", _roll, weight=0.1),
    Phrase("Roll", "two threes", f"{_TWO_OF} {_SUM}", _roll, bare=True, weight=0.05),
    Phrase("Roll", "rolled a seven", "((rolled|i (rolled|threw)|<player> (rolled|threw)) [a]|i got a) <total>",
           lambda s: do.RollNumber(s["total"], s["player"])),
    Phrase("Roll", "Tom got a two", f"[<player> [{_THREW}]|i {_THREW}|rolled|got|it's] [a] <face>",
           lambda s: do.RollNumber(s["face"], s["player"]), (Topic.ONE_DIE,)),
    Phrase("Roll", "that's nine", f"{_MAKES} <sum>", lambda s: ask.ThatMakes(s["sum"]), (Topic.AFTERTHOUGHT,)),

    Phrase("Hand out drinks", "two each to Sam and Tom", f"[give] <share> [{_DRINKS}] each (to|for) {_SEVERAL}",
           _each, (Topic.DRINKS,)),
    Phrase("Pass the dice", "give dice to Sam",
           f"[i|i'll] (give|pass|hand) (dice|the dice|both dice) to {_ONE_OR_TWO}", lambda s: do.GiveDice(s.players), weight=20),
    Phrase("Pass the dice", "Sam gets the dice",
           f"((give|pass) {_ONE_OR_TWO} the dice|{_ONE_OR_TWO} (gets|get) the dice|(dice [go]|i'm giving the dice) to {_ONE_OR_TWO})",
           lambda s: do.GiveDice(s.players)),
    Phrase("Pass the dice", "one each to Sam and Tom", "[give] one [die] each (to|for) <player> and <player>",
           lambda s: do.GiveDice(s.players)),
    Phrase("Pass the dice", "one to Sam and one to Tom",
           "([give] (one [die] to <player> [and] one [die] to <player>|both [dice] to <player>)"
           "|split (them|the dice) between <player> and <player>)",
           lambda s: do.GiveDice(s.players), (Topic.DICE,)),
    Phrase("Pass the dice", "and Tom", "and [to] <player>", lambda s: ask.AndAlso(s["player"]), (Topic.AFTERTHOUGHT,)),
    Phrase("Pass the dice", "keep them", "[i'll|i|i'm] (keep|keeping) (them|it|the dice|the hat|both)",
           lambda _: do.Skip(), (Topic.DICE, Topic.HAT)),

    Phrase("Hand out drinks", "give three drinks to Sam",
           f"[i|i'll] give (<share> {_DRINKS} to <player> {_MORE_SHARES}|<player> <share> {_DRINKS})", _shares, weight=10),
    Phrase("Hand out drinks", "three drinks to Sam", f"(<share> {_DRINKS}|give <share>) to <player>", _shares),
    Phrase("Hand out drinks", "give a drink to Sam", "give (a (drink|sip) to <player>|<player> a (drink|sip))",
           lambda s: do.GiveDrinks(((s["player"], 1),)), (Topic.DRINKS,)),
    Phrase("Hand out drinks", "four to Tom, the rest to Sam", f"[give|and|i'll give] {_SHARE_TO} {_MORE_SHARES}",
           _shares, (Topic.DRINKS,)),
    Phrase("Hand out drinks", "Tom gets four",
           f"[give] {_GETS_SHARE} [[and] {_GETS_SHARE} [[and] {_GETS_SHARE}]]",
           _shares, (Topic.DRINKS,)),
    Phrase("Hand out drinks", "split them between Sam and Tom",
           f"(split|share|divide) [them|it|the drinks|the rest] (between|among) {_SEVERAL}", _each),

    Phrase("The hats", "give the hat to Sam",
           f"((give|pass) the hat to <player>|<player> {_IS} [now] the [new] three man [now]|give <player> the hat"
           "|<player> (gets|has|takes) the hat|make <player> the three man|the hat [goes] to <player>"
           "|the three man is <player>)", lambda s: do.GiveHat(s["player"]), weight=5),
    Phrase("The hats", "Tom is the six man",
           f"(<player> {_IS} [now] the [new] six man [now]|make <player> the six man|the six man is <player>"
           "|give the six man hat to <player>)",
           lambda s: do.GiveHat(s["player"], "six-man")),

    Phrase("Answer a question", "Sam", f"([to|[i'll] (give|pass) [it|them] to|i (pick|choose)|it was] {_ONE_OR_TWO}|<player> gets (them|it))",
           lambda s: do.Pick(s.players), (Topic.DICE, Topic.DRINKS, Topic.HAT, Topic.RACE), weight=5),
    Phrase("Answer a question", "yes", "(yes|yeah|yep|yup|correct|that's right|yes it is)",
           lambda _: ask.Yes(), (Topic.YES_OR_NO,), weight=3),
    Phrase("Answer a question", "no", "(no|nope|nah|wrong|cancel|never mind|skip it)",
           lambda _: ask.No(), (Topic.YES_OR_NO,), weight=3),
    Phrase("Answer a question", "skip it", "(skip [it|that|them|him|her]|never mind|move on|forget it|nobody|no one)",
           lambda _: do.Skip(), _QUESTIONS),

    Phrase("Made-up rules", "the rule is no first names",
           "((the|my) [new] rule is|new rule [is]|i make a rule [that]) <text>",
           lambda s: do.MakeRule(s["text"]), (Topic.RULE,)),
    Phrase("Made-up rules", "Tom broke the rule",
           "<player> [just] (broke (the|a|my|that|<player> 's) rule|broke the rules|touched the dice|disturbed the roll)",
           lambda s: do.BreakRule(s["player"]), weight=3),
    Phrase("Made-up rules", "drop the last rule", "(drop|remove|cancel|scrap|delete) (the last|the|that|<player> 's) rule",
           lambda s: do.DropRule(s["player"])),

    Phrase("Fouls", "dice off the table", f"([the] dice [are|is] {_FELL}|sloppy dice|[i] dropped the dice|off the table)",
           lambda _: do.OffTable(), weight=3),
    Phrase("Fouls", "one die fell", f"(<fallen> [is|are] {_FELL}|[i] dropped <fallen>)",
           lambda s: do.OffTable(s["fallen"])),
    Phrase("Fouls", "Tom dropped a die", "<player> dropped (<fallen>|the dice)",
           lambda s: do.OffTable(s["fallen"] or 2, s["player"])),
    Phrase("Fouls", "Tom can't count", "<player> (can't (count|add [up]|do math)|(counted|added) wrong|miscounted)",
           lambda s: do.Miscount(s["player"])),
    Phrase("Fouls", "Tom was last", "(<player> ((was|is) [the] (last [one]|slowest)|lost)|[the] last [one] was <player>)",
           lambda s: do.WasLast(s["player"]), (Topic.RACE,)),

    Phrase("Repair", "undo that", "(undo [that|it|the last [roll|call|one]]|take that back|scratch that|cancel that)",
           lambda _: ask.Undo(), weight=5),
    Phrase("Repair", "undo three steps", "(undo [the last]|go back) <count> (steps|step|calls|rolls|times)",
           lambda s: ask.Undo(s["count"])),
    Phrase("Repair", "redo", "redo [that|it|<count> (steps|step|calls|rolls|times)]", lambda s: ask.Redo(s["count"] or 1)),
    Phrase("Repair", "it's Tom's turn",
           "([no] [it's] <player> 's (turn|roll|go) [now]|it's <player> turn|<player> rolls (next|now))",
           lambda s: do.SetTurn(s["player"])),

    Phrase("Seats", "Tom is in the bathroom",
           f"<player> (({_IS} (in|going to)|went to|has gone to) the (bathroom|toilet|restroom|loo)"
           f"|{_IS} (away|taking a break|on a break|sitting out)|stepped (out|away))", lambda s: do.GoAway(s["player"]), weight=3),
    Phrase("Seats", "Tom is back",
           f"<player> ({_IS} back [now|in|at the table|from the bathroom]|came back|has returned)",
           lambda s: do.ComeBack(s["player"]), weight=3),
    Phrase("Seats", "Tom is leaving",
           f"(<player> ({_IS} (leaving [the game]|going home|out of the game)|has left [the game]|left the game|quits|leaves|went home)"
           "|remove <player> [from the game])", lambda s: do.Leave(s["player"])),
    Phrase("Seats", "Maria joins after Sam",
           "(<newcomer> (joins|is joining) ([the game] (after|next to) <player>|the game|us)"
           "|add <newcomer> (after <player>|to the game))", lambda s: do.Join(s["newcomer"], s["player"])),
    Phrase("Seats", "swap Sam and Tom",
           "((swap|switch) <player> (and|with) <player>|<player> and <player> (swap|switch|swapped) (seats|places))",
           lambda s: do.Swap(*s.players)),
    Phrase("Seats", "Sam and Tom are in group one",
           f"({_SEVERAL} (is|are|'s) [in]|put {_SEVERAL} in) group <group>", lambda s: do.SetGroup(s.players, s["group"])),
    Phrase("Seats", "Sam is in no group", f"{_SEVERAL} (is|are|'s) in (no|neither) group",
           lambda s: do.SetGroup(s.players, None)),

    Phrase("Ask", "say that again", "([can you|could you] (say (that|it) again|repeat that)|say again|repeat|what did you say)",
           lambda _: ask.Repeat(), weight=3),
    Phrase("Ask", "whose turn is it", "(whose (turn|roll|go) [is it] [now]|who's (rolling|up) [now|next]|who's next|who rolls [next|now])",
           lambda _: ask.WhoseTurn(), weight=5),
    Phrase("Ask", "who is the three man",
           "(who (is|'s) the (three|six) man [now]|who (has|'s got|'s wearing) the hat)", lambda _: ask.WhoIsThreeMan(), weight=3),
    Phrase("Ask", "what's the score",
           "((what's|what is|what are|tell (me|us)|read) the (score|scores|tally)|score check|who's drunk the most)",
           lambda _: ask.Score(), weight=3),
    Phrase("Ask", "how many has Sam had",
           f"(how (many [{_DRINKS}]|much) (has <player> (had|drunk)|for <player>|does <player> have)|what's <player> 's score)",
           lambda s: ask.Score(s["player"])),

    Phrase("Rules aloud", "read the rules", "((read [me|us|out]|what are|tell (me|us)|explain|list) the rules|how do (we|you) play)",
           lambda _: ask.ReadRules()),
    Phrase("Rules aloud", "what does a seven do",
           "(what does [a] <number> (do|mean)|what happens (on|with|if (i|you) roll) [a] <number>)",
           lambda s: ask.WhatDoes(s["number"])),
    Phrase("Rules aloud", "what does four and five do",
           f"(what (does|do) ({_PAIR}|{_DOUBLE}) (do|mean)|what happens (on|with) ({_PAIR}|{_DOUBLE}))",
           lambda s: ask.WhatDoes(dice=s.dice)),
    Phrase("Rules aloud", "what happens on doubles",
           "(what happens (on|with|if (i|you) roll) (doubles|a double)|what (do|does) (doubles|a double) (do|mean))",
           lambda _: ask.WhatDoes()),
    Phrase("Rules aloud", "why", "(why [is that|do i drink|does <player> drink]|explain that|which rule was that)",
           lambda _: ask.Why(), (Topic.RESULT,)),
    Phrase("Rules aloud", "what can I say", "(what can (i|we) say|what are the commands|referee help)", lambda _: ask.Help()),
    Phrase("Rules aloud", "help", "help", lambda _: ask.Help(), (Topic.RESULT,)),

    Phrase("Care", "Sam is on water", f"(<player> ({_IS} (on|drinking|having)|switches to) water|put <player> on water)",
           lambda s: do.SetWater(s["player"], True)),
    Phrase("Care", "Sam is off water", f"(<player> {_IS} (off water|drinking again)|take <player> off water)",
           lambda s: do.SetWater(s["player"], False)),
    Phrase("Care", "limit Sam to ten",
           f"(limit (<player>|everyone|the table) to|[set] (<player> 's|the [table]) limit (is|to)) <count> [{_DRINKS}]",
           lambda s: do.SetLimit(s["count"], s["player"])),
    Phrase("Care", "no limit for Sam", "(no limit for (<player>|the table|anyone)|(remove|lift) (the|<player> 's) limit)",
           lambda s: do.SetLimit(None, s["player"])),
    Phrase("Care", "cap penalties at three", f"(cap (penalties|{_DRINKS}) at|[set] the cap (is|to)) <count>",
           lambda s: do.SetCap(s["count"])),
    Phrase("Care", "lift the cap", "(lift|remove) the cap", lambda _: do.SetCap(None)),

    Phrase("Run the evening", "turn on snake eyes",
           "(((turn|switch) on|enable|play with) [the] <option> [rule]|(turn|switch) [the] <option> [rule] on)",
           lambda s: do.SetOption(s["option"], True)),
    Phrase("Run the evening", "turn off snake eyes",
           "(((turn|switch) off|disable|play without) [the] <option> [rule]|(turn|switch) [the] <option> [rule] off)",
           lambda s: do.SetOption(s["option"], False)),
    Phrase("Run the evening", "pause the game", f"(pause [{_GAME}]|stop the clock)", lambda _: do.SetPaused(True)),
    Phrase("Run the evening", "resume the game", f"(resume [{_GAME}]|(continue|unpause) {_GAME}|start the clock)",
           lambda _: do.SetPaused(False)),
    _preference("be brief", "(be brief|brief mode [on]|keep it (short|brief))", "brief", True),
    _preference("stop being brief", "(stop being brief|brief mode off|don't be brief|be chatty|full announcements)", "brief", False),
    _preference("be strict", "(be strict|strict mode [on])", "strict", True),
    _preference("stop being strict", "(stop being strict|strict mode off|don't be strict|be relaxed)", "strict", False),
    _preference("say sips", "(say|use|call them) sips", "sips", True),
    _preference("say drinks", "(say|use|call them) drinks", "sips", False),
    Phrase("Run the evening", "stop talking", "(stop talking|be quiet)", lambda _: ask.Hush()),
    Phrase("Run the evening", "new game", "([start a] new game|restart the game)", lambda _: ask.NewGame()),
    Phrase("Run the evening", "end the game", "((end|finish|quit) the game|game over)", lambda _: ask.EndGame()),
)
# fmt: on
