"""What the evening's screens show, and what they remember from one call or game to the next."""

from collections import deque
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.actions import Join, SetPaused
from engine.events import Event
from engine.game import Game, Seat
from grammar.commands import ChangeTable, NewGame, Preferences
from grammar.replies.closing import awards
from grammar.replies.finishing import standings
from threeman.evening.lobby import Ending, Lobby
from threeman.referee.call import KEYBOARD, VOICE, Outcome, Reply, Source
from threeman.referee.referee import Referee
from threeman.referee.steps import Steps
from threeman.storage.history import History
from threeman.storage.home import Home
from threeman.views import buttons, controls, table
from threeman.views.occasions import Occasion, occasion
from threeman.views.pad import Button, Exchange, MicrophoneState, Pad, Place, Score, Snapshot

RECENT_CALLS = 4
TUMBLING_SECONDS = 4
NEARLY_HEARD_SECONDS = 4
MICROPHONE_TAG = "mic"

Screen = Callable[[Snapshot], None]


class Screens:
    def __init__(
        self,
        screens: Sequence[Screen] = (),
        microphone: Callable[[], MicrophoneState | None] = lambda: None,
        home: Home | None = None,
    ) -> None:
        self._screens, self._microphone = screens, microphone
        self.steps = Steps()
        self.troubles: dict[str, str] = {}
        self._home = home or Home()
        self._reply = Reply("", [])
        self._calls = deque[Exchange](maxlen=RECENT_CALLS)
        self._ended: Score | None = None  # of the game that has just closed
        self._last_game: Score | None = None
        self._shown: Snapshot | None = None
        self._before_roll: Game | None = None
        self._occasion: Occasion | None = None
        self._occasions = 0
        self._thrown_at: float | None = None
        self._nearly_heard, self._nearly_heard_at = "", 0.0

    def lobby(self, lobby: Lobby, said: Sequence[str] = ()) -> None:
        if not self._screens:
            return
        draft, words = lobby.draft, " ".join(said) or lobby.answer
        game, preferences = draft.game, draft.preferences
        pad = table.table(game, preferences, self._colours(game))

        def waiting(place: Place) -> Place:
            limit = None if preferences.points else game.seat(place.player).limit
            return replace(place, rolling=False, cue="", tags=place.tags + (f"limit {limit}",) * bool(limit))

        places = tuple(map(waiting, pad.places))
        pad = replace(pad, places=places, said=words, table=draft.name, prompt=lobby.prompt)
        if isinstance(lobby, Ending):
            answers = Button("Play again", NewGame()), Button("Change the table", ChangeTable())
            pad = replace(pad, phase="over", said=words or " ".join(lobby.closing), answers=answers)
        else:
            resume = [Button("Resume the last game", SetPaused(False))] * bool(lobby.unfinished)
            pad = replace(
                pad,
                phase="lobby",
                tables=buttons.tables(draft.home.tables.names(), draft.name),
                regulars=_joining(draft.regulars),
                rules=(*lobby.set_aside, *pad.rules),
                answers=(*resume, Button("Start", None if draft.lacks else buttons.Start())),
                basics=buttons.basics(game, preferences),
                settings=buttons.settings(game, preferences, draft.sets),
            )
        self._show(pad, game, preferences)

    def game(self, referee: Referee, reply: Reply, source: Source) -> None:
        """A line that is no call leaves the last announcement where it is."""
        if not self._screens:
            return
        if reply.interrupts:
            self._reply, self._nearly_heard = reply, ""
        if referee.moves.preferences.points and self._shown and not self._shown.preferences.points:
            self._calls.clear()  # which speak of drinks
        if source and reply.heard and reply.outcome is not Outcome.IGNORED:
            how = {VOICE: "said", KEYBOARD: "typed"}.get(source, "tapped")
            self._calls.appendleft(Exchange(reply.heard, " ".join(reply.said), how))
        game, history, preferences = referee.game, referee.moves.history, referee.moves.preferences
        colours, throw = self._colours(history.steps[0].game, game), table.last_throw(history)
        was = self._shown.pad if self._shown else Pad()
        if throw != was.throw or not self._before_roll:
            self._thrown_at, self._before_roll = None, table.before_last_roll(history)
        said, prompt = " ".join(self._reply.said), referee.prompt
        if game.is_over and not referee.awaits_yes:  # the winner is the headline for as long as it stands
            (prompt,) = standings(history.states)
            said = said.replace(f" {prompt}", "")
        pad = replace(
            table.table(game, preferences, colours, self._before_roll, referee.dealt),
            table=referee.moves.at_table.name,
            regulars=_joining(referee.moves.at_table.regulars),
            throw=throw,
            heard=self._reply.heard,
            said=said,
            calls=tuple(self._calls),
            prompt=prompt,
            asks=(source or was.asks) if referee.awaits_yes else "",
            score=table.score(history, colours),
        )
        self._show(controls.added_to(pad, referee), game, preferences)

    def keep_result(self, history: History) -> None:
        """The game has ended, and its score stays for whatever follows, unless it had no roll."""
        if self._screens:
            final = table.score(history, self._colours(history.game))
            self._ended = replace(final, awards=tuple(awards(history.states)))
            self._last_game = self._ended if history.game.rolls else self._last_game
        self._calls.clear()
        self._before_roll = None

    def recall_last_game(self, but: str = "") -> None:
        """After a restart. `but` is a game that is being resumed."""
        games = self._home.games
        latest = [game for game in games.latest_first()[:2] if game != but] if self._screens else []
        for saved in games.readable(latest[:1]):
            if saved.summary.is_tonight and not saved.summary.unfinished:
                self.keep_result(saved.history)
        self._ended = None

    def over(self) -> None:
        """The referee is leaving."""
        if shown := self._shown:
            self._show(Pad("over", unit=shown.pad.unit), shown.game, shown.preferences)

    def _colours(self, *games: Game) -> table.Colours:
        given = self._home.colours.get() or ()
        players = tuple(dict.fromkeys([*given, *(seat.player for game in games for seat in game.seats)]))
        if players != given:
            self._home.colours.put(players)
        return {player: colour for colour, player in enumerate(players)}

    def mark(self, events: Sequence[Event]) -> None:
        """Any occasion among them goes with the next pad."""
        if found := occasion(events):
            self._occasion, self._occasions = found, self._occasions + 1

    def tumble(self, now: float) -> None:
        """The dice tumble until the next roll, or for a few seconds."""
        self._thrown_at = now
        self.refresh(now)

    def nearly_heard(self, words: str, now: float) -> None:
        """The words are shown until the next call, or for a few seconds."""
        self._nearly_heard, self._nearly_heard_at = words, now
        self.refresh(now)

    def refresh(self, now: float) -> None:
        """For what changes with no call."""
        if self._thrown_at is not None and now > self._thrown_at + TUMBLING_SECONDS:
            self._thrown_at = None
        if now > self._nearly_heard_at + NEARLY_HEARD_SECONDS:
            self._nearly_heard = ""
        if self._shown:
            self._show(*self._shown, only_if_changed=True)

    def _show(self, pad: Pad, game: Game, preferences: Preferences, only_if_changed: bool = False) -> None:
        if microphone := self._microphone():  # a moving meter is worth sending only in the lobby
            microphone = replace(microphone, level=round(microphone.level, 1) if pad.phase == "lobby" else 0)
        playing, last = pad.phase == "playing", self._ended if pad.phase == "over" else self._last_game
        if last and preferences.points and last.unit != pad.unit:  # it counts drinks
            last = None
        fresh = replace(
            pad,
            step=self.steps.number,
            moved_by=self.steps.moved_by,
            microphone=microphone,
            places=tuple(_with_microphone(place, microphone) for place in pad.places),
            notice=" ".join(filter(None, self.troubles.values())),
            tumbling=playing and self._thrown_at is not None,
            occasion=self._occasion,
            occasions=self._occasions,
            nearly_heard=self._nearly_heard * playing,
            last_game=last,
        )
        if only_if_changed and fresh == pad:
            return
        self._shown = Snapshot(fresh, game, preferences)
        for show in self._screens:
            show(self._shown)


def _joining(regulars: Sequence[Seat]) -> tuple[Button, ...]:
    return tuple(Button(seat.player, Join(seat.player)) for seat in regulars)


def _with_microphone(place: Place, microphone: MicrophoneState | None) -> Place:
    others = tuple(tag for tag in place.tags if tag != MICROPHONE_TAG)
    return replace(
        place, tags=others + (MICROPHONE_TAG,) * bool(microphone and place.player in microphone.phones)
    )
