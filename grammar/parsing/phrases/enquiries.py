"""Questions for the referee."""

from grammar import commands as ask
from grammar.parsing.phrase import Phrase, Topic

_TURN = "(turn|roll|go|throw)"
_ANYONE = "(i|we|you|he|she|they|<whom>)"
_TELL = "(tell (me|us)|read [me|us|out]|give (me|us)|show [me|us]|remind (me|us) [of]|list|check)"
_SCORE = "(score|scores|tally|standings|scoreboard|leaderboard|totals|count|drink count|damage|stats)"
_ON = f"(on|with|for|(if|when) {_ANYONE} (roll|rolls|get|gets|throw))"


def _what_does(roll: str) -> str:
    return (
        f"what (does|do|did) a {roll} (do|mean|get you)|what (happens|do (i|we|you) do) {_ON} a {roll}"
        f"|(what's|what are|what was) a {roll} [do|mean|for|worth]|who drinks {_ON} a {roll}"
        f"|what's the rule (for|on) a {roll}|(does|do) a {roll} (do|mean) anything"
        f"|is a {roll} (anything|left or right)|what a {roll} (does|means)"
    )


# fmt: off
PHRASES = (
    Phrase("Ask", "say that again",
           "say (that|it) again|repeat (that|it|yourself|the last (one|bit|thing))|say again"
           "|what did (you|it|the ref|the referee) say|come again|what was that"
           "|[i] (didn't|couldn't|did not) (hear|catch|get) (that|you|it)|i missed (that|it)"
           "|what'd (you|it) say",
           lambda _: ask.Repeat(), weight=3),
    Phrase("Ask", "pardon?",
           "repeat|what|pardon [me]|huh|say what|you what|one more time|didn't hear",
           lambda _: ask.Repeat(), terse=True, weight=0.1),
    Phrase("Ask", "whose turn is it",
           f"whose {_TURN} [is it|is this|was it|it is] [next]|who's (rolling|up|going|throwing) [next]"
           "|who's next|who (rolls|goes|throws) [next]"
           f"|is (it|this|that) (me|(my|your|his|her|<player> 's) {_TURN}|<player>|on me) [next|yet]"
           "|(am i|is <player>) (up|next|rolling) [next]|where (were|are) we [at|up to]"
           "|who (has|'s got) the dice|who's (meant|supposed) to (roll|go|be rolling)|who's it (on|to)"
           "|do i (roll|go)|(who|what) are (we|you) waiting (for|on)|what (happens|do (i|we) do) (now|next)"
           "|who's after (me|<player>)",
           lambda _: ask.WhoseTurn(), weight=5),
    Phrase("Ask", "who is the three man",
           "who (is|'s) (<wearer>|the six man|our three man)|who (has|'s got|'s wearing|got|has got) the hat"
           "|(am i|is <player>|are you|is (he|she)) <wearer>|(do i|does <player>) have the hat"
           "|(have i|has <player>) got the hat|where's the hat|who the three man is"
           "|which (one|of us|of you) is <wearer>",
           lambda _: ask.WhoIsThreeMan(), weight=3),
    Phrase("Ask", "who drinks?",
           "who (drinks|<is> drinking|has to drink|(<is> (meant|supposed)|needs) to (drink|be drinking))"
           " [for that|on that|this time|there]|what (was|were) (the (last|previous) (roll|call|one|throw)"
           f"|(the|that|my|<player> 's) [last] roll|the dice|the numbers)|what did {_ANYONE} (roll|get|throw)"
           f"|what (was|got) rolled|(do|does) {_ANYONE} (drink|have to drink|need to drink)|am i drinking"
           f"|how (many [<drinks>]|much) (do|does|did) {_ANYONE} (drink|have to drink|take|owe|get)"
           "|how many [<drinks>] (was|is) (that|it)|who rolled (last|that)",
           lambda _: ask.LastCall()),
    Phrase("Ask", "how many?",
           "how many [<drinks>]|last roll|what happened",
           lambda _: ask.LastCall(), (Topic.RESULT,), terse=True, weight=0.1),
    Phrase("Ask", "what's the score",
           f"(what's|what are|{_TELL}|how's|can (i|we) (get|have|hear)) the {_SCORE} [so far|at|looking]"
           "|score (check|update)|who's (winning|losing|ahead|leading|in the lead|[the] drunkest)"
           "|who (<has> (drunk|had|drank|got)|has|drank|<is> drinking) the (most|least"
           "|fewest) [<drinks>] [so far]|how (many [<drinks>]|much) (have (i|we) (had|drunk|got)"
           "|am i (on|at|up to)|has everyone (had|drunk)|do i have) [so far|tonight]"
           f"|what's (my|everyone's) {_SCORE}|what am i (on|at|up to)|where do we stand",
           lambda _: ask.Score(), weight=3),
    Phrase("Ask", "scores",
           "the (score|scores|tally|scoreboard|leaderboard|standings)",
           lambda _: ask.Score(), terse=True, weight=0.05),
    Phrase("Ask", "how many has Sam had",
           "how (many [<drinks>]|much) (<has> <whom> (had|drunk|got|drank|taken)|for <whom>|does <whom> have"
           f"|is <whom> (on|at|up to)|did <whom> have) [so far|tonight]|(what's|{_TELL}) <whom> 's {_SCORE}"
           "|what's <whom> (on|at|up to)",
           lambda s: ask.Score(*s.players)),
    Phrase("Ask", "which way are we going",
           "(which|what) (way|direction) ((are we|is it|is play|are the dice) (going|playing|passing)"
           "|(does it|do we|do the dice) go|is it|round)"
           "|(are we going|is it [going]) (clockwise|anticlockwise|counterclockwise|left or right)"
           "|which direction|what's the (order|direction)",
           lambda _: ask.WhichWay(), weight=0.2),
    Phrase("Ask", "who's playing",
           "who's (playing|in the game|at the table|away|on water|missing)"
           "|how many (players|are playing|of us are playing) [are there]",
           lambda _: ask.WhoIsPlaying(), weight=0.1),

    Phrase("Rules aloud", "read the rules",
           f"({_TELL}|what are|what's|explain|go (over|through)|run through|repeat|what were) the [house"
           "|current|made up|extra|new] rules [out]"
           "|how (do (we|you|i) play [this] [game]|does (this|the|this game|the game) work)"
           "|(what|which) rules (are (there|on|in play|active|we (playing|using))|do we have|have we got)"
           "|what (was|is|'s) (the [new|last|current]|<player> 's) rule",
           lambda _: ask.ReadRules()),
    Phrase("Rules aloud", "what does a seven do",
           _what_does("<number>"), lambda s: ask.WhatDoes(s["number"])),
    Phrase("Rules aloud", "what does four and five do",
           _what_does("(<pair>|<double>)"), lambda s: ask.WhatDoes(dice=s.dice)),
    Phrase("Rules aloud", "what happens on doubles",
           f"{_what_does('<doubles>')}|how do doubles work", lambda _: ask.WhatDoes()),
    Phrase("Rules aloud", "how do I lose the hat",
           f"(how|when) (do|can|does) {_ANYONE} ((lose|get rid of|pass [on]|get|ditch|give away"
           "|get out of) (<hat>|this hat)|(stop being|get out of being|become) <wearer>)"
           "|(how|when) does <hat> (move|work|change|drink)|what does <hat> do",
           lambda _: ask.HowHatMoves(), weight=0.2),
    Phrase("Rules aloud", "why do I drink",
           f"(why|how come) ((do|does) {_ANYONE} (drink|have to drink)|(am i|is <whom>|are we|i'm) drinking"
           "|is that|me|am i <wearer>)|explain that|(which|what) rule (was|is) that"
           "|what (does|did) that (do|mean)|what's that (mean|for)|what am i drinking for",
           lambda _: ask.Why(), (Topic.RESULT,)),
    Phrase("Rules aloud", "why",
           "why [<player>]|how come", lambda _: ask.Why(), (Topic.RESULT,), terse=True, weight=0.5),
    Phrase("Rules aloud", "what can I say",
           "what (can|do|should) (i|we) say|what are the commands|(referee|ref) help|what can you do"
           "|what commands are there",
           lambda _: ask.Help()),
    Phrase("Rules aloud", "help", "help", lambda _: ask.Help(), (Topic.RESULT,), terse=True),
)
# fmt: on
