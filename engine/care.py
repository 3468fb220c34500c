"""Water, limits and the cap belong to a name for the evening, whatever becomes of a game."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec.structs import replace

from engine.actions import SetCap, SetLimit, SetWater
from engine.game import Care, Game, Seat
from engine.values import Player

Change = SetWater | SetLimit | SetCap


def of(seats: Iterable[Seat], care: Care) -> Care:
    """What outlasts a game with these seats: all its care, with every player absent."""
    kept = (Seat(s.player, water=s.water, limit=s.limit, earlier=s.earlier + s.taken) for s in seats)
    return replace(care, absent=(*care.absent, *kept))


def latest(games: Iterable[Care]) -> Care:
    """The last word on the table and on each name, of games given oldest first."""
    care, seats = Care(), dict[str, Seat]()
    for care in games:
        seats |= {_key(seat.player): seat for seat in care.absent}
    return replace(care, absent=tuple(seats.values()))


def tightened(game: Game, other: Care) -> Game:
    """The game under the stricter of its own care and the other, for the table and for each player."""
    own = game.care
    limit, cap = least(own.limit, other.limit), least(own.cap, other.cap)
    others = {_key(seat.player): seat for seat in other.absent}

    def stricter(seat: Seat) -> Seat:
        same = others.pop(_key(seat.player), Seat(seat.player))
        limits = own.limit_for(seat), other.limit_for(same)
        return replace(
            seat,
            water=seat.water or same.water,
            limit=least(*limits) if seat.limit or same.limit else None,
            earlier=max(seat.earlier, same.earlier),
        )

    seats, absent = tuple(map(stricter, game.seats)), tuple(map(stricter, own.absent))
    absent += tuple(seat for seat in others.values() if seat != Seat(seat.player))
    return replace(game, seats=seats, care=Care(limit, cap, absent))


def carried(source: Game, to: Game) -> Game:
    """An earlier or later state of a game, with none of the care lost that the source has."""
    return tightened(to, of((replace(seat, taken=0) for seat in source.seats), source.care))


def imposed(source: Game, on: Game) -> Game:
    """Another state of a game, with exactly the care that the source has."""
    seats = tuple(replace(seat, water=False, limit=None, earlier=0) for seat in on.seats)
    return carried(source, to=replace(on, seats=seats, care=Care()))


def protects(action: object) -> bool:
    """Whether it gives care, as against lifting it or doing something else."""
    match action:
        case SetWater(_, True) | SetLimit(int()) | SetCap(int()):
            return True
    return False


def loosens(action: object, game: Game) -> bool:
    """Whether it would let someone drink more than they may now."""
    care, seats = game.care, {seat.player: seat for seat in game.seats}
    match action:
        case SetWater(player, False) if player in seats:
            return seats[player].water
        case SetLimit(limit, str(player)) if player in seats:
            was, now = care.limit_for(seats[player]), limit or care.limit
        case SetLimit(limit, None):
            was, now = care.limit, limit
        case SetCap(cap):
            was, now = care.cap, cap
        case _:
            return False
    return least(was, now) != now


def resumed(game: Game, evening: Care) -> Game:
    """A saved game under the evening's care, whose counts include the game's own drinks."""
    own = {_key(seat.player): seat.taken for seat in game.seats}
    absent = (replace(s, earlier=s.earlier - own.get(_key(s.player), 0)) for s in evening.absent)
    return tightened(game, replace(evening, absent=tuple(absent)))


def reversal(change: Change, before: Game) -> Change:
    """The action that sets what this one changed as it was before."""
    match change:
        case SetWater(player):
            return SetWater(player, before.seat(player).water)
        case SetLimit(_, player):
            return SetLimit(before.seat(player).limit if player else before.care.limit, player)
        case SetCap():
            return SetCap(before.care.cap)


def claim(player: Player, care: Care) -> tuple[Seat, Care]:
    """A newcomer's seat, with any care that the name has, and the care that is left for others."""
    seat = next((seat for seat in care.absent if _key(seat.player) == _key(player)), Seat(player))
    return replace(seat, player=player), replace(care, absent=tuple(s for s in care.absent if s != seat))


def least(*amounts: int | None) -> int | None:
    return min((amount for amount in amounts if amount is not None), default=None)


def _key(player: Player) -> str:
    """Alike for José and jose, since a name may be typed anew. Two players at a table never share one."""
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", player).casefold()).replace("-", " ")
