"""Starting a game, and changing how it is played."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.actions import Roll, SetCap, SetGroup, SetLimit, SetOption, SetPaused, SetWater
from engine.events import Done
from engine.game import MAX_PLAYERS, MIN_PLAYERS, Care, Game, Seat, Turn
from engine.moves.rolling import roll
from engine.questions import BathroomClock
from engine.refusals import Reason, Refusal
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
    care: Care | None = None,
) -> Game:
    if len(seats) < MIN_PLAYERS:
        raise Refusal(Reason.TOO_FEW_PLAYERS, MIN_PLAYERS, len(seats))
    if len(seats) > MAX_PLAYERS:
        raise Refusal(Reason.TOO_MANY_PLAYERS, MAX_PLAYERS)
    step = Step(Game(rulebook, tuple(seats), Turn(seats[0].player), seed, care=care or Care()))
    step.playing(*step.game.players)
    for holder in filter(None, (three_man, six_man)):
        step.playing(holder)
    first = three_man or step.game.draw(avoiding=six_man)
    wearer = first if three_man or rulebook.house.first_hat == "drawn" else None
    step.change(turn=Turn(first), three_man=wearer, six_man=six_man)
    _choose_options(step, set(options))
    if six_man and not step.game.six_man:
        raise Refusal(Reason.NO_SIX_MAN)
    return step.game


def set_option(step: Step, action: SetOption) -> None:
    if (action.option in step.game.options) == action.on:
        raise Refusal(Reason.ALREADY_ON if action.on else Reason.ALREADY_OFF, action.option)
    step.tell(Done(action))
    _choose_options(step, set(step.game.options) ^ {action.option})


def _choose_options(step: Step, options: set[str]) -> None:
    step.change(options=tuple(sorted(options)))
    game = step.game
    playable(game.rulebook, game.options)
    if not game.rules.concerns("six-man"):
        step.change(six_man=None)
    elif game.six_man is None:
        step.move_hat(game.draw(avoiding=game.three_man), "six-man")
    if isinstance(game.question, BathroomClock) and not game.rules.on("away"):
        step.change(questions=())


def playable(rulebook: Rulebook, options: tuple[str, ...]) -> RuleSet:
    """The rules in force, unless they contradict each other or no roll could end a turn."""
    seats = (Seat("a", group=1), Seat("b", group=2), Seat("c"))  # every rule finds a drinker here

    def ends_turn(wearer: Player, dice: Dice) -> bool:
        roll(step := Step(Game(rulebook, seats, Turn("a", rolls=1), 0, options, wearer, "c")), Roll(dice))
        return step.game.turn.over

    if not all(any(ends_turn(wearer, dice) for dice in ROLLS) for wearer in "ab"):
        raise Refusal(Reason.ENDLESS_TURN)
    return rulebook.in_force(options)


def toggles(rulebook: Rulebook, options: tuple[str, ...]) -> Iterator[tuple[str, RuleSet]]:
    """Each option that could be turned on or off, and the rules that would follow."""
    for option in rulebook.options:
        with suppress(Refusal):
            yield option, playable(rulebook, tuple(sorted({*options} ^ {option})))


def adjust(step: Step, action: SetGroup | SetWater | SetLimit | SetCap | SetPaused) -> None:
    match action:
        case SetGroup(players, group):
            step.playing(*players)
            for member in players:
                step.change_seat(member, group=group)
        case SetWater(player, water):
            step.playing(player)
            step.change_seat(player, water=water)
        case SetLimit(limit, str(player)):
            step.playing(player)
            step.change_seat(player, limit=limit)
        case SetLimit(limit):
            step.change(care=replace(step.game.care, limit=limit))
        case SetCap(cap):
            step.change(care=replace(step.game.care, cap=cap))
        case SetPaused(paused):
            if paused == step.game.paused:
                raise Refusal(Reason.PAUSED if paused else Reason.NOT_PAUSED)
            step.change(paused=paused)
    step.tell(Done(action))
