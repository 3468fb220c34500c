"""The pad in a terminal. Rich draws it; prompt_toolkit owns the terminal and the line being typed."""

import asyncio
import io
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, zip_longest
from math import ceil
from operator import itemgetter
from threading import Event, Thread
from typing import Self

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.formatted_text import StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.widgets import TextArea
from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.segment import Segment, SegmentLines
from rich.style import Style
from rich.table import Table
from rich.text import Text

from engine.values import Dice
from threeman.views.pad import MicrophoneState, Pad, Place, Snapshot

METER_SECONDS = 0.25
METER_BARS = 10
TYPING_ROWS = 2  # the status line and the typed line
NARROWEST_PAD = 60  # columns that a QR code must leave for the game
NARROWEST_SEAT = 26
ROWS_FOR_BIG_DICE = 30
QR_BLOCKS = " ▀▄█"
QR_STYLE = Style(color="bright_white", bgcolor="black")
PIPS = (  # three rows of three for each face; face 0 is a die not yet rolled
    "... ... ...",
    "... .o. ...",
    "..o ... o..",
    "..o .o. o..",
    "o.o ... o.o",
    "o.o .o. o.o",
    "o.o o.o o.o",
    "... .?. ...",
)
TUMBLING = len(PIPS) - 1


class Terminal:
    """Takes over the terminal while it is entered. The callbacks are called on the screen's own thread."""

    def __init__(
        self,
        submit: Callable[[str], None],
        finished: Callable[[], None],
        microphone: Callable[[], MicrophoneState | None],
        footer: Callable[[], str],
    ) -> None:
        self._submit, self._finished, self._microphone, self._footer = submit, finished, microphone, footer
        self._pad = Pad()
        self._meter = meter(None)
        self._running = Event()
        self._leaving = False
        self._inviting = False  # the QR code has the place of the game
        self._thread = Thread(target=self._run, name="screen", daemon=True)

        keys = KeyBindings()
        for key in ("c-c", "c-d"):
            keys.add(key)(lambda _: finished())
        keys.add("tab")(lambda _: self._flip())
        line = TextArea(prompt="> ", multiline=False, height=1, accept_handler=self._entered)
        rows = [
            Window(FormattedTextControl(self._picture)),
            Window(FormattedTextControl(lambda: self._meter), height=1, style="reverse"),
            line.window,
        ]
        self._app = Application[None](Layout(HSplit(rows), line), key_bindings=keys, full_screen=True)

    def show(self, snapshot: Snapshot) -> None:
        self._pad = snapshot.pad
        self._app.invalidate()

    def __enter__(self) -> Self:
        self._thread.start()
        self._running.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self._leaving = True
        if loop := self._app.loop:
            loop.call_soon_threadsafe(self._app.exit)
        self._thread.join()

    def _run(self) -> None:
        try:
            with suppress(EOFError, OSError):  # the terminal has gone
                self._app.run(self._begin, handle_sigint=False, set_exception_handler=False)
        finally:
            self._running.set()
            if not self._leaving:
                self._finished()

    def _begin(self) -> None:
        self._app.create_background_task(self._watch())
        self._running.set()

    async def _watch(self) -> None:
        """Redraws only when the meter, window or link has changed, so a quiet table costs little."""
        drawn = None
        while True:
            self._meter = meter(self._microphone())
            if (now := (self._meter, self._app.output.get_size(), self._footer())) != drawn:
                drawn = now
                self._app.invalidate()
            await asyncio.sleep(METER_SECONDS)

    def _entered(self, line: Buffer) -> bool:
        for said in filter(str.strip, line.text.splitlines()):  # a paste can hold several
            self._submit(said)
        return False  # clears the line

    def _flip(self) -> None:
        self._inviting = not self._inviting

    def _picture(self) -> StyleAndTextTuples:
        size = self._app.output.get_size()
        return picture(self._pad, self._footer(), size.columns, size.rows - TYPING_ROWS, self._inviting)


def meter(microphone: MicrophoneState | None) -> str:
    if microphone is None:
        return " No microphone. Type a call, such as 4 5. Ctrl-D ends."
    bars = "■" * round(min(microphone.level, 1) * METER_BARS)
    state, count = "listening" if microphone.listening else "NOT LISTENING", len(microphone.phones)
    phones = f", with {count} phone{'s' * (count > 1)}" * bool(count)
    return f" Microphone {bars:·<{METER_BARS}} {state}{phones}"


@lru_cache(maxsize=1)
def picture(pad: Pad, footer: str, width: int, height: int, inviting: bool) -> StyleAndTextTuples:
    """The pad in so many cells. Styles use the 16 basic colours, and mean as much without them."""
    drawn = io.StringIO()
    console = Console(
        file=drawn, width=width, force_terminal=True, color_system="standard", legacy_windows=False
    )
    rows = [row for row in footer.splitlines() if row.strip()]
    link = [_text(row.strip(), "cyan") for row in rows if row.strip(QR_BLOCKS)]
    code = [[Segment(row, QR_STYLE)] for row in rows if not row.strip(QR_BLOCKS)]
    bottom = _lines(console, Group(*link), width)
    height = max(1, height - len(bottom))

    if not 0 < len(code) <= height:
        lines = _game(console, pad, width, height)
    elif (beside := width - Segment.get_line_length(code[0]) - 1) >= NARROWEST_PAD:
        game = Segment.set_shape(_game(console, pad, beside, height), beside + 1)
        lines = [left + right for left, right in zip_longest(game, code, fillvalue=list[Segment]())]
    elif inviting:
        lines = [*code, [Segment("Tab goes back to the game.")]]
    else:
        lines = [*_game(console, pad, width, height - 1), [Segment("Tab shows the QR code.")]]
    console.print(SegmentLines([*lines, *bottom], new_lines=True))
    letters = to_formatted_text(ANSI("\n".join(line.rstrip() for line in drawn.getvalue().splitlines())))
    # Each movement of the meter goes through these again, and runs cost far less than single letters.
    return [(style, "".join(map(itemgetter(1), run))) for style, run in groupby(letters, itemgetter(0))]


def _game(console: Console, pad: Pad, width: int, height: int) -> list[list[Segment]]:
    """Exactly `height` lines. The seats get theirs first, then the call, and the rules have what is left."""
    direction = "clockwise ↓" if pad.clockwise else "counter-clockwise ↑"
    seats = Group(_heading(f"Seats and {pad.unit}, {direction}"), _seats(pad.places, width, height // 3))
    table = _lines(console, seats, width)
    call = _lines(console, _call(pad, big=height >= ROWS_FOR_BIG_DICE), width)
    lines = _cut(call, max(1, height - len(table))) + table
    heading = _heading(" · ".join(filter(None, [pad.finish_line, pad.rule_set])))
    rules = _lines(console, Group(heading, *map(_text, pad.rules)), width)
    if len(rules) > height - len(lines):
        rules = _lines(console, Group(heading, _text(" ".join(pad.rules))), width)
    lines += _cut(rules, height - len(lines))
    return (lines + [[]] * height)[:height]


def _call(pad: Pad, big: bool) -> RenderableType:
    words = [_text(f" {pad.prompt} ", "bold reverse yellow")] if pad.prompt else []
    if pad.notice:
        words.append(_text(f"! {pad.notice}", "bold red"))
    if said := pad.said.removesuffix(pad.prompt).strip():
        words.append(_text(said, "bold"))
    if pad.nearly_heard:
        words.append(_text(f"Nearly heard: {pad.nearly_heard}", "dim italic"))
    elif pad.heard:
        words.append(_text(f"Heard: {pad.heard}", "italic"))
    if pad.phase == "lobby":
        words.append(_text("Join on the page, or type names here. Then type: start", "yellow"))
    elif pad.answers:
        words.append(_text(" · ".join(answer.label for answer in pad.answers), "yellow"))
    call = Table.grid(padding=(0, 2))
    call.add_column(no_wrap=True)
    call.add_column(overflow="fold")
    call.add_row(
        _dice((TUMBLING, TUMBLING) if pad.tumbling else pad.dice or (0, 0), big), Text("\n").join(words)
    )
    return call


def _dice(dice: Dice, big: bool) -> Text:
    return Text("\n".join(map(" ".join, zip(*(_die(face, big) for face in dice), strict=True))), "bold")


def _die(face: int, big: bool) -> list[str]:
    pip = "██" if big else "●"
    blank = " " * len(pip)
    spots = {"o": pip, ".": blank, "?": "?" * len(pip)}
    rows = [blank.join(["", *(spots[spot] for spot in row), ""]) for row in PIPS[face].split()]
    across = len(rows[0])
    if big:
        rows = [rows[0], "", rows[1], "", rows[2]]
    return [f"╭{'─' * across}╮", *(f"│{row:{across}}│" for row in rows), f"╰{'─' * across}╯"]


def _seats(places: tuple[Place, ...], width: int, rows: int) -> RenderableType:
    """Seats run down one column, and on into the next."""
    columns = max(1, min(ceil(len(places) / max(1, rows)), width // NARROWEST_SEAT))
    rows = ceil(len(places) / columns)
    seats = Table.grid()
    for row in range(rows):
        seats.add_row(*(_seat(place, width // columns) for place in places[row::rows]))
    return seats


def _seat(place: Place, width: int) -> Text:
    away = "away" in place.tags
    start = Text(f"{'▶' if place.rolling else ' '}{place.drinks:>3} ", "bold")
    name = _text(place.player, "bold reverse yellow" if place.rolling else "dim" if away else "bold")
    tags = Text.assemble(
        *(_text(f" [{hat}]", "bold magenta") for hat in place.hats),
        *(_text(f" {tag}", "cyan") for tag in place.tags),
    )
    name.truncate(max(NARROWEST_SEAT // 4, width - start.cell_len - tags.cell_len - 1), overflow="ellipsis")
    seat = Text.assemble(start, name, tags)
    seat.truncate(width, overflow="ellipsis", pad=True)
    return seat


def _heading(title: str) -> Rule:
    return Rule(_text(title, "cyan"), align="left", style="dim")


def _text(words: str, style: str = "") -> Text:
    """Words as they are: never markup, and with no control codes."""
    shown = (" " if unicodedata.category(letter) in ("Cc", "Cf", "Cs") else letter for letter in words)
    return Text("".join(shown), style)


def _lines(console: Console, drawing: RenderableType, width: int) -> list[list[Segment]]:
    return console.render_lines(drawing, console.options.update(width=width), pad=False)


def _cut(lines: list[list[Segment]], room: int) -> list[list[Segment]]:
    if len(lines) <= room:
        return lines
    return [*lines[: room - 1], [Segment("…")]] if room > 1 else lines[: max(0, room)]
