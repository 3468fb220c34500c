"""`threeman check`: the model, speaker, microphone, room and dice, with plain advice."""

import platform
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from importlib import metadata
from itertools import islice

import numpy as np

from engine.actions import GiveDice, Roll
from engine.game import Seat
from grammar.commands import Command
from grammar.names import pronounce, read_seats
from grammar.parsing.parser import Moment
from grammar.words import printable
from models.errors import ModelError
from threeman.commands.flags import with_flags
from threeman.setup import new_game
from threeman.sound.calls import CallFinder
from threeman.sound.equipment import Equipment, open_speaker
from threeman.sound.hearing import calls_in, open_finder
from threeman.storage.format import Sound
from threeman.storage.home import on_disk
from voice import system
from voice.audio import BLOCK, RATE, AudioError, Samples
from voice.clatter import ClatterDetector
from voice.conditioning import Conditioner
from voice.devices import discovery, portaudio
from voice.devices.microphone import Microphone
from voice.diagnosis import flaws, level

BLOCKS_A_SECOND = RATE // BLOCK
NOISE_SECONDS = 2
ANSWER_SECONDS = 8
THROWS = 3
QUIETEST_DB = -90
CLEAR_DB = 12  # above the room; the benchmark's party is 15 and its loud room 8
PACKAGES = ("threeman", "vosk", "ctranslate2", "sounddevice", "soundfile", "pyttsx3", "numpy")


class Check:
    def __init__(self, args: Namespace, equipment: Equipment) -> None:
        with on_disk() as home:
            last = new_game.last_table(home) if args.players is None else None
        self.seats = last.seats if last else read_seats(args.players or "")
        self.sound = with_flags(args, last.sound if last else Sound())
        self.args, self.equipment = args, equipment
        self.noise_db: float | None = None
        self.faults = 0
        self._tips: list[str] = []

    def step(self, part: str, test: Callable[[], str]) -> None:
        told = len(self._tips)
        try:
            verdict, finding = "ok ", test()
        except (AudioError, ModelError) as error:
            verdict, finding = "FIX", str(error)
            self.faults += 1
        print(f"{verdict}  {printable(f'{part}: {finding}')}", flush=True)
        for tip in self._tips[told:]:
            print(f"tip  {tip}", flush=True)

    def model(self) -> str:
        self.equipment.finder = open_finder(self.args.model)
        if not all(self.equipment.finder.recognisers):
            raise ModelError('one of the two is missing. Run "threeman models" when you are online.')
        return "loaded."

    def speaker(self) -> str:
        troubles: list[str] = []
        speaker = self.equipment.enter_context(open_speaker(self.sound, troubles.append))
        speaker.say(["This is the referee."])
        speaker.wait()
        if troubles:
            raise AudioError(troubles[0])
        self.equipment.speaker = speaker
        choices = ", ".join(discovery.names(discovery.Kind.SPEAKER))
        return f"it has just spoken. If you heard nothing, try --speaker: {choices}."

    def microphone(self) -> str:
        self.equipment.microphone = discovery.find(discovery.Kind.MICROPHONE, self.sound.microphone).name
        troubles: list[str] = []
        with Microphone(self.equipment.microphone, troubles.append) as microphone:
            stream = (block for _, block in microphone.blocks())
            blocks = list(islice(stream, NOISE_SECONDS * BLOCKS_A_SECOND))
            if troubles and troubles[-1]:
                raise AudioError(troubles[-1])
            if silent := not np.any(blocks):
                print("     It is silent so far, as one with a noise gate is. Say something.", flush=True)
                blocks += islice(stream, 2 * NOISE_SECONDS * BLOCKS_A_SECOND)
        if not np.any(blocks):
            raise AudioError(f"it gives only silence. Unmute it. {system.privacy_hint()}")
        self._inspect(blocks, microphone.conditioner, spoken=silent)
        if system.processes_microphones():
            self._tips.append(
                f"Drivers often add noise suppression and gain control. {system.processing_hint()}"
            )
        self.noise_db = max(level(blocks, 50), QUIETEST_DB)
        choices = ", ".join(discovery.names(discovery.Kind.MICROPHONE))
        return f"working, and the room's noise is {self.noise_db:.0f} dBFS. --microphone can be: {choices}."

    def player(self, seat: Seat, finder: CallFinder, noise_db: float) -> str:
        margins = []
        for words, command in (
            ("rolled four and five", Roll((4, 5))),
            (f"give dice to {seat.player}", GiveDice((seat.player,))),
        ):
            heard, blocks = self._hear(f"{seat.player}, say: {words}.", finder)
            margins.append(margin := level(blocks, 97) - noise_db)
            if heard != command:
                raise AudioError(f'"{words}" was not heard. {_advice(margin, command)}')
        advice = "" if min(margins) >= CLEAR_DB else " That is close: sit nearer, or turn the music down."
        return f"heard, {min(margins):.0f} dB above the room.{advice}"

    def dice(self) -> str:
        """Dice that make no sound are no fault, as a game can be refereed without."""
        self._say(request := f"Throw the dice {THROWS} times, with a pause after each.")
        detector, clear, doubtful = ClatterDetector(), 0, False
        with self.equipment.open_input() as sound:
            print(f"     {request}", flush=True)
            waited = 0
            for block in sound.blocks():
                waited += 1
                clatter = detector.add(block)
                if clatter and clatter.log_odds > 0:
                    print("     Heard a throw.", flush=True)
                    clear, waited = clear + 1, 0
                elif clatter:
                    doubtful = True
                if clear == THROWS or waited > ANSWER_SECONDS * BLOCKS_A_SECOND:
                    break
        heard = f"heard {clear} of {THROWS} throws clearly"
        if clear > THROWS / 2:  # even on a good table, about one throw in ten is doubtful
            return f"{heard}. That is enough to help the referee tell a roll from talk about one."
        self._tips.append("Dice are heard best on a bare table or in a hard tray, near the laptop.")
        if doubtful:
            heard += ", and something else that may have been dice"
        return f"{heard}. You can play like this, but more calls will be missed than with dice that it hears."

    def _say(self, request: str) -> None:
        if speaker := self.equipment.speaker:
            speaker.say([pronounce(request, self.seats)])
            speaker.wait()

    def _hear(self, request: str, finder: CallFinder) -> tuple[Command | None, list[Samples]]:
        kept: list[Samples] = []

        def keeping(blocks: Iterator[Samples]) -> Iterator[Samples]:
            for block in islice(blocks, ANSWER_SECONDS * BLOCKS_A_SECOND):
                kept.append(block)
                yield block

        self._say(request)
        with self.equipment.open_input() as sound:
            print(f"     {request}", flush=True)
            calls = calls_in(keeping(sound.blocks()), finder, self.seats, Moment())
            heard = next((call.command for call in calls if call.sure), None)
        self._inspect(kept, sound.conditioner, spoken=True)
        return heard, kept

    def _inspect(self, blocks: list[Samples], conditioner: Conditioner, spoken: bool) -> None:
        self._tips += [flaw for flaw in flaws(blocks, conditioner, spoken) if flaw not in self._tips]


def _advice(margin: float, command: Command) -> str:
    if margin < CLEAR_DB:
        return "It was hardly louder than the room: speak up, move the laptop nearer or turn the music down."
    if isinstance(command, GiveDice):
        return "It stood out from the room, so try a spoken form (NAME=SOUNDS LIKE) or a nickname."
    return "It stood out from the room, so face the laptop and say it in one breath."


def _bug_report() -> Iterator[str]:
    yield f"{platform.platform()}, Python {platform.python_version()}"
    yield ", ".join(f"{package} {metadata.version(package)}" for package in PACKAGES)
    try:
        yield portaudio.library().get_portaudio_version()[1]
        for kind in discovery.Kind:
            for device in discovery.devices(kind):
                yield (
                    f"{kind}{' (default)' * device.default}: {device.name}; {device.host}, {device.rate} Hz, "
                    f"{device.channels} channels, {device.latency * 1000:.0f} ms"
                )
    except AudioError as error:
        yield str(error)


def run(args: Namespace) -> None:
    with Equipment() as equipment:
        check = Check(args, equipment)
        check.step("Models", check.model)
        check.step("Speaker", check.speaker)
        check.step("Microphone", check.microphone)
        if (finder := equipment.finder) and (noise_db := check.noise_db) is not None:
            for seat in check.seats:
                check.step(seat.player, partial(check.player, seat, finder, noise_db))
            if not check.seats:
                print("To try each player's voice, add --players Sam,Alex,Tom.")
        if check.noise_db is not None:
            check.step("Dice", check.dice)
    print("\nFor a bug report:", *(f"  {printable(line)}" for line in _bug_report()), sep="\n")
    sys.exit(check.faults > 0)
