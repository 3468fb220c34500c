"""Classes of words that phrases of several subjects share. A template names one as `<give>`."""

# Words that may stand anywhere, even inside a phrase: "double bloody sixes".
FILLERS = (
    "uh|um|er|erm|ah|hmm|uhh|umm|eh|like|just|now|then|still|already|also|finally|actually|literally|really"
    "|officially|definitely|obviously|currently|exactly|basically|totally|only|even|quick|quickly|bloody"
    "|fucking|fuck|hell|heck|damn|goddamn|freaking|frigging|fricking|flipping|effing|sodding|bleeding"
    "|blooming|fecking|motherfucking|poxy|lousy|measly|stupid|lovely|beautiful|big|fat|little|wee|cheeky|old"
    "|dirty|filthy|juicy|sweet|nice|good"
)

# Words that are never a newcomer's name, nor a stranger's.
NOT_NAMES = (
    "i|me|my|you|your|he|him|his|she|her|it|we|us|our|they|them|their|this|that|these|those|there|here|who"
    "|what|which|when|where|why|how|everyone|anyone|someone|somebody|anybody|everything|nothing|something|no"
    "|not|never|if|and|or|but|is|are|am|was|has|have|do|does|did|can|could|should|would|might|to|for|of|in"
    "|on|up|at|with|after|the|some|more|all|both|else|unless|maybe|drink|drinks"
)

CLASSES = {
    "is": "is|'s",
    "has": "has|'s",
    "be": "is|'s|are",
    "drinks": "drinks|drink|sips|sip|fingers|swigs|gulps|shots",
    "die": "die|dice",
    "game": "the game|this game|the round",
    "whom": "<player>|<role>",
    "players": "<player> [[and] <player> [[and] <player> [[and] <player>]]]",
    "intend": (
        "i|i'll|i'm|i'm gonna|let's|gonna|i think i'll|i (want|have|choose|would like) to|i'd like to|we'll"
        "|i (guess|reckon) i'll|[i've] gotta|i think i'm gonna|i shall"
    ),
    "give": (
        "give|pass|hand|giving|passing|send|chuck|throw|toss|handing|sending|chucking|throwing|tossing|slide"
        "|sling|lob|bung|fling|stick|put|dump|gift|gave|passed|assign|deal|dish|sliding|putting|gives|passes"
    ),
    "to": "to|for|over to|on|onto|on to|at|out to|across to|straight to|back to|down to",
    "gets": (
        "gets|takes|get|take|has|have|can (have|take|get)|<be> (getting|taking|having)|<has> got"
        "|will (take|have)|you (get|take|have|can have|can take|got|are getting|are taking|are having)"
        "|deserves|shall have"
    ),
    "threw": "rolled|got|threw|rolls|<has> (got|rolled|thrown)|gets|hit|landed|chucked|tossed|throws|scored",
    "pair": "a <face> [and|plus|and another|with|and [hang on|wait|hold on|let me see|what's that]] a <face>",
    "double": (
        "double <faces>|double <face>|<nickname>|a pair of <faces>|doubles [of] <faces>|doubles <face>"
        "|(dub|dubs|twin|matching|a (couple|set|brace) of) <faces>|<faces> (doubles|all round|twice)"
        "|<face> twice"
    ),
    "doubles": "doubles|a! double|dubs",
    "hat": "the hat|the three man [hat]|the crown",
    "wearer": "the [new|next|current] three man",
}
