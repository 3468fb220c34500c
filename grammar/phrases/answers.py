"""Short answers, which count only while their question is open."""

from engine import actions as do
from grammar import commands as ask
from grammar.phrases.phrase import SPEAKER, WHO, Phrase, Topic
from grammar.phrases.slots import Filled
from grammar.phrases.teaching import made_rule

_QUESTIONS = (*WHO, Topic.HANDED, Topic.RULE, Topic.CLOCK)
_CHOSEN = "[you] <whom> [and [to] [you] <whom>]"
_THEM = (
    "(them|it|both|these|those|them both|both of (them|these|those)|the pair|the drinks|this|this one"
    "|these two|that|the two of them|(these|those|the) (bad boys|babies|puppies|things|suckers|bones)"
    "|those two|them two|the both of them|these ones|the honour|the honor|the pleasure)"
)
_CHOOSE = (
    "[<intend>] (pick|choose|nominate|go (with|for)|going (with|for)|picking|choosing|select|say"
    "|make it|(go|going) to go (with|for)|[my] (pick|choice|victim) is|targeting|target|(pick|picking) on"
    "|punish|nominating|crown)"
)
_IT_IS = (
    "it was|it's [gotta be|going to be]|[it] (gotta|has to|has got to|must) be|it'll (be|have to be)"
    "|it's (got to|gonna have to) be|who else but|none other than|straight to|that'd be"
    "|it can only be|the [lucky] winner is|i'm thinking|[i'm] gonna do"
)
_OFFER = (
    "here you (go|are)|there you go|here|(all|they're|they're all|these are|it's|it's all) yours"
    "|you're (up|it)|catch|enjoy [them|these]|your (turn|go|roll|problem)|over to you|have fun|good luck"
    "|take (them|these|both|it|that)|have (them|these|both|it)|(these|those|they) are for you"
    "|(this one's|it's|both) for you|it's you|get rolling|you can have (them|these|it)"
    "|(a present|a gift|something) for you|merry christmas|happy birthday|heads up|incoming"
    "|you're the (one|chosen one|lucky (one|winner))|come on down|step up|you know what to do"
    "|[they're|these are] coming (your way|to you|at you)|with love|(roll|throw) (them|these|both)"
    "|(both|these|all) yours|get (them|these|those) down you|it's your lucky day|both [of them]"
    "|cop (these|this|that)|(that's|this is) for <etc>|(one more|another one) for you"
    "|have a! go|off you go|on your head|[you're] (wear|wearing) it|(put|try) (it|this) on"
)
_TAUNT = (
    "sorry|unlucky|fuck you|drink up|bottoms up|suck it|bad luck|get (wrecked|rekt)|screw you|cop that|suffer"
)
# How a rule starts when nobody says "the rule is".
_COMMANDMENT = (
    "no|don't|never|always|only|(you|we) (have to|must|can't|can only|gotta|need to|are not allowed)|must"
    "|can't|(everyone|<mentioned>) (has to|must|needs to|has gotta|drinks (with|when|if|every))"
    "|(nobody|no one) (can|is allowed|says|may|uses)|(anyone|everyone) who|whoever|if (you|anyone|someone)"
    "|(every time|whenever|when) (you|someone|anyone)|drink (with|using|left|when|if|every)"
    "|(speak|talk) (in|with|like)|(left|right|wrong) (hand|handed|hands)|from now on"
    "|(nobody|no one) ['s|is|gets to|should|shall|must]"
    "|(everyone|everybody|you all|people|players|the three man) (talks|speaks|drinks|uses|wears|calls|says"
    "|should|shall|can only|needs to|have to|has to|must|gotta|is)"
    "|you (drink|say|should|shall|may not|aren't allowed|are only allowed|cannot)|(ban|banning|banned)"
    "|we (all|don't|only)|(say|saying|call|touch|use|keep|before|after|every|each|all|any)"
    "|little (man|green man)|thumb master|question master|t rex|accents|pinkies|buffalo|from now"
    "|from here on|from this (point|moment)|henceforth|going forward"
    "|it's (forbidden|not allowed|banned|illegal)|forbidden|not allowed|starting now"
    "|for the rest of the (game|night)|(skip|miss) (the! next|every|your)"
)


def _pick(said: Filled) -> do.Pick:
    return do.Pick(tuple(dict.fromkeys(said.players)))


# fmt: off
PHRASES = (
    Phrase("Answer a question", "Sam",
           f"[to|for] {_CHOSEN} [it is]|<player> <player>|({_IT_IS}|<hedge>) {_CHOSEN}",
           _pick, WHO, terse=True, listed=30),
    Phrase("Answer a question", "give them to Sam",
           f"[<intend>] <give> ([{_THEM}] <to> {_CHOSEN}|{_CHOSEN} {_THEM}|{_THEM} {_CHOSEN})"
           f"|{_CHOSEN} <gets> {_THEM}|<hedge> {_CHOSEN} <gets> {_THEM}|{_CHOOSE} {_CHOSEN}"
           f"|({_THEM}|they) [all|are all|are both|are all going|are both going"
           "|(are|were) (meant|supposed) to go|should go|go|are|is|are going|'s going|goes|can go] (to|for"
           f"|over to) {_CHOSEN}|(going|over|off) to {_CHOSEN}"
           f"|[right|straight] back (to|at) {_CHOSEN}|<whom> for (the!|being|that|your|his|her|what) [<etc>]"
           f"|[[<intend>] <give> {_THEM}|(they're|these are) (going|coming|heading)] <player> 's way"
           f"|<intend> (take|want|have|get|hit) {_CHOSEN}|({_OFFER}) {_CHOSEN}|{_CHOSEN} ({_OFFER})"
           f"|(they're|(these|those|both) are) [all] <player> 's|i want <whom> to (have|take|roll) {_THEM}"
           f"|[<intend>] <verb> (them|it|these|those) <to> {_CHOSEN} ['s head]|(back|across) (on|to) <whom>"
           f"|{_CHOSEN} (can <verb> [with]|wears|'s wearing) (them|it|these|those)|<intend> (go|try) <whom>"
           f"|<whom> (<gets> (a|another)|'s) (go|turn)|[<intend>] give <whom> a! (go|turn)",
           _pick, WHO, runs_on=True, listed=18),
    Phrase("Answer a question", "give them to me",
           "(give|pass|hand) (them|it|both|the dice|the drinks|the hat) to me",
           lambda _: do.Pick((SPEAKER,)), WHO),
    Phrase("Answer a question", "unlucky, Sam",
           f"({_TAUNT}) <player>|<player> (drinks [them|it]|drink [up|them]|can drink [them]|<is> up)",
           _pick, WHO, terse=True, retells=True),
    Phrase("Answer a question", "Sam, not Tom",
           "[to|(they|it) (are|were|was|is) (meant|supposed) (to go to|for)"
           f"|(they|it) (go|goes|went|should go) to] {_CHOSEN} (not|instead of|rather than) [to] <mentioned>"
           f"|not [to] <mentioned> [but|it's] [to] {_CHOSEN}",
           lambda s: ask.Correction(_pick(s)), (*WHO, Topic.HANDED)),
    Phrase("Answer a question", "yes",
           "yes|yeah|yep|yup|correct|that's (right|correct|it)|yes it is|aye|sure|do it|go ahead|confirm"
           "|confirmed|affirmative|i did|it (is|was)|yes please|yea|ya|yah|absolutely|definitely|of course"
           "|indeed|right|exactly|you got it|that's the one|spot on|go for it|uh huh|i'm sure|we're sure"
           "|go on|for sure|yeah yeah",
           lambda _: ask.Yes(), (Topic.YES_OR_NO,), terse=True, listed=18),
    Phrase("Answer a question", "no",
           "no|nope|nah|no way|negative|not at all|absolutely not|hell no|[no] (it's not|it isn't)"
           "|of course not|definitely not|uh uh",
           lambda _: ask.No(), (Topic.YES_OR_NO,), terse=True, listed=18),
    Phrase("Answer a question", "never mind",
           "wrong|cancel [that]|never mind|skip it|not yet|don't|i didn't|keep (playing|going)|forget it"
           "|no thanks|that's wrong|incorrect|don't do (it|that)|not really|stop|carry on",
           lambda _: ask.No(plain=False), (Topic.YES_OR_NO,), terse=True),
    Phrase("Answer a question", "skip it",
           "[<intend>] skip [it|that|them|him|her|this [one]|the rule]|never mind|move on|moving on"
           "|forget it|nobody|no one|[i|i'll] pass|(don't|can't be) (bother|bothered|arsed)|leave it|none"
           "|[i'll|i won't|i'll not|let's not|not gonna|don't] (bother"
           "|worry) [(with|about) (it|that|them|the rest)]|(skip|forget|leave|waive|forfeit|bin) (the rest"
           "|them|those|the drinks|the pass|the question|that)|no (thanks|one else)|that's (it|all|enough)"
           "|next [player|person]|not this time|i'm good|we'll (skip|leave) (it|that)"
           "|(skip|forget|leave) the (others|remaining [ones]|other ones)",
           lambda _: do.Skip(), _QUESTIONS, terse=True, listed=6),
    Phrase("Answer a question", "I can't think of one",
           "[i] can't think of (one|any|anything|a rule)|no (rule|rules|new rule|idea|clue) [this time"
           "|from me]|[i|i've] (got|have) (nothing|no idea)"
           "|i don't (know|have one|want one|want (a|to make a) rule)|[i] dunno|nothing"
           "|[i'll] pass on (that|it|the rule)",
           lambda _: do.Skip(), (Topic.RULE,)),
    Phrase("Answer a question", "Tom was last",
           "<player> ((was|is|came) [the] (last [one]|slowest)|lost|was (too slow|late)|missed it)"
           "|[the] (last [one]|slowest|loser) (was|is) <player>|<player> (was|is|'s) last to <etc>"
           "|last was <player>|too slow <player>|<player> (too slow|didn't (do it|notice|put <etc>)|loses"
           "|you're last|you were last)",
           lambda s: do.WasLast(s["player"]), (Topic.RACE, Topic.ROLES), listed=6),

    Phrase("Made-up rules", "the rule is no first names",
           "((the|my) [new] rule (is|'s) [that]|new rule [is]"
           "|[<intend>] (make|making) (a|the) [new] rule [that]|here's (my|the) rule|[my] rule [is|'s]"
           "|(the|my) rule (will be|is gonna be|shall be)|i (declare|decree) [that]"
           "|(let's have|i've got|i have|how about) a [new] rule) <text>",
           lambda s: made_rule(s["text"], s), (Topic.RULE,), listed=6),
    Phrase("Made-up rules", "no pointing",
           f"[<mentioned> [and <mentioned>]] ({_COMMANDMENT}) <text>",
           lambda s: made_rule(s.words, s), (Topic.RULE,)),
    Phrase("Made-up rules", "drop the last rule",
           "<drop> ((the|that) [last]|my|<player> 's|the (new|latest)|[the last] house) rule"
           "|(the last|that|<player> 's) rule (is|'s) (gone|over|off|cancelled|dead|done)"
           "|no more <player> 's rule",
           lambda s: do.DropRule(s["player"]), listed=6),
)
# fmt: on
