"""What a table says when it is new to the game, or cannot throw the dice."""

from engine.actions import Explain
from grammar import commands as ask
from grammar.phrases.phrase import Phrase

_KIND = "Learn the game"

# fmt: off
PHRASES = (
    Phrase(_KIND, "teach us the game",
           "teach us the game|teach (me|us) (<game>|three man|how to play|to play)|start the lesson",
           lambda _: Explain(True)),
    Phrase(_KIND, "stop the lesson", "(stop|end) the lesson|stop explaining",
           lambda _: Explain(False)),
    Phrase(_KIND, "what is the hat",
           "what is the hat|what's (the hat|(the|a!) three man) [for]",
           lambda _: ask.WhatIsTheHat()),
    Phrase(_KIND, "how do you win",
           "how (do (you|i|we)|does (someone|anyone)) (win|lose) [<game>]|who wins [<game>]"
           "|what's the (aim|goal|point|object) of <game>|how does <game> (end|finish)"
           "|(what's|where's) the finish line",
           lambda _: ask.HowToWin()),
    Phrase(_KIND, "are points good or bad?",
           "(are points|is a point|is (getting|having) points) (good or bad|bad or good|good|bad"
           "|a (good|bad) thing)"
           "|do (i|we|you) want [more|fewer|less] points|(what are|what's) [the] points for"
           "|(does|do) [the] (most|fewest|highest|lowest) [points|score] (win|lose)",
           lambda _: ask.HowToWin()),
    Phrase(_KIND, "I don't get it",
           "i [still|really] don't (get (it|this)|understand [it|this]|(get|understand) <game>) [at all]"
           "|i have no (idea|clue) what's (going on|happening)|i'm [so|a bit|still] (confused|lost)",
           lambda _: ask.Why(puzzled=True), terse=True),
    Phrase(_KIND, "roll for me", "[can you] (roll|throw) [the dice] for me",
           lambda _: ask.RollFor()),
    Phrase(_KIND, "roll the dice for Tom", "[can you] (roll the dice|throw [the dice]) for <player>",
           lambda s: ask.RollFor(s["player"])),
    # So that the recogniser has these words to choose, beside "roll for me".
    Phrase(_KIND, "who rolled for me", "who (rolled|threw) [the dice] for (me|<player>)",
           lambda _: ask.LastCall()),
)
# fmt: on
