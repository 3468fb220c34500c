"""Who drinks what, in words that never ask it of someone whom the table's care protects."""

import re
from collections import defaultdict
from collections.abc import Iterator

from engine.events import Drinks
from engine.game import Game
from engine.values import Player
from grammar.commands import Preferences
from grammar.replies.host import Host
from grammar.replies.terms import HATS
from grammar.words import listed, number, sentence

# A forfeit or a race is free text, and may be a drink that the tally knows nothing of.
_DRINKING = re.compile(
    r"\b(drink|sip|gulp|swig|chug|neck|skol|shot|beer|pint|waterfall|keg|bong|funnel|wine|vodka)"
    r"|\b(down|finishe|emptie|draine?)s\b|bomb",
    re.IGNORECASE,
)
# No list has every drink, so someone on water is asked only what is plainly something else.
_DRY = re.compile(
    r"\b(answer|high.five|sloppy|sing|tell|danc|swap|wear|speak|talk|say|joke|dare|truth|push.?up|press.?up"
    r"|thumb|nose|finger|hand|floor|touch|point|stands? (up|on)|sit|clap|impression|accent)",
    re.IGNORECASE,
)


def round_of(poured: list[Drinks], game: Game, preferences: Preferences, host: Host) -> Iterator[str]:
    """Every player is told once. "Everyone else" comes last, so that nobody adds it to their own."""
    alike: defaultdict[str, list[Drinks]] = defaultdict(list)
    for each in poured:
        alike[_fate(each, game, preferences)].append(each)
    fate, most = max(alike.items(), key=lambda item: (item[1][0].taken > 0, len(item[1])))
    whole_table = len(poured) > 2 and {each.player for each in poured} >= set(game.present)
    crowd = alike.pop(fate) if whole_table and 2 * len(most) >= len(poured) else []

    for group in alike.values():
        for part in _apart(group, preferences, host):
            name = host.name(part[0]) if len(part) == 1 else listed([each.player for each in part])
            yield f"{host.reason(part[0])}{name} {_fate(part[0], game, preferences, len(part) > 1)}."
    if crowd:
        one = " one" * (crowd[0].taken == 1 and any(each.taken > 1 for each in poured))
        yield f"{host.reason(crowd[-1], crowd=True)}Everyone{' else' * bool(alike)} {fate}{one}."
    if done := [each.player for each in poured if each.taken and each.player in game.on_water]:
        yield f"That's the limit for {listed(done)}: water from now on."


def _apart(group: list[Drinks], preferences: Preferences, host: Host) -> list[list[Drinks]]:
    """A hat or a reason takes a sentence of its own, unless the referee is being brief."""
    if preferences.brief or not group[0].taken:
        return [group]
    alone = [[each] for each in group if HATS.keys() & each.named or host.reason(each)]
    rest = [each for each in group if [each] not in alone]
    return [*alone, rest] if rest else alone


def _fate(drinks: Drinks, game: Game, preferences: Preferences, several: bool = False) -> str:
    if drinks.taken == 0:
        return _spared(drinks.player, game, several) + " by the cap" * (drinks.player not in game.on_water)
    if drinks.finishes and not preferences.sips:
        return "finish their drinks" if several else "finishes their drink"
    verb = preferences.unit + ("" if several else "s")
    return verb if drinks.taken == 1 else f"{verb} {number(drinks.taken)}"


def _spared(player: Player, game: Game, several: bool = False) -> str:
    if player in game.on_water:
        return "have water" if several else "has water"
    return "are let off" if several else "is let off"


def _is_kept_from(player: Player, text: str, game: Game) -> bool:
    if _DRINKING.search(text):
        return game.care.protects(game.seat(player))
    return player in game.on_water and not _DRY.search(text)


def forfeit(player: Player, text: str, game: Game, preferences: Preferences) -> str:
    if _is_kept_from(player, text, game) or (preferences.sips and _DRINKING.search(text)):
        text = _spared(player, game)
    return f"{player} {text.rstrip('.')}."


def race(text: str, game: Game) -> str:
    if not (protected := [player for player in game.present if _is_kept_from(player, text, game)]):
        return sentence(text)
    return (
        "A race, with water."
        if protected == game.present
        else f"Not for {listed(protected)}: {sentence(text)}"
    )
