"""Who drinks what, in words that never ask it of someone whom the table's care protects.

A player on water plays on for points, as what they are handed still counts towards who wins.
"""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from engine.events import Drinks
from engine.game import Game
from grammar.commands import Preferences
from grammar.replies.care import water_offer
from grammar.replies.reasons import Reasons
from grammar.replies.terms import spared, takes
from grammar.words import listed

TOAST = "Cheers, everyone!"
PACE = 25  # drinks in an evening between offers of a break


def round_of(
    handed: list[Drinks], game: Game, preferences: Preferences, reasons: Reasons, may_toast: bool
) -> Iterator[str]:
    """Every player is told once. "Everyone else" comes last, so that nobody adds it to their own."""
    if preferences.points:  # which care holds back from nobody
        handed = [replace(each, taken=each.count, finishes=False) for each in handed]
    crowd = _crowd(handed, game, preferences)
    rest = [each for each in handed if each not in crowd]
    if not crowd:
        yield from _by_name(rest, game, preferences, reasons)
    elif may_toast and not reasons.for_everyone() and _is_a_toast(crowd[0], rest, game):
        yield TOAST
        yield from _by_name([each for each in rest if each.count > 1], game, preferences, reasons)
    else:
        yield from _by_name(rest, game, preferences, reasons)
        away = [player for player in game.on_water if player not in game.present]
        yield from (f"{player} has water." for player in away)  # as they may hear it from the next room
        one = " one" * (crowd[0].taken == 1 and any(e.taken > 1 for e in rest) and not preferences.points)
        who = "Everyone else" if rest or away else "Everyone"
        yield f"{reasons.for_everyone()}{who} {_fate(crowd[0], game, preferences)}{one}."
    if done := [each.player for each in handed if each.taken and each.player in game.on_water]:
        yield f"That's the limit for {listed(done)}: water from now on."
    if paced := [each.player for each in handed if not preferences.points and _is_due_a_break(each, game)]:
        yield f"{listed(paced)}, you're welcome to water or a break."


def _crowd(handed: list[Drinks], game: Game, preferences: Preferences) -> list[Drinks]:
    """When all are handed something: those whom "everyone" can stand for, if they are half or more."""
    if len(handed) < 3 or not {each.player for each in handed} >= set(game.present):
        return []
    alike = defaultdict[str, list[Drinks]](list)
    for each in handed:
        if not each.offered:
            alike[_fate(each, game, preferences)].append(each)
    most = max(alike.values(), key=lambda group: (group[0].taken > 0, len(group)), default=[])
    return most if 2 * len(most) >= len(handed) else []


def _is_a_toast(usual: Drinks, rest: list[Drinks], game: Game) -> bool:
    """One each, with whatever is in the glass: it takes in those on water, and tells nobody to drink."""
    is_known = all(each.taken or _has_had_water(each, game) for each in rest)
    return usual.count == usual.taken == 1 and bool(game.on_water) and is_known


def _by_name(handed: list[Drinks], game: Game, preferences: Preferences, reasons: Reasons) -> Iterator[str]:
    alike = defaultdict[tuple[str, str, str], list[Drinks]](list)
    for each in handed:
        if each.offered:
            yield water_offer(each.player)
        else:
            alike[*reasons.for_player(each), _fate(each, game, preferences)].append(each)
    last_lead = ""
    for (lead, hat, _), group in alike.items():
        names, fate = (
            listed([each.player for each in group]),
            _fate(group[0], game, preferences, len(group) > 1),
        )
        yield f"{lead * (lead != last_lead)}{names}{hat} {fate}."
        last_lead = lead


def _fate(drinks: Drinks, game: Game, preferences: Preferences, several: bool = False) -> str:
    if drinks.finishes and not preferences.sips:
        return "finish their drinks" if several else "finishes their drink"
    if drinks.taken:
        return takes(drinks.taken, preferences, several)
    if drinks.player not in game.on_water:
        return f"{spared(drinks.player, game, several)} by the cap"
    points = takes(drinks.count, Preferences(points=True), several)
    return points if _has_had_water(drinks, game) else f"{spared(drinks.player, game, several)}, and {points}"


def _has_had_water(drinks: Drinks, game: Game) -> bool:
    """In place of an earlier drink in this game, so that it is no news."""
    seat = game.seat(drinks.player)
    return drinks.player in game.on_water and seat.drinks - seat.taken > drinks.count


def _is_due_a_break(drinks: Drinks, game: Game) -> bool:
    count = game.seat(drinks.player).tonight
    return count // PACE > (count - drinks.taken) // PACE and drinks.player not in game.on_water
