"""Water, limits and the cap, in the plain words that give or lift them outright.

Any other way to ask for water is for the care model to notice, so these lists need not grow.
"""

from functools import partial

from engine import actions as do
from grammar.commands import Command, Guess
from grammar.phrases.classes import HAVE, SOME
from grammar.phrases.phrase import SOMEONE, SPEAKER, Phrase, Topic, each_player, together
from grammar.phrases.slots import Filled

_SOFT = "(water|soft drinks)"
_FOR_HOW_LONG = "[tonight|instead|from (now|here) [on]|for the rest of the (night|game)|for now]"
# What follows "Sam is", "I'm" or "she's".
_DRY = (
    f"((on|drinking|having|switching to|sticking (to|with)) the {_SOFT}|driving [[us|me] [all] (home|back)]"
    "|not drinking [anymore|any more]|[the|our] designated driver|pregnant)"
)
_HAD_ENOUGH = "had (enough|too much) [to drink]"
_NO_MORE = "(no more [drinks|alcohol]|[only|just] water [only])"
_EVERYONE = "(everyone|everybody|we [all])"
_OTHERS = SOME.replace("player", "mentioned")
_EXCEPT = f"(but|except [for]|apart from|other than|bar|besides|aside from|[but] not) {_OTHERS}"

_on_water = each_player(partial(do.SetWater, water=True))
_off_water = each_player(partial(do.SetWater, water=False))


def _whole_table(said: Filled) -> Command | None:
    players = said.game.players if said.game else []
    return together(do.SetWater(player, True) for player in players if player not in said.all("mentioned"))


def _perhaps_off_water(said: Filled) -> Guess | None:
    """ "Sam's drinking again" is as likely to be a remark on the last roll."""
    dry = [player for player in said.players if not said.game or player in said.game.on_water]
    lift = together(do.SetWater(player, False) for player in dry)
    return Guess(lift) if lift else None


# fmt: off
PHRASES = (
    Phrase("Care", "Sam is on water",
           f"{SOME} (<be> {_DRY}|switched to {_SOFT}|on water) {_FOR_HOW_LONG}"
           f"|{SOME} (<be>|{HAVE}) <verb> [over|on] (on|to) {_SOFT} {_FOR_HOW_LONG}"
           f"|[<intend>] (put|switch|keep|putting|switching) {SOME} (on|to) {_SOFT}",
           _on_water, listed=6),
    Phrase("Care", "Sam has had enough",
           f"{SOME} ({HAVE} {_HAD_ENOUGH}|(needs|wants) [some] water|can't drink)|{_NO_MORE} for {SOME}",
           _on_water, listed=6),
    Phrase("Care", "I'm on water",
           f"(i'm {_DRY}|i've {_HAD_ENOUGH}|i ((need|want) [some] water|can't drink|feel sick))"
           f" {_FOR_HOW_LONG}|{_NO_MORE} for me|(put|switch) me (on|to) {_SOFT}|water please",
           lambda _: do.SetWater(SPEAKER, True)),
    Phrase("Care", "she's on water",
           f"(he|she|they) (<be> (on water|not drinking)|(needs|need) [some] water"
           f"|{HAVE} {_HAD_ENOUGH}) {_FOR_HOW_LONG}|{_NO_MORE} for (him|her)|put (him|her|them) on water"
           f"|(someone|somebody|{_EVERYONE} (but|except [for]) me) <is> on water",
           lambda _: do.SetWater(SOMEONE, True)),
    Phrase("Care", "so is Tom",
           f"[and] ({SOME} (too|as well|<be> (too|as well))|so <be> {SOME}|same (for|with) {SOME})"
           f"|and {SOME}",
           _on_water, (Topic.WATER,), terse=True),
    Phrase("Care", "so am I", "[and] (me (too|as well)|so am i|same (here|for me))",
           lambda _: do.SetWater(SPEAKER, True), (Topic.WATER,), terse=True),
    Phrase("Care", "Tom", f"[it's|for] {SOME} [<be>]",
           lambda s: do.Pick(s.players), (Topic.PERSON,), terse=True),
    Phrase("Care", "everyone is on water",
           f"({_EVERYONE} <be> [all] on {_SOFT}|put {_EVERYONE} on {_SOFT}|water (for {_EVERYONE}|all round))"
           f" [{_EXCEPT}]|{_EVERYONE} [else] {_EXCEPT} <be> {_DRY}|put {_EVERYONE} {_EXCEPT} on {_SOFT}",
           _whole_table),
    Phrase("Care", "Sam is off water",
           f"{SOME} <be> (off the water|back (on|to) the (beer|beers|booze|drink|alcohol|wine"
           f"|drinking)|not on water (anymore|any more|now))|take {SOME} off the water"
           f"|{SOME} (<be> (back drinking|drinking (properly|for real|beer again|after all)"
           "|on the (beer|beers|booze|wine) again"
           "|no longer on water|back on (the (sauce|hard stuff|piss|pints|cider|vodka)))|can drink again"
           "|(wants|drinks|takes|will drink) (beer|alcohol|wine|booze|normal drinks) again"
           "|(wants|want) to drink again)"
           f"|(put|switch|move) {SOME} back (on|to) the (beer|beers|booze|drinks|alcohol)",
           _off_water, listed=6),
    Phrase("Care", "Sam is drinking again",
           f"{SOME} (<be> (drinking again|(done|finished) with the water|not driving (anymore|after all))"
           f"|drinks again|stops [with] the water)|no more water for {SOME}",
           _perhaps_off_water),
    Phrase("Care", "I'm off water",
           "i'm (off the water|back on the (beer|booze)|not on water (anymore|any more))"
           "|take me off the water",
           lambda _: do.SetWater(SPEAKER, False)),
    Phrase("Care", "limit Sam to ten",
           "((limit|cap) (<player>|everyone|the table) (to|at)"
           "|[set] (<player> 's|the [table]) limit (is|to|at)) <count> [<drinks>]",
           lambda s: do.SetLimit(s["count"], s["player"]), listed=6),
    Phrase("Care", "limit me to ten",
           "((limit|cap) me (to|at)|[set] my limit (is|to|at)) <count> [<drinks>]",
           lambda s: do.SetLimit(s["count"], SPEAKER)),
    Phrase("Care", "no limit for Sam",
           "no limit for (<player>|the table|anyone)|(remove|lift) (the|<player> 's) limit",
           lambda s: do.SetLimit(None, s["player"]), listed=6),
    Phrase("Care", "cap penalties at three",
           "(cap (penalties|<drinks>|it) at|[set] the cap (is|to|at)) <count>",
           lambda s: do.SetCap(s["count"]), listed=6),
    Phrase("Care", "lift the cap", "(lift|remove) the cap", lambda _: do.SetCap(None), listed=6),
)
# fmt: on
