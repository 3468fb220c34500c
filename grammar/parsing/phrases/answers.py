"""Short answers, which count only while their question is open."""

from engine import actions as do
from grammar import commands as ask
from grammar.parsing.phrase import WHO, Phrase, Topic
from grammar.parsing.slots import Filled
from grammar.parsing.teaching import made_rule

_QUESTIONS = (*WHO, Topic.HANDED, Topic.RULE, Topic.CLOCK)
_CHOSEN = "[you] <whom> [and [to] [you] <whom>]"
_THEM = (
    "(them|it|both|these|those|them both|both of (them|these|those)|the pair|the drinks|this|this one"
    "|these two)"
)
_CHOOSE = (
    "[<intend>] (pick|choose|nominate|go (with|for)|going (with|for)|picking|choosing|select|say|vote"
    "|make it)"
)
_IT_IS = (
    "it was|it's [gotta be|going to be]|[it] (gotta|has to|has got to|must) be|that'll be|(how|what) about"
    "|i think"
)
_OFFER = (
    "here you (go|are)|there you go|here|(all|they're|they're all|these are|it's|it's all) yours"
    "|you're (up|it)|catch|enjoy [them|these]|your (turn|go|roll|problem)|over to you|have fun|good luck"
    "|take (them|these|both|it|that)|have (them|these|both|it)|(these|those|they) are for you"
    "|(this one's|it's|both) for you|it's you|get rolling"
)
_TAUNT = "sorry|unlucky|fuck you|drink up|bottoms up|suck it|bad luck"
# How a rule starts when nobody says "the rule is".
_COMMANDMENT = (
    "no|don't|never|always|only|(you|we) (have to|must|can't|can only|gotta|need to|are not allowed)|must"
    "|can't|(everyone|<player>) (has to|must|needs to|has gotta|drinks (with|when|if|every))"
    "|(nobody|no one) (can|is allowed|says|may|uses)|(anyone|everyone) who|whoever|if (you|anyone|someone)"
    "|(every time|whenever|when) (you|someone|anyone)|drink (with|using|left|when|if|every)"
    "|(speak|talk) (in|with|like)|(left|right|wrong) (hand|handed|hands)|from now on"
)


def _pick(said: Filled) -> do.Pick:
    return do.Pick(tuple(dict.fromkeys(said.players)))


# fmt: off
PHRASES = (
    Phrase("Answer a question", "Sam",
           f"[to|for] {_CHOSEN} [it is]|<player> <player>|({_IT_IS}) {_CHOSEN}",
           _pick, WHO, terse=True, weight=5),
    Phrase("Answer a question", "give them to Sam",
           f"[<intend>] <give> ([{_THEM}] <to> {_CHOSEN}|{_CHOSEN} {_THEM}|{_THEM} {_CHOSEN})"
           f"|{_CHOSEN} <gets> {_THEM}|{_CHOOSE} {_CHOSEN}|({_THEM}|they) [go|are|is|are going|'s going|goes"
           f"|can go] (to|for|over to) {_CHOSEN}|(going|over|off) to {_CHOSEN}|({_OFFER}) {_CHOSEN}"
           f"|{_CHOSEN} ({_OFFER})|(they're|these are|both are) <player> 's"
           f"|i want <whom> to (have|take|roll) {_THEM}",
           _pick, WHO, weight=3),
    Phrase("Answer a question", "unlucky, Sam",
           f"({_TAUNT}) <player>|<player> (drinks [them|it]|drink [up|them]|can drink [them]|<is> up)",
           _pick, WHO, terse=True, retells=True, weight=0.1),
    Phrase("Answer a question", "yes",
           "yes|yeah|yep|yup|correct|that's (right|correct|it)|yes it is|aye|sure|do it|go ahead|confirm"
           "|confirmed|affirmative|i did|it (is|was)",
           lambda _: ask.Yes(), (Topic.YES_OR_NO,), terse=True, weight=3),
    Phrase("Answer a question", "no",
           "no|nope|nah|wrong|cancel [that]|never mind|skip it|no way|not yet|don't|i didn't"
           "|keep (playing|going)|negative|forget it",
           lambda _: ask.No(), (Topic.YES_OR_NO,), terse=True, weight=3),
    Phrase("Answer a question", "skip it",
           "[<intend>] skip [it|that|them|him|her|this [one]|the rule]|never mind|move on|moving on"
           "|forget it|nobody|no one|[i|i'll] pass|(don't|can't be) (bother|bothered|arsed)|leave it|none",
           lambda _: do.Skip(), _QUESTIONS, terse=True),
    Phrase("Answer a question", "I can't think of one",
           "[i] can't think of (one|any|anything|a rule)|no (rule|rules|new rule|idea|clue) [this time"
           "|from me]|[i|i've] (got|have) (nothing|no idea)"
           "|i don't (know|have one|want one|want (a|to make a) rule)|[i] dunno|nothing"
           "|[i'll] pass on (that|it|the rule)",
           lambda _: do.Skip(), (Topic.RULE,), weight=0.2),
    Phrase("Answer a question", "Tom was last",
           "<player> ((was|is|came) [the] (last [one]|slowest)|lost|was (too slow|late)|missed it)"
           "|[the] (last [one]|slowest|loser) (was|is) <player>",
           lambda s: do.WasLast(s["player"]), (Topic.RACE, Topic.ROLES)),

    Phrase("Made-up rules", "the rule is no first names",
           "((the|my) [new] rule (is|'s) [that]|new rule [is]"
           "|[<intend>] (make|making) (a|the) [new] rule [that]|here's (my|the) rule|[my] rule) <text>",
           lambda s: made_rule(s["text"], s), (Topic.RULE,)),
    Phrase("Made-up rules", "no pointing",
           f"({_COMMANDMENT}) <text>", lambda s: made_rule(s.words, s), (Topic.RULE,), weight=0.1),
    Phrase("Made-up rules", "drop the last rule",
           "(drop|remove|cancel|scrap|delete|get rid of|ditch|kill|bin|forget|lose) (the last|the|that|my"
           "|<player> 's) rule",
           lambda s: do.DropRule(s["player"])),
)
# fmt: on
