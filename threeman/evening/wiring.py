"""Wiring an evening to its keyboard, microphone, speaker and screens, as the flags ask."""

import os
import signal
import sys
from argparse import Namespace
from contextlib import ExitStack, suppress
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from engine.values import FACES
from grammar.names import pronounce
from grammar.replies.closing import recap
from grammar.replies.events import dice_name
from grammar.words import sentence
from threeman.evening.loop import Evening
from threeman.referee.moves import Moves
from threeman.referee.referee import Referee, Reply
from threeman.storage.journal import Journal, Sound
from threeman.views import keyboard, lines
from threeman.views.pad import MicrophoneState

if TYPE_CHECKING:  # a typed game starts faster without the sound stack
    from threeman.sound.equipment import Equipment
    from voice.devices.speaker import Speaker
    from voice.echo.clean_input import CleanInput


def equip(args: Namespace, sound: Sound, stack: ExitStack) -> "Equipment | None":
    if args.text:
        return None
    from threeman.sound.equipment import Equipment, at_hand
    from threeman.sound.hearing import open_finder
    from voice import files

    equipment = stack.enter_context(Equipment())
    if args.audio:
        files.blocks(args.audio)  # a bad file must fail before a game is saved for it
        equipment.finder = open_finder(args.model)
    else:
        sound = at_hand(sound)
        equipment.connect_speaker(sound)
        equipment.connect_microphone(sound, args.model)
        equipment.report_missing()
    return equipment


def host(args: Namespace, journal: Journal, opening: list[str], equipment: "Equipment | None") -> None:
    """Referee until the table, the input or Ctrl-C ends the game; then give the score."""
    moves = Moves(journal)
    evening = Evening(Referee(moves), equipment.lacks if equipment else "")
    with ExitStack() as stack:
        stack.callback(lambda: moves.journal.close())
        for ending in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, ending, signal.signal(ending, lambda *_: evening.stop()))
        live_view = not (args.json or args.plain or args.audio) and os.isatty(0) and sys.stdout.isatty()
        evening.terminal_taken = live_view
        room = _wire_sound(args, evening, equipment, stack) if equipment else None
        link = _wire_web(args, evening, stack) if args.web or args.share else ""
        if live_view:
            _wire_screen(evening, room, link, stack)
        else:
            print(link, end="\n" if link else "", file=sys.stderr, flush=True)
            _wire_lines(args, evening, keyboard_ends=not (room and keyboard.is_absent()))
        evening.tell(Reply("", opening))
        if args.audio and equipment and equipment.finder:
            from threeman.evening.listening import play_recording
            from voice import files

            play_recording(evening, equipment.finder, files.blocks(args.audio))
        else:
            evening.run()
    closing = recap(moves.journal.history.night, moves.preferences)
    print(" ".join(closing), file=sys.stderr if args.json else sys.stdout, flush=True)
    if equipment and equipment.speaker:
        equipment.speaker.say([pronounce(line, moves.game.seats) for line in closing])
        with suppress(KeyboardInterrupt):  # the score is out already
            equipment.speaker.wait()


def _wire_sound(
    args: Namespace, evening: Evening, equipment: "Equipment", stack: ExitStack
) -> "CleanInput | None":
    from threeman.evening.listening import attend
    from voice.audio import AudioError

    speaker, finder = equipment.speaker, equipment.finder

    def report(source: str, line: str) -> None:
        evening.note_trouble(source, line)
        if speaker and source == "microphone":
            speaker.say([line or "I can hear you again."])

    def go_on_typed(error: Exception | None) -> None:
        report("microphone", f"I can't listen: {error} Type your calls.")

    equipment.on_trouble = lambda source, line: evening.post(partial(report, source, line))
    if speaker:
        evening.audience.append(partial(_speak, speaker, evening.referee))
    if finder and args.audio:
        attend(evening, finder)
    elif finder:
        try:
            attend(evening, finder)
            room = stack.enter_context(equipment.room())
        except AudioError as error:
            go_on_typed(error)
        else:
            evening.follow(finder.listen(room.blocks()), evening.hear, go_on_typed)
            return room
    return None


def _speak(speaker: "Speaker", referee: Referee, reply: Reply) -> None:
    """Say the reply, and have the start of every likely next one ready."""
    game, brief = referee.game, referee.moves.preferences.brief
    if reply.said or (reply.heard and reply.understood):
        speaker.say([pronounce(line, game.seats) for line in reply.said])
    likely = [sentence(dice_name((first, second), brief)) for first, second in product(FACES, FACES)]
    speaker.prepare([*likely, "Corrected:", "Undone:"])


def _wire_web(args: Namespace, evening: Evening, stack: ExitStack) -> str:
    from threeman.web.server import WebPad

    web = stack.enter_context(WebPad(evening.tap, share=args.share, port=args.port))
    evening.screens.append(web.show)
    return f"The pad is at {web.url}" + (f"\n{web.qr}" if args.share else "")


def _wire_screen(evening: Evening, room: "CleanInput | None", footer: str, stack: ExitStack) -> None:
    from threeman.views.terminal import Terminal

    screen = Terminal(
        submit=lambda line: evening.post(partial(evening.read, line)),
        finished=evening.stop,
        ear=lambda: MicrophoneState(room.level, room.listening) if room else None,
        footer=footer,
    )
    evening.screens.append(stack.enter_context(screen).show)


def _wire_lines(args: Namespace, evening: Evening, keyboard_ends: bool) -> None:
    if args.json:
        printer = lines.JsonLines(evening.referee, only_answers=args.text)
        evening.audience.append(printer.print)
    else:
        evening.audience.append(partial(lines.print_lines, echo=not (args.text and os.isatty(0))))
    if keyboard_ends and not args.audio:
        evening.follow(keyboard.lines(), evening.read, lambda _: evening.stop())
