"""The pad: everything that a screen shows of an evening."""

from typing import Literal, NamedTuple

from engine.game import Game
from engine.values import Dice, Player, Value
from grammar.commands import Command, Preferences, RepairRoll
from grammar.replies.closing import Award
from threeman.views.occasions import Occasion


class Shown(Value, omit_defaults=False):
    """A page is sent every field."""


class Button(Shown):
    label: str
    command: Command | None  # with none, it is shown but cannot be pressed
    on: bool | None = None  # of a switch, or one of several choices
    note: str = ""


class Menu(Shown):
    title: str
    buttons: tuple[Button, ...] = ()
    lines: tuple[str, ...] = ()


class Place(Shown):
    player: Player
    colour: int = 0  # theirs for the evening
    drinks: int = 0
    hats: tuple[str, ...] = ()  # "Three Man", "Six Man"
    tags: tuple[str, ...] = ()  # "away", "water", "Thumb Master"
    rolling: bool = False  # has dice in hand
    chose_water: bool = False  # as against having reached a limit
    due: str = ""  # what is asked of them since the last roll: "Drink two"
    drinks_now: int = 0  # the same for a screen that all can see, which never marks water
    dealt: int = 0  # drinks tapped onto the seat, and not yet announced
    cue: str = ""  # "Your roll"


class Picking(Shown):
    """A question that is answered by tapping seats."""

    players: tuple[Player, ...]
    deals: bool = False  # each tap is one more drink


SingleDice = tuple[tuple[Player, int | None], ...]  # who has a single die, and its face if it is in


class PastRoll(Shown):
    by: tuple[Player, ...]  # two for split dice
    numbers: tuple[int, ...]  # both dice, in that order; or a total, or one die
    singly: bool  # each of those players had one die
    repair: RepairRoll  # which takes it back, or with numbers added, corrects it


class Exchange(Shown):
    heard: str
    said: str
    how: str  # "said", "typed" or "tapped"


class Standing(Shown):
    player: Player
    colour: int
    totals: tuple[int, ...]  # at each of the score's `rolls`
    gone: bool = False
    points: int = 0  # on water, beside the last total


class Score(Shown):
    rolls: tuple[int, ...] = (0,)
    standings: tuple[Standing, ...] = ()  # in the order of the seats
    awards: tuple[Award, ...] = ()
    unit: str = ""  # its own, as the next game may be for points


class MicrophoneState(Shown):
    level: float = 0  # from 0 to 1
    listening: bool = False
    phones: tuple[str, ...] = ()  # the seat of each that is a microphone, or "" for the middle of the table


class Pad(Shown):
    phase: Literal["lobby", "playing", "over"] = "playing"
    step: int = 0  # which a tap names, as the one that it answers
    moved_by: str = ""  # the source that last changed who is to roll or answer what
    places: tuple[Place, ...] = ()  # clockwise
    clockwise: bool = True
    dice: Dice | None = None
    throw: int = 0  # changes whenever dice are called or taken back
    tumbling: bool = False  # a throw was heard, and has not been called yet
    occasion: Occasion | None = None  # the latest
    occasions: int = 0  # so far, so that a page marks each once
    nearly_heard: str = ""
    heard: str = ""
    said: str = ""
    calls: tuple[Exchange, ...] = ()  # the last few, newest first
    prompt: str = ""  # "Alex rolls." or the open question
    asks: str = ""  # the source whose call needs a yes
    hint: str = ""  # what to tap or type now
    wants_dice: bool = False
    answers: tuple[Button, ...] = ()
    picking: Picking | None = None
    one_die: SingleDice = ()
    undoes: str = ""  # what an undo would take back, if anything
    rolls: tuple[PastRoll, ...] = ()  # those that can be repaired, latest first
    wants_rule: bool = False
    rule_set: str = ""
    rules: tuple[str, ...] = ()  # one sentence each, the table's own first
    regulars: tuple[Button, ...] = ()  # each seats someone who has played at this table
    basics: tuple[Button, ...] = ()  # the lobby's switches that most tables need
    settings: tuple[Menu, ...] = ()  # in the lobby
    table: str = ""  # the name that it is saved under
    tables: tuple[Button, ...] = ()  # to choose from, in the lobby
    unit: str = "drinks"
    finish_line: str = ""  # "Round 2 of 5"
    score: Score = Score()
    last_game: Score | None = None
    microphone: MicrophoneState | None = None
    notice: str = ""  # trouble with a device or the disk


class Snapshot(NamedTuple):
    """A pad, and what it was drawn from, for another thread to work out the rest when a page asks."""

    pad: Pad
    game: Game
    preferences: Preferences
