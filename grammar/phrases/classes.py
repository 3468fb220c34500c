"""Classes of words that phrases of several subjects share. A template names one as `<give>`."""

# Words that may stand anywhere, even inside a phrase: "double bloody sixes".
FILLERS = (
    "uh|um|er|erm|ah|hmm|uhh|umm|eh|like|just|now|then|still|already|also|finally|actually|literally|really"
    "|officially|definitely|obviously|currently|exactly|basically|totally|only|even|quick|quickly|bloody"
    "|fucking|fuck|hell|heck|damn|goddamn|freaking|frigging|fricking|flipping|effing|sodding|bleeding"
    "|blooming|fecking|motherfucking|poxy|lousy|measly|stupid|lovely|beautiful|big|fat|little|wee|cheeky|old"
    "|dirty|filthy|juicy|sweet|nice|good|clean|straight|honestly|absolutely|simply|clearly|apparently"
    "|accidentally|properly|ruddy|stinking|feckin|friggin|damned|darn|whole|massive|tiny|pathetic|glorious"
    "|perfect|lucky|unlucky|classic|casual|solid|humble|boring|shitty|crappy|please|mate|dude|bro|small"
    "|short|kindly|myself|meself|ourselves|himself|herself|lowkey|legit|proper"
)

# Words that are never a newcomer's name, nor a stranger's.
NOT_NAMES = (
    "i|me|my|you|your|he|him|his|she|her|it|we|us|our|they|them|their|this|that|these|those|there|here|who"
    "|what|which|when|where|why|how|everyone|anyone|someone|somebody|anybody|everything|nothing|something|no"
    "|not|never|if|and|or|but|is|are|am|was|has|have|do|does|did|can|could|should|would|might|to|for|of|in"
    "|on|up|at|with|after|the|some|more|all|both|else|unless|maybe|drink|drinks"
)

# Words that hold a question together without changing its subject.
GLUE = (
    "i|me|my|you|we|us|our|he|she|it|they|them|this|that|there|here|one|is|are|am|was|were|be|being|been|do"
    "|does|did|has|have|had|got|get|gets|getting|can|could|should|must|will|would|to|for|of|in|on|with|when"
    "|if|or|and|so|what|again|next|last|until|far|yet|right|total|tonight|today|time|moment|game|round"
    "|supposed|meant|going|play|playing|roll|rolls|rolled|throw|throws|dice|drink|drinks|drunk|drank|taken"
    "|all|everyone|someone|current|new|comes|up|about|exactly|know|tell|please"
)

CLASSES = {
    "is": "is|'s",
    "has": "has|'s",
    "be": "is|'s|are",
    "drinks": (
        "drinks|drink|sips|sip|fingers|swigs|gulps|shots|big ones|of them|glugs|mouthfuls|slugs|bevvies|swig"
        "|gulp|finger"
    ),
    "die": "die|dice|dices",
    "game": "the game|this game|the round",
    "whom": "<player>|<role>|(my|our) (mate|friend|man|boy|girl|pal|buddy|guy|dude|homie|bro) <player>",
    "players": "<player> [[and] <player> [[and] <player> [[and] <player>]]]",
    "intend": (
        "i|i'll|i'm|i'm gonna|let's|gonna|i think i'll|i (want|have|choose|would like) to|i'd like to|we'll"
        "|i (guess|reckon) i'll|[i've] gotta|i think i'm gonna|i shall|i'd (better|rather)"
        "|i'm (gonna have|going to have) to|i've decided to|may as well|might as well|we're|we|he's|she's"
        "|(he|she) (wants to|is gonna)|<chooser> ['s|is gonna|wants to]|i'm about to|time to"
        "|i (would|prefer to|decide to|wish to|think i|must|should)|let me|can i|we will"
    ),
    "hedge": (
        "i think|i reckon|let's say|maybe|i'd say|probably|i suppose|that's|that'll be"
        "|(i'll|let's) (start|begin|go) with|(how|what) about|i'll (do|say)|let's do|make it"
    ),
    "give": (
        "give|pass|hand|giving|passing|send|chuck|throw|toss|handing|sending|chucking|throwing|tossing|slide"
        "|sling|lob|bung|fling|stick|put|dump|gift|gave|passed|assign|deal|dish|sliding|putting|gives|passes"
        "|shove|flick|slap|serve|award|donate|deliver|yeet|fire|ship|hands|handed|sent|given|drop|load|pile"
        "|bunging|lobbing|dealing|dumping|sticking|(give|giving|hand|handing|dish|deal|pass) (out|over)|slip"
        "|throws|sends|leave"
    ),
    "to": (
        "to|for|over to|on|onto|on to|at|out to|across to|straight to|back to|down to|across the table to"
        "|along to|round to|off to|down|towards"
    ),
    "gets": (
        "gets|takes|get|take|has|have|can (have|take|get)|<be> (getting|taking|having)|<has> got"
        "|will (take|have)|you (get|take|have|can have|can take|got|are getting|are taking|are having)"
        "|deserves|shall have|(can|shall|will|<be> gonna|may) (get|have|take)|(wants|needs)"
        "|<has> (earned|won)|wins|cops|receives|you (deserve|win|earned|will have|are gonna (take|get|have))"
        "|should (have|get|take)|(has|have) to take|you've got|gets to have|got|can keep|grab"
        "|must (have|take|get)|should (roll|throw)|will (roll|throw|get)|(receive|gonna (get|take|have))"
        "|my friend (take|takes|gets)|<be> copping|cop|(<be>|you're) (meant|supposed) to (have|get)"
        "|ought to (have|get)|might as well have"
    ),
    "threw": (
        "rolled|got|threw|rolls|<has> (got|rolled|thrown)|gets|hit|landed|chucked|tossed|throws|scored"
        "|<has> (chucked|landed|hit|scored|gone and rolled)|(pulled|managed|nailed|shot|drew|flung|lobbed"
        "|hucked)|(ended up|came up) with|[only] went and rolled"
        "|(<be>|am) (after rolling|showing|looking at|rolling)|landed on|have (got|rolled|thrown)|made|throw"
        "|get|(<be>|am) (getting|throwing)|did|<has> made|throwed|came with|obtained"
        "|(rolled|threw) [it|them] and (got|it's)|(appear|appears|seem|seems) to have (rolled|got|thrown)"
        "|(<has>|have) (managed|ended up with|come up with)"
    ),
    "pair": (
        "<face> [and] <face>|a <face> and a <face>"  # first, for the recogniser
        "|a <face> [and|plus|and another|with|and [hang on|wait|hold on|let me see|what's that]] a <face>"
        "|a <face> (and also|along with|next to|followed by|and the other (is|'s)|and the other one (is|'s))"
        " a <face>|a <face> and a (wait|hang on|hold on|what's that|what is it|let's see) a <face>"
    ),
    "double": (
        "double <faces>|double <face>|<nickname>|a pair of <faces>|doubles [of] <faces>|doubles <face>"
        "|(dub|dubs|twin|matching|a (couple|set|brace) of) <faces>|<faces> (doubles|all round|twice)"
        "|<face> twice|(twin|pair|couple|double of) <faces>"
        "|<faces> ([the] pair of them|[on] both [of them|dice]|doubled|across the board|all around)"
        "|a <face> on (both|each) [die|dice]|(double|doubles) (it's|they're|on|with) [the] <faces>"
        "|hard <faces>|pocket <faces>|<face> (times|x) two|two times [the] <face>|twice [the] <face>"
        "|both [dice|dices] [are|on|show] <face>|a pair of <face>"
    ),
    "drop": "drop|remove|cancel|scrap|delete|get rid of|ditch|kill|bin|forget|lose",
    "doubles": "doubles|a! double|dubs",
    "hat": "the hat|the three man [hat]|the crown",
    "wearer": "the [new|next|current] three man",
}
SOME = "<player> [[and] <player> [and <player>]]"
HAVE = "(<has>|have)"
