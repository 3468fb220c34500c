"""The words that open a game: all that a newcomer needs, and for regulars only what fits in a few seconds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.game import Game
from engine.questions import RollForHat, RollToStart
from engine.rules import effects as do
from engine.rules.schema import When
from grammar.commands import Preferences
from grammar.replies.care import care_and_its_end, limits
from grammar.replies.clauses import roll_of
from grammar.replies.finishing import stakes
from grammar.replies.learning import HOW_TO_ROLL, OFFER, aim, introduction
from grammar.replies.prompts import prompt
from grammar.replies.rules import FOR_THE_HAT, FOR_THE_START, title
from grammar.replies.terms import takes, wearer
from grammar.words import sentence

REGULARS_WORDS = 30


class Background(NamedTuple):
    """What an opening says that the game itself does not know."""

    table: Sequence[str] = ()
    warnings: Sequence[str] = ()  # of house rules that are left behind
    remark: Sequence[str] = ()  # on the table's past games
    sip: Sequence[str] = ()  # that a drink is one, if somebody has never been told
    has_newcomer: bool = False


def opening(game: Game, preferences: Preferences, background: Background) -> list[str]:
    table, warnings, remark, sip, has_newcomer = background
    rules, played_for, hats = title(game.rules, game.options), [*stakes(game, preferences)], [*_hats(game)]
    away = [f"{seat.player} is away." for seat in game.seats if seat.away]
    care, how_to_lift = care_and_its_end(game, preferences)
    if game.explained is not None:
        teaching = [*sip, *introduction(preferences)]
    elif has_newcomer:
        teaching = [*[aim(preferences)] * preferences.points, *_what_the_hat_takes(game, preferences), *sip]
        teaching += [HOW_TO_ROLL, OFFER]
    else:
        teaching = [*sip]
    said = [*table, rules, *played_for, *hats, *teaching, *away, *care]
    said += [*(warnings or remark), prompt(game, preferences)]
    if has_newcomer or game.explained is not None:
        return said
    needed = [*hats[:1], *warnings, *played_for, *limits(game, preferences).values(), *hats[1:], *away]
    return _cut(said, [*needed, *table, rules, *remark, *how_to_lift])


def reopening(game: Game, preferences: Preferences, lost: Sequence[str], uncounted: str) -> list[str]:
    care, how_to_lift = care_and_its_end(game, preferences)
    again = [f'I had not counted "{uncounted}". Please call it again.'] * bool(uncounted)
    said = ["Welcome back.", *lost, wearer(game.three_man), *care, *again]
    return _cut([*said, prompt(game, preferences)], [*limits(game, preferences).values(), *how_to_lift])


def _cut(said: list[str], spare: list[str]) -> list[str]:
    """Without the spare sentences that there is no time for. Those are given with the most needed first."""
    kept = [line for line in said if line not in spare]
    for line in spare:
        if line in said and len(" ".join([*kept, line]).split()) <= REGULARS_WORDS:
            kept.append(line)
    return [line for line in said if line in kept]


def _hats(game: Game) -> Iterator[str]:
    """Who wears each, and what has to be settled before play."""
    rolling_off = isinstance(game.question, RollForHat)
    yield FOR_THE_HAT if rolling_off else wearer(game.three_man)
    takers = [r.when for r in game.rules.on("roll").values() if do.MoveHat() in r.then]
    free = [when for when in takers if when.hat in (None, "nobody")]
    if free and not (game.three_man or rolling_off):
        yield sentence(f"{roll_of(free[0])} takes it")
    if game.six_man:
        yield wearer(game.six_man, "six-man")
    if game.rules.concerns("other-group") and not any(seat.group for seat in game.seats):
        yield "Tell me who is in group one, and who is in group two."
    if isinstance(game.question, RollToStart):
        yield FOR_THE_START


def _what_the_hat_takes(game: Game, preferences: Preferences) -> list[str]:
    if preferences.brief or game.three_man in game.on_water:
        return []
    rolls = [r.when for r in game.rules.on("roll").values() if do.Drink("three-man") in r.then]
    plain = [when for when in rolls if when.provisos == When()]
    return [f"The hat {takes(1, preferences)} on {roll_of(when)}." for when in plain[:1]]
