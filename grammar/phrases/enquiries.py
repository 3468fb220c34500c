"""Questions for the referee. `<glue>` lets in any that have only their subject and small words."""

from engine.game import LEFT, RIGHT
from grammar import commands as ask
from grammar.phrases.phrase import Phrase, Topic
from grammar.phrases.slots import Filled
from grammar.words import keys

_TURN = "(turn|roll|go|throw|chance)"
_ANYONE = "(i|we|you|he|she|they|<whom>)"
_TELL = (
    "(tell [me|us]|read [me|us|out]|give (me|us)|show [me|us]|remind (me|us) [of]|list|check"
    "|(call|read|shout) out|run (us|me) through|let's (hear|have|see)|i (want|need) to (hear|know)|say|recap"
    "|can (i|we) (get|have|hear))"
)
_RECITE = f"({_TELL}|what are|what's|explain|go (over|through)|run through|repeat|what were)"
_SCORE = "(score|scores|tally|standings|scoreboard|leaderboard|totals|count|drink count|damage|stats)"
_ON = f"(on|with|for|(if|when) {_ANYONE} (roll|rolls|get|gets|throw))"
_MEANS = "what [<glue>] (mean|means|meaning|happens|happen|rule) [<glue>]"


def _what_does(roll: str) -> str:
    return (
        f"what (does|do|did) a {roll} (do|mean|get you)|what (happens|do (i|we|you) do) {_ON} a {roll}"
        f"|(what's|what are|what was) a {roll} [do|mean|for|worth]|who drinks {_ON} a {roll}"
        f"|what's the rule (for|on) a {roll}|(does|do) a {roll} (do|mean) anything"
        f"|is a {roll} (anything|left or right)|what a {roll} (does|means)"
        f"|what do {_ANYONE} get {_ON} a {roll}|what's (the (story|deal|craic|score|rule) (with|on|for)"
        f"|happening with) a {roll}|what if (i|you) (roll|get) a {roll}"
        f"|(explain|remind me (about|of)|tell me about) a {roll}"
        f"|(does|do) (anyone|anybody|i|we) drink {_ON} a {roll}"
        f"|what's a {roll} (make you do|supposed to (do|mean))|who (does|do) a {roll} (hit|go to|make drink)"
        f"|(anything|does anything happen) {_ON} a {roll}|a {roll} (does|means|is) what"
        f"|is there a rule (for|on|about) a {roll}|(which way|who) (is|'s) a {roll}"
        f"|is a {roll} (left|right|a social|good|bad|a drink)|what (would|will) a {roll} do"
        f"|{_MEANS} {roll} [<glue>]"
    )


def _last_call(said: Filled) -> ask.LastCall:
    is_about_dice = keys(said.words)[0] == "what"
    return ask.LastCall(*said.players[:is_about_dice])


def _beside(said: Filled) -> ask.WhoIsBeside | None:
    player = said["player"] or (said.game and said.game.roller)
    return ask.WhoIsBeside(player, RIGHT if "right" in keys(said.words) else LEFT) if player else None


# fmt: off
PHRASES = (
    Phrase("Ask", "say that again",
           "say (that|it) again|repeat (that|it|yourself|the last (one|bit|thing))|say again"
           "|what did (you|it|the ref|the referee) say|come again|what was that"
           "|[i] (didn't|couldn't|did not) (hear|catch|get) (that|you|it)|i missed (that|it)"
           "|what'd (you|it) say|(say|run) that (by|past) me again"
           "|say (that|it) (one more time|louder|slower)|(i|we) (can't|couldn't|didn't) (hear|catch) (you"
           "|that|a (word|thing)|what you said)|what (was|is) (that|it) (you|it) said"
           "|what's (it|that) (saying|say)|what (did|'d) (she|he|the (laptop|computer|thing|machine)) say"
           "|(repeat|say) what you said|(play|read) (that|it) (again|back)|speak up|[i] beg your pardon"
           "|i wasn't listening|repeat [the] last|i (didn't|don't) understand [that|you]"
           "|what was (the last (thing|bit)|that last (bit|part|thing))",
           lambda _: ask.Repeat(), listed=18),
    Phrase("Ask", "pardon?",
           "repeat|what|pardon [me]|huh|say what|you what|one more time|didn't hear",
           lambda _: ask.Repeat(), terse=True),
    Phrase("Ask", "whose turn is it",
           f"whose {_TURN} [is it|is this|was it|it is] [next]|who's (rolling|up|going|throwing) [next]"
           "|who's (next|first)|who (rolls|goes|throws|starts) [next]"
           f"|is (it|this|that) (me|(my|your|his|her|<player> 's) {_TURN}|<player>|on me) [next|yet]"
           "|(am i|is <player>) (up|next|rolling) [next]|where (were|are) we [at|up to]"
           "|who (has|'s got) the dice|who's (meant|supposed) to (roll|go|be rolling)|who's it (on|to)"
           "|do i (roll|go)|(who|what) are (we|you) waiting (for|on)|what (happens|do (i|we) do) (now|next)"
           "|who (is|'s|goes|rolls|comes) (after|before) (me|<player>|him|her|that)"
           "|who's (on the dice|on|up to roll|to (roll|go)|got (it|them) next|the roller|after that"
           "|turn is next|it)|whose (dice|turn's it|go's it)|who (needs|has) to (roll|go)"
           "|who (should|do i|do we) (roll|go|(pass|give|hand) [them|the dice|it] to)"
           f"|who do (the dice|they) go to|whose {_TURN} (are we on|is next|would it be)"
           "|what (am i|are we|is <player>) (supposed|meant) to (do|be doing)"
           "|what's (happening|going on|next) [in <game>]|what now|what do (i|we) do"
           "|where (did we get|had we got) to|(is it|are we) (back|round) to (me|<player>)"
           "|(do|should) i (roll|go) again|(does|is) <player> (roll|go|going) [again|next]|who are we on"
           "|who (gets|has) (them|the dice)|how many [<drinks>] (have i [got]|do i (have|get)|are|are there"
           "|is it) (left|to give|to hand) [to (give|hand)] [out|away]"
           "|how many [<drinks>] (left|(do|can) i (give|hand) [out|away])"
           f"|how many [<drinks>] am i (giving|handing) [out|away]|when's (my|it my) {_TURN}"
           f"|whose {_TURN} it is|(who|whose) [<glue>] (turn|throw|roll|rolling|throwing|plays) [<glue>]"
           "|(it's|is it) (my|<player> 's) turn or <glue>|who will (roll|throw) the dice for (me|<player>)",
           lambda _: ask.WhoseTurn(), listed=30),
    Phrase("Ask", "who is the three man",
           "who (is|'s) (<wearer>|the six man|our three man)|who (has|'s got|'s wearing|got|has got) the hat"
           "|(am i|is <player>|are you|is (he|she)) <wearer>|(do i|does <player>) have the hat"
           "|(have i|has <player>) got the hat|where's the hat|who the three man is"
           "|which (one|of us|of you) is <wearer>|who (<is>|was) (the hat|the hat on|under the hat"
           "|in the hat|stuck with the hat|holding the hat)|who (wears|holds|owns) the hat"
           "|whose (hat is it|got the hat)|is (it|the hat) (me|<player>) (with the hat|that's three man)"
           "|is the hat (on|with) (me|<player>)|(am i|is <player>) wearing the hat|is there a three man"
           "|do we have a three man|who's <wearer> is it (me|<player>)"
           "|who (is|'s) the (thumb|question) master|who <glue> <hat> [<glue>]",
           lambda _: ask.WhoIsThreeMan(), listed=18),
    Phrase("Ask", "who drinks?",
           "who (drinks|<is> drinking|has to drink|(<is> (meant|supposed)|needs) to (drink|be drinking))"
           " [for that|on that|this time|there]|what (was|were) (the (last|previous) (roll|call|one|throw)"
           f"|(the|that|my|<player> 's) [last] roll|the dice|the numbers)|what did {_ANYONE} (roll|get|throw)"
           f"|what (was|got) rolled|(do|does) {_ANYONE} (drink|have to drink|need to drink)|am i drinking"
           f"|how (many [<drinks>]|much) (do|does|did) {_ANYONE} (drink|have to drink|take|owe|get)"
           "|how many [<drinks>] (was|is) (that|it)|who rolled (last|that)|who (was|'s) that (on|for)"
           "|is that (me|my drink|on me|a drink|<player>) [drinking]"
           "|(is|does) (anyone|anybody|everyone) (drink|drinking|have to drink)|is <player> drinking"
           "|who (had to|should|gotta|has got to|'s gotta) drink|who (owes|takes|gets) (a|the) drink"
           "|what (number|numbers) (was|were|did (i|he|she|you) (say|get|roll)) [that|it]"
           f"|what (came up|have you got down|did you (hear|get|put down))|(what's|{_TELL}) the last roll"
           f"|what (has|'d) {_ANYONE} (rolled|got|roll|get)"
           "|how (many [<drinks>]|much) (am i|is <player>|are we) (drinking|(supposed|meant) to drink)"
           "|(what|which) were the last (dice|numbers)|what was <player> 's last (go|throw)"
           "|what did the dice (say|show)|did (you|it) (get|catch|hear) (that|my roll)"
           "|who [<glue>] (must|should|has to|to) drink [<glue>]",
           _last_call, listed=6),
    Phrase("Ask", "how many?",
           "how many [<drinks>]|last roll|what happened",
           lambda _: ask.LastCall(), (Topic.RESULT,), terse=True),
    Phrase("Ask", "what's the score",
           f"(what's|what are|{_TELL}|how's|can (i|we) (get|have|hear)) the {_SCORE} [so far|at|looking]"
           "|score (check|update)|who's (winning|losing|ahead|leading|in the lead|[the] drunkest)"
           "|who (<has> (drunk|had|drank|got)|has|drank|<is> drinking) the (most|least"
           "|fewest) [<drinks>] [so far]|how (many [<drinks>]|much) (have (i|we) (had|drunk|got)"
           "|am i (on|at|up to)|has everyone (had|drunk)|do i have) [so far|tonight]"
           f"|what's (my|everyone's) {_SCORE}|what am i (on|at|up to)|where do we stand"
           "|how (are we|is everyone|am i) (doing|looking) [(on|for) (drinks|the score)]"
           "|who's (most drunk|had it worst|on top|bottom|last|behind|in (first|last) [place]"
           "|[the] most sober|getting (hammered|battered|wrecked) [the most]|the (biggest loser|leader))"
           f"|how (do|does) the {_SCORE} (look|stand)|what {_SCORE} (are we on|is it)"
           "|how many [<drinks>] (is everyone on|are we (on|at|up to)|[in] total|has each (person|of us) had"
           f"|so far|did i have)|where (am i|are we) [at] on (drinks|the {_SCORE})"
           f"|what's everyone (on|at|had)|{_TELL} (my|everyone's|our) {_SCORE}"
           "|(am i|is <player>) (winning|losing)|(status|drinks) (check|update|report)"
           f"|(what|how) <glue> {_SCORE} [<glue>]|how many <drinks> <glue>",
           lambda _: ask.Score(), listed=18),
    Phrase("Ask", "scores",
           "the (score|scores|tally|scoreboard|leaderboard|standings)",
           lambda _: ask.Score(), terse=True),
    Phrase("Ask", "how many has Sam had",
           "how (many [<drinks>]|much) (<has> <whom> (had|drunk|got|drank|taken)|for <whom>|does <whom> have"
           f"|is <whom> (on|at|up to)|did <whom> have) [so far|tonight]|(what's|{_TELL}) <whom> 's {_SCORE}"
           "|what's <whom> (on|at|up to)|how's <whom> doing [(on|for) (drinks|the score)]"
           "|where's <whom> (at|up to)|what <has> <whom> (had|got|drunk) [so far]"
           "|how (many [<drinks>]|much) (is that for <whom>|<has> <whom> (been given|racked up|put away|done"
           f"|downed)|<whom> <has> had) [so far|tonight|in total|altogether]|[the] {_SCORE} for <whom>"
           f"|[what's] <whom> 's (score|total|tally)|what's the {_SCORE} (for|on) <whom>"
           "|how (many|much) <glue> <player> [<glue>]",
           lambda s: ask.Score(*s.players), listed=6),
    Phrase("Ask", "which way are we going",
           "(which|what) (way|direction) ((are we|is it|is play|are the dice) (going|playing|passing)"
           "|(does it|do we|do the dice) go|is it|round)"
           "|(are we going|is it [going]) (clockwise|anticlockwise|counterclockwise|left or right)"
           "|which direction|what's the (order|direction)"
           "|(which|what) (way|direction) [round|around] (are we (going|playing) [in|round]"
           "|does (play|the game|the turn) go|do i pass [them|the dice]|are we on|is it going [round|around]"
           "|do the dice (go|move))|(are we|is it|does it go|do we go) [going] (left|right|clockwise"
           "|anticlockwise|counterclockwise|anti clockwise) [or <etc>]"
           "|(did|have|has) (we|it|the direction) (reverse|reversed|changed|change|switched) [direction]"
           "|which way [round|around]|clockwise or <etc>|[in] (which|what) direction <glue>",
           lambda _: ask.WhichWay()),
    Phrase("Ask", "who's on Tom's left",
           "who ('s|is|sits) [sitting|sat] ([on|to] (<player> 's|the!) (left|right)"
           "|[on|to] the (left|right) of <player>)",
           _beside),
    Phrase("Ask", "who's playing",
           "who [all] (is|'s) (playing|in the game|at the table|away|on water|missing)"
           "|how many (players|are playing|of us are playing) [are there]"
           "|(what's|what are) (the|<player> 's) (limit|limits|cap)",
           lambda _: ask.WhoIsPlaying()),
    Phrase("Ask", "is Tom on water?", "is <player> [still] on water",
           lambda s: ask.IsOnWater(s["player"])),

    Phrase("Rules aloud", "read the rules",
           f"{_RECITE} the [current] rules [out]"
           "|how (do (we|you|i) play [this] [game]|does (this|the|this game|the game) work)"
           "|(what|which) rules (are (there|on|in play|active|we (playing|using))|do we have|have we got"
           "|are (in (force|effect|place)|going|we on)|(are|do) (we|i) (following|follow|need to know))"
           "|(are|is) there any (rule|rules) [on|in play|active]"
           "|(what are|what're) we playing|how is (this|it) played"
           "|tell (me|us) how to play|explain <game>|rules (recap|check|refresher)"
           f"|what's the (rule|rules) at the moment|{_TELL} all the rules|i don't know the rules"
           "|(what|which) [<glue>] rules [<glue>]",
           lambda _: ask.ReadRules(), listed=6),
    Phrase("Rules aloud", "what are the house rules",
           f"{_RECITE} ((the|our|your) (house|made up|extra|new)|our [own]) rules [out|again]"
           "|what (was|is|'s) (the [new|last|current]|<player> 's) rule|what rule did (<player>|we|i) make"
           "|(what|which) [house] rules (have (we|been) (made|added) [up] [so far]|did we (make|add) [up])"
           "|(what|which) house rules (are (there|on|in play)|do we have|have we got)"
           "|[(are|is) there|do we have] any (new|extra|house) (rule|rules) [on|in play|active]",
           lambda _: ask.ReadRules(own=True)),
    Phrase("Rules aloud", "what does a seven do",
           _what_does("<number>"), lambda s: ask.WhatDoes(s["number"]), listed=6),
    Phrase("Rules aloud", "what does four and five do",
           _what_does("(<pair>|<double>)"), lambda s: ask.WhatDoes(dice=s.dice), listed=6),
    Phrase("Rules aloud", "what happens on doubles",
           f"{_what_does('<doubles>')}|how do doubles work", lambda _: ask.WhatDoes(), listed=6),
    Phrase("Rules aloud", "how do I lose the hat",
           f"(how|when) (do|can|does) {_ANYONE} ((lose|get rid of|pass [on]|get|ditch|give away"
           "|get out of) (<hat>|this hat)|(stop being|get out of being|become) <wearer>)"
           "|(how|when) does <hat> (move|work|change|drink)|what does <hat> do"
           "|how long (am i|is <whom>|do i (stay|have to be)) <wearer> [for]"
           "|how long (do i|does <player>) (have|wear|keep|have to (wear|keep)) the hat [for]"
           "|what (do i|does <player>) (need|have) to (roll|get|do) to (lose|get rid of|pass [on]|ditch"
           "|stop being|get out of) [being] <hat>|what (gets rid of|moves|passes) <hat>"
           "|what (makes|gets) (you|someone|me) [out of [being]] <hat>"
           f"|how (do|can) {_ANYONE} (take|get) (<hat>|this hat) off"
           "|how does (someone|anyone) (become|get) <hat>|what's <wearer> mean"
           "|what does [being] <wearer> mean",
           lambda _: ask.HowHatMoves()),
    Phrase("Rules aloud", "why does Sam drink seven",
           "why does <player> drink <share>", lambda s: ask.Why(s["player"]), (Topic.RESULT,)),
    Phrase("Rules aloud", "why does Tom drink",
           f"(why|how come) ((do|does) {_ANYONE} (drink|have to drink)|(am i|is <whom>|are we|i'm) drinking"
           "|is that|me|am i <wearer>)|explain that|(which|what) rule (was|is) that"
           "|what (does|did) that (do|mean)|what's that (mean|for)|what am i drinking for"
           f"|why (did|does|do|has|have|is|am|was|were) {_ANYONE} [got|have|get|need] [to] (drink|drinking"
           "|a drink|the hat|<share>) [<share>|that]|why (is it|was it|was that) (me|<player>|<share>)"
           "|(what|which) rule (is|was) (this|it)|what (was|is) (that|this) (for|drink for)"
           "|what (am i|is <player>|are we) drinking for"
           f"|how come {_ANYONE} (drink|drinks|(have|has) to drink|<be> drinking)|what did i do"
           f"|why's <whom> <wearer>|why (did|does|do) {_ANYONE} (get|take) (<share>|a!) <drinks>",
           lambda s: ask.Why(next(iter(s.players), None)), (Topic.RESULT,), listed=6),
    Phrase("Rules aloud", "why",
           "why [<player>]|how come",
           lambda s: ask.Why(s["player"]), (Topic.RESULT,), terse=True),
    Phrase("Rules aloud", "what can I say",
           "what (can|do|should) (i|we) say|what are the commands|(referee|ref) help|what can you do"
           "|(what|which) (things|words|commands|phrases) can (i|we) (say|use) [to you]"
           "|what (kind|kinds|sort|sorts) of (thing|things|stuff) can (i|we) (say [to you]|(tell|ask) you)"
           "|what can (i|we) (say to|tell|ask) you|what commands are there"
           "|how do (i|we) (use (this|you) [thing]|talk to (you|this|it) [thing]|call (a roll|it|the dice))"
           "|what (am i|are we) (supposed|meant) to say|what (do you|does it) understand|(i|we) need help"
           "|(list|tell me) the commands",
           lambda _: ask.Help(), listed=6),
    Phrase("Rules aloud", "help", "help", lambda _: ask.Help(), (Topic.RESULT,), terse=True, listed=6),
)
# fmt: on
