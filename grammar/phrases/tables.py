"""Saved tables and their history. These are seldom said, so each has few wordings."""

from grammar import commands as ask
from grammar.phrases.phrase import Phrase

_KIND = "Tables and history"


def _look_back(example: str, template: str, about: ask.Past) -> Phrase:
    return Phrase(_KIND, example, template, lambda _: ask.LookBack(about))


# fmt: off
PHRASES = (
    Phrase(_KIND, "save this table as Friday", "save (this|the|our) table as <text>",
           lambda s: ask.SaveTable(s["text"].rstrip("?"))),
    Phrase(_KIND, "play as table Friday", "(play as|load) table <text>",
           lambda s: ask.ChooseTable(s["text"].rstrip("?"))),
    Phrase(_KIND, "bring back the house rules", "(bring back|restore) (the|our) house (rules|rule)",
           lambda _: ask.RestoreRules()),
    _look_back("who won last week", "who won last (week|time)", "last_evening"),
    _look_back("who won the last game", "who won the (last|previous) game", "last_game"),
    _look_back("who has won the most", "who (has|'s) (won the most [games]|the most wins)|who wins the most"
               "|[show [us|me]] [the|our] history",
               "wins"),
    _look_back("who is winning tonight", "who (is|'s) winning (tonight|today|overall)", "tonight"),
    _look_back("what's the record", "what ('s|is) (the|our) record|who (has|holds) the record", "record"),
    _look_back("who is on a streak", "(who (is on|'s on|has)|is anyone on) (a|the longest) [winning] streak",
               "streaks"),
    _look_back("who has had the hat the most", "who (has|'s) (had|worn) the hat the (most|longest)", "hat"),
    _look_back("who passes the dice to whom",
               "who (passes|gives) the dice to (whom|who)|who gets the dice the most", "passes"),
    _look_back("are the dice fair", "are (the|these) dice (fair|loaded)|do the dice look fair", "dice"),
    Phrase(_KIND, "forget Tom's history", "forget <player> 's (history|results)",
           lambda s: ask.ForgetResults(s["player"])),
    Phrase(_KIND, "forget this table", "forget (this|our) table", lambda _: ask.ForgetTable()),
)
# fmt: on
