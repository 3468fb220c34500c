"""What the table can ask of the referee, as against doing to the game."""

from typing import Literal

from engine.actions import Action
from engine.refusals import Refusal
from engine.values import Dice, Player, Value


class Request(Value, tag_field="intent"):
    """The tags are printed by `threeman hear`."""


Command = Action | Request


class Correction(Request, tag="correction"):
    """It replaces the latest step of its own kind, if there is one."""

    command: Command


class Several(Request, tag="several"):
    """Calls in one breath. Their actions are one step."""

    commands: tuple[Command, ...]


class Guess(Request, tag="guess"):
    """A near miss, which is asked about."""

    command: Command


class Impossible(Request, tag="impossible"):
    """A call with a stranger's name or an impossible die. `like` is the same call with a possible one."""

    like: Command
    refusal: Refusal


class Doubles(Request, tag="doubles"):
    """Doubles, with no face named."""

    by: Player | None = None


class AndAlso(Request, tag="and_also"):
    """An afterthought: "to Sam... and Tom"."""

    player: Player


class ThatMakes(Request, tag="that_makes"):
    """An afterthought: "four and five... that's nine"."""

    total: int


class Undo(Request, tag="undo"):
    steps: int = 1
    reroll: bool = False  # it is aimed at the last roll, not only at what was last said of it
    or_news: bool = False  # unless a penalty or a change of seats came since: "that doesn't count"


class RepairRoll(Request, tag="repair_roll"):
    """One of the last ten rolls is put right or, with no numbers, taken back."""

    place: int | None = None  # as `PastRoll` has it
    numbers: tuple[int, ...] = ()  # both dice; or one die, or a total
    by: Player | None = None  # with no place, it is this player's roll
    before: int = 0  # and they have rolled so many times since


class RolledBy(Request, tag="rolled_by"):
    """The last roll was this player's."""

    player: Player


class MayNeedWater(Request, tag="may_need_water"):
    """Talk that seems to say that these players should not be drinking."""

    players: tuple[Player, ...]


class TimeLeft(Request, tag="time_left"):
    pass


class Rename(Request, tag="rename"):
    player: Player
    name: str


class Redo(Request, tag="redo"):
    steps: int = 1


class Yes(Request, tag="yes"):
    pass


class No(Request, tag="no"):
    plain: bool = True  # "never mind" turns an offer down, but denies nothing


class NewGame(Request, tag="new_game"):
    pass


class ChangeTable(Request, tag="change_table"):
    pass


class EndGame(Request, tag="end_game"):
    pass


class Hush(Request, tag="hush"):
    pass


class AskBack(Request, tag="ask_back"):
    """Something is wanted, but too little was said to do it."""

    question: str


class SetPreference(Request, tag="set_manner"):
    setting: str  # a field of `Preferences`
    on: bool


class Repeat(Request, tag="repeat"):
    pass


class LastCall(Request, tag="last_call"):
    """What the last roll was, and who drinks for it; or what a player last rolled."""

    player: Player | None = None


class RollFor(Request, tag="roll_for"):
    """The referee is to throw the dice, for a player or for whoever has them."""

    player: Player | None = None


class AboutTable(Request, tag="about_table"):
    """It concerns a saved table, or past games."""


class SaveTable(AboutTable, tag="save_table"):
    name: str


class ChooseTable(AboutTable, tag="choose_table"):
    name: str  # empty to play as no saved table


class ForgetTable(AboutTable, tag="forget_table"):
    pass


class ForgetResults(AboutTable, tag="forget_results"):
    player: Player


class RestoreRules(AboutTable, tag="restore_rules"):
    """The house rules that a new game left behind."""


Past = Literal["last_game", "last_evening", "tonight", "wins", "streaks", "record", "hat", "passes", "dice"]


class LookBack(AboutTable, tag="look_back"):
    about: Past


class Enquiry(Request):
    """It is answered from the game, and changes nothing."""


class WhoseTurn(Enquiry, tag="whose_turn"):
    pass


class WhoIsThreeMan(Enquiry, tag="who_is_three_man"):
    pass


class WhichWay(Enquiry, tag="which_way"):
    pass


class WhoIsBeside(Enquiry, tag="who_is_beside"):
    player: Player
    places: int  # to the left


class WhoIsPlaying(Enquiry, tag="who_is_playing"):
    pass


class IsOnWater(Enquiry, tag="is_on_water"):
    player: Player


class HowHatMoves(Enquiry, tag="how_hat_moves"):
    pass


class Score(Enquiry, tag="score"):
    player: Player | None = None


class ReadRules(Enquiry, tag="read_rules"):
    own: bool = False  # only the house's


class WhatDoes(Enquiry, tag="what_does"):
    """A number, a roll or, with neither, doubles."""

    number: int | None = None
    dice: Dice | None = None


class Why(Enquiry, tag="why"):
    """Why a player, or anyone, was handed something for the last roll."""

    player: Player | None = None
    puzzled: bool = False  # by the game as a whole


class WhatIsTheHat(Enquiry, tag="what_is_the_hat"):
    pass


class HowToWin(Enquiry, tag="how_to_win"):
    pass


class Help(Enquiry, tag="help"):
    pass


class Preferences(Value):
    """How the referee talks and listens. Undo leaves it alone."""

    brief: bool = False
    sips: bool = False
    strict: bool = False
    slow: bool = False
    muted: bool = False
    points: bool = False  # the same game, with no word of drink

    @property
    def unit(self) -> str:
        return "point" if self.points else "sip" if self.sips else "drink"
