"""The sound equipment for an evening. Whatever is missing, the game goes on without it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec.structs import replace

from models import speech, voices
from models.errors import Unreachable
from threeman.errors import notify
from threeman.sound.calls import CallFinder
from threeman.sound.hearing import open_finder
from threeman.storage import paths
from threeman.storage.format import Sound
from voice.audio import AudioError
from voice.devices import discovery
from voice.devices.speaker import Speaker
from voice.echo.clean_input import CleanInput
from voice.synthesis.voice import Voice

TYPE = "Type your calls."


def open_speaker(sound: Sound, on_trouble: Callable[[str], None] = notify) -> Speaker:
    speed = sound.speed or 1.0
    if sound.voice and sound.voice in voices.VOICES:
        voice = Voice(voices.locate(sound.voice, paths.cache()), speed)
    else:
        voice = Voice(speed=speed, name=sound.voice or None)
    return Speaker(voice, sound.speaker, on_trouble)


def with_available_devices(sound: Sound) -> Sound:
    """The default in place of a chosen device that is not here, such as last night's USB microphone."""
    for kind in discovery.Kind:
        if name := getattr(sound, str(kind)):
            try:
                discovery.find(kind, name)
            except AudioError as error:
                notify(f"{error} Trying the default {kind}.")
                sound = replace(sound, **{str(kind): None})
    return sound


class Equipment(ExitStack):
    def __init__(self, on_trouble: Callable[[str, str], None] = lambda _part, line: notify(line)) -> None:
        super().__init__()
        self.speaker: Speaker | None = None
        self.finder: CallFinder | None = None
        self.missing: dict[str, str] = {}  # each cause, and what the game does about it
        self._on_trouble = on_trouble
        self.microphone: str | None = None
        self.has_microphone = False

    def connect_speaker(self, sound: Sound) -> None:
        with self._optional("Answers are printed only."):
            self.speaker = self.enter_context(
                open_speaker(sound, lambda line: self._on_trouble("speaker", line))
            )

    def connect_microphone(self, sound: Sound, model: Path | None, or_phones: bool = False) -> None:
        """With `or_phones` there is a use for the recogniser even if this computer has no microphone."""
        if model:
            model = speech.locate(model, paths.cache())  # a wrong folder is an error even with no microphone
        try:
            discovery.find(discovery.Kind.MICROPHONE, sound.microphone)
            self.microphone, self.has_microphone, no_microphone = sound.microphone, True, None
        except AudioError as error:
            no_microphone = error
        if self.has_microphone or or_phones:
            with self._optional(TYPE):
                self.finder = open_finder(model)
        if no_microphone:
            self._note(no_microphone, "Listen through a phone, or type your calls." if self.finder else TYPE)

    @property
    def lacks(self) -> str:
        return " ".join([*self.missing, *dict.fromkeys(self.missing.values())])

    def open_input(self) -> CleanInput:
        """Opened for each use, so that nothing said during set-up is heard as a call."""
        return CleanInput(self.microphone, self.speaker, lambda line: self._on_trouble("microphone", line))

    def say(self, *sentences: str) -> None:
        notify(" ".join(sentences))
        if self.speaker:
            self.speaker.say(sentences)

    @contextmanager
    def _optional(self, instead: str) -> Iterator[None]:
        try:
            yield
        except (AudioError, Unreachable) as error:
            self._note(error, instead)

    def _note(self, error: Exception, instead: str) -> None:
        cause = f"{str(error).rstrip('.')}."
        self.missing[cause] = f"{self.missing.get(cause, '')} {instead}".strip()
