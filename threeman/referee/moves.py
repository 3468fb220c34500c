"""Keeping the game: each move is played, put into words and entered in the journal."""

import time
from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from engine import actions as do
from engine import care
from engine.actions import Action, DiceCall
from engine.events import Event
from engine.game import Game
from engine.play import apply, in_full
from engine.refusals import Refusal
from engine.standings import winners
from engine.values import Player
from grammar.commands import Preferences, SetPreference
from grammar.names import BadName, find_player, newcomer, read_seat
from grammar.replies.answers import preference_set
from grammar.replies.care import A_SIP, care_gained, care_in_force
from grammar.replies.events import announce
from grammar.replies.prompts import prompt, prompt_if_news
from grammar.replies.reasons import cause
from grammar.replies.remarks import Remark
from grammar.replies.repair import all_changes, changes
from threeman.referee import deadline
from threeman.referee.commentary import Commentary
from threeman.referee.corrections import Rewound, mistaken_lift, rewind
from threeman.referee.tables import GameAtTable
from threeman.storage.history import Played, PreferencesSet, Redone
from threeman.storage.journal import Journal


class Corrected(Event):
    """The events that follow stand in for those of an earlier call."""


class TakenBack(Event):
    """The numbers are the changes that it made."""

    rolls: int
    drinks: dict[Player, int]


class PlayedAgain(Event):
    rolls: int
    drinks: dict[Player, int]


class GameOver(Event):
    """It comes again only if a repair changes the winners."""

    winners: tuple[Player, ...]
    was_played: bool  # it had a roll


class Move(NamedTuple):
    """Actions that are played as one step."""

    actions: tuple[Action, ...]
    corrects: bool = False
    agreed: bool = False  # the table has said yes to it

    @property
    def main(self) -> Action:
        """The action that says what kind of call it is."""
        return next((action for action in self.actions if isinstance(action, DiceCall)), self.actions[0])

    def with_main(self, *actions: Action) -> "Move":
        place = self.actions.index(self.main)
        return self._replace(actions=(*self.actions[:place], *actions, *self.actions[place + 1 :]))


class Told(NamedTuple):
    """A move as far as the game allowed it."""

    said: list[str]
    prompt: str  # empty if it is no news
    refused: Move = Move(())


class Moves:
    """What its methods give to say leaves out the prompt, which is said once for a whole call."""

    def __init__(self, journal: Journal) -> None:
        self.journal, self.history, self._people = journal, journal.history, journal.home.people
        self.at_table, self.commentary = GameAtTable(journal), Commentary(journal)
        self._latest: Move | None = None  # since the referee's last reply, as it was played
        self._happened: list[Event] = []  # since then too
        self.time_of_day = time.time()
        self._ended = self._result() if self.game.is_over else None  # as it was last told

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def preferences(self) -> Preferences:
        return self.history.preferences

    @property
    def prompt(self) -> str:
        return prompt(self.game, self.preferences)

    def take(self) -> tuple[Move | None, tuple[Event, ...]]:
        """The last move and all the events since this was last asked. An undo or a redo is an empty move."""
        if self.game.is_over:
            self.end()
        else:
            self._ended = None
        taken, self._latest, self._happened = (self._latest, tuple(self._happened)), None, []
        return taken

    def end(self) -> None:
        """At its finish line, or because the table says so."""
        if (result := self._result()) != self._ended:
            self._happened.append(result)
            self._ended = result

    def _result(self) -> GameOver:
        return GameOver(winners(self.history.states), self.game.rolls > 0)

    def note(self, played: Iterable[Action], *happened: Event) -> None:
        """For `take`."""
        self._latest = Move(tuple(played))
        self._happened += happened

    def restored(self, was: Game, how: type[TakenBack | PlayedAgain]) -> None:
        before = {seat.player: seat.drinks for seat in was.seats}
        drinks = {s.player: n for s in self.game.seats if (n := s.drinks - before.get(s.player, 0))}
        self.note((), how(self.game.rolls - was.rolls, drinks))

    def play(self, move: Move, heard: str) -> Told:
        """A correction is all or nothing."""
        if move.corrects and (rewound := rewind(self.history, move.main)):
            return Told(self._correct(move.with_main(rewound.meant(move.main)), heard, rewound), self.prompt)
        restored = mistaken_lift(self.history, move.main) if move.corrects else []
        game, actions, happened, said = self._work_out(
            self.game, [*restored, *move.actions], whole=move.corrects
        )
        game = self.counted(game, actions)
        if any(isinstance(action, do.Join) for action in actions):  # a name may bring its care with it
            said += care_gained(self.game, game, self.preferences, said)
        comment = self.commentary.on_step(game, actions, happened)
        said += comment.said
        self.note(actions, *happened)
        next_up = prompt_if_news(happened, game, self.preferences)
        self.record(heard, said, game, actions, prompted=bool(next_up), remark=comment.remark)
        return Told(said, next_up, Move(move.actions[len(actions) :]))

    def read_care(self) -> list[str]:
        """Catch up with what another referee has been told, and give the news of it."""
        was, game = self.game, self._under_care(self.game)
        if game == was:
            return []
        self.journal.record(Redone(0, game))  # no step, so that undo and redo are as they were
        return changes(was, game, self.preferences)

    def counted(self, game: Game, called: Iterable[Action] = ()) -> Game:
        """The game's next state under people's care, once they have its drinks and any care called for."""
        self._people.change([action for action in called if isinstance(action, care.Change)], game.seats)
        self._people.count(self.journal.id, self.game, game)
        return self._under_care(care.for_points(game, self.preferences.points))

    def _under_care(self, game: Game) -> Game:
        """Sips belong with the table's limit and cap, but it is the preferences that hold them."""
        game, sips = self._people.over(game), self._people.shared(game.seats).sips
        if sips != self.preferences.sips:
            self.journal.record(PreferencesSet(replace(self.preferences, sips=sips)))
        return game

    def set_preference(self, setting: str, on: bool) -> list[str]:
        """When a game is no longer for points, care holds again, and may be news."""
        self._people.change([SetPreference(setting, on)] * (setting == "sips"), self.game.seats)
        self.journal.record(PreferencesSet(replace(self.preferences, **{setting: on})))
        said = [preference_set(setting, on, self.preferences)]
        if setting in ("points", "sips") and self.preferences.unit == "drink":
            said += [A_SIP] * self._people.explain_sips(self.game.seats)
        if self.game.care.points != self.preferences.points:
            self.journal.record(Redone(0, care.for_points(self.game, self.preferences.points)))
            said += care_in_force(self.game, self.preferences)
        return said

    def rename(self, player: Player, entry: str) -> list[str]:
        """It is no step for undo to take. Raises `Refusal` or `BadName`."""
        limit = self.game.care.limit_for(self.game.seat(player))
        steps = self.history.all_steps
        others = {seat.player: seat for step in steps for seat in step.game.seats if seat.player != player}
        seat = self._people.pronounced(newcomer(entry, others.values()))  # an undo may seat any of them again
        self.journal.rename(player, seat)
        told, game = [f"{player} is now {seat.player}."], self._under_care(self.game)
        # Somebody known by that name may have a limit of their own, which would override a lower one for all.
        higher = care.least(limit, now := game.care.limit_for(game.seat(seat.player))) != now
        self._people.change([do.SetLimit(limit, seat.player)] * higher, game.seats)
        return told + self.read_care()

    def offer_water(self, players: Collection[Player], offer: bool) -> None:
        """Their next drink becomes an offer of water, or stops being one. It is no step for undo to take."""
        self.journal.record(Redone(0, care.offering(players, self.game, offer)))

    def _work_out(
        self, game: Game, actions: Iterable[Action], whole: bool
    ) -> tuple[Game, list[Action], list[Event], list[str]]:
        """The game after the actions, those in full, what happened, and the words for it."""
        played, happened, said = list[Action](), [], []
        for action in actions:
            try:
                full = self._in_full(action, game)
                ready = self._people.awaiting(full.player, game) if isinstance(full, do.Join) else game
                game, events = apply(ready, full)
            except (Refusal, BadName):
                if whole or not played:
                    raise
                break
            played.append(full)
            happened += events
            said += announce(events, game, self.preferences, cause(full, ready))
        return game, played, happened, said

    def _correct(self, move: Move, heard: str, rewound: Rewound) -> list[str]:
        wrong, before = rewound.wrong, rewound.start(self.game)
        right, actions, happened, said = self._work_out(before, move.actions, whole=True)
        game, kept = rewound.replayed(right)
        game = self.counted(game, [*rewound.care_for(right, self.game), *actions])
        self.note(actions, Corrected(), *happened)
        actions += kept
        told = changes(before, right, self.preferences)
        news = all_changes(self.game, game, self.preferences, happened)
        said = ["Corrected:", *said, *(line for line in news if line not in told)]
        was = self.game
        self.record(heard, said, game, [*wrong.led_up, *actions], len(self.history.steps) - 1 - wrong.place)
        return said + self.commentary.finish(was, game)  # only now is the wrong roll out of the game

    def record(
        self,
        heard: str,
        said: list[str],
        game: Game,
        actions: list[Action],
        replaces: int = 0,
        prompted: bool = True,
        remark: Remark | None = None,
    ) -> None:
        automatic = any(isinstance(action, do.Tick | do.Countdown) for action in actions[:1])
        words = " ".join([*said, prompt(game, self.preferences)] if prompted and not automatic else said)
        self.journal.record(Played(heard, words, game, automatic, tuple(actions), replaces, remark))

    def _in_full(self, action: Action, game: Game) -> Action:
        if isinstance(action, do.SetFinishLine):
            return do.SetFinishLine(deadline.started(action.line, self.time_of_day))
        if isinstance(action, do.SetWater):  # it may name a newcomer of this same call, as typed
            return replace(action, player=find_player(action.player, game.seats))
        if isinstance(action, do.ComeBack) and action.player in (s.player for s in self.at_table.regulars):
            action = do.Join(action.player)
        return self._seated(action, game) if isinstance(action, do.Join) else in_full(game, action)

    def _seated(self, join: do.Join, game: Game) -> do.Join:
        """The action with its name checked as at set-up."""
        player = find_player(read_seat(join.player).player, game.seats)
        if any(seat.player == player for seat in game.seats):
            return do.Join(player, join.after)
        seat = self._people.pronounced(newcomer(join.player, game.seats))
        self._people.meet(seat)
        return do.Join(seat.player, join.after, seat.spoken)
