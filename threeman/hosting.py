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
from grammar.announcing import dice_name
from grammar.answers import recap
from grammar.names import pronounce
from grammar.words import sentence
from threeman import keyboard, views
from threeman.evening import Evening
from threeman.journal import Journal, Sound
from threeman.pad import Ear
from threeman.referee import Referee, Reply
from threeman.scorer import Scorer

if TYPE_CHECKING:  # a typed game starts faster without the sound stack
    from threeman.rig import Rig
    from voice.room import Room
    from voice.speaker import Speaker


def equip(args: Namespace, sound: Sound, stack: ExitStack) -> "Rig | None":
    if args.text:
        return None
    from threeman.hearing import open_ears
    from threeman.rig import Rig, at_hand
    from voice import recording

    rig = stack.enter_context(Rig())
    if args.audio:
        recording.blocks(args.audio)  # a bad file must fail before a game is saved for it
        rig.ears = open_ears(args.model)
    else:
        sound = at_hand(sound)
        rig.connect_speaker(sound)
        rig.connect_ears(sound, args.model)
        rig.report_missing()
    return rig


def host(args: Namespace, journal: Journal, opening: list[str], rig: "Rig | None") -> None:
    """Referee until the table, the input or Ctrl-C ends the game; then give the score."""
    scorer = Scorer(journal)
    evening = Evening(Referee(scorer), rig.lacks if rig else "")
    with ExitStack() as stack:
        stack.callback(lambda: scorer.journal.close())
        for ending in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, ending, signal.signal(ending, lambda *_: evening.stop()))
        live_view = not (args.json or args.plain or args.audio) and os.isatty(0) and sys.stdout.isatty()
        evening.terminal_taken = live_view
        room = _wire_sound(args, evening, rig, stack) if rig else None
        link = _wire_web(args, evening, stack) if args.web or args.share else ""
        if live_view:
            _wire_screen(evening, room, link, stack)
        else:
            print(link, end="\n" if link else "", file=sys.stderr, flush=True)
            _wire_lines(args, evening, keyboard_ends=not (room and keyboard.is_absent()))
        evening.tell(Reply("", opening))
        if args.audio and rig and rig.ears:
            from threeman.hearing import play_recording
            from voice import recording

            play_recording(evening, rig.ears, recording.blocks(args.audio))
        else:
            evening.run()
    closing = recap(scorer.journal.history.night, scorer.manner)
    print(" ".join(closing), file=sys.stderr if args.json else sys.stdout, flush=True)
    if rig and rig.speaker:
        rig.speaker.say([pronounce(line, scorer.game.seats) for line in closing])
        with suppress(KeyboardInterrupt):  # the score is out already
            rig.speaker.wait()


def _wire_sound(args: Namespace, evening: Evening, rig: "Rig", stack: ExitStack) -> "Room | None":
    from threeman.hearing import attend
    from voice.audio import AudioError

    speaker, ears = rig.speaker, rig.ears

    def report(source: str, line: str) -> None:
        evening.note_trouble(source, line)
        if speaker and source == "microphone":
            speaker.say([line or "I can hear you again."])

    def go_on_typed(error: Exception | None) -> None:
        report("microphone", f"I can't listen: {error} Type your calls.")

    rig.on_trouble = lambda source, line: evening.post(partial(report, source, line))
    if speaker:
        evening.audience.append(partial(_speak, speaker, evening.referee))
    if ears and args.audio:
        attend(evening, ears)
    elif ears:
        try:
            attend(evening, ears)
            room = stack.enter_context(rig.room())
        except AudioError as error:
            go_on_typed(error)
        else:
            evening.follow(ears.listen(room.blocks()), evening.hear, go_on_typed)
            return room
    return None


def _speak(speaker: "Speaker", referee: Referee, reply: Reply) -> None:
    """Say the reply, and have the start of every likely next one ready."""
    game, brief = referee.game, referee.scorer.manner.brief
    if reply.said or (reply.heard and reply.understood):
        speaker.say([pronounce(line, game.seats) for line in reply.said])
    likely = [sentence(dice_name((first, second), brief)) for first, second in product(FACES, FACES)]
    speaker.prepare([*likely, "Corrected:", "Undone:"])


def _wire_web(args: Namespace, evening: Evening, stack: ExitStack) -> str:
    from threeman.web.server import WebPad

    web = stack.enter_context(WebPad(evening.tap, share=args.share, port=args.port))
    evening.screens.append(web.show)
    return f"The pad is at {web.url}" + (f"\n{web.qr}" if args.share else "")


def _wire_screen(evening: Evening, room: "Room | None", footer: str, stack: ExitStack) -> None:
    from threeman.screen import Screen

    screen = Screen(
        submit=lambda line: evening.post(partial(evening.read, line)),
        finished=evening.stop,
        ear=lambda: Ear(room.level, room.listening) if room else None,
        footer=footer,
    )
    evening.screens.append(stack.enter_context(screen).show)


def _wire_lines(args: Namespace, evening: Evening, keyboard_ends: bool) -> None:
    if args.json:
        printer = views.JsonLines(evening.referee, only_answers=args.text)
        evening.audience.append(printer.print)
    else:
        evening.audience.append(partial(views.print_lines, echo=not (args.text and os.isatty(0))))
    if keyboard_ends and not args.audio:
        evening.follow(keyboard.lines(), evening.read, lambda _: evening.stop())
