"""Starting a game, and changing how it is played."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.actions import Explain, Roll, SetCap, SetGroup, SetLimit, SetOption, SetPaused, SetWater
from engine.game import MAX_PLAYERS, MIN_PLAYERS, Game, Memory, Seat, Turn
from engine.moves.rolling import roll
from engine.questions import BathroomClock, RollForHat, RollToStart
from engine.refusals import Reason, Refusal
from engine.rules.effects import MoveHat
from engine.rules.rulebook import Rulebook
from engine.rules.schema import RuleSet
from engine.step import Step
from engine.values import ROLLS, Dice, Player


def start(
    rulebook: Rulebook,
    seats: Sequence[Seat],
    seed: int,
    options: Sequence[str] = (),
    three_man: Player | None = None,
    six_man: Player | None = None,
) -> Game:
    if len(seats) < MIN_PLAYERS:
        raise Refusal(Reason.TOO_FEW_PLAYERS, MIN_PLAYERS, len(seats))
    if len(seats) > MAX_PLAYERS:
        raise Refusal(Reason.TOO_MANY_PLAYERS, MAX_PLAYERS)
    rulebook, house = rulebook.lasting, rulebook.house
    step = Step(Game(rulebook, tuple(seats), Turn(seats[0].player), seed))
    step.playing(*step.game.players)
    for holder in filter(None, (three_man, six_man)):
        step.playing(holder)
    first = three_man or step.game.draw(avoiding=six_man)
    wearer = first if three_man or house.first_hat == "drawn" else None
    step.change(turn=Turn(first), three_man=wearer, six_man=six_man)
    if not wearer and house.first_hat == "one-die":
        step.ask(RollForHat())
    elif not three_man and house.first_turn == "highest-roll":
        step.ask(RollToStart(tuple(step.game.following(first, place) for place in range(len(seats)))))
    adopt(step, rulebook, options)
    if six_man and not step.game.six_man:
        raise Refusal(Reason.NO_SIX_MAN)
    return step.game


def set_option(step: Step, action: SetOption) -> None:
    if (action.option in step.game.options) == action.on:
        raise Refusal(Reason.ALREADY_ON if action.on else Reason.ALREADY_OFF, action.option)
    adopt(step, step.game.rulebook, set(step.game.options) ^ {action.option})


def adopt(step: Step, rulebook: Rulebook, options: Iterable[str]) -> None:
    """Play on under these rules, with the hats and roles that they have a use for."""
    old = step.game.rules.rules
    step.change(rulebook=rulebook, options=tuple(sorted(set(options))))
    game = step.game
    rules = playable(rulebook, game.options)
    known = tuple(name for name in game.memory.rules if rules.rules.get(name) == old.get(name))
    roles = tuple(role for role in game.roles if role[0] in rules.roles)
    step.change(memory=Memory(known), roles=roles)
    if not game.rules.concerns("six-man"):
        step.change(six_man=None)
    elif game.six_man is None:
        step.move_hat(game.draw(avoiding=game.three_man), "six-man")
    if isinstance(game.question, BathroomClock) and not game.rules.on("away"):
        step.change(questions=())


def playable(rulebook: Rulebook, options: tuple[str, ...]) -> RuleSet:
    """The rules in force, unless they contradict each other or no roll could end a turn."""
    seats = (Seat("a", group=1), Seat("b", group=2), Seat("c"))  # every rule finds a drinker here

    rules = rulebook.in_force(options)

    def gets_on(wearer: Player | None, dice: Dice) -> bool:
        roll(step := Step(Game(rulebook, seats, Turn("a", rolls=1), 0, options, wearer, "c")), Roll(dice))
        return step.game.turn.over or (wearer is None and step.game.three_man is not None)

    can_be_free = rules.first_hat == "nobody" or MoveHat("nobody") in rules.effects
    wearers = ["a", "b", *[None] * can_be_free]
    if not all(any(gets_on(wearer, dice) for dice in ROLLS) for wearer in wearers):
        raise Refusal(Reason.ENDLESS_TURN)
    return rules


def compatible(rulebook: Rulebook, options: Iterable[str]) -> tuple[str, ...]:
    """Those of another set's options that this one allows."""
    kept = tuple[str, ...]()
    for option in options:
        with suppress(Refusal):
            playable(rulebook, (*kept, option))
            kept += (option,)
    return kept


def with_stand_ins(game: Game) -> Game:
    """The same rules at a table where they can be tried, as a lobby may have nobody in it yet."""
    seats = tuple(Seat(str(place)) for place in range(MIN_PLAYERS))
    return replace(game, seats=seats, turn=Turn(seats[0].player), questions=(), three_man=None, six_man=None)


def toggles(rulebook: Rulebook, options: tuple[str, ...]) -> Iterator[tuple[str, RuleSet]]:
    """Each option that could be turned on or off, and the rules that would follow."""
    for option in rulebook.options:
        with suppress(Refusal):
            yield option, playable(rulebook, tuple(sorted({*options} ^ {option})))


def adjust(step: Step, action: SetGroup | SetWater | SetLimit | SetCap | SetPaused | Explain) -> None:
    match action:
        case SetGroup(players, group):
            step.playing(*players)
            for member in players:
                step.change_seat(member, group=group)
        case SetWater(player, water):  # even one who has left may come back
            seat = step.game.seat(player)
            # What was handed to someone on water is no debt once they are off it.
            step.change_seat(
                player, water=water, may_need_water=False, owed=0 if seat.water > water else seat.owed
            )
        case SetLimit(limit, str(player)):
            step.change_seat(step.game.seat(player).player, limit=limit)
        case SetLimit(limit):
            step.change(care=replace(step.game.care, limit=limit))
        case SetCap(cap):
            step.change(care=replace(step.game.care, cap=cap))
        case SetPaused(paused):
            if paused == step.game.paused:
                raise Refusal(Reason.PAUSED if paused else Reason.NOT_PAUSED)
            step.change(paused=paused)
        case Explain(on):
            step.change(explained=() if on else None)
