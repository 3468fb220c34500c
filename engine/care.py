"""Water, limits and the cap. They belong to people, and a game holds only a copy to play by."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.actions import SetCap, SetLimit, SetWater
from engine.game import Care, Game, Seat
from engine.values import Player

Change = SetWater | SetLimit | SetCap


def protects(action: object) -> bool:
    """Whether it asks for care. A limit may still be higher than the one that it replaces."""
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


def reversal(change: Change, before: Game) -> Change:
    """The action that sets what this one changed as it was before."""
    match change:
        case SetWater(player):
            return SetWater(player, before.seat(player).water)
        case SetLimit(_, player):
            return SetLimit(before.seat(player).limit if player else before.care.limit, player)
        case SetCap():
            return SetCap(before.care.cap)


def copied(source: Game, to: Game) -> Game:
    """Another state of a game, under the care that the source has."""
    now = {seat.player: seat for seat in source.seats}

    def cared_for(seat: Seat) -> Seat:
        same = now.get(seat.player, seat)
        return replace(seat, water=same.water, limit=same.limit, earlier=same.earlier)

    return with_offers(source, replace(to, seats=tuple(map(cared_for, to.seats)), care=source.care))


def with_offers(source: Game, to: Game) -> Game:
    """Another state of a game, which still offers water to whomever the source does."""
    return offering([seat.player for seat in source.seats if seat.may_need_water], to)


def offering(players: Collection[Player], game: Game, offer: bool = True) -> Game:
    """The game in which their next drink is an offer of water, or no longer is."""
    seats = (replace(seat, may_need_water=offer) if seat.player in players else seat for seat in game.seats)
    return replace(game, seats=tuple(seats))


def for_points(game: Game, points: bool) -> Game:
    return replace(game, care=replace(game.care, points=points))


def claim(player: Player, care: Care) -> tuple[Seat, Care]:
    """A newcomer's seat, with any care that is waiting for them, and the care that is left."""
    seat = next((seat for seat in care.absent if seat.player == player), Seat(player))
    return seat, replace(care, absent=tuple(other for other in care.absent if other != seat))


def least(*amounts: int | None) -> int | None:
    """The strictest of some limits, where None is no limit."""
    return min((amount for amount in amounts if amount is not None), default=None)
