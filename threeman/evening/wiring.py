"""Connecting an evening to its keyboard, sound and screens."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from engine.game import Seat
from threeman.errors import UserError, notify
from threeman.evening.connections import Connections
from threeman.evening.ending import close_earlier_ending, serve_ending
from threeman.evening.inbox import Inbox, Stop, Trouble, Typed
from threeman.evening.loop import Audience, Evening, LobbyParts
from threeman.evening.pad_memory import PadMemory
from threeman.evening.phases import Lobby, Opening
from threeman.evening.screens import Screen, Screens
from threeman.referee.call import VOICE, Reply, Source
from threeman.setup.draft import Draft
from threeman.storage.format import Sound
from threeman.storage.saving import Saving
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


def run_evening(first: Opening, wanted: Connections, sound: "SoundSystem | None") -> None:
    """Referee until the table, the input or a signal ends the evening; then give the score."""
    inbox = sound.inbox if sound else Inbox()
    live_view = not (wanted.json or wanted.plain or wanted.audio) and is_terminal(0) and sys.stdout.isatty()
    echo = not (wanted.text and is_terminal(0))
    microphone = sound.microphone if sound else lambda: None
    audience: list[Audience] = [sound.announce] if sound else []

    must_exit = Event()  # at once, and not after serving the ending

    def end_the_evening(number: int) -> None:
        if number != signal.SIGINT or not is_terminal(0):
            must_exit.set()
        inbox.close()

    def on_trouble(trouble: Trouble) -> None:
        if not live_view:  # which shows it on the pad
            notify(trouble.line or f"The {trouble.part} is working again.")
        if sound:
            sound.announce_trouble(trouble)

    def tell_lobby(reply: Reply, source: Source, draft: Draft) -> None:
        if not live_view:
            lines.print_lines(reply, echo)
        if sound:
            sound.announce_lobby(
                reply.said if source == VOICE else [], draft.game.seats, draft.preferences.muted
            )

    # The page outlasts the rest, so that a phone which wakes after the game still gets the score.
    with ExitStack() as page:
        web = page.enter_context(_page(wanted, inbox, live_view, sound)) if wanted.has_page else None
        screens: list[Screen] = [web.show] if web else []
        with ExitStack() as stack:
            _on_signals(end_the_evening, stack)
            if web:  # a tapped game presses no key
                stack.enter_context(keep_awake())
            saving = stack.enter_context(Saving())
            if sound:
                sound.listen(first.seats)
            if live_view:
                screens.append(_take_terminal(inbox, microphone, web, stack))
            else:
                if web:
                    _print_link(web.invitation)
                audience.append(_printer(wanted, echo))
                if wanted.audio:
                    if sound and sound.allows_typing:
                        inbox.feed("keyboard", partial(_read_keyboard, inbox))
                elif not ((microphone() or isinstance(first, Lobby)) and keyboard.is_absent()):
                    inbox.feed("keyboard", partial(_read_keyboard, inbox, must_exit))
            if not wanted.audio:
                inbox.feed("clock", inbox.keep_time)
            lobby = LobbyParts(tell_lobby, partial(_respell, sound)) if wanted.allows_lobby else None
            newcomers = sound.check_newcomer if sound else None
            shown = Screens(screens, microphone, PadMemory(on_disk=bool(screens)))
            over = Evening(inbox, saving, audience, shown, on_trouble, newcomers, lobby).run(first)
        if over:
            print(" ".join(over.closing), file=sys.stderr if wanted.json else sys.stdout, flush=True)
        if over and sound:
            sound.say_last(over.closing, over.referee.game.seats)
        if (
            over
            and web
            and web.was_opened
            and wanted.allows_lobby
            and not (must_exit.is_set() or saving.failure)
        ):
            if sound:
                sound.close()
            _on_signals(lambda _: must_exit.set(), page)
            serve_ending(must_exit.is_set, page.close)
    if saving.failure:
        raise UserError(f"The last of the game could not be saved: {saving.failure}.")


def _on_signals(handle: Callable[[int], None], until: ExitStack) -> None:
    for ending in ENDING_SIGNALS:
        until.callback(signal.signal, ending, signal.signal(ending, lambda number, _: handle(number)))


def _page(wanted: Connections, inbox: Inbox, live_view: bool, sound: "SoundSystem | None") -> "WebPad":
    from threeman.web.addresses import choose_link
    from threeman.web.server import WebPad

    close_earlier_ending()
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


def _printer(wanted: Connections, echo: bool) -> Audience:
    if wanted.json:
        return lines.JsonLines(only_answers=wanted.text).print
    return lambda reply, _: lines.print_lines(reply, echo)


def _respell(sound: "SoundSystem | None", seat: Seat) -> list[str] | None:
    if not (sound and (finder := sound.equipment.finder)):
        return None
    from grammar.names import spoken_form
    from grammar.soundalikes import suggest
    from threeman.sound.hearing import can_hear

    return None if can_hear(finder, seat) else suggest(spoken_form(seat), finder.words())


def _read_keyboard(inbox: Inbox, ended: Event | None = None) -> None:
    """Given an event to set, the end of the input ends the evening."""
    for line in keyboard.lines():
        inbox.post(Typed(line))
    if ended:
        ended.set()
        inbox.post(Stop())
