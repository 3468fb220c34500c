"""What the evening's screens show, and what they remember from one call or game to the next."""

from collections import deque
from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec.structs import replace

from engine.actions import Join
from engine.game import Game
from grammar.commands import Preferences
from grammar.replies.closing import awards
from grammar.replies.finishing import standings
from threeman.evening.lobby import LobbyConversation
from threeman.evening.pad_memory import PadMemory
from threeman.referee.call import KEYBOARD, VOICE, Outcome, Reply, Source
from threeman.referee.referee import Referee
from threeman.referee.steps import Steps
from threeman.views import buttons, controls, table
from threeman.views.pad import Button, Exchange, MicrophoneState, Pad, Place, Snapshot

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
        memory: PadMemory | None = None,
    ) -> None:
        self._screens, self._microphone = screens, microphone
        self.steps = Steps()
        self.troubles: dict[str, str] = {}
        self._memory = memory or PadMemory()
        self._reply = Reply("", [])
        self._calls = deque[Exchange](maxlen=RECENT_CALLS)
        self._started: datetime | None = None  # of the game being played
        self._shown: Snapshot | None = None
        self._before_roll: Game | None = None
        self._thrown_at: float | None = None
        self._nearly_heard, self._nearly_heard_at = "", 0.0

    def lobby(self, lobby: LobbyConversation, said: Sequence[str] = ()) -> None:
        if not self._screens:
            return
        draft = lobby.draft
        game, preferences = draft.game, draft.preferences
        pad = table.table(game, preferences, self._memory.colours(game))

        def waiting(place: Place) -> Place:
            forms, name = draft.unheard.get(place.player), place.player
            limit = None if preferences.points else game.seat(name).limit
            return replace(
                place,
                rolling=False,
                cue="",
                tags=place.tags + (f"limit {limit}",) * bool(limit),
                respellings=None if forms is None else tuple(Button(f, Join(f"{name}={f}")) for f in forms),
            )

        pad = replace(
            pad,
            phase="lobby",
            places=tuple(map(waiting, pad.places)),
            said=" ".join(said) or lobby.answer,
            table=draft.table.name,
            tables=buttons.tables(draft.results.tables.names(), draft.table.name),
            rules=(*lobby.set_aside, *pad.rules),
            prompt=lobby.prompt,
            answers=(Button("Start", None if draft.lacks else buttons.Start()),),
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
        colours, throw = self._memory.colours(history.steps[0].game, game), table.last_throw(history)
        was = self._shown.pad if self._shown else Pad()
        if throw != was.throw or not self._before_roll:
            self._thrown_at, self._before_roll = None, table.before_last_roll(history)
        dealt, self._started = referee.dealt, referee.moves.journal.header.started
        said, prompt = " ".join(self._reply.said), referee.prompt
        if game.is_over and not referee.awaits_yes:  # the winner is the headline for as long as it stands
            (prompt,) = standings(history.states)
            said = said.replace(f" {prompt}", "")
        pad = replace(
            table.table(game, preferences, colours, self._before_roll, dealt),
            table=referee.moves.at_table.table.name,
            throw=throw,
            heard=self._reply.heard,
            said=said,
            calls=tuple(self._calls),
            prompt=prompt,
            asks=(source or was.asks) if referee.awaits_yes else "",
            score=table.score(history, colours),
        )
        self._show(controls.added_to(pad, referee, dealt), game, preferences)

    def keep_result(self, referee: Referee) -> None:
        """The game has ended, and its score stays for whatever follows."""
        history = referee.moves.history
        if self._screens and (history.game.rolls or not self._memory.last_game()):
            final = table.score(history, self._memory.colours(history.game))
            final = replace(final, awards=tuple(awards(history.states)))
            self._memory.keep_result(referee.moves.journal.header.started, final)
        self._calls.clear()
        self._before_roll = self._started = None

    def over(self) -> None:
        if shown := self._shown:
            self._show(Pad("over", unit=shown.pad.unit), shown.game, shown.preferences)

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
        playing, last = pad.phase == "playing", self._memory.last_game(before=self._started)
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
            nearly_heard=self._nearly_heard * playing,
            last_game=last,
        )
        if only_if_changed and fresh == pad:
            return
        self._shown = Snapshot(fresh, game, preferences)
        for show in self._screens:
            show(self._shown)


def _with_microphone(place: Place, microphone: MicrophoneState | None) -> Place:
    others = tuple(tag for tag in place.tags if tag != MICROPHONE_TAG)
    return replace(
        place, tags=others + (MICROPHONE_TAG,) * bool(microphone and place.player in microphone.phones)
    )
