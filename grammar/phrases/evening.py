"""Running the evening."""

from engine import actions as do
from grammar import commands as ask
from grammar.phrases.phrase import Phrase
from grammar.phrases.slots import Filled

_WHILE = "(sec|second|minute|bit|moment|tick|mo|while|min|few [minutes])"
_KIND = "Run the evening"


def _preference(example: str, template: str, setting: str, on: bool, listed: int = 0) -> Phrase:
    return Phrase(_KIND, example, template, lambda _: ask.SetPreference(setting, on), listed=listed)


def _resume_if_paused(said: Filled) -> do.SetPaused | None:
    return do.SetPaused(False) if said.game and said.game.paused else None


# fmt: off
PHRASES = (
    Phrase(_KIND, "turn on snake eyes",
           "((turn|switch) on|enable|play with) [the] <option> [rule]|(turn|switch) [the] <option> [rule] on",
           lambda s: do.SetOption(s["option"], True), listed=6),
    Phrase(_KIND, "turn off snake eyes",
           "((turn|switch) off|disable|play without) [the] <option> [rule]"
           "|(turn|switch) [the] <option> [rule] off",
           lambda s: do.SetOption(s["option"], False), listed=6),
    Phrase(_KIND, "pause the game",
           f"pause [<game>|it] [for a {_WHILE}|a {_WHILE}|for (food|pizza|a smoke|snacks)]|stop the clock"
           "|time out|timeout|(hold|freeze) <game>|(let's|can we|we're) (take|have|taking|having) (a break"
           "|five)|put <game> on (hold|pause)|break time"
           "|(let's|we) (need|should take) a (break|pause|breather)"
           f"|[let's] stop (for|<game> for) a ({_WHILE}|break)|(hold|stop) (everything|play)|half time"
           "|halftime|intermission|(pizza|food|snack|smoke|drinks) break [everyone]"
           f"|[let's] take (a break|five)|(hold|freeze) <game> [for] a {_WHILE}"
           "|put (it|things|this) on (hold|pause)|(hit|press) pause|<game> ['s|is] (paused|on hold|on pause)"
           "|(let's|we|can we) (make|do) a (break|pause)|we (pause|stop for a (bit|moment|minute))",
           lambda _: do.SetPaused(True), listed=6),
    Phrase(_KIND, "resume the game",
           "resume [<game>|play|playing]|unpause [<game>|it]|continue <game>|start the clock",
           lambda _: do.SetPaused(False), listed=6),
    Phrase(_KIND, "carry on",
           "carry on|continue|game on|play on|we're back [on]|back to (it|<game>)|keep (going|playing)"
           "|break's over|let's (go|play)|time in|(pick|start) [it] up [again|where we left off]"
           "|(get|getting) back (to|into) (it|<game>)|ready [to (go|play)]|we're (ready|good) [to (go|play)]"
           "|(get|crack) (going|on)|restart|back on|where we left off|start again|as you were",
           _resume_if_paused),
    _preference("be brief",
                "be brief|brief mode [on]|keep it (short|brief)|talk less|less talking|shorter announcements",
           "brief", True, listed=6),
    _preference("stop being brief",
                "stop being brief|brief mode off|don't be brief|be chatty|full announcements",
           "brief", False, listed=6),
    _preference("be strict", "be strict|strict mode [on]", "strict", True, listed=6),
    _preference("stop being strict", "stop being strict|strict mode off|don't be strict|be relaxed",
           "strict", False, listed=6),
    _preference("say sips", "(say|use|call them) sips [instead [of drinks]]", "sips", True, listed=6),
    _preference("say drinks", "(say|use|call them) drinks [instead [of sips]]", "sips", False, listed=6),
    _preference("talk slower", "(talk|speak) (slower|more slowly|slowly)|slow down (ref|referee)",
                "slow", True),
    _preference("talk faster", "(talk|speak) (faster|normally)|normal speed", "slow", False),
    _preference("mute", "mute [yourself|the (voice|sound|referee)]|(voice|sound) off", "muted", True),
    _preference("unmute", "(un mute|unmute) [yourself]|(voice|sound) [back] on|talk again",
                "muted", False),
    Phrase(_KIND, "stop talking",
           "stop talking|be quiet|(shut up|quiet|hush|shush) (ref|referee)|enough talking"
           "|stop (speaking|reading)",
           lambda _: ask.Hush(), listed=6),
    Phrase(_KIND, "new game",
           "[start|play] (a new|a fresh) game|(restart|reset) <game>|let's start (over|again|fresh)"
           "|start (over|from scratch)|(start|play) another game|rematch|play again"
           "|[let's] start (again|over|afresh) from (scratch|the (top|beginning|start))"
           "|(reset|wipe|clear) (everything|the (scores|score|slate|board))"
           "|(let's|shall we) (restart|reset|play again|go again from the top)|(fresh|clean) (start|slate)"
           "|restart|another game|one more game|start a new one|let's run it back|start <game> (over|again)"
           "|new round|(restart|start [again]|begin [again]) from (zero|scratch|the (beginning|start))"
           "|we (start|play|begin) (a new game|again|over)",
           lambda _: ask.NewGame(), listed=6),
    Phrase(_KIND, "change the table",
           "change the (table|players)|[go] back to the lobby", lambda _: ask.ChangeTable()),
    Phrase(_KIND, "end the game",
           "(end|finish|quit|stop) <game>|<game> ['s] over|(let's|we're) (call|calling) it (a night|a day"
           "|quits|there)|call it a night|we're (done|finished) [playing|here|for (tonight|the night)]"
           "|let's (stop|quit|finish) (playing|there|here)|(wrap|pack) it (up|in)"
           "|that's (the game|it for tonight|a wrap)|(i'm|we're) (ending|stopping|finishing) <game>"
           "|<game> (is|'s) (done|finished)|(that's|this is) (us done|us finished|the end [of <game>]"
           "|enough for (tonight|one night|today)|it we're done)|[let's] (end|finish) (it|this) [here|there]"
           "|(shut|close) (it|<game>) down|(time to|we should|shall we) (stop|finish|call it) [a night"
           "|playing]|(we're|everyone's) (all done|stopping|packing up|calling it)|let's call it"
           "|stop playing|no more (rounds|rolling|three man)|we (finish|end|stop) (<game>|here|playing)"
           "|(close|terminate) <game>",
           lambda _: ask.EndGame(), listed=6),
)
# fmt: on
