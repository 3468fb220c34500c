"""What a game is played for, and where it ends."""

from engine.actions import LastRound, SetFinishLine
from engine.game import MAX_LIMIT, FinishLine
from engine.refusals import Reason, Refusal
from grammar import commands as ask
from grammar.phrases.phrase import Phrase

MOST_POINTS = 100  # a higher score is likelier to be a slip than a game that anyone means to finish

_KIND = "Points and the finish"
_PLAY = "[let's|we|we'll|we're] (play|play on|keep playing|playing)"
_END = "([let's|we|we'll] (finish|stop|end) [<game>|playing]|<game> (ends|finishes))"


def _up_to(most: int, line: FinishLine) -> ask.Command:
    if 1 <= line.amount <= most:
        return SetFinishLine(line)
    return ask.Impossible(SetFinishLine(), Refusal(Reason.OUT_OF_RANGE, f"{line.amount:,}", most))


# fmt: off
PHRASES = (
    Phrase(_KIND, "play for points", f"{_PLAY} for points|(switch to|say|use) points|points mode [on]",
           lambda _: ask.SetPreference("points", True)),
    Phrase(_KIND, "play for drinks", f"{_PLAY} for drinks|stop playing for points|points mode off",
           lambda _: ask.SetPreference("points", False)),
    Phrase(_KIND, "play to twenty",
           f"({_PLAY} [up] to|finish line at) <quantity> [points|<drinks>]"
           "|first to <quantity> [points] loses",
           lambda s: _up_to(MOST_POINTS, FinishLine("score", s["quantity"]))),
    Phrase(_KIND, "play five rounds",
           f"({_PLAY} [for]|{_END} after) <quantity> (rounds|round)",
           lambda s: _up_to(MAX_LIMIT, FinishLine("rounds", s["quantity"]))),
    Phrase(_KIND, "play for an hour and a half",
           f"{_PLAY} [for] [another] <length> [more]|(finish|stop|end) <game> (in|after) <length>",
           lambda s: _up_to(MAX_LIMIT, FinishLine("minutes", s["length"]))),
    Phrase(_KIND, "play until half past eleven", f"({_PLAY} until|{_END} at) <time>",
           lambda s: SetFinishLine(s["time"])),
    Phrase(_KIND, "last round",
           "[this is|it's|make this] [the] (last|final) round|[let's|we'll] play one (more|last) round",
           lambda _: LastRound()),
    Phrase(_KIND, "how much time is left",
           "how (long|much time|much longer|many minutes|many rounds) [is|'s|is there|are|are there"
           "|have we [got]|do we have] (left|to go)"
           "|(when|what time) (does <game>|do we) (end|finish)|time left|how long have we [got]",
           lambda _: ask.TimeLeft()),
    Phrase(_KIND, "no finish line", "no finish line|(remove|cancel|lift) the finish line",
           lambda _: SetFinishLine()),
)
# fmt: on
