"""Water, limits and the cap. Wordings that give care are generous, and those that lift it are not."""

from functools import partial

from engine import actions as do
from grammar.commands import Command
from grammar.phrases.classes import HAVE, SOME
from grammar.phrases.phrase import Phrase, each_player, together
from grammar.phrases.slots import Filled

_SOFT = (
    "(water|waters|soft drinks|soda|juice|coke|lemonade|the soft stuff|squash|tea|softies|pop|seltzer"
    "|sparkling water|diet coke|orange juice|h2o|lemonades|sodas|cokes|mocktails|alcohol free"
    "|non alcoholic [beer]|coffee|sprite|gatorade|aqua)"
)


def _whole_table(said: Filled) -> Command | None:
    return together(do.SetWater(player, True) for player in said.game.players) if said.game else None


# fmt: off
PHRASES = (
    Phrase("Care", "Sam is on water",
           f"{SOME} (<be> (on|drinking|having|switching to|sticking (to|with)|going on"
           f"|moving to) the {_SOFT}|[{HAVE}] (switches|switched|moved) to {_SOFT}"
           "|<be> (driving|not drinking [anymore|any more]|[staying] sober"
           "|[the|our] (designated driver|driver|dd)|off the (booze|beer|drink|alcohol)|done drinking"
           f"|cut off)|(isn't|aren't|can't be) drinking [anymore]|[{HAVE}] stopped drinking) [tonight"
           "|from now on|from here|for the rest of the night|for a bit|for now]"
           f"|(put|switch|move) {SOME} (on|to|onto) {_SOFT}"
           f"|(water [only]|no more (drinks|alcohol|booze|beer)) for {SOME}|cut <player> off"
           "|<player> <is> (driving|done|drunk|wasted|pregnant) [so|and] (put|switch|stick|keep) (him|her"
           f"|them) (on|to) {_SOFT}|<player> <has> had (enough|too many|too much) [so|and] (put|switch"
           f"|stick) (him|her|them) (on|to) {_SOFT}"
           f"|{SOME} ((needs|wants|gets|should (have|be on)|had better be on|will have) [some] {_SOFT}"
           f" [instead|from now on|only]|<be> ({_SOFT} only|pregnant|teetotal|going sober|on antibiotics"
           "|laying off [the (booze|beer|drink)]|the sober one)|doesn't drink [anymore|any more|alcohol]"
           f"|(drinks|takes|will drink|changes to|goes to) {_SOFT} [tonight]|(has|have|needs) to drive"
           f"|<has> gotta drive)|(get|keep|stick|swap) {SOME} (on|to|onto) {_SOFT}|[only] water for {SOME}"
           "|<player> <has> had (enough|too much|too many) [to drink]|no more for <player>",
           each_player(partial(do.SetWater, water=True))),
    Phrase("Care", "everyone is on water",
           f"((everyone|everybody) <is>|we're [all]|we are [all]|put (everyone|everybody)) on {_SOFT}"
           "|water (for (everyone|everybody)|all round)",
           _whole_table, weight=0.3),
    Phrase("Care", "Sam is off water",
           f"{SOME} <be> (off the water|drinking again|back (on|to) the (beer|beers|booze|drink|alcohol|wine"
           f"|drinking)|not on water (anymore|any more|now))|take {SOME} off the water"
           f"|{SOME} (<be> (back drinking|done with [the] water|not driving (anymore|after all)"
           "|drinking (properly|for real|beer again|after all)|on the (beer|beers|booze|wine) again"
           "|no longer on water|back on (the (sauce|hard stuff|piss|pints|cider|vodka)))|can drink again"
           "|(wants|drinks|takes|will drink) (beer|alcohol|wine|booze|normal drinks) again|drinks again"
           "|<be> (finished|done) with the water|stops [with] the water|(wants|want) to drink again)"
           f"|(put|switch|move) {SOME} back (on|to) the (beer|beers|booze|drinks|alcohol)"
           f"|no more water for {SOME}",
           each_player(partial(do.SetWater, water=False))),
    Phrase("Care", "limit Sam to ten",
           "((limit|cap) (<player>|everyone|the table) (to|at)"
           "|[set] (<player> 's|the [table]) limit (is|to|at)) <count> [<drinks>]",
           lambda s: do.SetLimit(s["count"], s["player"])),
    Phrase("Care", "no limit for Sam",
           "no limit for (<player>|the table|anyone)|(remove|lift) (the|<player> 's) limit",
           lambda s: do.SetLimit(None, s["player"])),
    Phrase("Care", "cap penalties at three",
           "(cap (penalties|<drinks>|it) at|[set] the cap (is|to|at)) <count>",
           lambda s: do.SetCap(s["count"])),
    Phrase("Care", "lift the cap", "(lift|remove) the cap", lambda _: do.SetCap(None)),
)
# fmt: on
