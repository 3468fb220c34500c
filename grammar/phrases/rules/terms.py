"""The English of a rule. A sentence is enforced only if these templates take every word of it."""

# ruff: noqa: E501  # tables, which read best with one row to a line

from engine.rules import effects as do
from engine.values import FACES, TOTALS
from grammar.phrases.rules.words import Table, WithNames, one_row
from grammar.words import number, plural

NUMBERS = {
    "face": Table({n: number(n) for n in FACES}),
    "faces": Table({n: plural(n) for n in FACES}),
    "total": Table({n: number(n) for n in TOTALS}),
    "totals": Table({n: plural(n) for n in TOTALS}),
    "even": Table({n: number(n) for n in (4, 6, 8, 10)}),
    "nickname": Table({1: "snake (eyes|eye)", 6: "boxcars|box cars"}),
}

_THROWS = "(roll|rolls|throw|throws|get|gets|hit|hits|rolled|threw|chuck|chucks|land|lands [on]|toss|tosses|score|scores)"
_WEARER = "(three man|hat man|hatman|hat (wearer|holder)|(whoever|the (one|person|player) who) (has [got]|wears|is wearing|is in|is got) the hat|whoever is three man)"
_ALL = "(everyone|(we|you|us) all|all of (us|you)|the [whole|entire] (table|group|room)|(all|every) [the] (players|player)|we|y'all)"
_DIE = "((either|any|one|a!) [one] [of the] (die|dice)|either [one|of them]|one of them)"
_SHOWS = "(shows [up]|[is] showing|is|comes up|lands on|has|appears|turns up)"
_TURN = "(turn|go|roll|throw|round)"
_YOUR = "(your|their|his|her|my)"
_YOU = "(you|them|me|him|her|yourself|the (roller|thrower)|whoever (rolled|rolls|threw) [it])"
_PLAYER = "(player|person|guy|neighbour|neighbor|roller)"
_SEATED = f"(({_PLAYER}|the! one) [(who|that) is]|whoever [is|sits]) [sitting|sat|seated] [directly|immediately|straight|just]"
_ANYONE = "(someone|somebody|anyone|anybody|a! (player|person)|one (player|person)|whoever|who)"
_CHOSEN = f"{_ANYONE} [else] [(you|they) (like|want|choose|pick|fancy)|of {_YOUR} (choice|choosing)]"
_PICK = "(pick|picks|choose|chooses|nominate|nominates|select|selects|decide|decides)"
_GIVE = "(give|gives|hand|hands|deal|deals|dish|dishes|pass|passes|share|shares|dole|doles|send|sends|assign|assigns|distribute|distributes)"
_UNIT = "(drinks|drink|sips|sip|gulp|gulps|swig|swigs|finger|fingers|mouthful|mouthfuls|slug|slugs)"
_SOME = f"((a!|an!|another|<amount>) [more|extra] {_UNIT}|<amount> [more|extra|times])"
_DRINKS = f"((drinks|drink|sips|sip|(is|are) drinking) [up|{_SOME}]|(takes|take|has|have|gets|get|owes|owe) {_SOME})"
_MUST = "[all|both|each] [now|then|just|simply] [(has|have|needs|need|gets|get|[has|have|is] got) to|must|should|will|shall]"
_ROLLER = "(you|the roller|they|he|she|the thrower|the shooter|i|that (player|person)|(whoever|the (player|person|one) who) (rolled|rolls|threw) (it|them|that))"
_ROLLER_MUST = f"[{_ROLLER} {_MUST}|(has|have|gets|get) to|must|(lets|let) {_YOU}|(makes|make) {_YOU}]"
_WHOS = "[both] <who> [[<who>] and <who>|and <who> and <who>]"
_NEVER_MIND = "[anymore|any more|at all]"
_IF = "(if|when|whenever|every time|each time|any time|anytime)"
_COMES_UP = "((comes|come|turns|turn|shows|show|pops|pop) up|(is|are|gets|get) (rolled|thrown)|appears|lands)"


def _side(side: str) -> str:
    return (
        f"[{_YOUR}|the roller's] {side} [hand] [side] [{_PLAYER}]"
        f"|{_SEATED} ((on|to|at) [{_YOUR}|the roller's] [immediate] {side} [hand] [side] [of {_YOU}]|{side} of {_YOU})"
    )


# fmt: off
# Each kind of roll; the first that fits counts.
ROLLS = Table({
    "pair": "<face> [and|plus|with] <face>",
    "number": "(<total>|<totals>) [(or|and) (<total>|<totals>)]|a! one|ones",
    "double": "(double|doubles) (<faces>|<face>)|((pair|couple) of|two) <faces>|<nickname>",
    "hard": "hard <even>|<even> the hard way",
    "easy": "easy <even>|<even> the easy way",
    "doubles": "doubles|dubs|[any] (double|pair)|two of a kind|(matching|the same) (dice|numbers)|the same number on both [dice]",
    "total": "(total|sum|totals|roll) [of] <total>|<total> ([in] total|altogether|combined)",
    "face": f"<face> ([{_SHOWS}] on {_DIE}|showing|in (it|your roll|the roll)|anywhere)|any <face> (showing|on a die)|single <face>|(anything|any roll|a roll) (with|containing) <face> [in it]",
    "any": "any <face>",
    "from": "<total> (or|and) (more|higher|above|over|up)|at least <total>",
    "up to": "<total> (or|and) (less|lower|below|under)|at most <total>",
    "over": "[anything|a total] (over|above|(more|higher) than) <total>",
    "under": "[anything|a total] (under|below|(less|lower) than) <total>",
    "odd": "odd (total|totals|number|numbers)",
    "even": "even (total|totals|number|numbers)",
    "off-table": "off the table|sloppy dice",
}, **NUMBERS)

# Ways to say "if" and a roll that have no roll's name in them.
HAPPENINGS = Table({
    "double": "both dice (are|show) (<faces>|<face>)",
    "doubles": "[both|the two] (dice|numbers) (match|(are|show|come up|land) [on] the same [number])",
    "total": f"(it|they|[{_YOUR}] [two|both] dice) ((add|adds) [up]|come|comes) to <total>|[{_YOUR}] (total|sum) is <total>",
    "face": f"{_DIE} {_SHOWS} <face>|<face> {_SHOWS} on {_DIE}|<face> (shows|is showing)",
    "off-table": f"[{_YOUR}] (dice|die) [go|goes|fall|falls|roll|rolls|land|lands|fly|flies] (off the table|on the (floor|ground))|(you|someone|anyone) (drop|drops) (the dice|a die)",
    "join": "(someone [new]|a new player|anyone) joins [the game|in]",
}, **NUMBERS)

_CONDITION = f"on [every|any|each|rolling] <roll>|{_IF} ((you|they|we|i|someone|somebody|anyone|anybody|a player|the roller|the dice|it) {_THROWS}|it is|there is|the roll is|the dice (show|make|are|come up)) <roll>|{_IF} <roll> {_COMES_UP}|{_IF} <happening>"
_BY_THE_HAT = f"{_IF} ({_WEARER}|you're (the three man|wearing the hat) and [you]) {_THROWS} [another] <roll>"
_BY_A_PLAYER = f"{_IF} <player> {_THROWS} <roll>"
_PLAYER_NAMES = WithNames({}, str)

# How a roll begins a sentence. What follows a "thrower" has no subject of its own.
OPENINGS = Table({
    "condition": f"({_CONDITION}|(for|with) <roll>) [then|that means|(it|that) is]|[you] (roll|throw|get|hit|chuck|toss|score) <roll> [and|then|to]|<happening> [and]",
    "hat": f"{_BY_THE_HAT} [then]|{_WEARER} {_THROWS} <roll> [and]",
    "player": f"{_BY_A_PLAYER} [then]",
    "thrower": f"(whoever|(anyone|anybody|someone|the (player|person|one)) (who|that)) {_THROWS} <roll>",
    "newcomer": "newcomers|a newcomer|latecomers|[any|every] new (player|players|people|person)|(whoever|anyone who) joins [the game|in]",
    "dropper": "(whoever|anyone who) drops (the dice|a die)",
    "name": "[rolling|throwing|every|any|all|make] <roll> [now] [(is|are|means|mean|equals|equal) [now|that]|(will|should) be|and]",
}, roll=ROLLS, happening=HAPPENINGS, player=_PLAYER_NAMES)
ENDINGS = Table({"condition": f"{_CONDITION}|for (a!|an!|every|any) <roll>", "hat": _BY_THE_HAT, "player": _BY_A_PLAYER}, roll=ROLLS, happening=HAPPENINGS, player=_PLAYER_NAMES)

WHO = WithNames({
    ("left",): _side("left"),
    ("right",): _side("right"),
    ("opposite",): f"[{_SEATED}] (opposite|across|facing|in front) [the table] [[from|of|to] {_YOU}]|opposite {_PLAYER}|the other side of the table",
    ("previous",): f"previous [{_PLAYER}]|{_SEATED} (before|behind) [{_YOU}]|last roller|(whoever|{_PLAYER} who) ((went|rolled) (last|before {_YOU})|just went)",
    ("next",): f"next [{_PLAYER}|one]|{_SEATED} after [{_YOU}]|following {_PLAYER}|whoever (is|goes|rolls) next",
    ("others",): f"{_ALL} else|{_ALL} (but|bar|except [for]|apart from|other than|besides) {_YOU}|[all] (others|other players)|the rest of (us|you|the table)",
    ("everyone",): f"{_ALL} [including {_YOU}]|all (round|around)",
    ("three-man",): _WEARER,
    ("six-man",): "six man",
    ("roller",): f"{_ROLLER}|yourself",
    ("left", "right"): f"[both] [of] [{_YOUR}] (neighbours|neighbors)|both sides|[two] (people|players) (next to|beside|[on] either side of) {_YOU}",
}, lambda player: (do.Named(player),))

THAT_MANY = "that many"  # which depends on the roll
AMOUNTS = Table({
    **{n: number(n) for n in range(4, 21)},
    1: "one|once",
    2: "two|twice|double|a couple [of]",
    3: "three|thrice",
    THAT_MANY: "that (many|number)|the number [(on|of) the dice|rolled|shown]",
    "face": "the (number|face|value) [value] (on|of) (one [of the]|the) die|one die's (number|value|worth)|the face value",
    "total": "the (total|sum)|(what|whatever) (you|they) (roll|rolled)",
})

DRINKING = Table({
    "drink": (
        f"[{_WHOS} {_MUST}|(has|have) to|must] {_DRINKS} [each]"
        f"|(makes|make) {_WHOS} {_DRINKS}|(costs|cost) {_WHOS} {_SOME}|[worth] [<amount>] {_UNIT}"
        f"|[[worth] {_SOME}|drinks] [go|goes|belong|belongs] (to|for) {_WHOS}|{_SOME} all (round|around)"
        f"|{_ROLLER_MUST} {_GIVE} ({_SOME} to {_WHOS}|{_WHOS} {_SOME})"
    ),
    "side": f"[go|goes] {_WHOS}",
    "give": (
        f"{_ROLLER_MUST} ({_GIVE} [out|away] {_SOME} [out|away] [to {_CHOSEN}]|{_GIVE} {_CHOSEN} {_SOME}"
        f"|{_PICK} {_CHOSEN} [to|who|and (they|he|she)] {_MUST} {_DRINKS}|(make|makes) {_CHOSEN} {_DRINKS})"
        f"|{_ANYONE} of {_YOUR} (choice|choosing) {_DRINKS}"
    ),
    "finish": (
        f"[{_WHOS} {_MUST}|(has|have) to|must] ((finish|finishes|down|downs|chug|chugs|neck|necks|skull|skulls|drain|drains|empty|empties|sink|sinks) [off]"
        f" (it|{_YOUR} [whole|entire] (drink|drinks|beer|beers|pint|pints|glass|cup|can)) [in one]|(see|sees) it off|chug|chugs|bottoms up)"
    ),
    "pick": f"{_ROLLER_MUST} {_PICK} {_CHOSEN} [new]",
    "count twice": "(count|counts) (twice|double)",
    "social": "[it is] (social|socials|sociable)",
    "nothing": (
        f"([do|does|mean|means|worth] nothing [happens]|nobody (drinks|has to drink|does anything)|safe|blank|a freebie|a free roll|worthless|a dud"
        f"|no (drink|drinks|drinking|rule|effect|penalty)|(don't|doesn't|no longer) (count|counts|matter|(do|does|mean|means) anything)) {_NEVER_MIND}"
    ),
    "spared": f"[{_ROLLER}] (don't|doesn't) [have to] drink|without drinking",
}, who=WHO, amount=AMOUNTS)

_BECOMES = "[is|are|become|becomes|be] [now] [new]"
_UNTIL = f"[until (the next (one|<roll>)|(someone|somebody) [else] {_THROWS} (it|one|<roll>))]"

# What the roller does.
DEEDS = Table({effect: f"{_ROLLER_MUST} ({text})" for effect, text in {
    do.MakeRule(): f"(make|makes|invent|invents|create|creates|add|adds|set|sets|pick|picks|choose|chooses|(come|comes) up with|think up|thinks up) [up] [{_YOUR} own] a [new] rule [up]|a new rule|rule maker",
    do.MoveHat("chosen"): f"({_GIVE} [on|away] the (hat|crown) [on|away] [to {_CHOSEN}]|{_PICK} (a (new|next) three man|who (gets|has|wears) the hat|{_CHOSEN} (to be|as) [new] three man))",
    do.MoveHat("nobody"): "(lose|loses) the hat|(take|takes) (the hat off|off the hat)|(is|are) no longer three man",
    do.MoveHat(): f"(is|are|become|becomes|be) [now] the [new] three man|(take|takes|get|gets|wear|wears|steal|steals|(put|puts) on) the (hat|crown)|new three man|the hat goes to {_YOU}",
    do.TakeRole("Thumb Master"): f"{_BECOMES} (thumb master|thumbmaster|master of thumbs) {_UNTIL}",
    do.TakeRole("Question Master"): f"{_BECOMES} (question|questions) master {_UNTIL}",
    do.Pass(): f"{_GIVE} [on|out|away] the dice [on|out|away] [to (one or two [people|players]|{_CHOSEN})]",
    do.RollAgain(): f"(roll|rolls|throw|throws|go|goes) [the dice|them] (again|(one|once) more [time])|[get|gets|take|takes|have|has] (another|an extra|a (free|second|bonus)|one more) {_TURN}|re roll|reroll|rerolls",
    do.MissTurn(): f"(miss|misses|skip|skips|lose|loses|forfeit|forfeits|(sit|sits) out|(cost|costs) {_YOU}) (a!|one|{_YOUR} [next]|next) {_TURN}|(sit|sits) the next one out",
    do.EndTurn(): f"(end|ends) [{_YOUR}] turn|[{_YOUR}] (turn|go) (ends|is over)",
}.items()}, roll=ROLLS)

# What happens to the table as a whole.
UPSHOTS = Table({
    do.Reverse(): "[we|you|it|play|the game|the roller] ((change|changes|switch|switches|flip|flips|swap|swaps|reverse|reverses) (direction|directions|order) [of play]|reverse [play]|reverses [play]|(go|goes) (the (other|opposite) way [round|around]|backwards))|((turn|turns) play|(it|play|the game) turns) (around|round)|(direction|order|play) [of play] (changes|switches|flips|swaps|reverses|is reversed)|reversal",
    do.MoveHat("nobody"): "the hat (is free|comes off|is up for grabs)|nobody (has the hat|is three man)",
    do.Pass("split-bounce"): "[they] ((bounce|bounces) [back]|(come|comes|go|goes) back doubled)",
    do.Race("fingers on noses"): f"noses|nose (goes|race)|fingers on noses|last [one|{_PLAYER}] to touch {_YOUR} nose drinks",
    do.Race("thumbs on the table"): "thumbs [on the table]|thumb race",
    do.Race("touch the floor"): f"floor|last [one|{_PLAYER}] to touch the (floor|ground) drinks",
    do.Race("hands up"): "heaven",
})

# It may follow the whole of a rule: "sevens don't count when the Three Man rolls them".
ONLY_BY_THE_HAT = one_row(f"[but] [only] {_IF} {_WEARER} {_THROWS} [it|them|that]")

# How a rule stands to the old one. It may be said anywhere in the sentence.
INSTEAD = one_row("instead|(instead of|rather than) (<who> [drinking]|drinking|that|the old rule|the usual|what it (was|is))", who=WHO)
NOT_THE_OLD = one_row("[and] not <who>", who=WHO)
AS_WELL = one_row("also|too|as well|in addition|on top")

LEAD_IN = one_row("okay|so|now|alright|well|and|that|is|from now on|(let's|i|we) say|how about")
TAIL = one_row("now|from now on|from here on|okay|alright|please|then|guys|yeah")

TURNS = Table({
    "until-dry": "[you|we] (keep rolling|roll|keep going|roll again) (until|till) (nobody drinks|nothing happens)|a turn lasts until nobody drinks",
    "one-roll": "[everyone gets|you get|it's] [only] one roll (each|per turn|a turn)|(a turn is|turns are) one roll",
})
# fmt: on
