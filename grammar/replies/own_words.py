"""Saying a rule's own words. They may ask for a drink that no tally counts, until the table says not."""

from collections.abc import Iterable

from engine.events import Forfeits, Said
from engine.game import Game
from engine.questions import WhoWasLast
from engine.rules.schema import Rule
from engine.values import Player
from grammar.commands import Preferences
from grammar.phrases.rules.kept import may_involve_others
from grammar.replies.terms import spared
from grammar.words import keys, listed, sentence


def forfeits(event: Forfeits, game: Game, preferences: Preferences) -> list[str]:
    excused = _excused(event.drink, game, preferences)
    return [
        _instead(event.text, [player], excused, game) or _to_one(f"{player} ", event.text, excused)
        for player in event.players
    ]


def said(event: Said, game: Game, preferences: Preferences) -> str:
    excused = _excused(event.drink, game, preferences)
    if event.to:
        return _instead(event.text, [event.to], excused, game) or _to_one(
            f"{event.to}, ", event.text, excused
        )
    return (
        _instead(event.text, [], excused, game)
        or _to_table(event.text, excused, game)
        or "Everyone is let off."
    )


def race(question: WhoWasLast, game: Game, preferences: Preferences) -> str:
    told = _to_table(question.race, _excused(question.drink, game, preferences), game)
    return told or ("A race: hands up." if preferences.points else "A race, with water.")


def roll_names(rules: Iterable[Rule], game: Game, preferences: Preferences) -> list[str]:
    """What the table calls the roll."""
    names = (
        _to_table(f"{rule.called.rstrip('.!')}!", _excused(bool(rule.drink_words), game, preferences), game)
        for rule in rules
        if rule.called
    )
    return [*filter(None, dict.fromkeys(names))]


def is_withheld(rule: Rule, game: Game, preferences: Preferences) -> bool:
    """Whether the rule has words that are kept from someone at the table."""
    return bool(_excused(bool(rule.drink_words), game, preferences))


def exception(game: Game) -> list[str]:
    """What follows the words of a standing rule, which the table has to hear even so."""
    if game.care.points or not (excused := _excused(True, game, Preferences())):
        return []
    fate = "off" if excused == game.players else f"not for {listed(excused)}"
    return [f"Any drink in your own rules is {fate}."]


def _excused(drink: bool, game: Game, preferences: Preferences) -> list[Player]:
    """A table that counts in sips has asked for no larger drink, and one that counts points for none."""
    everyone = preferences.sips or preferences.points
    return [p for p in game.players if drink and (everyone or game.care.protects(game.seat(p)))]


def _instead(text: str, to: list[Player], excused: list[Player], game: Game) -> str:
    """What to say in place of words that are for someone excused, or that name them."""
    words = set(keys(text))
    kept_from = (player for player in excused if player in to or words.issuperset(keys(player)))
    return " ".join(f"{player} {spared(player, game)}." for player in kept_from)


def _to_one(address: str, text: str, excused: list[Player]) -> str:
    excusal = f" Not for {listed(excused)}." if excused and may_involve_others(text) else ""
    return sentence(address + text) + excusal


def _to_table(text: str, excused: list[Player], game: Game) -> str | None:
    if set(excused) >= set(game.present):
        return None
    return f"Not for {listed(excused)}: {sentence(text)}" if excused else sentence(text)
