"""Who drinks what, in words that never ask it of someone whom the table's care protects."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from engine.events import Drinks
from engine.game import Game
from grammar.commands import Preferences
from grammar.replies.care import water_offer
from grammar.replies.host import Host
from grammar.replies.terms import HATS, spared, takes
from grammar.words import listed

NAMED_ON_WATER = 3  # drinks in a game, after which a roll no longer draws attention to it
PACE = 25  # drinks in an evening between offers of a break


def round_of(poured: list[Drinks], game: Game, preferences: Preferences, host: Host) -> Iterator[str]:
    """Every player is told once. "Everyone else" comes last, so that nobody adds it to their own."""
    if preferences.points:  # which care holds back from nobody
        poured = [replace(each, taken=each.count, finishes=False) for each in poured]
    everyone = len(poured) > 2 and {each.player for each in poured} >= set(game.present)
    if everyone:  # which someone on water may hear from the next room
        poured = poured + [Drinks(player, 0, 0) for player in game.on_water if player not in game.present]
    unnamed = [each for each in poured if host.rolled and _is_known_to_be_on_water(each, game)]
    offered = [each for each in poured if each.offered]
    poured = [each for each in poured if each not in unnamed + offered]
    yield from (water_offer(each.player) for each in offered)
    alike: defaultdict[str, list[Drinks]] = defaultdict(list)
    for each in poured:
        alike[_fate(each, game, preferences)].append(each)
    fate, most = max(alike.items(), key=lambda item: (item[1][0].taken > 0, len(item[1])), default=("", []))
    is_crowd = everyone and 2 * len(most) >= len(poured) > 1 and (most[0].taken or not unnamed)
    crowd = alike.pop(fate) if is_crowd else []

    for group in alike.values():
        for part in _apart(group, preferences, host):
            name = host.name(part[0]) if len(part) == 1 else listed([each.player for each in part])
            yield f"{host.reason(part[0])}{name} {_fate(part[0], game, preferences, len(part) > 1)}."
    if crowd:
        others_have_more = crowd[0].taken == 1 and any(each.taken > 1 for each in poured)
        one = " one" * (others_have_more and not preferences.points)
        who = f"Everyone{' else' * bool(alike or offered)}{' not on water' * bool(unnamed)}"
        yield f"{host.reason(crowd[-1], crowd=True)}{who} {fate}{one}."
    if done := [each.player for each in poured if each.taken and each.player in game.on_water]:
        yield f"That's the limit for {listed(done)}: water from now on."
    if paced := [each.player for each in poured if not preferences.points and _is_due_a_break(each, game)]:
        yield f"{listed(paced)}, you're welcome to water or a break."


def _is_known_to_be_on_water(drinks: Drinks, game: Game) -> bool:
    seat = game.seat(drinks.player)
    spared_before = seat.drinks - seat.taken - drinks.count
    return not drinks.taken and drinks.player in game.on_water and spared_before >= NAMED_ON_WATER


def _is_due_a_break(drinks: Drinks, game: Game) -> bool:
    count = game.seat(drinks.player).tonight
    return count // PACE > (count - drinks.taken) // PACE and drinks.player not in game.on_water


def _apart(group: list[Drinks], preferences: Preferences, host: Host) -> list[list[Drinks]]:
    """A hat or a reason takes a sentence of its own, unless the referee is being brief."""
    if preferences.brief or not group[0].taken:
        return [group]
    alone = [[each] for each in group if HATS.keys() & each.named or host.reason(each)]
    rest = [each for each in group if [each] not in alone]
    return [*alone, rest] if rest else alone


def _fate(drinks: Drinks, game: Game, preferences: Preferences, several: bool = False) -> str:
    if drinks.taken == 0:
        return spared(drinks.player, game, several) + " by the cap" * (drinks.player not in game.on_water)
    if drinks.finishes and not preferences.sips:
        return "finish their drinks" if several else "finishes their drink"
    return takes(drinks.taken, preferences, several)
