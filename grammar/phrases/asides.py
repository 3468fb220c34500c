"""The words around a call, by what they do to it. `judging.py` has the rules."""

from enum import Enum, auto
from typing import NamedTuple

from grammar.phrases.classes import FILLERS


class Role(Enum):
    CALL = auto()
    UNKNOWN = auto()
    FILLER = auto()  # nothing at all
    HARMLESS = auto()  # nothing, but other talk may follow it without a pause
    REMARK = auto()  # it starts other talk
    REPAIR = auto()  # it makes any call a correction
    SECOND_THOUGHT = auto()  # it makes a roll or an answer a correction, and leaves other news alone
    WISH = auto()  # it cancels a roll that nobody is said to have thrown
    UNREAL = auto()  # a story, condition or guess, which cancels what follows
    HEDGE = auto()  # a filler when it is set off by itself, and otherwise a guess
    NEGATION = auto()  # it cancels the next call
    COUNTING = auto()  # it shows that the numbers beside it count something else


REPAIRS = (Role.REPAIR, Role.SECOND_THOUGHT)


class Aside(NamedTuple):
    role: Role
    kind: str
    example: str
    template: str


_FRIEND = (
    "mate|man|dude|bro|guys|lads|boys|baby|folks|people|buddy|pal|bruv|bud|son|girls|ladies|gents|fellas"
    "|team|chief|boss|babe|love|everyone|y'all|my (friend|man|dude|guy|son|friends)|ladies and gentlemen|fam"
    "|brother|girl|sir|darling|yall|lad|lass|bruh|homie|hon|honey|sweetie|sweetheart|kid|champ|pet|hun"
    "|mates|gang|fella|big man|you guys|you lot|all|friends|friend|bestie|sis|yaar|bhai|cuz|dawg|sunshine"
    "|my love|machine|robot|laptop"
)
_INSULT = (
    "(bastard|bastards|bitch|bitches|sucker|suckers|loser|losers|idiot|wanker|wankers|prick|dickhead|muppet"
    "|motherfucker|motherfuckers|fucker|fuckers|asshole|arsehole|twat|beauty|legend|cunt)"
)
_MOMENT = "(sec|secs|second|seconds|minute|moment|mo|tick)"
_SLIP = "(no|nah|nope|sorry|oops|actually|wait|wrong)"

# fmt: off
ASIDES = (
    Aside(Role.REPAIR, "A word of repair", "correction",
          f"correction|[no|sorry] i meant [to say]|no i said|make (that|it)"
          f"|{_SLIP} [{_FRIEND}] (it|that) was"
          f"|({_SLIP}|my (bad|mistake)) (the dice were|(the|that|my) [last] roll was)"
          "|(change|correct|fix) (that|it) [to]"
          "|(it|that) (should (be|have been)|was (actually|meant to be|supposed to be))"
          "|should (be|have been)|(i|you) (misread|read|got|called) (it|that) wrong|i misread [it|that]"
          "|misread|(meant|meant to say|supposed to be)|(it|that) (should've|shoulda) been"
          "|(i|you) (said|heard|counted|called) (it|that) wrong|let me correct that|i was wrong"
          "|(switch|swap) (that|it) to|correct that|what i meant was|i misspoke|miscall"
          "|i (wanted|want|was trying) to say|i should have said"),
    Aside(Role.SECOND_THOUGHT, "A second thought", "oops",
          f"{_SLIP}|i said|i mean|my (bad|mistake|fault)|whoops|woops|oopsie|no wait|(hang|hold) on|hold up"
          "|that's (wrong|not right)|(he|she) said|rather|instead|on second (thought|thoughts)"
          "|[i] (changed|change) my mind|change of (plan|plans|heart)|i lied|tell a lie|i can't (read|count)"
          "|wrong (number|numbers|way round)|not quite|ah no|(you|it) (heard|got) (me|it|that) wrong"
          "|can't see straight|let me (rephrase|try again)|(that|it) was wrong|hang about"
          "|(wrong|other) (person|name|one)|pardon me|apologies|soz|my apologies|i read it upside down"
          "|(on reflection|thinking about it)|pardon|mistake|error|[can|may] i change [it|that|my mind]"
          "|i (saw|looked|looked at|counted) [it|that] wrong|i made a mistake|excuse me no"
          "|i was (joking|kidding)|(i|i've|we|we've) (stuffed|messed|screwed|cocked|mucked|fucked|ballsed"
          "|buggered|mixed) [that|it|this|them] up|[i] beg your pardon|(i|i've) (got|had) (that|it) wrong"
          "|silly me|my eyes"),

    Aside(Role.FILLER, "A filler", "um, like",
          f"{FILLERS}|okay|so|right|well|and|alright|all right|yeah|oh|again|please|a!|an!|the!|anyway|though"
          "|here|there|this time|right now|at the moment|for me|as well|too|(can|could|would) (you|we)|let's"
          "|you know|i guess|of course|by the way|btw|for now|once again|yet again|as usual"
          "|for a (bit|minute|sec|while)|(does anyone|do you|anyone) know|remind me|tell me|fine|for sure"
          "|back to back|straight away|first|sure|go on then|plus|but|for real|no cap|at the minute"
          "|at this point|at last|so it is|to be (fair|honest)|tbh|i'm afraid|unfortunately|sadly|luckily"
          "|naturally|somehow|once more|yet|ever|either|anyways|over here|over there|on the table"
          "|this (round|turn|go)|on (that|this) one|for (a change|starters|us)|to start|to finish"
          "|(will|would) you|if you (please|would|don't mind)|i suppose|looks like|seems"
          "|it (seems|looks like)|turns out|just so you know|fyi|heads up|for the record|note that"
          "|can (someone|somebody|anyone) tell me|(could|can) you (tell|remind) (me|us)|remind us|tell us"
          "|i (forget|forgot)|mhm|hm|mm|aight|och|ach|lah|la|na|yaar|rn|you can|we can"
          "|(you|we) (should|need to|better)|go ahead and|i (need|want) you to|so far"
          "|for the (moment|time being)|you guys|real quick|or what|until now|in this game|from now"
          "|itself|this is it|with pleasure|for you|on the dice|from now on|shall we|should we"
          "|why don't we|on the (doors|tally|board)|on me|would you mind|do you mind"
          "|perhaps we (should|could)"),
    Aside(Role.HARMLESS, "An interjection", "yes!",
          "yes|yep|yup|hey|ha|haha|hah|hahaha|lol|lmao|wow|whoa|woah|woo|woohoo|wahey|yay|ooh|oof|ugh|argh"
          "|aw|aww|oi|yo|aye|ay|ayy|boom|bang|bam|bingo|ouch|yikes|phew|meh|huh"
          "|oh (no|dear|my|boy|yeah|wow|well|come on)|no way|yeah (nah|no)|nah yeah|let's go|get in [there]"
          "|there (we go|it is)|here we go|thanks|thank (you|god|fuck|christ)|cheers|look [at that]|listen"
          "|check it out|nice one|brilliant|great|perfect|awesome|cool|typical|classic|unbelievable"
          "|seriously|unlucky|easy|boring|rubbish|innit|yeah baby|not (again|bad)"
          "|[are] you (kidding|joking|serious) [me]|you're (kidding|joking) [me]"
          "|(same as|just like) (last time|before)|believe it or not|guess what|what do you know"
          f"|(one|two|a!|just a!|give me a|wait a|hang on a|hold on a) {_MOMENT}|high five"
          "|read (them|it) and weep|ta da|let's see|my (turn|go)|go on|excuse me|no (worries|problem)|ta"
          "|grand|class|deadly|sound|sick|rad|epic|mint|ace|banging|beauty|ripper|bonza|excellent|amazing"
          "|fantastic|wonderful|splendid|magic|result|score|jackpot|winner|gutted|ah well|yeet|oh snap"
          "|welp|dope|lit|sheesh|yeehaw|hooray|hurray|huzzah|tada|voila|behold|aha|ahh|ohh|oo|eek|yuck"
          "|ew|pfft|arre|hang in there|let's (go|do this|have a look)|have a look"
          "|what (have we got|do we (have|got))|(would|can) you (believe|look at) (it|that)|[of] all things"
          "|just my luck|here (goes|we are)|story of my life|(it|that) never ends|no (shit|kidding)"
          "|(who'd|who would) have thought|good (roll|one|stuff|lord|grief)|all good|no dramas"
          "|fair (enough|play|dinkum)|(ay|aw|ugh|god|man|shit) no"
          "|[wait|hang on|hold on] let me (see|look|check|have a look)|wait (for it|wait wait)|aiya|aiyo"
          "|oh la la|mamma mia|madre mia|dios mio|merde|mierda|scheisse|vamos|ole|arrey|alright then"
          "|very (good|nice|bad)|not (good|great)|poor (me|guy|you|thing)|with love"
          "|sorry (guys|everyone|lads|folks|all)|why not|so what|what for|for what|deadass|say less"
          "|let's get it|gg|rip|big (yikes|oof)|caught you|gotcha|busted|revenge|payback"
          "|so close|same again|here (he|she) (is|comes)|shame"
          "|who else|(is|has) not it|i don't know|let me think|[do] you know what|tell you what"
          "|(that's|too) easy|could be worse|no hard feelings|you're right|i was talking to <player>"),
    Aside(Role.HARMLESS, "Swearing", "oh shit",
          "shit|damn it|dammit|goddammit|god damn [it]|fuck (me|it|you|off|yes|yeah|this|sake|my life|no)"
          "|(fucking|bloody) hell|hell (yeah|yes|no)|bollocks|bugger|crap|shite|balls|feck|arse"
          "|[oh] [my] god|omg|ffs|wtf|fml|jesus [christ]|christ|jeez|geez|blimey|crikey|strewth|dang|darn"
          "|shoot|holy (shit|crap|cow|fuck|moly)|what the (fuck|hell)"
          f"|for (fuck's|fucks|fuck|god's|gods|christ's) sake|son of a bitch|[you] [absolute] {_INSULT}"
          "|jaysus|jesus wept|mother of god|sod it|sod off|piss off|screw (it|you|this)|stuff it"
          "|bugger (me|it|off)|for (feck's|pete's|heaven's|goodness) sake|fuck's sake|frick|fudge|shucks"
          "|gosh|golly|lord|bloody nora|oh my (days|gosh|word|goodness|lord)|balls to (it|that)"
          "|god (help me|no|almighty)|dear (god|lord)|bullshit|shit (yeah|me)|far out"),
    Aside(Role.HARMLESS, "A name", "mate",
          f"<player>|ref|referee|[hey|okay] three man|computer|{_FRIEND}"
          "|(hey|hi|hello|oi|thanks|thank you|bye) <player>"
          "|(hey|oi|thanks|thank you|cheers|listen) everyone"),
    Aside(Role.HARMLESS, "A remark", "drink up, Sam",
          "(drink up|bottoms up|sorry|unlucky|cheers|suck it|bad luck|get (drinking|wrecked|rekt)) <player>"
          "|drink up|bottoms up|social|suck (it|on that)|take that|back (at|to) you"
          "|(everyone|three man|<player>) drinks|everyone drink|nothing [happens]|nobody drinks"
          "|no (drinks|drink|luck)|roll again|next|chug|down it"
          "|get (them|it|that|those) down (you|your neck)"),
    Aside(Role.REMARK, "Other talk", "that's you",
          "i|you|he|she|we|they|that's|it's|what a!|because|cause|cos|but|which (is|means)|someone|somebody"
          "|nobody|who's|my|your|drink|(so|and) (he|she|i|you|we|they|that's|it's)"
          "|that was|shut up|stop [it]|behave|hurry up|careful|be (nice|careful)"
          "|move [up|over]|sit down|poor"),

    Aside(Role.WISH, "A wish", "come on",
          "come on|give (me|us)|(i|we|he|she) (need|want|needs|wants)|need"
          "|i'm (hoping|praying|going|looking) for|[i] hope|hoping [for]|hopefully|fingers crossed|praying"
          "|pray|please (god|be|please|dice|lord)|(daddy|mama|papa|baby) needs"
          "|let's (have|get|see) (a!|some)|here comes|bring (on|me)|show me|anything but|wish me luck"
          "|big money|no [more] (<faces>|doubles)|go for|calling it|watch [this|me]|any minute now"
          "|would be (nice|good|great|lovely|perfect)|i (could do with|could use|would (love|like|kill for))"
          "|i'd (love|like|kill for)|(all|what) i (need|want)|manifesting|i'm feeling|feeling|i can feel"
          "|(let it be|be a!)|let's (roll|hit) a!|we're (after|looking for)|going for|aiming for"
          "|here's hoping|do me a favour|lady luck|i'm due|time for|let's (go <double>|have it)"),
    Aside(Role.UNREAL, "A story", "last time",
          "last (time|night|week|year|game|round|turn|weekend|month)|yesterday|earlier"
          "|[do you] remember [when]|the other (day|night)|one time|once|ago|used to|always|every time"
          "|usually|back in|(we|they) (won|lost|beat)|final score|the score was"
          "|(it|the game|the match) (ended|finished)|tomorrow|later|next (time|week|round|year)"
          "|in a (bit|minute)|soon|this morning|that time|back (then|when)"
          "|(on|last) (monday|tuesday|wednesday|thursday|friday|saturday|sunday)"
          "|in (college|uni|school|vegas)|the time before|before that|at (half time|christmas)|my record"),
    Aside(Role.UNREAL, "A condition", "if",
          "if [only]|imagine|unless|suppose|supposing|what if|pretend|whenever"
          "|when (i|you|he|she|we|they|someone|<player>)|in case|as long as|let's say|for example|i wish"
          "|would (be|have been)|that's (all|what) (i|we|i'm) (ask|asking|want|need)"),
    Aside(Role.UNREAL, "A guess", "I bet",
          "i bet|bet (you|it's)|i (predict|thought|dare you)|my guess|might be"
          "|could (be|have been)|[so] close to|or (so|something)|ish"
          "|[just|only|i'm] (kidding|joking)|jk|not really|psych|what are the (odds|chances)"),
    Aside(Role.HEDGE, "A hedge", "I think", "i (think|reckon)|maybe|probably|perhaps|nearly|almost"),
    Aside(Role.NEGATION, "A negation", "not",
          "not|don't|never|(it's|that's|it was|that was) not|i didn't (say|roll|get)"
          "|(it|that) (wasn't|isn't)|i didn't (mean|throw)"),
    Aside(Role.COUNTING, "Numbers that count something else", "five or six beers",
          "or|beers|minutes|hours|days|weeks|years|times|bucks|dollars|quid|pounds|percent|o'clock|hundred"
          "|thousand|foot|feet|more|of (us|them)|pizzas|pints|kids"
          "|<face> (to|for) (<player>|you|me|us|him|her|them|the!)|make (it|mine) a! double"
          "|(pass|get|hand|pour|grab|buy) <player> a! <drinks>|testing|mic check"
          "|(football|footy|match|cricket|rugby|hockey|basketball|baseball|soccer|final|credit) (score"
          "|scores)|half|dozen|million|grand each|am|pm|euros|miles"),
)
# fmt: on
