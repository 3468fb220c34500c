"""Running the evening."""

from engine import actions as do
from grammar import commands as ask
from grammar.parsing.phrase import Phrase
from grammar.parsing.slots import Filled

_KIND = "Run the evening"


def _preference(example: str, template: str, setting: str, on: bool) -> Phrase:
    return Phrase(_KIND, example, template, lambda _: ask.SetPreference(setting, on))


def _resume_if_paused(said: Filled) -> do.SetPaused | None:
    return do.SetPaused(False) if said.game and said.game.paused else None


# fmt: off
PHRASES = (
    Phrase(_KIND, "turn on snake eyes",
           "((turn|switch) on|enable|play with) [the] <option> [rule]|(turn|switch) [the] <option> [rule] on",
           lambda s: do.SetOption(s["option"], True)),
    Phrase(_KIND, "turn off snake eyes",
           "((turn|switch) off|disable|play without) [the] <option> [rule]"
           "|(turn|switch) [the] <option> [rule] off",
           lambda s: do.SetOption(s["option"], False)),
    Phrase(_KIND, "pause the game",
           "pause [<game>|it] [for a (sec|second|minute|bit|moment)|a (sec|second|minute)]|stop the clock"
           "|time out|timeout|(hold|freeze) <game>|(let's|can we|we're) (take|have|taking|having) (a break"
           "|five)|put <game> on (hold|pause)|break time",
           lambda _: do.SetPaused(True)),
    Phrase(_KIND, "resume the game",
           "resume [<game>|play|playing]|unpause [<game>|it]|continue <game>|start the clock",
           lambda _: do.SetPaused(False)),
    Phrase(_KIND, "carry on",
           "carry on|continue|game on|play on|we're back [on]|back to (it|<game>)|keep (going|playing)"
           "|break's over|let's (go|play)|time in",
           _resume_if_paused, weight=0.1),
    _preference("be brief",
                "be brief|brief mode [on]|keep it (short|brief)|talk less|less talking|shorter announcements",
           "brief", True),
    _preference("stop being brief",
                "stop being brief|brief mode off|don't be brief|be chatty|full announcements",
           "brief", False),
    _preference("be strict", "be strict|strict mode [on]", "strict", True),
    _preference("stop being strict", "stop being strict|strict mode off|don't be strict|be relaxed",
           "strict", False),
    _preference("say sips", "(say|use|call them) sips [instead [of drinks]]", "sips", True),
    _preference("say drinks", "(say|use|call them) drinks [instead [of sips]]", "sips", False),
    Phrase(_KIND, "stop talking",
           "stop talking|be quiet|(shut up|quiet|hush|shush) (ref|referee)", lambda _: ask.Hush()),
    Phrase(_KIND, "new game",
           "[start|play] (a new|a fresh) game|(restart|reset) <game>|let's start (over|again|fresh)"
           "|start (over|from scratch)|(start|play) another game|rematch",
           lambda _: ask.NewGame()),
    Phrase(_KIND, "end the game",
           "(end|finish|quit|stop) <game>|<game> ['s] over|(let's|we're) (call|calling) it (a night|a day"
           "|quits|there)|call it a night|we're (done|finished) [playing|here|for (tonight|the night)]"
           "|let's (stop|quit|finish) (playing|there|here)|(wrap|pack) it (up|in)"
           "|that's (the game|it for tonight|a wrap)",
           lambda _: ask.EndGame()),
)
# fmt: on
