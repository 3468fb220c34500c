"""Players coming, going and changing places."""

from itertools import pairwise

from engine import actions as do
from engine.values import Player
from grammar.commands import AskBack, Command, Rename
from grammar.first_names import is_first_name
from grammar.phrases.classes import HAVE, SOME
from grammar.phrases.phrase import SPEAKER, Phrase, each_player, together
from grammar.phrases.slots import Filled
from grammar.words import keys, listed

_TOILET = (
    "(bathroom|toilet|restroom|loo|toilets|bog|john|can|dunny|lav|lavatory|washroom|gents|ladies|jacks|wc"
    "|shitter|pisser|(men's|ladies|little (boys|girls)|little (boy's|girl's)) room|throne|crapper"
    "|powder room|potty|outhouse|khazi|privy|facilities|washrooms|loos|bogs|head|cludgie)"
)
_PLACE = (
    f"({_TOILET}|kitchen|bar|fridge|shop|shops|store|garden|garage|balcony|porch|car|door|other room"
    "|off licence|offie|yard|backyard|patio|deck|hall|hallway|bedroom|basement|driveway|liquor store"
    "|bottle o|corner shop|cooler|keg|atm|chippy|front door|smoking area)"
)
_BREAK = (
    "(break|smoke|piss|pee|wee|leak|slash|whizz|wazz|dump|shit|poo|cigarette|cig|ciggie|fag|vape|dart|durry"
    "|breather|call|phone call|(smoke|bathroom|toilet|pee|loo) break|[some] [fresh] air|lie down|minute"
    "|moment|tinkle|widdle|piddle|whiz|crap|number (one|two)|puff|toke|joint|rollie|smoko|nap|walk"
    "|comfort break|time out|beer run|ice run|snack run|few minutes|bit|sec)"
)
_SUPPLIES = (
    "[some|more|another|us|the|himself|herself] (beer|beers|drink|drinks|ice|pizza|food|snacks|refill|round"
    "|water|door|air|takeaway|wine|chips|crisps|pint|pints|cans|mixers|mixer|booze|supplies|order|delivery"
    "|charger|glass|snack|cups|bottle|phone|doorbell|coat|top up)"
)
_GONE = (
    f"({HAVE} (gone|popped|nipped|stepped|ducked|run|headed|dashed|nicked|shot|slipped|snuck|legged it)|went"
    "|popped|nipped|stepped|ducked|ran|<be> (going|off|heading|popping|nipping|running|stepping))"
)
_ERRAND = (
    "(get|grab|fetch|answer|take|make|find|check|have|use|buy|let|pick up|smoke|call|refill|move|meet|see"
    "|pay|collect|top up|put|charge|order|sort|open|feed|walk)"
)
_AWAY = (
    f"<has> gone for a {_BREAK}|<be> (away|taking a break)|goes to the {_PLACE}"
    f"|<be> (in|at|on|using) the {_PLACE}"
    f"|{_GONE} [out|off|outside] (to the {_PLACE}|for a ({_BREAK}|{_SUPPLIES})"
    "|to [go] (pee|piss|smoke|vape|poop))"
    "|<be> (away|outside|afk|peeing|pissing"
    "|on the phone|not here|sitting [this one|this round] out|[outside|out] (smoking|vaping))"
    f"|<be> [outside|out|off] ((taking|having|on|out for) a {_BREAK}"
    f"|(getting|grabbing|fetching|answering|making) a {_SUPPLIES})"
    f"|[{HAVE}] (stepped|popped|nipped|ducked) (out|away|outside)"
    f"|{_GONE} (outside|upstairs|downstairs|{_TOILET})|({HAVE} (gone|popped|nipped)|went|<be> off) [out|off"
    f"|outside] to [go [and]] {_ERRAND} <etc>|(needs|need) (the {_TOILET}|a {_BREAK}|to (pee|piss))"
    f"|[{HAVE}] left the (room|table)"
    "|(will be|<be> gonna be) (right back|back in (a (minute|sec|bit|second|few|mo)|<number> [minutes]))|brb"
    f"|[<be>|{HAVE}] <verb> [out|off|up|down] to the! (bathroom|toilet|restroom|loo|washroom)"
    f"|{_TOILET} break|<be> (away|out|gone) (to the {_PLACE}|for a ({_BREAK}|{_SUPPLIES})"
    "|for (a|two|five|ten|a few|a couple) [of] (minutes|mins)|of the room"
    f"|(getting|having|taking|grabbing|on) <etc>)|[{HAVE}] (hit|hitting) the {_TOILET}"
    f"|<be> (hitting|visiting) the {_TOILET}|(had|has|have) to (pee|piss|step (out|away|outside)"
    f"|take a {_BREAK}|use the {_TOILET}|go (pee|to the {_TOILET}))|<has> gotta (pee|piss|take a {_BREAK})"
    f"|[{HAVE}] (disappeared|wandered off|vanished|walked off|left for a {_BREAK})"
    f"|{_GONE} (to {_ERRAND} a ({_BREAK}|{_SUPPLIES})|on a {_BREAK}|pee|out back)"
    "|<be> (out back|out front|upstairs|downstairs|breaking the seal"
    f"|(outside|out) (for a {_BREAK}|on the phone)|gone (outside|to the {_PLACE})|not at the table"
    "|stepping (out|away)|sitting out [for] a (bit|round|few))"
)
_UNWELL = (
    f"<be> (throwing up|being sick|puking|spewing|vomiting) [in the {_PLACE}|outside]"
    f"|{_GONE} [out|off|outside] (to [go] (puke|throw up|be sick|vomit)|for a (chunder|vom|spew))"
)
_BACK = (
    f"<be> back [in [<game>]|at the table|from (the {_PLACE}|outside|(his|her|their|a) {_BREAK})]"
    f"|came back|[{HAVE}] (returned|came back|come back) [from <etc>]|returns|rejoins"
    "|<be> (rejoining|playing again|here again|with us again|among us again)"
    "|<be> back (from <etc>|in (the room|action|business|(his|her) (seat|chair))|on|inside|playing|again"
    f"|to play|with us)|(got|made it) back [from <etc>]|{HAVE} (rejoined|made it back|reappeared)"
    f"|<be> (done|finished) (in the {_TOILET}|peeing|smoking)|<be> out of the {_TOILET}"
)
_LEAVING = (
    "<be> (leaving [<game>|us]|going home|out of <game>|(heading|headed) (home|off|out)"
    "|(tapping|dropping|bowing|checking) out|quitting|bailing|retiring|(going|off) to (bed|sleep)|off home"
    "|taking off|calling it (a night|quits|a day)|not playing (anymore|any more)|done playing"
    "|(done|out|gone) for (the night|tonight|good))"
    f"|[{HAVE}] (left [<game>]|quit|(tapped|dropped|passed) out|bailed|called it a night)|quits|leaves"
    f"|(went|{HAVE} gone) (home|to bed)|(has to|have to|had to|<has> gotta|needs to) (go [home]|leave"
    "|take off|head off)|(taps|drops|wants) out"
    "|<be> (off to (catch|get) (the|a|his|her) (bus|train|taxi|cab|uber)"
    "|(getting|catching|calling) (a|the|his|her) (taxi|cab|uber|bus|train|lift) [home]"
    "|(away|headed|gone) home|turning in|hitting the (hay|sack|road)|out for the count"
    "|(logging|signing|peacing|dipping|heading) (off|out)|dipping|bouncing|piking|finished|asleep|passed out"
    "|throwing in the towel|done with <game>|no longer playing|giving up|pulling out|stopping"
    "|not coming back|outta here|out of here|(done|finished) for (today|the evening)"
    "|leaving (for (the night|good|home)|the (table|party)|early))"
    f"|[{HAVE}] (given up|retired|dipped|bounced|shot through|piked|fallen asleep|crashed"
    "|thrown in the towel|pulled out|headed (home|off|out)|left (for (the night|good)|us|the party))"
    "|(gives up|retires|fell asleep|took off|gave up|calls it a night"
    "|doesn't want to play [anymore|any more]|(doesn't|won't|will not) play (anymore|any more)"
    "|(stops|stopped) playing|goes (home|to (bed|sleep))|must (go|leave) [home]|will (leave|go home))"
    "|(<be> not|isn't|aren't) ((here|playing|in) (tonight|today|this (evening|week))|coming [tonight|today])"
    "|(can't|couldn't) (make it|come) [tonight|today]"
    "|<has> gotta (head|dash|run|bounce|shoot) [off|out|home]"
)
_NEW = "<newcomer> [and <newcomer>]"
_BESIDE = (
    "((after|next to|beside|behind|by|[on the|to the] left of) <player>"
    "|on <player> 's left|[in] between <mentioned> and <mentioned>|(next|just) after <player>)"
)
_SEATED = (
    "[[and] [he's|she's|they're|(put|stick|seat|sit|slot) (him|her|them) [in]|he'll|she'll|he|she] [sitting"
    f"|sat|sits|goes|can sit|will sit|gonna sit|going|in|seated|can go] {_BESIDE}]"
)
_JOINS = (
    "(joins|<be> joining|join|(wants|want|would like) to (play|join)|wants in|[<has>] joined"
    "|<be> (gonna (play|join)|jumping in|sitting in)|(<be>|<has>) (coming in|come to play|hopping in"
    "|getting in|dealt in|playing with us)|(will|can) (join|play)"
    "|(wants|would like) (a (go|seat|turn)|to get in)|jumps in|sits (in|down)|<has> sat down"
    "|<be> (here|ready) to play)"
)


def _those_away(said: Filled) -> Command | None:
    away = [seat.player for seat in said.game.seats if seat.away and not seat.gone] if said.game else []
    if said.words.lower().startswith("they"):
        return together(map(do.ComeBack, away)) or AskBack("Who is back?")
    return AskBack("Who is back?") if len(away) > 1 else together(map(do.ComeBack, away))


def _speaker_if_away(said: Filled) -> Command | None:
    several = said.game and len(said.game.seats) - len(said.game.present) > 1
    return do.ComeBack(SPEAKER) if several else _those_away(said)


def _if_away(said: Filled) -> do.ComeBack | None:
    player = said["player"]
    return do.ComeBack(player) if said.game and player not in said.game.present else None


def _between(said: Filled, moving: Player | None = None) -> Player | None:
    """Whichever of two neighbours comes first, going left."""
    pair = said.all("mentioned")
    circle = [player for player in (said.game.players if said.game else pair) if player != moving]
    return next((a for a, b in pairwise([*circle, *circle[:1]]) if {a, b} == set(pair)), None)


def _not_neighbours(said: Filled) -> AskBack:
    return AskBack(f"{listed(said.all('mentioned'))} are not side by side. Say whom to sit after.")


def _move(said: Filled) -> Command:
    player, *beside = said.players
    after = beside[0] if beside else _between(said, player)
    return do.MoveSeat(player, after) if after else _not_neighbours(said)


def _join(said: Filled) -> Command | None:
    after, names = said["player"] or _between(said), said.all("newcomer")
    if said["mentioned"] and not after:
        return _not_neighbours(said)
    return together(do.Join(name, after) for name in (reversed(names) if after else names))


def _join_if_named(said: Filled) -> Command | None:
    """Only a capital letter tells "Mike is playing" from "music is playing"."""
    seated = said.game.players if said.game else []
    named = all(name[0].isupper() and name not in seated for name in said.all("newcomer"))
    return _join(said) if named else None


def _renamed(said: Filled) -> Rename | None:
    """With no "rename", only a capital letter tells "call Tom Tommy" from "call Tom a cab"."""
    name = said["newcomer"]
    is_new = name[0].isupper() and all(keys(name) != keys(seat.player) for seat in said.seats)
    return Rename(said["player"], name) if is_new or {"rename", "name"} & {*keys(said.words)} else None


def _arrival(said: Filled) -> Command | None:
    """Only the name tells "Kev's here" from "Pizza's here"."""
    names, seated = said.all("newcomer"), {keys(seat.player) for seat in said.seats}
    return _join(said) if all(is_first_name(name) and keys(name) not in seated for name in names) else None


# fmt: off
PHRASES = (
    Phrase("Seats", "Tom is in the bathroom",
           f"{SOME} (<be> (in|on)|<has> (gone|nipped|popped) to|went to|<be> (going|off|away) to) the"
           f" {_TOILET}",
           each_player(do.GoAway), runs_on=True, listed=18),
    Phrase("Seats", "Tom's gone for a smoke",
           f"{SOME} ({_AWAY})|that's {SOME} (away|off|gone) to the {_PLACE}|{_TOILET} break for <player>"
           "|mark <player> [as] away"
           f"|skip <player> [for (a bit|now)] (he|she) ({_AWAY})",
           each_player(do.GoAway), listed=12),
    Phrase("Care", "Tom is throwing up", f"<player> ({_UNWELL})",
           lambda s: together([do.SetWater(s["player"], True), do.GoAway(s["player"])])),
    Phrase("Seats", "Tom is back",
           f"{SOME} ({_BACK})|welcome back {SOME}|<player> (welcome back|you're back)",
           each_player(do.ComeBack), listed=18),
    Phrase("Seats", "he's back",
           f"(he|she|they) ({_BACK})|(look|guess) who's back|welcome back",
           _those_away),
    Phrase("Seats", "I'm back", "i'm back [in]", _speaker_if_away),
    Phrase("Seats", "Tom is here",
           "<player> (<is> (here|in)|back)|here's <player>|here comes <player>|that's <player> back"
           "|(deal|count|put) <player> back in",
           _if_away),
    Phrase("Seats", "Tom is leaving",
           f"{SOME} ({_LEAVING})|remove {SOME} [from <game>]|(take|count|deal) {SOME} out [of <game>]"
           f"|(drop|kick|cross|scratch) {SOME} (from|off|out of) (<game>|the list)",
           each_player(do.Leave), listed=6),
    Phrase("Seats", "Tom is out", f"{SOME} <be> (out|done|off|gone)", each_player(do.Leave)),
    Phrase("Seats", "Maria joins after Sam",
           f"({_NEW} {_JOINS} [<game>|us|in]|(deal|count|let|cut|slot|squeeze) {_NEW} in|make room for {_NEW}"
           f"|{_NEW} (<is> here|got here|[<has>] (arrived|turned up|showed up|shown up)) [and"
           f"|so] ((deal|count|add|put|let) (him|her|them) [in]|[he|she] {_JOINS}|(he|she) <is> (in|playing))"
           f"|add [my|our] (friend|mate) {_NEW}|[please] welcome {_NEW} to <game>|add {_NEW} (to <game>|in)"
           f"|[add a|we have a|we've got a] new (player|guy|person) [called|named|it's] {_NEW}"
           f"|can we (add|get) {_NEW} [in]|(let|can) {_NEW} (join [in|us]|play)) {_SEATED}"
           f"|add {_NEW} {_BESIDE}",
           _join, listed=6),
    Phrase("Seats", "Maria is playing",
           f"({_NEW} (<is> (in|playing)|are in) [too|<game>|with us]|add {_NEW}"
           f"|(put|bring) {_NEW} in) {_SEATED}|((put|seat) {_NEW}|{_NEW} (sits|<be> sitting)) {_BESIDE}",
           _join_if_named),
    Phrase("Seats", "Kev's here", f"{_NEW} (<be> here|got here|[{HAVE}] (arrived|turned up|showed up))",
           _arrival),
    Phrase("Seats", "rename Tom to Tommy",
           "(rename <player> [to|as]|change <player> 's name to|<player> 's [new] name (is|should be)"
           "|<player> (wants to be|should be|<is>) (called|known as|spelt|spelled)"
           "|call <player>|change <player> to) <newcomer>",
           _renamed),
    Phrase("Seats", "swap Sam and Tom",
           "(swap|switch) <player> (and|with) <player> [around|round|over]"
           "|<player> and <player> [have|are] (swap|switch|swapped|switched|swapping|switching|traded"
           "|changed|trading) [seats|places|spots|chairs]|<player> [<has>] (swapped|switched|swaps|swapping"
           "|switching|traded) [seats|places|spots] with <player>"
           "|<player> and <player> [have|are] (moved|changing|swap|trade|change) (seats|places|spots|chairs)"
           "|(swap|switch) <player> (and|with) <player> 's (seats|places)"
           "|<player> (<is>|<has>) (swapping|switching|trading|changed|changing) [seats|places"
           "|spots] with <player>",
           lambda s: do.Swap(*s.players), listed=6),
    Phrase("Seats", "move Tom after Sam",
           f"((move|put|seat|sit) <player>|<player> (moves|sits|<is> (moving|sitting)|<has> moved))"
           f" [to] {_BESIDE}",
           _move),
    Phrase("Seats", "Sam and Tom are in group one",
           "(<players> <be> [in]|put <players> in) group <group>",
           lambda s: do.SetGroup(s.players, s["group"]), listed=6),
    Phrase("Seats", "Sam is in no group",
           "<players> <be> in (no|neither) group", lambda s: do.SetGroup(s.players, None), listed=6),

)
# fmt: on
