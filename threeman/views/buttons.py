"""What can be tapped. Each button holds a command, as if it had been said."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from engine import actions as do
from engine import questions
from engine.game import FinishLine, Game, Seat
from engine.moves.setup import toggles
from engine.play import apply
from engine.refusals import Refusal
from engine.rules.file import SETS
from engine.values import Player
from grammar import commands as ask
from grammar.commands import Command, Preferences
from grammar.phrases.catalogue import PHRASES
from grammar.replies.answers import answer, examples
from grammar.replies.finishing import finish_line_label
from grammar.replies.rules import recite
from grammar.replies.terms import option_name
from threeman.referee.call import OnSeat
from threeman.views.pad import Button, Menu

LIMITS = (3, 5, 10, 20)
CAPS = (1, 2, 3, 5)
FINISH_LINES = (
    *(FinishLine("score", score) for score in (20, 50)),
    *(FinishLine("rounds", rounds) for rounds in (5, 10)),
    *(FinishLine("minutes", minutes) for minutes in (30, 60)),
)

_SETS = {
    "classic": "One roll each. Eleven takes the hat, and doubles pass the dice.",
    "hatman": "Roll until nothing happens. Any three takes the hat, and doubles are yours to give out.",
    "common": "What most tables play. Seven is right, eleven is left, and ten is a social.",
}
_NOT_FOR_FAMILIES = ("virgin", "opposite-sex")  # a game for points does not offer these options
_PREFERENCES = {
    "points": "Play for points",
    "sips": "Say sips",
    "brief": "Be brief",
    "strict": 'Rolls need "rolled"',
    "slow": "Talk slower",
    "muted": "Mute",
}


class Start(ask.Request, tag="start"):
    """The lobby's own, so that a second tap on it cannot end the game that the first began."""


def answers(game: Game, awaits_yes: bool, dealt: Sequence[Player] = ()) -> tuple[Button, ...]:
    """To the open question, besides the seats and the dice."""
    if awaits_yes:
        return Button("Yes", ask.Yes()), Button("No", ask.No())
    if game.is_over:
        another = Button("New game", ask.NewGame()), Button("Change the table", ask.ChangeTable())
        return *another, Button("Play on", do.SetFinishLine())
    if game.paused:
        return (Button("Resume", do.SetPaused(False)),)
    match game.question:
        case None:
            return ()
        case questions.BathroomClock():
            return Button(f"{game.roller} is back", do.ComeBack(game.roller)), Button("Skip", do.Skip())
        case questions.RollForHat() | questions.RollToStart():
            return (Button("Skip the roll-off", do.Skip()),)
        case questions.WhoDrinks() if dealt:
            rest = f"{'All' if len(set(dealt)) == 1 else 'Rest'} to {dealt[-1]}"
            return Button(rest, OnSeat(dealt[-1], rest=True)), Button("Skip", do.Skip())
    return (Button("Skip", do.Skip()),)


def for_a_seat(game: Game, player: Player) -> list[Menu]:
    seat, rolling = game.seat(player), player == game.roller
    turn = [
        *[Button("Their turn", do.SetTurn(player))] * (not rolling),
        Button("Skip their turn", do.SkipTurn(player)),
        *_hats(game, player),
        Button("Is away", do.GoAway(player)),
        Button("Is back", do.ComeBack(player)),
        Button("Move a seat on", do.Swap(player, game.neighbour(player, 1))),
        Button("Move a seat back", do.Swap(player, game.neighbour(player, -1))),
        Button("Is leaving", do.Leave(player)),
    ]
    penalties = [
        Button("A penalty", do.BreakRule(player)),
        Button("Take one off", do.Pardon(player)),
        Button("Why them?", ask.Why(player)),
        Button("Was last", do.WasLast(player)),
        Button("Can't count", do.Miscount(player)),
    ]
    return [_allowed("Penalties", game, penalties), *_care(game, seat), _allowed("In the game", game, turn)]


def for_a_lobby_seat(game: Game, player: Player) -> list[Menu]:
    buttons = (*_hats(game, player), Button("Is leaving", do.Leave(player)))
    return [*_care(game, game.seat(player)), Menu("In the game", buttons)]


def for_the_table(game: Game) -> list[Menu]:
    calls = [
        Button("Redo", ask.Redo()),
        Button("Roll for me", ask.RollFor()),
        Button("Dice off the table", do.OffTable()),
        Button("One die fell", do.OffTable(1)),
        Button("Drop the last rule", do.DropRule()),
        Button("Bring back the house rules", ask.RestoreRules()),
    ]
    aloud = (
        Button("Say that again", ask.Repeat()),
        Button("Why?", ask.Why()),
        Button("The score", ask.Score()),
        Button("Read the rules", ask.ReadRules()),
        Button("What is the hat?", ask.WhatIsTheHat()),
        Button("How do you win?", ask.HowToWin()),
        Button("Stop talking", ask.Hush()),
    )
    evening = [
        Button("Pause", do.SetPaused(True)),
        Button("Resume", do.SetPaused(False)),
        Button("Last round", do.LastRound()),
        Button("New game", ask.NewGame()),
        Button("Change the table", ask.ChangeTable()),
        Button("End the game", ask.EndGame()),
    ]
    return [_allowed("Calls", game, calls), Menu("Aloud", aloud), _allowed("The evening", game, evening)]


def tables(names: Sequence[str], chosen: str) -> tuple[Button, ...]:
    if chosen and chosen not in names:  # a new one is saved as its game starts
        names = [*names, chosen]
    choices = [
        Button(name, ask.ChooseTable(name) if name != chosen else None, name == chosen) for name in names
    ]
    return (*choices, Button("No saved table", ask.ChooseTable(""), not chosen)) if names else ()


def forgetting(game: Game, table: str) -> list[Menu]:
    people = [Button(f"{player}'s results", ask.ForgetResults(player)) for player in game.players]
    return [Menu("Forget", (*people, *[Button(f"The table {table}", ask.ForgetTable())] * bool(table)))]


def basics(game: Game, preferences: Preferences) -> tuple[Button, ...]:
    points, learning = preferences.points, game.explained is not None
    return (
        Button("Drinks", ask.SetPreference("points", False), not points),
        Button("Points", ask.SetPreference("points", True), points),
        Button("Teach us", do.Explain(not learning), learning),
    )


def settings(game: Game, preferences: Preferences, sets: Iterable[str] = SETS) -> tuple[Menu, ...]:
    rules, care = game.rules, game.care
    choices = (
        Button(name, do.SwitchRules(name), name == rules.name, _SETS.get(name, "This table's own rules."))
        for name in sets
    )
    long_turns = rules.turn == "until-dry"
    turns = do.SetTurnLength("one-roll" if long_turns else "until-dry")
    manner = (
        Button(label, ask.SetPreference(setting, not (on := getattr(preferences, setting))), on)
        for setting, label in _PREFERENCES.items()
        if not (setting == "sips" and preferences.points)
    )
    learning = game.explained is not None
    limits = (
        _amounts("A limit for everyone, then water", LIMITS, care.limit, do.SetLimit),
        _amounts("The most from one roll", CAPS, care.cap, do.SetCap),
    )
    return (
        Menu("Rules", tuple(choices)),
        *(() if preferences.points else limits),
        Menu("The referee", (*manner, Button("Teach us the game", do.Explain(not learning), learning))),
        Menu("Finish line", tuple(_finish_lines(game))),
        Menu("Turns", (Button("Roll until nothing happens", turns, long_turns),)),
        Menu("Options", tuple(_options(game, preferences))),
    )


def what_to_say(game: Game, preferences: Preferences) -> list[Menu]:
    _, *now = answer(ask.Help(), game, preferences)
    menus = [Menu("Now", lines=tuple(now))]
    for kind in dict.fromkeys(phrase.kind for phrase in PHRASES):
        if lines := examples((phrase for phrase in PHRASES if phrase.kind == kind), preferences):
            menus.append(Menu(kind.replace("drinks", f"{preferences.unit}s"), lines=tuple(lines)))
    return menus


def _finish_lines(game: Game) -> Iterator[Button]:
    now = game.finish_line and game.finish_line.unstarted
    for line in dict.fromkeys([None, *FINISH_LINES, now]):
        yield Button(finish_line_label(line) if line else "None", do.SetFinishLine(line), line == now)


def _options(game: Game, preferences: Preferences) -> Iterator[Button]:
    """One that contradicts the rules in force is shown, but cannot be pressed."""
    possible = dict(toggles(game.rulebook, game.options))
    for name, option in game.rulebook.options.items():
        if not (on := name in game.options) and preferences.points and name in _NOT_FOR_FAMILIES:
            continue
        note = " ".join(recite(rule, game.rules, preferences) for rule in option.rules.values())
        yield Button(option_name(name), do.SetOption(name, not on) if name in possible else None, on, note)


def _hats(game: Game, player: Player) -> Iterator[Button]:
    if player != game.three_man:
        yield Button("Gets the hat", do.GiveHat(player))
    if player != game.six_man and game.rules.concerns("six-man"):
        yield Button("Is the Six Man", do.GiveHat(player, "six-man"))


def _care(game: Game, seat: Seat) -> Iterator[Menu]:
    player = seat.player
    if not game.care.points:
        yield Menu("Care", (Button("On water", do.SetWater(player, not seat.water), seat.water),))
        yield _amounts("Their limit, then water", LIMITS, seat.limit, lambda n: do.SetLimit(n, player))
    if game.rules.concerns("other-group"):
        one = Button("Group one", do.SetGroup((player,), 1), seat.group == 1)
        yield Menu("Group", (one, Button("Group two", do.SetGroup((player,), 2), seat.group == 2)))


def _amounts(title: str, usual: Iterable[int], now: int | None, to: Callable[[int | None], Command]) -> Menu:
    amounts = [None, *sorted({*usual, *filter(None, [now])})]
    return Menu(title, tuple(Button(str(count or "Off"), to(count), count == now) for count in amounts))


def _allowed(title: str, game: Game, buttons: Iterable[Button]) -> Menu:
    """Without the actions that the game would refuse."""

    def works(button: Button) -> bool:
        try:
            return not isinstance(button.command, do.Action) or bool(apply(game, button.command))
        except Refusal:
            return False

    return Menu(title, tuple(filter(works, buttons)))
