"""What the referee notices a few times a game: a change of lead, a record and a rivalry.

None is about drinking more, and none has a number that could be taken for drinks or heard as dice.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from engine.game import Game
from engine.results import Result
from engine.values import Player, Value

Kind = Literal["lead", "lead_regained", "record", "rivalry"]

QUIET_ROLLS = 12  # before the first remark, and after each
LEAD_SPACING = 2.5  # times as many rolls as at the last such remark, as an early lead swings often
LAST_ROLL = 300  # each remark reads the whole game, which would slow a longer one
LEAST_RECORD = 10  # rolls in a row with nothing
RIVAL_PASSES = 3  # between two players, with some each way

# A game may use one row of each kind. The next game takes the next row.
_WORDINGS: dict[Kind, tuple[tuple[str, ...], ...]] = {
    "lead": (
        ("{} takes the lead.", "{} moves in front.", "New leader: {}."),
        ("{} pulls ahead.", "The lead goes to {}.", "{} is on top now."),
        ("{} goes top.", "Now {} leads.", "{} slips into first place."),
    ),
    "lead_regained": (
        ("{} takes the lead back from {}!",),
        ("{} overtakes {} again!",),
        ("{} is back in front of {}!",),
    ),
    "record": (
        ("{} has the luckiest run on record!", "{} breaks the record for luck!"),
        ("A record lucky streak for {}!", "Nobody has dodged longer than {}!"),
        ("{} sets a record for dodging!", "{}'s luck makes history!"),
    ),
    "rivalry": (
        ("{} and {}: a rivalry!", "{} and {} are old foes now."),
        ("{} against {}, yet again.", "There's history between {} and {}."),
        ("The {} and {} saga continues.", "{} and {} keep meeting."),
    ),
}


class Remark(Value):
    """It is stored with its step."""

    kind: Kind
    players: tuple[Player, ...]
    roll: int


class Comment(NamedTuple):
    said: Sequence[str] = ()
    remark: Remark | None = None


class Earlier(NamedTuple):
    """Of the table's other games."""

    games: int
    longest_run: int


def is_due(game: Game, made: Sequence[Remark]) -> bool:
    """A lesson has enough to say already."""
    return game.explained is None and (made[-1].roll if made else 0) + QUIET_ROLLS <= game.rolls <= LAST_ROLL


def comment(
    game: Game, so_far: Result, earlier: Earlier, made: Sequence[Remark], handed: Collection[Player]
) -> Comment:
    """Those who have just been `handed` a drink get no remark, as it would seem to cheer that."""
    for found in _noticed(game, so_far, earlier, made):
        rows = _WORDINGS[found.kind]
        unused = rows[earlier.games % len(rows)][sum(each.kind == found.kind for each in made) :]
        if unused and set(found.players).isdisjoint(handed):
            return Comment([unused[0].format(*found.players)], found)
    return Comment()


def _noticed(game: Game, so_far: Result, earlier: Earlier, made: Sequence[Remark]) -> Iterator[Remark]:
    """What is news, given the remarks that the table has heard."""
    rivals = [set(each.players) for each in made if each.kind == "rivalry"]
    passes = {outcome.player: outcome.passes for outcome in so_far.outcomes}
    for holder in game.holders:
        to, back = passes[game.roller].count(holder), passes[holder].count(game.roller)
        if to and back and to + back >= RIVAL_PASSES and {game.roller, holder} not in rivals:
            yield Remark("rivalry", (game.roller, holder), game.rolls)
    if game.questions:  # the roll may yet hand out more
        return

    runs = {outcome.player: outcome.lucky_run for outcome in so_far.outcomes}
    luckiest, next_best = sorted(runs, key=lambda player: -runs[player])[:2]
    holders = [each.players[0] for each in made if each.kind == "record"]
    if runs[luckiest] > max(runs[next_best], earlier.longest_run, LEAST_RECORD) and holders[-1:] != [
        luckiest
    ]:
        yield Remark("record", (luckiest,), game.rolls)

    leads = [each for each in made if each.kind in ("lead", "lead_regained")]
    leaders = [each.players[0] for each in leads]
    is_time = not leads or game.rolls >= LEAD_SPACING * leads[-1].roll
    if is_time and len(so_far.winners) == 1 and leaders[-1:] != so_far.winners:
        leader = so_far.winners[0]
        if leaders[-2:-1] == [leader]:
            yield Remark("lead_regained", (leader, leaders[-1]), game.rolls)
        yield Remark("lead", (leader,), game.rolls)
