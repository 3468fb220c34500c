"""The pad: everything that a screen shows of the game."""

from engine.values import Dice, Player, Value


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
