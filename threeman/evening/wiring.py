"""Connecting an evening to its keyboard, sound and screens."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from threeman.errors import UserError, notify
from threeman.evening.connections import Connections
from threeman.evening.inbox import Inbox, Stop, Trouble, Typed
from threeman.evening.loop import Audience, Evening, Screen
from threeman.evening.phases import Lobby, Resuming
from threeman.storage.format import Sound
from threeman.storage.saving import Saving
from threeman.views import keyboard, lines

if TYPE_CHECKING:  # a typed game starts faster without the sound stack
    from threeman.evening.sound import SoundSystem

ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def sound_system(wanted: Connections, sound: Sound) -> "Iterator[SoundSystem | None]":
    if wanted.text:
        yield None
        return
    from threeman.evening.sound import SoundSystem

    with SoundSystem(wanted, sound) as system:
        yield system


def host(first: Lobby | Resuming, wanted: Connections, sound: "SoundSystem | None") -> None:
    """Referee until the table, the input or a signal ends the evening; then give the score."""
    inbox = sound.inbox if sound else Inbox()
    live_view = not (wanted.json or wanted.plain or wanted.audio) and os.isatty(0) and sys.stdout.isatty()
    audience: list[Audience] = [sound.announce] if sound else []
    screens: list[Screen] = []

    def on_trouble(trouble: Trouble) -> None:
        if not live_view:  # which shows it on the pad
            notify(trouble.line or f"The {trouble.part} is working again.")
        if sound:
            sound.announce_trouble(trouble)

    with ExitStack() as stack:
        for ending in ENDING_SIGNALS:
            stack.callback(signal.signal, ending, signal.signal(ending, lambda *_: inbox.close()))
        saving = stack.enter_context(Saving())
        link = _serve_pad(wanted, inbox, screens, stack) if wanted.web or wanted.share else ""
        if sound:
            sound.listen(first.seats)
        if live_view:
            screens.append(_take_terminal(inbox, sound, link, stack))
        else:
            print(link, end="\n" if link else "", file=sys.stderr, flush=True)
            audience.append(_printer(wanted))
            if not (wanted.audio or (sound and sound.microphone() and keyboard.is_absent())):
                inbox.feed("keyboard", partial(_read_keyboard, inbox))
        if not wanted.audio:
            inbox.feed("clock", inbox.keep_time)
        over = Evening(
            inbox, saving, audience, screens, on_trouble, sound.check_newcomer if sound else None
        ).run(first)
    print(" ".join(over.closing), file=sys.stderr if wanted.json else sys.stdout, flush=True)
    if sound:
        sound.say_last(over.closing, over.referee.game.seats)
    if saving.failure:
        raise UserError(f"The last of the game could not be saved: {saving.failure}.")


def _serve_pad(wanted: Connections, inbox: Inbox, screens: list[Screen], stack: ExitStack) -> str:
    from threeman.web.server import WebPad

    web = WebPad(
        lambda line, step: inbox.post(Typed(line, "phone", step)), share=wanted.share, port=wanted.port
    )
    screens.append(stack.enter_context(web).show)
    return f"The pad is at {web.url}" + (f"\n{web.qr}" if wanted.share else "")


def _take_terminal(inbox: Inbox, sound: "SoundSystem | None", footer: str, stack: ExitStack) -> Screen:
    from threeman.views.terminal import Terminal

    def submit(line: str) -> None:
        inbox.post(Typed(line))

    return stack.enter_context(
        Terminal(submit, inbox.close, sound.microphone if sound else lambda: None, footer)
    ).show


def _printer(wanted: Connections) -> Audience:
    if wanted.json:
        return lines.JsonLines(only_answers=wanted.text).print
    return lambda reply, _: lines.print_lines(reply, echo=not (wanted.text and os.isatty(0)))


def _read_keyboard(inbox: Inbox) -> None:
    for line in keyboard.lines():
        inbox.post(Typed(line))
    inbox.post(Stop())
