"""A game as the pad shows it: the seats, the open question and the score."""

from collections.abc import Mapping, Sequence

from engine import questions
from engine.actions import DiceCall
from engine.game import Game, Seat
from engine.standings import points_on_water
from engine.values import Player
from grammar.commands import Preferences
from grammar.replies.finishing import progress
from grammar.replies.rules import all_rules, title
from grammar.replies.terms import HATS, amount
from grammar.words import number
from threeman.storage.history import History, Played
from threeman.views.pad import Pad, Place, Score, Standing

CHART_POINTS = 60

Colours = Mapping[Player, int]


def table(
    game: Game,
    preferences: Preferences,
    colours: Colours,
    before: Game | None = None,
    dealt: Sequence[Player] = (),
) -> Pad:
    """What the lobby and a game have in common. `before` is the game before the last roll."""
    earlier, dry = {seat.player: seat for seat in (before or game).seats}, game.on_water
    points = {player: [f"{count} pt{'s' * (count > 1)}"] for player, count in points_on_water(game).items()}

    def place(seat: Seat) -> Place:
        player, was = seat.player, earlier.get(seat.player, seat)
        tags = ["away"] * seat.away + ["water"] * (player in dry) + points.get(player, [])
        return Place(
            player,
            colours[player],
            game.tally(seat),
            hats=tuple(name for hat, name in HATS.items() if game.holder(hat) == player),
            tags=(*tags, *(role for role, holder in game.roles if holder == player)),
            rolling=player in game.throwers and not game.is_over,
            chose_water=seat.water and not preferences.points,
            due=_due(seat, was, game, preferences),
            drinks_now=_still_due(seat, was, game),
            dealt=dealt.count(player),
            cue=_cue(game) if player in game.throwers else "",
        )

    return Pad(
        places=tuple(place(seat) for seat in game.seats if not seat.gone),
        clockwise=game.clockwise,
        dice=game.last.dice if game.last else None,
        rule_set=title(game.rules, game.options).rstrip("."),
        rules=tuple(all_rules(game, preferences)),
        unit=f"{preferences.unit}s",
        finish_line=progress(game),
    )


def _still_due(seat: Seat, was: Seat, game: Game) -> int:
    """Care that was given after the roll takes its drinks off the screen."""
    if game.care.points:
        return max(seat.drinks - was.drinks, 0)
    limit = game.care.limit_for(seat)
    stopped = seat.water or (limit is not None and seat.tonight > limit)
    return 0 if stopped else max(seat.taken - was.taken, 0)


def _due(seat: Seat, was: Seat, game: Game, preferences: Preferences) -> str:
    on_water = seat.player in game.on_water
    if count := _still_due(seat, was, game):
        if preferences.points:
            return amount(count, preferences).capitalize()
        return f"{preferences.unit.title()} {number(count)}{', then water' * on_water}"
    handed = seat.taken > was.taken or (seat.drinks > was.drinks and not seat.away)
    return "Water for you" if on_water and handed else ""


def _cue(game: Game) -> str:
    if (
        game.paused
        or game.is_over
        or isinstance(game.question, questions.BathroomClock | questions.WhoWasLast)
    ):
        return ""
    rolls = not game.question or game.dice_handed_over or isinstance(game.question, questions.RollOff)
    return "Your roll" if rolls else "You choose"


def before_last_roll(history: History) -> Game:
    """What is due is counted from this game. After an undo nothing is, as it has been drunk already."""
    rolls = (place for place, step in history.backwards() if _has_dice(step))
    return history.game if history.undone else history.steps[next(rolls, 0)].game


def last_throw(history: History) -> int:
    """The place among the steps of the latest call of dice."""
    places = range(len(history.steps) - 1, 0, -1)
    return next((n for n in places if _has_dice(history.steps[n])), 0)


def _has_dice(step: Played) -> bool:
    return any(isinstance(action, DiceCall) for action in step.actions)


def score(history: History, colours: Colours) -> Score:
    """What each really had, in the order of their seats. Those who have left keep their place in it."""
    states = history.states
    games = [*states[: -1 : len(states) // CHART_POINTS + 1], states[-1]]
    tallies = [{seat.player: history.game.tally(seat) for seat in game.seats} for game in games]
    points = points_on_water(history.game)
    standings = (
        Standing(p, colours[p], tuple(tally.get(p, 0) for tally in tallies), gone, points.get(p, 0))
        for p, gone in ((seat.player, seat.gone) for seat in history.game.seats)
    )
    return Score(tuple(game.rolls for game in games), tuple(standings), unit=f"{history.preferences.unit}s")
