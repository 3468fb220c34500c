"""Where every call arrives. Microphone, recording, keyboard and phone all end up here."""

import time
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from engine.actions import Tick
from engine.events import Event
from engine.game import Game, Seat
from engine.questions import BathroomClock
from grammar import commands as ask
from grammar.parsing.care import gives_water
from grammar.parsing.parser import Moment, Parser, topics
from grammar.parsing.typed import read_line
from grammar.phrases.phrase import Topic
from grammar.replies.checks import what_was_rolled
from grammar.words import printable
from threeman.referee.call import KEYBOARD, Call, Source
from threeman.referee.caring import as_said_by
from threeman.referee.conversation import Conversation
from threeman.referee.corrections import this_roll
from threeman.referee.deadline import countdown
from threeman.referee.follow_ups import FollowUps
from threeman.referee.moves import Move, Moves, Restored
from threeman.referee.parts import is_care, parts
from threeman.referee.pending import Doubt, Pending, YesOrNo
from threeman.storage.history import Played

MAX_LINE = 1000
ASLEEP = 3.0  # seconds: a longer gap between two looks at the clock was the computer sleeping
REMEMBERED = 20  # actions whose questions a short correction may still answer


class Reply(NamedTuple):
    heard: str
    said: list[str]
    understood: bool = True
    unprompted: bool = False  # time did it
    repeat: bool = False  # the call had been counted already
    events: tuple[Event, ...] = ()
    replace_at: int | None = None  # the step at which dice that disagree with those counted may replace them


class Referee:
    def __init__(self, moves: Moves, now: float = 0) -> None:
        self.moves = moves
        self.now = now
        self._conversation = Conversation(moves)
        self._follow_ups = FollowUps()
        self._parser = Parser(self.game.seats)
        self._earlier: tuple[Played | None, frozenset[Topic]] = None, frozenset()
        self._waited = 0.0  # on the bathroom clock, and not yet in the game

    @property
    def game(self) -> Game:
        return self.moves.game

    @property
    def parser(self) -> Parser:
        """A new one only when the names change, as the recogniser is rebuilt for each."""
        if _names(self._parser.seats) != _names(self.game.seats):
            self._parser = Parser(self.game.seats)
        return self._parser

    @property
    def moment(self) -> Moment:
        now = set(topics(self.game))
        if self.pending and self.pending.topic:
            now.add(self.pending.topic)
        if any(map(gives_water, self.moves.history.steps[-1].actions)):
            now.add(Topic.WATER)
        if self._follow_ups.may_go_on(self.now):
            now.add(Topic.AFTERTHOUGHT)
        return Moment(frozenset(now), self._earlier_topics() | now, self.moves.preferences.strict, self.game)

    def _earlier_topics(self) -> frozenset[Topic]:
        """Those since the last roll. Finding them plays it again, so they are kept until the next step."""
        history = self.moves.history
        if self._earlier[0] is not history.steps[-1]:
            recent = islice(this_roll(history), REMEMBERED)
            self._earlier = history.steps[-1], frozenset().union(*(topics(past.before) for past in recent))
        return self._earlier[1]

    @property
    def awaits_yes(self) -> bool:
        return isinstance(self.pending, YesOrNo)

    @property
    def pending(self) -> Pending | None:
        return self._conversation.pending

    @property
    def prompt(self) -> str:
        return self._conversation.prompt

    @property
    def ending(self) -> ask.Request | None:
        return self._conversation.ending

    def read(self, line: str, source: Source = KEYBOARD) -> Reply:
        """A typed line is never doubted or held to strict listening."""
        if len(line) > MAX_LINE:
            return Reply(printable(line[:40]) + "...", [f"A line can have {MAX_LINE:,} characters at most."])
        line, now = printable(line), self.now
        command = read_line(line, self.parser, self.moment)
        reply = command and self.hear(Call(command, line, source, now, now, now))
        return reply or Reply(line, [], understood=False)

    def hear(self, call: Call) -> Reply | None:
        """None when the call turns out to need no answer."""
        call = self._follow_ups.amended(call, self.game)
        conversation, pending = self._conversation, self.pending
        if isinstance(call.command, ask.AndAlso | ask.ThatMakes):
            return None
        if isinstance(call.command, ask.Guess):
            call = call._replace(command=call.command.command, sure=False)
        if not (wanted := as_said_by(call.speaker, parts(call.command), self.game)):
            return None
        main = next((part for part in wanted if not is_care(part)), wanted[0])
        if (first := self._follow_ups.repeated(call, main)) and not (wanted := wanted[: wanted.index(main)]):
            told = Reply(call.words, ["Counted already.", *conversation.last_said], repeat=True)
            return None if call.source == first.source else told
        wanted = [pending.continued(part) if pending and not call.exact else part for part in wanted]
        if isinstance(pending, Doubt) and pending.is_repeated_by(wanted[0]):
            call, wanted = call._replace(sure=True), [ask.Yes()]
        if not call.sure:
            return Reply(call.words, question) if (question := conversation.doubt(wanted, call)) else None
        before, earlier, steps = self.game, self.moves.latest, len(self.moves.history.steps)
        said = conversation.obey(wanted, call, confirmed=call.exact)
        if (played := self.moves.latest) and played is not earlier:
            self._follow_ups.last = call._replace(command=played.main)
        elif self.game is not before:  # an undo or a redo
            self._follow_ups.last = call
            self.moves.happened.append(Restored(forwards=len(self.moves.history.steps) > steps))
        return Reply(call.words, said, events=self._take_events())

    def ask_for_roll(self) -> Reply | None:
        """The dice were heard, and no call. Nothing is said unless a roll is what the table waits for."""
        game = self.game
        is_due = not (game.paused or game.short_handed or game.is_over) and (
            not game.question or Topic.HANDED in topics(game)
        )
        if not is_due or (self.pending and self.pending.question):
            return None
        return Reply("", [what_was_rolled(game)], unprompted=True)

    def wait_until(self, now: float) -> Reply | None:
        """Time passes: the game's clocks run. A lapse gets a silent reply, as it changes the moment."""
        was, self.now = self.now, max(now, self.now)
        # A recording runs ahead of the computer's clock, and a computer that sleeps falls behind it.
        self.moves.time_of_day = max(time.time(), self.moves.time_of_day + self.now - was)
        lapsed = self._follow_ups.may_go_on(was) and not self._follow_ups.may_go_on(self.now)
        if (pending := self.pending) and now > pending.since + pending.LASTS:
            self._conversation.wait_for(None)
            lapsed = True
        return (
            self._catch_up()
            or self._count_down()
            or self._run_clock(self.now - was)
            or (Reply("", [], unprompted=True) if lapsed else None)
        )

    def _catch_up(self) -> Reply | None:
        if not (news := self.moves.read_care()):
            return None
        self._conversation.last_said = [*news, self.prompt]  # or "say that again" could repeat a drink
        return Reply("", news, unprompted=True)

    def _count_down(self) -> Reply | None:
        if not (due := countdown(self.game, self.moves.time_of_day)):
            return None
        said, _ = self.moves.play(Move((due,)), "")
        said += [self.moves.prompt] * self.game.is_over
        return Reply("", said, unprompted=True, events=self._take_events())

    def _run_clock(self, seconds: float) -> Reply | None:
        if not isinstance(clock := self.game.question, BathroomClock):
            self._waited = 0
        elif not (self.game.paused or self.game.is_over) and seconds < ASLEEP:
            self._waited += seconds
            if clock.seconds % clock.interval + self._waited >= clock.interval:
                turn, tick, self._waited = self.game.turn, Tick(self._waited), 0
                said, _ = self.moves.play(Move((tick,)), "")
                said += [self.moves.prompt] * (self.game.turn != turn or self.game.is_over)
                return Reply("", said, unprompted=True, events=self._take_events())
        return None

    def _take_events(self) -> tuple[Event, ...]:
        events, self.moves.happened = tuple(self.moves.happened), []
        return events


def _names(seats: Iterable[Seat]) -> set[tuple[str, str]]:
    return {(seat.player, seat.spoken) for seat in seats}
