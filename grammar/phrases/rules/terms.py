"""The terms that a rule is said in: which roll, who, and what they do."""

# ruff: noqa: E501  # tables, which read best with one row to a line

from enum import Enum, auto

from engine.rules import effects as do
from engine.rules.schema import TurnLength
from engine.values import FACES, TOTALS
from grammar.words import number, plural


class Word(Enum):
    """A term that is not an effect, a player or an amount by itself."""

    DRINK = auto()
    TAKE = auto()
    GIVE = auto()
    FINISH = auto()
    PICK = auto()
    HAT = auto()
    DICE = auto()
    NOTHING = auto()
    SOCIAL = auto()
    NEIGHBOURS = auto()
    COUNTS_TWICE = auto()
    BOUNCES = auto()
    INSTEAD = auto()
    AND = auto()
    GLUE = auto()


Term = Word | do.Effect | do.Who | do.Amount

SLOTS = {
    "face": {number(n): n for n in FACES},
    "faces": {plural(n): n for n in FACES},
    "total": {number(n): n for n in TOTALS},
    "totals": {plural(n): n for n in TOTALS},
    "nickname": {"snake eyes": 1, "snake eye": 1, "boxcars": 6, "box cars": 6},
}

_THROWS = "(roll|rolls|throw|throws|get|gets|hit|hits|rolled|rolling|chuck|chucks|land|lands|toss|tosses)"
_WEARER = "(three man|hat man|hatman|hat (wearer|holder)|(whoever|who) (has [got]|wears|is wearing|is in|is got) the hat)"
_ALL = "(everyone|[we|you|us] all|all of (us|you)|the [whole|entire] (table|group|room)|(all|every) (players|player)|we|y'all)"
_DIE = "((either|any|one|a) [one] [of the] (die|dice)|either [one|of them]|one of them)"
_SHOWS = "(shows [up]|[is] showing|is|comes up|lands on|has|appears|turns up)"
_TURN = "(turn|go|roll|throw|round)"

# What may lead up to a roll.
THROWN = f"((you|they|we|i|someone|somebody|anyone|anybody|whoever|[anyone|the (player|person|one)] who|the roller) {_THROWS}|[the] [two|both] dice (come|comes|land|show|make|are) [to|on])"
THROWN_BY_THE_HAT = f"(({_WEARER}|you're (the three man|wearing the hat) and [you]) {_THROWS} [another])"

# fmt: off
# Each kind of roll; the first that fits counts. Where there are numbers, they say which.
ROLLS = {
    "pair": "[a] <face> [and|plus|with] [a] <face>",
    "number": "([a] <total>|<totals>|a one|ones) [(or|and) ([a] <total>|<totals>)]",
    "double": "((double|doubles) (<faces>|<face>)|([a] (pair|couple) of|two) <faces>|<nickname>|both dice (are|show) (<faces>|<face>))",
    "doubles": "(doubles|dubs|[a|any] (double|pair)|pairs|two of a kind|(matching|the same) (dice|numbers)|the same number (twice|on both [dice])|(both|the [two]) (dice|numbers) (match|(are|show|come up|land) [on] the same [number]))",
    "total": "([a] (total|sum|totals) [of|is] <total>|[a] <total> ([in] total|altogether|combined)|[[the|your] [two|both] dice] ((add|adds|adding) [up]|come|comes) to <total>)",
    "face": f"([a] <face> ([{_SHOWS}] on {_DIE}|showing|shows|on the dice|in (it|there|your roll|the roll)|anywhere)|{_DIE} [that|which] {_SHOWS} [a] <face>|[a] single <face>)",
    "any": "(any <face>|(anything|any roll|a roll) (with|containing) [a] <face> [in it])",
    "off-table": "([the] (dice|die) [go|goes|fall|falls|roll|rolls|land|lands|fly|flies] (off the table|on the (floor|ground))|off the table|(drop|drops|dropping|dropped) (the dice|a die)|sloppy dice)",
    "join": "(newcomers|a newcomer|latecomers|new (player|players|people|person)|(whoever|someone [new]|anyone who) joins [the game|in])",
}

WHO: dict[Term, str] = {
    "left": "([the roller's] left|lefty)",
    "right": "([the roller's] right|righty)",
    "opposite": "((opposite|across) [the table]|facing|in front|the other side [of the table])",
    "previous": "(previous [roller]|before|last (roller|player)|behind|(went|rolled) last|just (went|rolled))",
    "next": "(next [roller]|after (you|them|me|the roller)|following)",
    "others": f"({_ALL} else|({_ALL} but|bar|except [for]|apart from|other than|besides) (you|the (roller|thrower)|them|me|(whoever|the (one|person|player) who) (rolled|threw))|[all] [the] (others|other players)|the rest [of (us|you|the table)])",
    "everyone": f"({_ALL}|all round|all around)",
    "three-man": _WEARER,
    "six-man": "six man",
    "roller": "(you|roller|they|he|she|thrower|shooter|i|yourself|themselves)",
    Word.SOCIAL: "(social|socials|sociable|cheers)",
    Word.NEIGHBOURS: "([both] (neighbours|neighbors)|(both|either|each) (sides|side)|next to you)",
}

AMOUNTS: dict[Term, str] = {
    2: "(twice|double|a couple [of])",
    1: "once",
    3: "thrice",
    "face": "(that (many|number)|the (number|face|value) [value] [(on|of) (one|the|a) (die|dice)]|one die's (number|value|worth))",
    "total": "(the (total|sum)|(what|whatever) (you|they) (roll|rolled))",
}

VERBS: dict[Term, str] = {
    Word.DRINK: "(drinks|drink|sips|sip|drinking|shot|shots|gulp|gulps|swig|swigs|finger|fingers|mouthful|mouthfuls|slug|slugs)",
    Word.GIVE: "((give|gives|giving|hand|hands|deal|deals|dish|dishes|pass|passes|share|shares|dole|doles|send|sends|split|splits|passed|given|handed) [out|away|off|on|over]|assign|assigns|distribute|distributes)",
    Word.FINISH: "(finish|finishes|down|downs|chug|chugs|neck|necks|bottoms up|(see|sees|polish|polishes) [it] off|skull|skulls|scull|drain|drains|empty|empties|sink|sinks|kill|kills) [off] [it|what's left|the rest of] [[your|their|his|her] [whole|entire] (drink|drinks|beer|pint|glass|cup|can|bottle)] [in one]",
    Word.PICK: "(pick|picks|choose|chooses|name|names|nominate|nominates|choice|choosing|decide|decides|point|points|(make|makes|tell|tells) (someone|somebody|anyone)|(you|they) (like|want|fancy))",
}

THINGS: dict[Term, str] = {Word.HAT: "[the] (hat|crown)", Word.DICE: "(dice|die)"}

DEEDS: dict[Term, str] = {
    Word.NOTHING: "(nothing [happens]|(nobody|no one) (drinks|has to drink|does anything)|safe|blank|freebie|free roll|worthless|dud|free pass|no (drink|drinks|drinking|rule|effect|more|penalty)|(don't|doesn't|no longer) (count|counts|matter|(do|does|mean|means) anything)|get rid of|scrap|forget|remove|ignore)",
    Word.COUNTS_TWICE: "(count|counts) (twice|double)",
    Word.BOUNCES: "((bounce|bounces) [back]|(come|comes|go|goes) back doubled)",
    do.Reverse(): "([change|changes|switch|switches|flip|flips|swap|swaps|reverse|reverses|the (other|opposite)] (direction|directions)|reverse|reverses|reversed|reversal|(change|changes|switch|switches|flip|flips|swap|swaps) the order|order (changes|switches|flips|swaps)|the (other|opposite) way|backwards|(turn|turns) (around|round))",
    do.MakeRule(): "((make|makes|invent|invents|create|creates|add|adds|set|sets|pick|picks|choose|chooses|come up with|comes up with|think up|thinks up) [up] [your own|their own] a [new] rule|[a] new rule|rule maker)",
    do.MoveHat("chosen"): "((give|gives|pass|passes|hand|hands) [on] (the|a) [new] three man (on|to))",
    do.MoveHat("nobody"): "(the hat (is free|comes off|is up for grabs)|(nobody|no one) (has the hat|is three man)|(lose|loses|escape|escapes) the hat|(take|takes) (the hat off|off the hat)|off the hook|no longer three man|(is|are) free)",
    do.MoveHat(): "((become|becomes|(make|makes) (you|them|the roller)|are|is|be|as) [now] the [new] three man|(new|next) three man)",
    do.TakeRole("Thumb Master"): "(thumb master|thumbmaster|master of thumbs)",
    do.TakeRole("Question Master"): "(question|questions|quiz) master",
    do.Race("fingers on noses"): "(noses|nose [goes|race])",
    do.Race("thumbs on the table"): "(thumbs|thumb) [on the table|race]",
    do.Race("touch the floor"): "((touch|touches|hands on) the (floor|ground)|floor)",
    do.Race("hands up"): "(hands (up|in the air)|heaven)",
    do.RollAgain(): f"(({_THROWS}|go|goes) [the dice|them] (again|(one|once) more [time])|(another|an extra|a (free|second|bonus)|one more) ({_TURN}|shot|try|crack)|re roll|reroll|rerolls|keep (rolling|going|the dice))",
    do.MissTurn(): f"((miss|misses|skip|skips|lose|loses|forfeit|forfeits|(sit|sits) out|(cost|costs) (you|them)) [your|their|his|her] [a|one] [next] {_TURN}|(sit|sits) [(the next|this) one] out|(skipped|missed) [next {_TURN}]|next {_TURN} (is|gets) (skipped|missed))",
    do.EndTurn(): f"((end|ends) (your|their|the) {_TURN}|{_TURN} (ends|is over))",
}

TURNS: dict[TurnLength, str] = {
    "until-dry": "[you|we] (keep rolling|roll|keep going|roll again) (until|till) (nobody drinks|no one drinks|nothing happens)|a turn lasts until nobody drinks",
    "one-roll": "[everyone gets|you get|it's] [only] one roll (each|per turn|a turn)|(a turn is|turns are) one roll",
}

_GLUE = """
is are it that this then now just also too as well means mean equals equal for to on of in at from by with if when whenever
every any time each has have having must should will can gotta got need needs get gets do does be become becomes
your their his her my them its who whoever someone somebody anyone anybody sitting sat seated directly straight immediately
player person people players guy both side goes go going play game let lets make makes causes else new up out back
always only please okay so like um uh erm er actually anymore longer more again roll rolls rolled rolling throw throws thrown
comes come times extra round around turn order house rule here forward there gonna us wear wears wearing put puts steal steals
alright yeah guys mate lads anything went sends owes owe costs after yours worth another whose dude big
"""

OTHERS: dict[Term, str] = {
    Word.INSTEAD: "(instead|[you|they|he|she] (don't|doesn't) [have to] drink|without drinking)",
    Word.TAKE: "(take|takes)",
    Word.AND: "(and|plus|but)",
    Word.GLUE: f"(the one (on|to|who|sitting)|(last|next) one|(for|from|of) (you|them|the roller)|(whoever|who) (rolled|rolls|threw) [it|them|that]|hand side|(let's|i|we) say|one or two|{'|'.join(_GLUE.split())})",
}
# fmt: on
