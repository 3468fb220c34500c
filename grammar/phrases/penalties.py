"""Fouls, penalties and fixes to a tally."""

from engine import actions as do
from engine.game import MAX_LIMIT
from engine.refusals import Reason, Refusal
from grammar.commands import Command, Impossible
from grammar.phrases.phrase import Phrase, together
from grammar.phrases.slots import Filled

_SOME = "<whom> [[and] <player> [and <player>]] [both|all]"
_OFFENDED = (
    "(broke|<has> broken|is breaking|violated|forgot) (the|a|my|that|his|her|their|the new"
    "|<mentioned> 's) (rule|rules)|(touched|knocked|bumped|grabbed|moved|hit|blocked) the dice"
    "|(disturbed|disrupted|interrupted|ruined|messed up|interfered with) the (roll|dice)|swore|cursed|cussed"
    "|pointed|(said|used) a (name|first name|swear word|bad word|swear)|said (my|his|her|someone's) name"
    "|used (the|his|her) (wrong|right|left) hand|spilled [a drink|his drink|her drink]|fouled|broke it"
    "|you (swore|pointed|broke the rule)|(broke|<has> broken|breaks|broken) ((his|her|their|your) own|that"
    "|this|another|one of the|our) (rule|rules)|(broke|<has> broken) the (no <etc>|<etc> rule)"
    "|<has> (sworn|pointed|cursed|spilled|spilt)|<is> (swearing|pointing)"
    "|(said|dropped) (the|a|an) (f word|f bomb|word drink|swear|curse word|bad word|forbidden word"
    "|banned word)|said (fuck|shit|drink|<mentioned>|<mentioned> 's name)"
    "|(drank|<is> drinking) with (the wrong|(his|her) (right|wrong)) hand"
    "|(used|touched|checked) (his|her) phone|spilt [a drink|(his|her) (drink|beer)]"
    "|(knocked over|spilled) (a|his|her) (drink|beer)|you (said|used) (a|my) name"
    "|(didn't follow|ignored|forgot about) the rule|(slipped up|messed up|cheated)"
    "|that's against the (rule|rules)|(did not|didn't) (respect|keep|obey) the rule|<has> violated the rule"
    "|said the (word|wrong word)|did it again"
)
_PENALTY = (
    "(penalty|a penalty [drink|sip]|foul|rule break|party foul|violation|(penalty|foul) (drink|sip)"
    "|infraction|rule breaker|rule broken|broken rule|forfeit|a! fine|rule violation|yellow card"
    "|(one|an extra) (penalty|punishment) [drink|sip]|punishment)"
)
_DRINK = "((a!|one|another|an extra|one more|<share> [more]) <drinks>)"
_COUNT = "'s (score|tally|total|count|tab|drinks)"
_TALLY = f"<whom> [{_COUNT}]"
_FLOOR = "the (floor|ground|carpet|rug|deck|lino|grass)"
_WENT = (
    "(fell|went|rolled|flew|bounced|is|are|'s|landed|dropped|came|<has> (gone|fallen|rolled)"
    "|have (gone|fallen)|ended up|<has> (flown|bounced|landed)|have (rolled|landed|flown)|shot|went flying"
    "|skidded|slid|jumped|goes|go|falls|ran|tumbled|popped)"
)
_FELL = (
    f"([{_WENT}] (off the (table|edge)|(on|onto) {_FLOOR}|(under|behind) the (table|sofa|couch|chair|fridge"
    "|settee)|over the (edge|side)|off the (side|end)|(in|into) (the|a|my|his|her|<mentioned> 's) (beer|drink"
    "|pint|glass|lap|cup))|fell [off|down]|<has> fallen [down|off]"
    f"|(fell|went|rolled) (from|out of) the table|{_WENT} off|(hit|fell to) {_FLOOR}|left the table"
    "|overboard)"
)
_DROPPER = "(i|he|she|you|someone) [<has>|have]"
_OFF = f"(off [the (table|edge)]|(on|onto) {_FLOOR}|under the (table|sofa|couch))"


def _penalty(said: Filled) -> Command | None:
    return together(do.BreakRule(player, said["share"] or 1) for player in said.players)


def _pardon(said: Filled) -> do.Pardon:
    return do.Pardon(said.players[0], said["share"] or 1)


def _tally(said: Filled) -> Command:
    tally = do.SetTally(said.players[0], said["quantity"] or 0)
    return (
        tally if tally.count <= MAX_LIMIT else Impossible(tally, Refusal(Reason.NO_SUCH_NUMBER, tally.count))
    )


def _dropping(what: str) -> str:
    return (
        f"(dropped {what} [{_OFF}]|(<threw>|knocked|sent|yeeted|launched|thrown|bounced|fired) {what} {_OFF})"
    )


# fmt: off
PHRASES = (
    Phrase("Penalties", "Tom broke the rule", f"{_SOME} ({_OFFENDED})", _penalty, listed=18),
    Phrase("Penalties", "penalty for Tom",
           f"[that's] {_PENALTY} [for|on|to|by|against] {_SOME}"
           f"|{_SOME} ([<gets>|that's] {_PENALTY}|owes {_DRINK})|(penalise|penalize) {_SOME}"
           f"|add ({_DRINK}|<share> [more]) (to|for|on) {_TALLY} [for <etc>]"
           "|(plus <share>|one more [drink]|another drink) (for|to) <whom>|<whom> plus <share>"
           f"|<give> {_SOME} {_PENALTY}|put ({_DRINK}|<share>) on <whom> 's (score|tally|tab)",
           _penalty),
    Phrase("Penalties", "Tom, drink",
           f"{_SOME} (drink [<share> [<drinks>]]|(take|takes|gets|you get) {_DRINK}"
           f"|(has to|must|you have to) drink [for <etc>]|that's {_DRINK}|(drinks|drink) for <etc>)"
           f"|that's {_DRINK} [for] {_SOME}|drink <player>|take {_DRINK} <player>|a! <drinks> (for|to) <whom>"
           "|give (<whom> (a!|another|an extra|one more) <drinks>"
           "|(a!|another) <drinks> to <whom>)"
           f"|{_SOME} ((gotta|needs to|you (gotta|need to|must)|<has> gotta) (drink|take {_DRINK})|you drink"
           f"|have {_DRINK}|drink up for <etc>|(drinks|drink) (one|a! penalty))"
           "|(one|a! <drinks>) (on|for) <whom> for <etc>"
           f"|give (<whom> (one|{_DRINK})|(one|{_DRINK}) to <whom>) for <etc>"
           f"|{_SOME} (takes|gets|take|owes) {_DRINK} for <etc>|that's {_DRINK} [for] <whom> for <etc>"
           f"|(make|making) <whom> (drink|take {_DRINK})|drink for <whom>"
           f"|(chalk|mark) (one|a! <drinks>) (up|down) (for|to) <whom>|put <whom> down for ({_DRINK}|<share>)"
           f"|(stick|put|chuck) {_DRINK} on {_TALLY}|(bump|put) <whom> up [by] <share>",
           _penalty, retells=True, listed=6),
    Phrase("Penalties", "take one off Sam",
           f"(take|knock|remove|subtract|deduct|scratch) ({_DRINK}|<share>) (off [of]|from|away from"
           f"|back from) {_TALLY}|(take (off|away|back)|minus) ({_DRINK}|<share>) [from|for] {_TALLY}"
           "|<whom> minus <share>|<share> (less|fewer) [<drinks>] for <whom>"
           f"|({_DRINK}|<share>) (off|less for) {_TALLY}|let <whom> off [<share>|{_DRINK}]"
           "|(cancel|remove|take back) <whom> 's (drink|penalty)|<whom> <has> [got] <share> too many"
           "|let <whom> off (that|this) [one|drink]"
           f"|(take|knock|scrub|strike|wipe|drop|cross) (that [one|drink]|it) off {_TALLY}"
           "|(take|knock) <whom> down [by] <share>|<whom> (shouldn't have (had|got|drunk) that [one|drink]"
           f"|didn't deserve that [one|drink])|(refund|pardon|forgive) <whom> [{_DRINK}|<share>]"
           f"|(drop|lower|reduce) {_TALLY} by <share>|you gave <whom> <share> too many"
           "|give <whom> (one|a! <drinks>) back",
           _pardon),
    Phrase("Penalties", "set Tom to five",
           f"((set|change|correct|reset|fix) {_TALLY} [back] (to|at)|put <whom> [back] (on|at)"
           f"|(make|set) <whom> {_COUNT}|<whom> {_COUNT} (is|should be)|<whom> should (be on|be at|have))"
           f" <quantity> [<drinks>]|(reset|clear|zero|wipe) <whom> {_COUNT}"
           f"|<whom> {_COUNT} is wrong it (is|should be) <quantity>"
           "|<whom> (<is> on|<has> had) <quantity> not <quantity>",
           _tally),

    Phrase("Fouls", "dice off the table",
           f"([the|my|his|her|<mentioned> 's] dice|they|both [of the dice]|they both) {_FELL}"
           f"|sloppy (dice|jalopy|roll)|[{_DROPPER}] {_dropping('(the dice|them|both)')}|off the table"
           "|party foul|floor dice|[i|he|she|you] missed the table",
           lambda _: do.OffTable(), listed=18),
    Phrase("Fouls", "sloppy",
           f"[that's] sloppy|jalopy|on {_FLOOR}|(sloppy sloppy|(that was|how|so) sloppy|floor|off the edge"
           "|table foul)",
           lambda _: do.OffTable(), terse=True),
    Phrase("Fouls", "one die fell",
           f"(<fallen>|one|die) {_FELL}|it {_WENT} (off the table|on {_FLOOR})"
           f"|[{_DROPPER}] {_dropping('(<fallen>|one)')}"
           f"|[{_DROPPER}] (threw|knocked|rolled|chucked) it {_OFF}|die down|lost a! die"
           f"|lost one ({_OFF}|over the (edge|side))",
           lambda s: do.OffTable(s["fallen"] or 1), listed=6),
    Phrase("Fouls", "Tom dropped a die",
           f"<player> [<has>] ({_dropping('(<fallen>|the dice|them|both)')}|missed the table)",
           lambda s: do.OffTable(s["fallen"] or 2, s["player"]), listed=6),
    Phrase("Fouls", "Tom dropped one",
           f"<player> [<has>] {_dropping('one')}", lambda s: do.OffTable(1, s["player"])),
    Phrase("Fouls", "Tom can't count",
           "<player> ([you] can't (count|add [up]|do (math|maths))|(counted|added [it|that] [up]) wrong"
           "|miscounted|got the (total|math|maths|sum) wrong)|bad (math|maths) [from] <player>",
           lambda s: do.Miscount(s["player"]), listed=6),
)
# fmt: on
