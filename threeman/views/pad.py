"""The pad: everything that a screen shows of the game."""

from collections.abc import Iterator

from engine import questions
from engine.game import Game
from engine.values import FACES, Dice, Player, Value
from grammar.replies.rules import all_rules, title
from grammar.replies.terms import HATS
from threeman.referee.referee import Referee, Reply

CHART_POINTS = 60
MOST_FOR_SHARING = 10  # with more players, a second button for each would not fit a screen


class Place(Value, omit_defaults=False):
    player: Player
    drinks: int = 0
    hats: tuple[str, ...] = ()  # "Three Man", "Six Man"
    rolling: bool = False  # has dice in hand
    away: bool = False
    water: bool = False


class Choice(Value):
    """A button. Pressing it is the same as typing its line."""

    label: str
    line: str


class Pad(Value, omit_defaults=False):
    step: int  # rises whenever the game or its open question changes
    places: tuple[Place, ...]  # clockwise
    clockwise: bool = True
    dice: Dice | None = None
    heard: str = ""
    said: str = ""
    prompt: str = ""  # "Alex rolls." or the open question
    choices: tuple[Choice, ...] = ()  # answers to the open question
    rule_set: str = ""
    rules: tuple[str, ...] = ()  # one sentence each, made-up rules included
    unit: str = "drinks"
    night: tuple[tuple[int, tuple[int, ...]], ...] = ()  # rolls so far, and each place's drinks by then
    notice: str = ""  # trouble with a device or the disk


class MicrophoneState(Value):
    """The microphone, as a screen shows it."""

    level: float = 0  # from 0 to 1
    listening: bool = False


def pad(referee: Referee, step: int, reply: Reply, notice: str) -> Pad:
    game, preferences, steps = referee.game, referee.moves.preferences, referee.moves.history.steps
    seats = [seat for seat in game.seats if not seat.gone]
    night = []
    for played in [*steps[: -1 : len(steps) // CHART_POINTS + 1], steps[-1]]:
        tally = {seat.player: seat.drinks for seat in played.game.seats}
        night.append((played.game.rolls, tuple(tally.get(seat.player, 0) for seat in seats)))
    return Pad(
        step=step,
        places=tuple(
            Place(
                seat.player,
                seat.drinks,
                tuple(name for hat, name in HATS.items() if game.holder(hat) == seat.player),
                rolling=seat.player in game.throwers,
                away=seat.away,
                water=seat.player in game.on_water,
            )
            for seat in seats
        ),
        clockwise=game.clockwise,
        dice=game.last.dice if game.last else None,
        heard=reply.heard,
        said=" ".join(reply.said),
        prompt=referee.prompt,
        choices=(Choice("Yes", "yes"), Choice("No", "no")) if referee.awaits_yes else tuple(_choices(game)),
        rule_set=title(game.rules, game.options).rstrip("."),
        rules=tuple(all_rules(game, preferences)),
        unit=f"{preferences.unit}s",
        night=tuple(night),
        notice=notice,
    )


def _choices(game: Game) -> Iterator[Choice]:
    others = [player for player in game.present if player != game.roller]
    if game.paused:
        yield Choice("Resume", "resume the game")
        return
    match game.question:
        case None:
            yield from (Choice(f"{p} is back", f"{p} is back") for p in game.players if p not in game.present)
            return
        case questions.WhoGetsDice():
            yield from (Choice(player, f"give dice to {player}") for player in others)
        case questions.HandedDice((holder,), bounce=False):
            yield from (Choice(f"and {p}", f"give dice to {holder} and {p}") for p in others if p != holder)
        case questions.HandedDice(landed=(_, _)):
            yield from (Choice(str(face), f"{game.throwers[0]} rolled {face}") for face in FACES)
        case questions.WhoDrinks(count):
            yield from (Choice(f"All to {player}", f"all to {player}") for player in others)
            if count > 1 and len(others) <= MOST_FOR_SHARING:
                yield from (Choice(f"1 to {player}", f"give a drink to {player}") for player in others)
        case questions.WhoGetsHat():
            yield from (Choice(player, f"give the hat to {player}") for player in game.present)
        case questions.WhoWasLast():
            yield from (Choice(player, f"{player} was last") for player in game.present)
        case questions.BathroomClock():
            yield Choice(f"{game.roller} is back", f"{game.roller} is back")
    yield Choice("Skip", "skip it")
