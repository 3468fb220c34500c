"""Connecting an evening to its keyboard, sound and screens."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

from threeman.errors import UserError, notify
from threeman.evening.connections import Connections
from threeman.evening.inbox import Inbox, Stop, Trouble, Typed
from threeman.evening.loop import Evening, OnReply
from threeman.evening.phases import Gathering, Opening
from threeman.evening.screens import Screen, Screens
from threeman.referee.call import VOICE, Reply, Source
from threeman.setup.draft import Draft
from threeman.storage.format import Sound
from threeman.storage.home import Home
from threeman.views import keyboard, lines
from threeman.views.pad import MicrophoneState
from voice.system import is_terminal, keep_awake

if TYPE_CHECKING:  # a typed game starts faster without the sound stack and the server
    from threeman.evening.sound import SoundSystem
    from threeman.web.server import WebPad

ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def sound_system(wanted: Connections, sound: Sound) -> "Iterator[SoundSystem | None]":
    if wanted.text:
        yield None
        return
    from threeman.evening.sound import SoundSystem

    with SoundSystem(wanted, sound) as system:
        yield system


def run_evening(home: Home, first: Opening, wanted: Connections, sound: "SoundSystem | None") -> None:
    """Referee until the table, the input or a signal ends the evening; then give the score."""
    inbox = sound.inbox if sound else Inbox()
    live_view = not (wanted.json or wanted.plain or wanted.audio) and is_terminal(0) and sys.stdout.isatty()
    echo = not (wanted.text and is_terminal(0))
    microphone = sound.microphone if sound else lambda: None
    on_reply: list[OnReply] = [sound.announce] if sound else []

    def on_trouble(trouble: Trouble) -> None:
        if not live_view:  # which shows it on the pad
            notify(trouble.line or f"The {trouble.part} is working again.")
        if sound:
            sound.announce_trouble(trouble)

    def tell_lobby(reply: Reply, source: Source, draft: Draft) -> None:
        if not live_view:
            lines.print_lines(reply, echo)
        if sound:
            names = [*draft.game.seats, *draft.regulars]
            sound.announce_lobby(reply if source == VOICE else Reply("", []), names, draft.preferences.muted)

    with ExitStack() as stack:
        web = stack.enter_context(_page(wanted, inbox, live_view, sound)) if wanted.has_page else None
        screens: list[Screen] = [web.show] if web else []
        for ending in ENDING_SIGNALS:
            stack.callback(signal.signal, ending, signal.signal(ending, lambda *_: inbox.close()))
        if web:  # a tapped game presses no key
            stack.enter_context(keep_awake())
        if sound:
            sound.listen(first.seats)
        if live_view:
            screens.append(_take_terminal(inbox, microphone, web, stack))
        else:
            if web:
                _print_link(web.invitation)
            on_reply.append(_printer(wanted, echo))
            if wanted.audio:
                if sound and sound.allows_typing:
                    inbox.feed("keyboard", partial(_read_keyboard, inbox, stops=False))
            elif not ((microphone() or isinstance(first, Gathering)) and keyboard.is_absent()):
                inbox.feed("keyboard", partial(_read_keyboard, inbox, stops=True))
        if not wanted.audio:
            inbox.feed("clock", inbox.keep_time)
        lobby = tell_lobby if wanted.allows_lobby else None
        evening = Evening(inbox, home, on_reply, Screens(screens, microphone, home), on_trouble, lobby)
        over = evening.run(first)
        with suppress(OSError):  # which `failure` tells
            home.store.save(patiently=True)
    if over and (live_view or wanted.json or not over.is_told):
        print(" ".join(over.closing), file=sys.stderr if wanted.json else sys.stdout, flush=True)
    if over and sound:
        sound.say_last([] if over.is_told else over.closing, over.referee.game.seats)
    if home.store.failure:
        raise UserError(f"The last of the game could not be saved: {home.store.failure}.")


def _page(wanted: Connections, inbox: Inbox, live_view: bool, sound: "SoundSystem | None") -> "WebPad":
    from threeman.web.addresses import choose_link
    from threeman.web.server import WebPad

    link = choose_link(wanted.share, wanted.port, wanted.address, wanted.new_link)
    phones = sound.phones if sound else None
    return WebPad(inbox.post, link, lambda words: None if live_view else _print_link(words), phones)


def _print_link(invitation: str) -> None:
    print(invitation, file=sys.stderr, flush=True)


def _take_terminal(
    inbox: Inbox, microphone: Callable[[], MicrophoneState | None], web: "WebPad | None", stack: ExitStack
) -> Screen:
    from threeman.views.terminal import Terminal

    def submit(line: str) -> None:
        inbox.post(Typed(line))

    terminal = Terminal(submit, inbox.close, microphone, lambda: web.invitation if web else "")
    return stack.enter_context(terminal).show


def _printer(wanted: Connections, echo: bool) -> OnReply:
    if wanted.json:
        return lines.JsonLines(only_answers=wanted.text).print
    return lambda reply, _: lines.print_lines(reply, echo)


def _read_keyboard(inbox: Inbox, stops: bool) -> None:
    """`stops` if the end of the input ends the evening."""
    for line in keyboard.lines():
        inbox.post(Typed(line))
    if stops:
        inbox.post(Stop())
