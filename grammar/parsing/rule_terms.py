"""The terms that a rule is said in: which roll, who, and what they do."""

# ruff: noqa: E501  # tables, which read best with one row to a line

from enum import Enum, auto

from engine.rules import effects as do


class Word(Enum):
    """A term that is not an effect, a player or an amount by itself."""

    DRINK = auto()
    GIVE = auto()
    FINISH = auto()
    NOTHING = auto()
    SOCIAL = auto()
    NEIGHBOURS = auto()
    COUNTS_TWICE = auto()
    BOUNCES = auto()
    INSTEAD = auto()
    AND = auto()
    GLUE = auto()


Term = Word | do.Effect | do.Who | do.Amount

_THROWS = "(roll|rolls|throw|throws|get|gets|hit|hits|rolled|rolling)"
_HAT = "(three man|hat man|hatman|hat (wearer|holder)|(whoever|who) (has|wears|is wearing) the hat)"
_TAKES = "(take|takes|get|gets)"
_PICKS = "(pick|picks|choose|chooses|name|names|nominate|nominates)"
_GIVES = "(give|gives|hand|hands|deal|deals|dish|dishes)"
_SOMEONE = "(someone|somebody|anyone|a (player|person|victim)|another player) [else]"
_ALL = "(everyone|everybody|all|the whole table|the table|all players|we)"

# What may lead up to a roll.
THROWN = f"((you|they|we|i|someone|somebody|anyone|anybody|whoever|[anyone|the (player|person|one)] who|the roller) {_THROWS})"
THROWN_BY_THE_HAT = f"(({_HAT}|you're (the three man|wearing the hat) and [you]) {_THROWS} [another])"

# fmt: off
# Each kind of roll. Where there are numbers, they say which.
ROLLS = {
    "pair": "[a] <face> [and|plus|with] [a] <face>",
    "double": "((double|doubles) (<faces>|<face>)|([a] pair of|two) <faces>|<nickname>)",
    "doubles": "(doubles|[a|any] (double|pair)|pairs|matching dice|the dice match)",
    "total": "([a] (total|sum|totals) [of] <total>|[a] <total> [in] total|(add|adds) up to <total>)",
    "face": "([a] <face> on (either|any|one) (die|dice)|(either|any|one) (die|dice) (shows|is) [a] <face>)",
    "any": "(any <face>|anything with [a] <face>)",
    "number": "([a] <total>|<totals>|a one|ones) [(or|and) ([a] <total>|<totals>)]",
    "off-table": "([the] (dice|die) [go|goes|fall|falls|roll|rolls|land|lands] (off the table|on the floor)|off the table|(drop|drops|dropping|dropped) (the dice|a die)|sloppy dice)",
    "join": "(newcomers|a newcomer|new (player|players|people)|(whoever|someone|anyone who) joins)",
}

WHO: dict[Term, str] = {
    "left": "[the roller's] left",
    "right": "[the roller's] right",
    "opposite": "(opposite|across [the table]|facing)",
    "previous": "(previous|before|(last|previous) (roller|player)|behind)",
    "next": "(next [roller]|after)",
    "others": f"({_ALL} (else|(but|except [for]|apart from|other than) (you|the roller|them|me))|[the] others|the rest)",
    "everyone": _ALL,
    "three-man": f"({_HAT}|the hat)",
    "six-man": "six man",
    "roller": "(you|roller|they|he|she|thrower|i|yourself)",
    Word.SOCIAL: "(social|socials|sociable)",
    Word.NEIGHBOURS: "([both] (neighbours|neighbors)|(both|either) (sides|side))",
}

AMOUNTS: dict[Term, str] = {
    2: "(twice|double)",
    "face": "(that (many|number)|the (number|face|value) [value] [(on|of) (one|the|a) (die|dice)]|one die's (number|value|worth))",
    "total": "(the (total|sum)|what (you|they) (roll|rolled))",
}

VERBS: dict[Term, str] = {
    Word.DRINK: "(drinks|drink|sips|sip|drinking|shot|gulp|swig)",
    Word.GIVE: f"({_GIVES} [out|away]|(pass|passes) out|assign|assigns|{_PICKS} ({_SOMEONE} (to drink|who drinks)|who drinks)|(make|makes) {_SOMEONE} drink)",
    Word.FINISH: "(finish|finishes|down|downs|chug|chugs|neck|necks|bottoms up) [it|[your|their|his|her] (drink|drinks|beer)]",
}

DEEDS: dict[Term, str] = {
    Word.NOTHING: "(nothing [happens]|(nobody|no one) drinks|safe|no (drink|drinks|rule|effect|more)|(don't|doesn't|do not|does not|no longer) (count|counts|matter|(do|does|mean|means) anything)|get rid of|scrap|forget|remove|ignore)",
    Word.COUNTS_TWICE: "(count|counts) (twice|double)",
    Word.BOUNCES: "((bounce|bounces) [back]|(come|comes|go|goes) back [doubled])",
    do.Reverse(): "((reverse|reverses|reversed|reversal) [the (direction|order)]|(change|changes|switch|switches|flip|flips|swap|swaps) (the direction|directions|the order)|(direction|order) (changes|switches|flips)|the other (way|direction)|backwards)",
    do.Pass(): f"((pass|passes|split|splits|{_GIVES}) [out|away|off] (the dice|them) [on|out|away] [to ({_SOMEONE}|one or two [players|people])]|pass|passes)",
    do.MakeRule(): "((make|makes|invent|invents|create|creates|add|adds) [up] a [new] rule|[a] new rule|rule maker)",
    do.MoveHat("chosen"): f"({_PICKS} (a (new|next) (three man|one)|{_SOMEONE} [new|(to be|as) [the] [new] three man]|who (gets|wears|has) the hat)|(pass|passes|{_GIVES}) [on|away] the hat [on|away] [to {_SOMEONE}])",
    do.MoveHat("nobody"): "(the hat (is free|comes off|is up for grabs)|(nobody|no one) (has the hat|is three man)|(lose|loses|escape|escapes) the hat|(take|takes) (the hat off|off the hat)|off the hook|no longer three man|(is|are) free)",
    do.MoveHat(): f"(({_TAKES}|wear|wears|steal|steals) the hat|(become|becomes|(make|makes) (you|them|the roller)|(you|they) are|you're|(roller|he|she) is|are the|is) the [new] three man|new three man|the hat (goes|moves) to (you|the roller))",
    do.TakeRole("Thumb Master"): "(thumb master|thumbmaster|master of thumbs)",
    do.TakeRole("Question Master"): "question master",
    do.Race("fingers on noses"): "(noses|nose [goes|race])",
    do.Race("thumbs on the table"): "(thumbs|thumb) [on the table|race]",
    do.Race("touch the floor"): "((touch|touches|hands on) the floor|floor)",
    do.Race("hands up"): "(hands (up|in the air)|heaven)",
    do.RollAgain(): "((roll|rolls|go|goes|throw|throws) again|(another|an extra) (roll|turn|go)|re roll|reroll|keep rolling)",
    do.MissTurn(): "(miss|misses|skip|skips|lose|loses) [your|their] [a] [next] (turn|go)",
    do.EndTurn(): "((end|ends) (your|their|the) turn|turn (ends|is over))",
}

_GLUE = """
is are it that this then now just also too as well means mean equals equal for to on of in at from by with if when whenever
every any time each has have must should will can gotta got need needs get gets take takes do does be become becomes
your their his her my them its who whoever someone somebody anyone anybody sitting sat seated directly straight immediately
player person people players guy both side hand goes go going play game we're let make makes lets give causes
always only please okay so like um uh actually anymore longer more again roll rolls rolled rolling throw throws thrown
comes come up dice times extra round around turn order direction new house rule here going forward there gonna us
"""

OTHERS: dict[Term, str] = {
    Word.INSTEAD: "(instead|[you|they|he|she] (don't|doesn't|do not|does not) [have to] drink|without drinking)",
    Word.AND: "(and|plus|but)",
    Word.GLUE: f"(the one (on|to|who|sitting)|(last|next) one|(for|from|of) (you|them|the roller)|(whoever|who) (rolled|rolls|threw) [it|them|that]|{'|'.join(_GLUE.split())})",
}
# fmt: on
