"""What the table can ask of the referee, as against doing to the game."""

from engine.actions import Action
from engine.values import Dice, Player, Value


class Request(Value):
    pass


Command = Action | Request


class Correction(Request):
    command: Command


class AndAlso(Request):
    """An afterthought: "to Sam... and Tom"."""

    player: Player


class ThatMakes(Request):
    """An afterthought: "four and five... that's nine"."""

    total: int


class Undo(Request):
    steps: int = 1


class Redo(Request):
    steps: int = 1


class Yes(Request):
    pass


class No(Request):
    pass


class NewGame(Request):
    pass


class EndGame(Request):
    pass


class Hush(Request):
    pass


class SetPreference(Request):
    setting: str  # a field of `Manner`
    on: bool


class Repeat(Request):
    pass


class Enquiry(Request):
    """It is answered from the game alone, and changes nothing."""


class WhoseTurn(Enquiry):
    pass


class WhoIsThreeMan(Enquiry):
    pass


class Score(Enquiry):
    player: Player | None = None


class ReadRules(Enquiry):
    pass


class WhatDoes(Enquiry):
    """A number, a roll or, with neither, doubles."""

    number: int | None = None
    dice: Dice | None = None


class Why(Enquiry):
    pass


class Help(Enquiry):
    pass


class Preferences(Value):
    """How the referee talks and listens. Undo leaves it alone."""

    brief: bool = False
    sips: bool = False
    strict: bool = False

    @property
    def unit(self) -> str:
        return "sip" if self.sips else "drink"
