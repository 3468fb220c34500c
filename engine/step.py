"""One action while it is worked out: the game so far, its events and its penalties."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from engine.events import Drinks, Event, HatMoves, Owes, Reversed, place_in_telling
from engine.game import Game
from engine.questions import Question
from engine.refusals import Reason, Refusal
from engine.rules.effects import Who
from engine.values import Hat, Player

Q = TypeVar("Q", bound=Question)


class Step:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.events: list[Event] = []
        self.penalties: Counter[Player] = Counter()
        self.named: defaultdict[Player, list[Who]] = defaultdict(list)
        self.finishers: set[Player] = set()
        self.from_roll = True  # the penalties come from the last roll, so the cap counts them with its others

    def change(self, **fields: object) -> None:
        self.game = replace(self.game, **fields)

    def change_turn(self, **fields: object) -> None:
        self.change(turn=replace(self.game.turn, **fields))

    def change_seat(self, player: Player, **fields: object) -> None:
        self.change(seats=tuple(replace(s, **fields) if s.player == player else s for s in self.game.seats))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def move_hat(self, to: Player | None, hat: Hat = "three-man") -> None:
        self.change(**{hat.replace("-", "_"): to})
        self.tell(HatMoves(to, hat))

    def reverse(self) -> None:
        self.change(clockwise=not self.game.clockwise)
        self.tell(Reversed(self.game.direction))

    def ask(self, question: Question) -> None:
        self.change(questions=(*self.game.questions, question))

    def answer(self, kind: type[Q], otherwise: Reason) -> Q:
        """Close the first open question of that kind."""
        for place, question in enumerate(questions := self.game.questions):
            if isinstance(question, kind):
                self.change(questions=questions[:place] + questions[place + 1 :])
                return question
        raise Refusal(otherwise)

    def follow_up(self, question: Question) -> None:
        self.change(questions=(question, *self.game.questions))

    def playing(self, *players: Player) -> None:
        for player in players:
            if player not in self.game.players:
                raise Refusal(Reason.NOT_PLAYING, player)
            if players.count(player) > 1:
                raise Refusal(Reason.NAMED_TWICE, player)

    def at_table(self, *players: Player) -> None:
        self.playing(*players)
        for player in players:
            if self.game.seat(player).away:
                raise Refusal(Reason.AWAY, player)

    def finish(self) -> tuple[Game, list[Event]]:
        happened = sorted([*self.events, *self._hand_out()], key=place_in_telling)
        return self.game, happened

    def serve(self, player: Player, count: int, so_far: int = 0) -> Drinks:
        """Ask a player for as much of what they were handed as care allows."""
        seat, care = self.game.seat(player), self.game.care
        allowed = care.allowance(seat, count, so_far)
        if allowed and seat.may_need_water:
            self.change_seat(player, may_need_water=False)
            return Drinks(player, count, 0, tuple(self.named[player]), offered=True)
        self.change_seat(player, taken=seat.taken + allowed)
        finishes = player in self.finishers and not care.protects(seat)
        return Drinks(player, count, allowed, tuple(self.named[player]), finishes)

    def _hand_out(self) -> Iterator[Event]:
        """Each player's penalties as one, so that a cap applies to their sum."""
        game = self.game
        throw = game.last if self.from_roll and game.care.cap else None
        so_far = Counter(dict(throw.taken) if throw else {})
        for player, count in self.penalties.items():
            seat = game.seat(player)
            owed = count if seat.away and not game.care.points else 0
            self.change_seat(player, drinks=seat.drinks + count, owed=seat.owed + owed)
            if owed:
                yield Owes(player, count)
            else:
                yield (drinks := self.serve(player, count, so_far[player]))
                so_far[player] += drinks.taken
        if throw:
            self.change(last=replace(throw, taken=tuple(so_far.items())))
