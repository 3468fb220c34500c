"""What a correction, an undo or a redo changes, in the game's terms."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from engine.events import Drinks, Event, Owes
from engine.game import Game
from engine.values import Player
from grammar.commands import Preferences
from grammar.replies.care import limits
from grammar.replies.finishing import NO_FINISH_LINE, finish_line
from grammar.replies.rules import recite, title
from grammar.replies.terms import amount, dice_name, doing, made_rule, option_name, wearer
from grammar.words import listed, number, sentence


def roll_repaired(by: tuple[Player, ...], was: tuple[int, ...], now: tuple[int, ...]) -> list[str]:
    """With no numbers now, it was taken back."""
    return ["Corrected:", who_rolled(by, now)] if now else ["Undone:", f"{listed(by)}'s {_roll_name(was)}."]


def who_rolled(by: tuple[Player, ...], numbers: tuple[int, ...]) -> str:
    return f"{listed(by)} rolled {_roll_name(numbers)}."


def _roll_name(numbers: tuple[int, ...]) -> str:
    return dice_name((numbers[0], numbers[1])) if len(numbers) == 2 else number(numbers[0])


def changes(was: Game, now: Game, preferences: Preferences) -> list[str]:
    """All but the drinks."""
    old, new = dict(_facts(was, preferences)), dict(_facts(now, preferences))
    ended = [
        ending for fact, ending in old.items() if fact not in new and ending and ending not in new.values()
    ]
    told = [*ended, *(fact for fact in new if fact not in old)]
    if set(was.players) == set(now.players) and was.players != now.players:
        told.append(f"The seats go {listed(now.players)}.")
    return told


def all_changes(was: Game, now: Game, preferences: Preferences, announced: Sequence[Event] = ()) -> list[str]:
    """With the tallies, but for those of players who have just been told what they drink."""
    told = [event.player for event in announced if isinstance(event, Drinks | Owes)]
    return [*_tallies(was, now, preferences, told), *changes(was, now, preferences)]


def _tallies(was: Game, now: Game, preferences: Preferences, told: Collection[Player]) -> Iterator[str]:
    """Care holds for drinks that come back."""
    before = {seat.player: seat for seat in was.seats}
    seats = [(before[s.player], s) for s in now.seats if s.player in before and s.player not in told]
    if spared := [new.player for old, new in seats if new.drinks < old.drinks]:
        yield "Everyone is let off." if spared == now.players else f"{doing(spared)} let off."
    back = defaultdict[int, list[Player]](list)
    for old, new in seats:
        points = max(new.drinks - old.drinks, 0)
        if count := points if preferences.points else was.care.allowance(old, new.taken - old.taken):
            back[count].append(new.player)
    for count, players in back.items():
        yield sentence(
            f"{amount(count, preferences)}{' each' * (len(players) > 1)} back on {listed(players)}"
        )


def _facts(game: Game, preferences: Preferences) -> Iterator[tuple[str, str]]:
    """What holds, each with what to say when it ends, unless another fact takes its place."""
    yield wearer(game.three_man), ""
    yield f"Play goes {game.direction}.", ""
    if game.six_man:
        yield wearer(game.six_man, "six-man"), ""
    for seat in game.seats:
        if not seat.gone:
            yield (
                f"{seat.player} is {'away' if seat.away else 'at the table'}.",
                f"{seat.player} is not playing.",
            )
        if seat.water and not preferences.points:
            yield f"{seat.player} is on water.", f"{seat.player} is off water."
        elif seat.player in game.on_water:
            yield f"{seat.player} is at the limit.", f"{seat.player} is under the limit again."
    yield from ((stated, f"{name} is lifted.") for name, stated in limits(game, preferences).items())
    yield from ((sentence(f"{player} is {role}"), "") for role, player in game.roles)
    yield title(replace(game.rules, lessons=()), ()), ""
    for lesson in game.rules.lessons:
        stated = recite(lesson.rule, game.rules, preferences)
        yield stated, f"No longer: {stated}"
    for rule in game.rules.rules.values():
        if rule.drink_words and not preferences.points:
            yield sentence(f'"{listed(rule.words)}" counts as a drink'), ""
    if game.finish_line:
        yield finish_line(game.finish_line, preferences), NO_FINISH_LINE
    for name in map(option_name, game.options):
        yield sentence(f"{name} is on"), sentence(f"{name} is off")
    yield from ((stated, f"Dropped {stated}") for stated in map(made_rule, game.made_rules))
