"""An evening's microphone or recording, and its speaker."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import product

from engine.game import Seat
from engine.values import FACES
from grammar.names import pronounce
from grammar.parsing.parser import Moment, Parser
from grammar.replies.events import dice_call
from models.care import CARE
from models.errors import Unreachable
from threeman.errors import notify
from threeman.evening.connections import Connections
from threeman.evening.fanfares import script
from threeman.evening.inbox import Inbox, Trouble
from threeman.evening.listening import Playback, from_microphone, with_speaker
from threeman.evening.recorded import Recordings
from threeman.referee.call import Reply
from threeman.referee.referee import Referee
from threeman.sound.calls import CallFinder
from threeman.sound.equipment import Equipment, with_available_devices
from threeman.sound.hearing import open_finder
from threeman.storage import paths
from threeman.storage.format import Sound
from threeman.views.pad import MicrophoneState
from voice.audio import AudioError
from voice.echo.clean_input import CleanInput
from voice.microphones.live import LiveMicrophones
from voice.system import keep_awake

SLOW_PACE = 0.8


class SoundSystem(ExitStack):
    """Its equipment is ready at once, for set-up. Whatever is missing, the game goes on without it."""

    def __init__(self, wanted: Connections, sound: Sound) -> None:
        super().__init__()
        self._recording = Recordings(wanted.audio) if wanted.audio else None  # fails before a game is saved
        self.allows_typing = bool(self._recording and self._recording.allows_typing)
        self.phones: LiveMicrophones | None = None
        self._playback = Playback()
        self._input: CleanInput | None = None
        self._has_begun = self._muted = False
        self.inbox = self._playback.inbox if wanted.audio else Inbox()
        self.equipment = equipment = self.enter_context(Equipment(self._report))
        if wanted.audio:
            equipment.finder = open_finder(wanted.model)
        else:
            sound = with_available_devices(sound)
            equipment.connect_speaker(sound)
            equipment.connect_microphone(sound, wanted.model, or_phones=wanted.share)
            if wanted.share and equipment.finder:
                self.phones = LiveMicrophones(equipment.speaker)
                self.callback(self.phones.close)
        if equipment.finder:
            with suppress(Unreachable):  # the referee says so when a line first needs it
                CARE.locate(paths.cache())

    def listen(self, seats: Sequence[Seat]) -> None:
        """From here on, calls and trouble go to the inbox."""
        self._has_begun, finder = True, self.equipment.finder
        if lacks := self.equipment.lacks:
            self._report("set-up", lacks)
        if not finder:
            return
        finder.follow(Parser(seats), Moment())
        if self._recording:
            self._recording.seat(seats)
            calls = self._playback.calls(self._recording.blocks, finder)
            self._playback.play(map(partial(with_speaker, who_spoke=self._recording.who_spoke), calls))
        else:
            self._listen_live(finder)

    def _listen_live(self, finder: CallFinder) -> None:
        try:
            if self.equipment.has_microphone:
                self._input = self.enter_context(self.equipment.open_input())
        except AudioError as error:
            self.inbox.post(_cannot_listen(error))
        room = self._input.blocks() if self._input else ()
        if self.phones:
            listen = partial(from_microphone, self.phones.blocks(room), finder, self.inbox, self.phones.owner)
        elif self._input:
            listen = partial(from_microphone, room, finder, self.inbox)
        else:
            return
        self.enter_context(keep_awake())
        self.inbox.feed("listener", listen, _cannot_listen)

    def microphone(self) -> MicrophoneState | None:
        if not (self._input or self.phones):
            return None
        phones = self.phones.states.values() if self.phones else ()
        owners = tuple(sorted(phone.owner for phone in phones if not phone.flaw))
        if self._input and self._input.listening:
            return MicrophoneState(self._input.level, True, owners)
        return MicrophoneState(self.phones.level if self.phones else 0, bool(owners), owners)

    def announce(self, reply: Reply, referee: Referee) -> None:
        """Say the reply, and have the start of every likely next one ready."""
        if finder := self.equipment.finder:
            finder.follow(referee.parser, referee.moment)
        if speaker := self.equipment.speaker:
            preferences = referee.moves.preferences
            silent = self._muted and preferences.muted  # the answer to "mute" says how to undo it
            self._muted = preferences.muted
            speaker.set_pace(SLOW_PACE if preferences.slow else 1)
            if reply.interrupts:
                speaker.say([] if silent else script(reply, referee.game.seats, preferences.brief))
            likely = [
                dice_call((first, second), referee.game, preferences)
                for first, second in product(FACES, FACES)
            ]
            speaker.prepare([*likely, "Corrected:", "Undone:"])

    def announce_lobby(self, reply: Reply, seats: Sequence[Seat], muted: bool = False) -> None:
        """Say the reply, and listen for the names that are seated now."""
        self._muted = muted
        if finder := self.equipment.finder:
            finder.follow(Parser(seats), Moment())
        if reply.said and not self._muted and (speaker := self.equipment.speaker):
            speaker.say(script(reply, seats))

    def announce_trouble(self, trouble: Trouble) -> None:
        if (speaker := self.equipment.speaker) and trouble.part == "microphone":
            speaker.say([trouble.line or "I can hear you again."])

    def say_last(self, closing: list[str], seats: Sequence[Seat]) -> None:
        """With no closing, it lets the ending that is being said come to its end."""
        if not self._muted and (speaker := self.equipment.speaker):
            if closing:
                speaker.say([pronounce(line, seats) for line in closing])
            with suppress(KeyboardInterrupt):  # the score is out already
                speaker.wait()

    def _report(self, part: str, line: str) -> None:
        if self._has_begun:
            self.inbox.post(Trouble(part, line))
        elif line:
            notify(line)


def _cannot_listen(error: Exception) -> Trouble:
    return Trouble("microphone", f"I can't listen: {error} Type your calls.")
