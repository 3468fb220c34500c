"""The state of a game."""

from random import Random
from typing import Literal

from engine.questions import BouncedDice, HandedDice, Question, RollForHat
from engine.refusals import Reason, Refusal
from engine.rules.rulebook import Rulebook
from engine.rules.schema import Lesson, RuleSet, Wearer
from engine.values import Dice, Hat, Player, Value

MIN_PLAYERS = 3
MAX_PLAYERS = 20
MAX_LIMIT = 999
LEFT, RIGHT = 1, -1  # seats are listed clockwise

Group = Literal[1, 2]


class Seat(Value, gc=False):
    player: Player
    spoken: str = ""  # how the name sounds, where its spelling misleads
    drinks: int = 0  # handed out by the rules
    taken: int = 0  # of those, what the table's care let through
    earlier: int = 0  # with `taken`, it makes the evening's count, which is what a limit is on
    owed: int = 0  # handed out while away
    away: bool = False
    gone: bool = False
    misses_turn: bool = False
    water: bool = False
    limit: int | None = None
    group: Group | None = None
    may_need_water: bool = False  # the table was asked and did not answer, so their next drink is an offer

    @property
    def had(self) -> int:
        """Their score: what they were really asked to drink, less any that the table took off."""
        return max(min(self.taken, self.drinks - self.owed), 0)

    @property
    def tonight(self) -> int:
        return self.earlier + self.taken


class Care(Value):
    limit: int | None = None  # for each player without one of their own
    cap: int | None = None  # on what one player gets from one roll or penalty
    absent: tuple[Seat, ...] = ()  # the care of whoever is about to join
    points: bool = False  # what is handed out is only counted, and nobody drinks any of it

    def limit_for(self, seat: Seat) -> int | None:
        return self.limit if seat.limit is None else seat.limit

    def protects(self, seat: Seat) -> bool:
        """Whether the player must be kept from any drink that cannot be counted."""
        return seat.water or seat.may_need_water or self.cap is not None or self.limit_for(seat) is not None

    def allowance(self, seat: Seat, count: int, so_far: int = 0) -> int:
        """How much of a penalty the player is really asked to drink, having had `so_far` for its roll."""
        limit = self.limit_for(seat)
        under_limit = count if limit is None else limit - seat.tonight
        under_cap = count if self.cap is None else self.cap - so_far
        return 0 if seat.water or self.points else max(min(count, under_limit, under_cap), 0)


class Turn(Value):
    roller: Player
    rolls: int = 0
    doubles: int = 0
    over: bool = False  # the dice move on once the questions are answered
    resumes_after: Player | None = None  # where they move on from, if not from the roller


class Throw(Value):
    by: Player
    dice: Dice | None  # unknown when only a total was called
    rules: tuple[str, ...] = ()
    taken: tuple[tuple[Player, int], ...] = ()  # from it so far, where there is a cap


class MadeRule(Value):
    author: Player
    text: str  # empty when it was not heard clearly
    lesson: Lesson | None = None  # where it is of a shape that can be enforced


class Memory(Value, forbid_unknown_fields=False):
    """What the table has learnt. Older saves have more fields, which nothing reads."""

    rules: tuple[str, ...] = ()  # a name for each of the first few times that its rule applied


class FinishLine(Value):
    """A score that loses, a number of rounds or minutes, or a time, as minutes past twelve o'clock."""

    kind: Literal["score", "rounds", "minutes", "time"]
    amount: int
    deadline: float | None = None  # in seconds since 1970, for whoever keeps the time
    minutes_left: int | None = None  # as they last told the game
    from_midnight: bool = False  # the time is on a 24-hour clock

    @property
    def unstarted(self) -> "FinishLine":
        return FinishLine(self.kind, self.amount, from_midnight=self.from_midnight)


class Game(Value):
    rulebook: Rulebook
    seats: tuple[Seat, ...]
    turn: Turn
    seed: int
    options: tuple[str, ...] = ()
    three_man: Player | None = None
    six_man: Player | None = None
    clockwise: bool = True
    questions: tuple[Question, ...] = ()
    made_rules: tuple[MadeRule, ...] = ()
    care: Care = Care()
    paused: bool = False
    rolls: int = 0
    last: Throw | None = None
    roles: tuple[tuple[str, Player], ...] = ()  # such as Thumb Master, and who has it
    memory: Memory = Memory()
    finish_line: FinishLine | None = None
    turns: int = 0  # begun in this round, which has as many as there are players at the table
    rounds: int = 0  # whose last turn has begun
    turns_left: tuple[Player, ...] | None = None  # who has yet to begin one, once the last round is called
    explained: tuple[str, ...] | None = None  # the rules met so far, while the table is learning the game

    @property
    def rules(self) -> RuleSet:
        return self.rulebook.in_force(self.options)

    @property
    def roller(self) -> Player:
        return self.turn.roller

    @property
    def direction(self) -> str:
        return "clockwise" if self.clockwise else "counterclockwise"

    @property
    def question(self) -> Question | None:
        return self.questions[0] if self.questions else None

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seats if not seat.gone]

    @property
    def present(self) -> list[Player]:
        return [seat.player for seat in self.seats if not (seat.away or seat.gone)]

    @property
    def short_handed(self) -> bool:
        return len(self.present) < 2

    @property
    def throwers(self) -> tuple[Player, ...]:
        """Who has dice in hand."""
        return tuple(p for p in self.holders if not (self.landed and self.landed[0] == p)) or (self.roller,)

    @property
    def landed(self) -> tuple[Player, int] | None:
        """Of two holders, the one who has called already, and their die."""
        return handed.landed if isinstance(handed := self.question, HandedDice) else None

    @property
    def holders(self) -> tuple[Player, ...]:
        """Who was passed the dice, in the order announced."""
        return handed.holders if isinstance(handed := self.question, HandedDice) else ()

    @property
    def on_water(self) -> list[Player]:
        """By choice, or by having reached a limit."""
        dry = (seat for seat in self.seats if not (seat.gone or self.care.allowance(seat, 1)))
        return [] if self.care.points else [seat.player for seat in dry]

    @property
    def rounds_played(self) -> int:
        in_last_turn = self.rounds > 0 and self.turns == 0 and self.turn.rolls > 0
        return self.rounds - in_last_turn

    @property
    def is_over(self) -> bool:
        """Whether it has reached its finish line."""
        if self.turns_left == () and not self.turn.rolls:
            return True
        match self.finish_line:
            case FinishLine("score", score):
                return bool(self.reaching(score))
            case FinishLine("rounds", rounds):
                return self.rounds_played >= rounds
        return self.finish_line is not None and self.finish_line.minutes_left == 0

    def reaching(self, score: int) -> list[Player]:
        """Who has been handed that many, whether they drank them or not."""
        return [seat.player for seat in self.seats if seat.drinks >= score and not seat.gone]

    def tally(self, seat: Seat) -> int:
        """What the table is shown and told."""
        return seat.drinks if self.care.points else seat.had

    @property
    def dice_handed_over(self) -> bool:
        return isinstance(self.question, HandedDice | BouncedDice)

    @property
    def one_die_each(self) -> bool:
        return len(self.holders) == 2 or isinstance(self.question, RollForHat)

    @property
    def wearer(self) -> Wearer:
        return "nobody" if self.three_man is None else "roller" if self.three_man == self.roller else "other"

    def seat(self, player: Player) -> Seat:
        for seat in self.seats:
            if seat.player == player:
                return seat
        raise Refusal(Reason.NOT_PLAYING, player)

    def holder(self, hat: Hat) -> Player | None:
        return self.three_man if hat == "three-man" else self.six_man

    def neighbour(self, player: Player, places: int) -> Player:
        """The player that many places to the left, counting only those at the table."""
        circle = [s.player for s in self.seats if s.player == player or not (s.away or s.gone)]
        return circle[(circle.index(player) + places) % len(circle)]

    def following(self, player: Player, places: int = 1) -> Player:
        """The player that many turns later."""
        return self.neighbour(player, places * (LEFT if self.clockwise else RIGHT))

    def draw(self, avoiding: Player | None = None) -> Player:
        """A player at random. The same game draws the same player, so undo cannot be used to redraw."""
        players = self.present or self.players
        lots = Random(self.seed + self.rolls)
        return lots.choice([player for player in players if player != avoiding] or players)
