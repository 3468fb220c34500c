"""Fouls, penalties and fixes to a tally."""

from engine import actions as do
from grammar.commands import Command
from grammar.parsing.phrase import Phrase, together
from grammar.parsing.slots import Filled

_SOME = "<whom> [[and] <player> [and <player>]] [both|all]"
_OFFENDED = (
    "(broke|<has> broken|is breaking|violated|forgot) (the|a|my|that|his|her|their|the new"
    "|<author> 's) (rule|rules)|(touched|knocked|bumped|grabbed|moved|hit|blocked) the dice"
    "|(disturbed|disrupted|interrupted|ruined|messed up|interfered with) the (roll|dice)|swore|cursed|cussed"
    "|pointed|(said|used) a (name|first name|swear word|bad word|swear)|said (my|his|her|someone's) name"
    "|used (the|his|her) (wrong|right|left) hand|spilled [a drink|his drink|her drink]|fouled|broke it"
    "|you (swore|pointed|broke the rule)"
)
_PENALTY = "(penalty|a penalty [drink|sip]|foul|rule break|party foul|violation)"
_DRINK = "((a!|one|another|an extra|one more|<share> [more]) <drinks>)"
_TALLY = "<whom> ['s (score|tally|total|count|tab)]"
_FLOOR = "the (floor|ground|carpet|rug)"
_WENT = (
    "(fell|went|rolled|flew|bounced|is|are|'s|landed|dropped|came|<has> (gone|fallen|rolled)"
    "|have (gone|fallen)|ended up)"
)
_FELL = (
    f"([{_WENT}] (off the (table|edge)|(on|onto) {_FLOOR}|under the (table|sofa|couch))|fell [off]"
    f"|{_WENT} off|(hit|fell to) {_FLOOR}|left the table|overboard)"
)
_OFF = f"(off [the table]|(on|onto) {_FLOOR})"


def _penalty(said: Filled) -> Command | None:
    return together(do.BreakRule(player, said["share"] or 1) for player in said.players)


def _pardon(said: Filled) -> do.Pardon:
    return do.Pardon(said.players[0], said["share"] or 1)


def _dropping(what: str) -> str:
    return f"(dropped {what} [{_OFF}]|(threw|knocked|rolled|chucked|sent) {what} {_OFF})"


# fmt: off
PHRASES = (
    Phrase("Penalties", "Tom broke the rule", f"{_SOME} ({_OFFENDED})", _penalty, weight=3),
    Phrase("Penalties", "penalty for Tom",
           f"[that's] {_PENALTY} [for|on|to|by|against] {_SOME}"
           f"|{_SOME} ([<gets>|that's] {_PENALTY}|owes {_DRINK})|(penalise|penalize) {_SOME}"
           f"|add ({_DRINK}|<share> [more]) (to|for|on) {_TALLY}"
           "|(plus <share>|one more [drink]|another drink) (for|to) <whom>|<whom> plus <share>"
           f"|<give> {_SOME} {_PENALTY}|put ({_DRINK}|<share>) on <whom> 's (score|tally|tab)",
           _penalty, weight=0.5),
    Phrase("Penalties", "Tom, drink",
           f"{_SOME} (drink [<share> [<drinks>]]|(take|takes|gets|you get) {_DRINK}"
           f"|(has to|must|you have to) drink|that's {_DRINK}|(drinks|drink) for <etc>)"
           f"|that's {_DRINK} [for] {_SOME}|drink <player>|take {_DRINK} <player>|a! <drinks> (for|to) <whom>"
           "|make <whom> drink|give (<whom> (a!|another|an extra|one more) <drinks>"
           "|(a!|another) <drinks> to <whom>)",
           _penalty, retells=True),
    Phrase("Penalties", "take one off Sam",
           f"(take|knock|remove|subtract|deduct|scratch) ({_DRINK}|<share>) (off [of]|from|away from"
           f"|back from) {_TALLY}|(take (off|away|back)|minus) ({_DRINK}|<share>) [from|for] {_TALLY}"
           "|<whom> minus <share>|<share> (less|fewer) [<drinks>] for <whom>"
           f"|({_DRINK}|<share>) (off|less for) {_TALLY}|let <whom> off [<share>|{_DRINK}]"
           "|(cancel|remove|take back) <whom> 's (drink|penalty)|<whom> <has> [got] <share> too many",
           _pardon, weight=0.5),

    Phrase("Fouls", "dice off the table",
           f"([the] dice|they|both [of the dice]|they both) {_FELL}|sloppy (dice|jalopy|roll)"
           f"|[i|he|she|you] {_dropping('(the dice|them|both)')}|off the table|party foul|floor dice"
           "|[i|he|she|you] missed the table",
           lambda _: do.OffTable(), weight=3),
    Phrase("Fouls", "sloppy",
           f"[that's] sloppy|jalopy|on {_FLOOR}", lambda _: do.OffTable(), terse=True, weight=0.1),
    Phrase("Fouls", "one die fell",
           f"(<fallen>|one|die) {_FELL}|it {_WENT} (off the table|on {_FLOOR})"
           f"|[i|he|she|you] {_dropping('(<fallen>|one)')}|die down|lost a! die",
           lambda s: do.OffTable(s["fallen"] or 1)),
    Phrase("Fouls", "Tom dropped a die",
           f"<player> ({_dropping('(<fallen>|the dice|them)')}|missed the table)",
           lambda s: do.OffTable(s["fallen"] or 2, s["player"])),
    Phrase("Fouls", "Tom can't count",
           "<player> ([you] can't (count|add [up]|do (math|maths))|(counted|added [it|that] [up]) wrong"
           "|miscounted|got the (total|math|maths|sum) wrong)|bad (math|maths) [from] <player>",
           lambda s: do.Miscount(s["player"])),
)
# fmt: on
