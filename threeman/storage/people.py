"""People and their care, apart from any game. A game reads care from here, and only a call changes it."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from msgspec import field
from msgspec.structs import replace

from engine import care
from engine.actions import SetCap, SetLimit, SetWater
from engine.game import Game, Seat
from engine.values import Player, Value
from grammar.commands import SetPreference
from grammar.names import key
from threeman.storage.store import Store

EVENING_SECONDS = 12 * 3600  # with no drink for this long, the next game starts a new evening

Change = care.Change | SetPreference  # of sips


class SharedCare(Value):
    """What holds for a whole table. Whoever has played under it brings it to their next."""

    limit: int | None = None
    cap: int | None = None
    sips: bool = False


class Person(Value):
    name: Player
    spoken: str = ""
    water: bool = False
    limit: int | None = None
    shared: SharedCare = SharedCare()
    welcomed: bool = False  # they have heard a game open
    knows_sips: bool = False  # they have been told that a drink is a sip

    @property
    def has_care(self) -> bool:
        return bool(self.water or self.limit or self.shared != SharedCare())

    def merged(self, other: "Person") -> "Person":
        """One person under this name, with the stricter care of the two."""
        return Person(
            self.name,
            self.spoken or other.spoken,
            self.water or other.water,
            care.least(self.limit, other.limit),
            strictest([self.shared, other.shared]),
            self.welcomed or other.welcomed,
            self.knows_sips or other.knows_sips,
        )


class Tonight(Value):
    last: float = 0  # when the clock was last read
    latest: float = 0  # the latest time that it has shown, in case it is set back
    drinks: dict[str, dict[str, int]] = field(default_factory=dict)  # by person, then by game

    def at(self, now: float) -> "Tonight":
        return replace(self, last=now, latest=max(self.latest, now))

    def count(self, person: str) -> int:
        return sum(self.drinks.get(person, {}).values())


def strictest(all_shared: Sequence[SharedCare]) -> SharedCare:
    limit, cap = care.least(*(s.limit for s in all_shared)), care.least(*(s.cap for s in all_shared))
    return SharedCare(limit, cap, any(s.sips for s in all_shared))


class People:
    def __init__(self, store: Store) -> None:
        # One record holds them all, so that no damage can take one away unnoticed.
        self._people = store.shelf("people", dict[str, Person], renews_spare=True)
        self._tonight = store.shelf("tonight", Tonight)

    def everyone(self) -> dict[str, Person]:
        return self._people.get() or {}

    def tonight(self) -> Tonight:
        return self._tonight.get() or Tonight()

    def pronounced(self, seat: Seat) -> Seat:
        """The seat with the spoken form that was last given for its name, unless it has its own."""
        known = self.everyone().get(key(seat.player))
        return replace(seat, spoken=seat.spoken or known.spoken) if known else seat

    def shared(self, seats: Iterable[Seat]) -> SharedCare:
        known = self.everyone()
        return strictest([known[each].shared for seat in seats if (each := key(seat.player)) in known])

    def share(self, seats: Iterable[Seat], shared: SharedCare) -> None:
        """It only tightens what they have."""
        self._update(seats, lambda person, _: replace(person, shared=strictest([person.shared, shared])))

    def over(self, game: Game, is_played: bool = True) -> Game:
        """The game under the care that holds now. Someone unknown is entered with the care that it has."""
        if unknown := [seat for seat in game.seats if key(seat.player) not in self.everyone()]:
            self.share(unknown, SharedCare(game.care.limit, game.care.cap) if is_played else SharedCare())
        shared, known, tonight = self.shared(game.seats), self.everyone(), self.tonight()
        if is_played and any(known[key(seat.player)].shared != shared for seat in game.seats):
            self.share(game.seats, shared)
        seats = tuple(_cared_for(seat, known[key(seat.player)], tonight) for seat in game.seats)
        return replace(
            game, seats=seats, care=replace(game.care, limit=shared.limit, cap=shared.cap, absent=())
        )

    def awaiting(self, player: Player, game: Game) -> Game:
        """The game with the care of someone who is about to join, as a rule may give them a drink at once."""
        person = self.everyone().get(key(player), Person(player))
        shared = strictest([person.shared, SharedCare(game.care.limit, game.care.cap)])
        absent = (_cared_for(Seat(player), person, self.tonight()),)
        return replace(game, care=replace(game.care, limit=shared.limit, cap=shared.cap, absent=absent))

    def change(self, changes: Iterable[Change], seats: Sequence[Seat]) -> None:
        """What names nobody is for everyone in those seats."""
        for change in changes:
            self._change(change, [Seat(player)] if (player := getattr(change, "player", None)) else seats)

    def count(self, game_id: str, was: Game, now: Game) -> None:
        """Add a step's drinks to the evening's, or take off those that it undoes."""
        gained, at = Counter({key(seat.player): seat.taken for seat in now.seats}), time.time()
        gained.subtract({key(seat.player): seat.taken for seat in was.seats})

        def add(tonight: Tonight) -> Tonight:
            drinks = dict(tonight.drinks)
            for person in filter(gained.get, gained):
                games = drinks.get(person, {})
                drinks[person] = games | {game_id: max(games.get(game_id, 0) + gained[person], 0)}
            return replace(tonight.at(at), drinks=drinks)

        if any(gained.values()):
            self._update_tonight(add)

    def begin_game(self) -> None:
        """After a long enough gap the counts start again. A clock that was set back makes no gap."""
        now = time.time()

        def begin(tonight: Tonight) -> Tonight:
            is_new = min(now - tonight.last, abs(now - tonight.latest)) > EVENING_SECONDS
            return (Tonight() if is_new else tonight).at(now)

        self._update_tonight(begin)

    def meet(self, *seats: Seat) -> None:
        """Note how they spell and say their names."""
        self._update(
            seats, lambda was, seat: replace(was, name=seat.player, spoken=seat.spoken or was.spoken)
        )

    def welcome(self, seats: Sequence[Seat]) -> bool:
        """Whether it is the first time that any of them has heard a game open."""
        return self._is_news("welcomed", seats)

    def explain_sips(self, seats: Sequence[Seat]) -> bool:
        """Whether it is the first time that any of them is told that a drink is a sip."""
        return self._is_news("knows_sips", seats)

    def _is_news(self, mark: str, seats: Sequence[Seat]) -> bool:
        self.meet(*seats)
        is_first = not all(getattr(self.everyone()[key(seat.player)], mark) for seat in seats)
        self._update(seats, lambda person, _: replace(person, **{mark: True}))
        return is_first

    def add(self, people: dict[str, Person], tonight: Tonight) -> None:
        """Whatever is known already is left as it is."""
        self._people.change(lambda known: people | (known or {}))
        self._tonight.change(lambda known: known or tonight)

    def rename(self, old: Player, new: Seat) -> None:
        """Onto someone who is known, the stricter care holds, and the counts add up.

        The old name keeps its care too, as it may be given again out of habit, or be somebody else's.
        """
        was, now = key(old), key(new.player)

        def move(known: dict[str, Person] | None) -> dict[str, Person]:
            known, blank = known or {}, Person(new.player, new.spoken)
            renamed = blank.merged(known.get(now, blank)).merged(replace(known.get(was, blank), spoken=""))
            return {k: person for k, person in known.items() if k != was or person.has_care} | {now: renamed}

        def move_count(tonight: Tonight) -> Tonight:
            drinks = dict(tonight.drinks)
            games = Counter(drinks.pop(was, {})) + Counter(drinks.get(now, {}))
            return replace(tonight, drinks=drinks | {now: dict(games)})

        self._people.change(move)
        self._update_tonight(move_count)

    def forget(self, gone: set[str]) -> None:
        self._people.change(lambda known: {k: v for k, v in (known or {}).items() if k not in gone})
        self._update_tonight(
            lambda t: replace(t, drinks={k: v for k, v in t.drinks.items() if k not in gone})
        )

    def _change(self, change: Change, seats: Sequence[Seat]) -> None:
        def changed(person: Person, _: Seat) -> Person:
            match change:
                case SetWater(_, water):
                    return replace(person, water=water)
                case SetLimit(limit, str()):
                    return replace(person, limit=limit)
            return replace(person, shared=with_change(person.shared, change))

        self._update(seats, changed)

    def _update(self, seats: Iterable[Seat], update: Callable[[Person, Seat], Person]) -> None:
        seated = {key(seat.player): seat for seat in seats}

        def updated(known: dict[str, Person] | None) -> dict[str, Person]:
            known = known or {}
            return known | {
                each: update(known.get(each) or Person(s.player, s.spoken, s.water, s.limit), s)
                for each, s in seated.items()
            }

        if seated:
            self._people.change(updated)

    def _update_tonight(self, update: Callable[[Tonight], Tonight]) -> None:
        self._tonight.change(lambda tonight: update(tonight or Tonight()))


def with_change(shared: SharedCare, change: object) -> SharedCare:
    match change:
        case SetLimit(limit, None):
            return replace(shared, limit=limit)
        case SetCap(cap):
            return replace(shared, cap=cap)
        case SetPreference("sips", on):
            return replace(shared, sips=on)
    return shared


def _cared_for(seat: Seat, person: Person, tonight: Tonight) -> Seat:
    earlier = tonight.count(key(seat.player)) - seat.taken
    return replace(seat, water=person.water, limit=person.limit, earlier=earlier)
