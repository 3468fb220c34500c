"""Where every call arrives. Microphone, recording, keyboard and phone all end up here."""

from collections.abc import Iterable
from itertools import islice

from engine import actions as do
from engine.game import Game, Seat
from engine.values import Player
from grammar import commands as ask
from grammar.parsing.parser import Moment, Parser, topics
from grammar.parsing.typed import read_line
from grammar.phrases.phrase import SOMEONE, SPEAKER, Topic, gives_water
from grammar.replies.checks import what_was_rolled
from grammar.words import printable
from threeman.referee.call import KEYBOARD, Call, Line, OnSeat, Outcome, Reply, Source
from threeman.referee.care_reading import about_care, beside_a_call
from threeman.referee.caring import as_said_by
from threeman.referee.clocks import Clocks
from threeman.referee.conversation import Conversation, Response
from threeman.referee.dealing import Dealer
from threeman.referee.follow_ups import amended, may_go_on
from threeman.referee.moves import Moves
from threeman.referee.parts import is_care, parts
from threeman.referee.pending import Doubt, Pending, Unplayed, YesOrNo
from threeman.referee.rolls import this_roll
from threeman.referee.steps import Position, Steps

MAX_LINE = 1000
REMEMBERED = 20  # actions whose questions a short correction may still answer
NO_CALL = "That is no call that I know. More has a list of what to say."


class Referee:
    def __init__(self, moves: Moves, now: float = 0, steps: Steps | None = None) -> None:
        self.moves, self.steps = moves, steps or Steps()
        self.now = now
        self._conversation = Conversation(moves)
        self._dealer, self._clocks = Dealer(moves, self._conversation), Clocks(moves)
        self._parser = Parser(self.game.seats)

    @property
    def game(self) -> Game:
        return self.moves.game

    @property
    def parser(self) -> Parser:
        """A new one only when the names change, as the recogniser is rebuilt for each."""
        seats = [*self.moves.at_table.regulars, *self.game.seats]
        if _names(self._parser.seats) != _names(seats):
            self._parser = Parser(seats)
        return self._parser

    @property
    def moment(self) -> Moment:
        now = set(topics(self.game))
        if self.pending and self.pending.topic:
            now.add(self.pending.topic)
        if any(map(gives_water, self.moves.history.steps[-1].actions)):
            now.add(Topic.WATER)
        if may_go_on(self.steps.last, self.now):
            now.add(Topic.AFTERTHOUGHT)
        recent = islice(this_roll(self.moves.history), REMEMBERED)
        earlier = frozenset(now).union(*(topics(past.before) for past in recent))
        return Moment(frozenset(now), earlier, self.moves.preferences.strict, self.game)

    @property
    def awaits_yes(self) -> bool:
        return isinstance(self.pending, YesOrNo)

    @property
    def pending(self) -> Pending | None:
        return self._conversation.pending

    @property
    def position(self) -> Position:
        history = self.moves.history
        return Position(self, self.game, history.preferences, history.last_calls(1), self.pending, self.dealt)

    @property
    def dealt(self) -> tuple[Player, ...]:
        return self._dealer.dealt

    @property
    def prompt(self) -> str:
        return self._conversation.prompt

    @property
    def ending(self) -> ask.Request | None:
        return self._conversation.ending

    def read(self, line: str, source: Source = KEYBOARD) -> Reply:
        return self.hear(Call(Line(), line, source).made_at(self.now))

    def hear(self, call: Call) -> Reply:
        meant = self._parsed(call, call.command.is_rule) if isinstance(call.command, Line) else call
        if isinstance(meant, Reply):
            return meant
        call = amended(meant, self.steps.last, self.game)
        if isinstance(call.command, ask.Guess):
            call = call._replace(command=call.command.command, sure=False)
        if isinstance(new := self.steps.judge(call), Reply):
            is_aloud = new.said and not call.tap
            return new._replace(said=[*new.said, *self._conversation.last_said]) if is_aloud else new
        taken = self._dealer.tap(new, new.command) if isinstance(new.command, OnSeat) else self._obey(new)
        reply = self._play(taken) if isinstance(taken, Call) else taken
        played, events = self.moves.take()
        if reply.outcome is not Outcome.IGNORED:
            self.steps.note(self.position, new if reply.accepted else None, played)
        return reply._replace(events=events)

    def _parsed(self, call: Call, is_rule: bool) -> Call | Reply:
        """A typed line is never doubted or held to strict listening."""
        if len(call.words) > MAX_LINE:
            why = f"A line can have {MAX_LINE:,} characters at most."
            return Reply(printable(call.words[:40]) + "...", [why], Outcome.REFUSED)
        line, moment = printable(call.words), self.moment
        command = read_line(line, self.parser, moment)
        if is_rule and not (command and _may_interrupt_a_rule(command)):
            command = read_line(f"the rule is {line}", self.parser, moment)
        if not (command := command or about_care(line, self.parser, self.game)):
            return Reply(line, [NO_CALL] * bool(call.tap), Outcome.IGNORED)
        return call._replace(command=command, words=line)

    def _obey(self, call: Call) -> Reply:
        """Talk about care holds for a roll in the same breath, and is asked about after it."""
        players, is_only_talk = self._may_need_water(call), isinstance(call.command, ask.MayNeedWater)
        if not players:
            return Reply(call.words, [], Outcome.IGNORED) if is_only_talk else self._play(call)
        self.moves.offer_water(players, offer=True)
        is_about_them = call.command == do.SetWater(SOMEONE, True)  # "Tom is ill, no more for him"
        if is_only_talk or is_about_them or not call.sure or isinstance(call.command, ask.Impossible):
            return Reply(call.words, self._conversation.ask_about_water(players, call).said, Outcome.ASKED)
        reply = self._play(call)
        drinking = tuple(player for player in players if player not in self.game.on_water)
        if not drinking or (self.pending and self.pending.question):  # one question at a time
            return reply
        return reply._replace(said=[*reply.said, *self._conversation.ask_about_water(drinking, call).said])

    def _may_need_water(self, call: Call) -> tuple[Player, ...]:
        found = call.command if isinstance(call.command, ask.MayNeedWater) else None
        if not (found or call.exact):
            found = beside_a_call(call.command, call.words, self.parser, self.moment)
        speaker = call.speaker if call.speaker in self.game.players else SOMEONE
        players = (speaker if player == SPEAKER else player for player in (found.players if found else ()))
        return tuple(player for player in players if player not in self.game.on_water)

    def _play(self, call: Call) -> Reply:
        """Drinks on seats count before any other call but care, or the answer to a question about it."""
        if self.dealt and call.command == ask.Undo():
            self._dealer.clear()
            return Reply(call.words, [self.prompt])
        is_answer = self.awaits_yes and isinstance(call.command, ask.Yes | ask.No)
        handed = (
            [] if is_answer or any(map(is_care, parts(call.command))) else self._dealer.hand_out(self.now)
        )
        said, outcome, _ = self._converse(call)
        if self.dealt:
            self._dealer.keep_if_still_due()
        if handed and not said:
            return Reply(call.words, handed)
        return Reply(call.words, [*handed[:-1], *said], outcome)  # without the prompt that it has answered

    def _converse(self, call: Call) -> Response:
        pending, wanted = self.pending, as_said_by(call.speaker, parts(call.command), self.game)
        if not wanted or isinstance(call.command, ask.AndAlso | ask.ThatMakes):
            return Response([], Outcome.IGNORED)
        wanted = [pending.continued(part) if pending and not call.exact else part for part in wanted]
        if isinstance(pending, Doubt) and pending.is_repeated_by(wanted[0]):
            call, wanted = call._replace(sure=True), [ask.Yes()]
        if not call.sure:
            return self._conversation.doubt(wanted, call)
        return self._conversation.obey(wanted, call, confirmed=call.exact)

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
        self._clocks.set_time_of_day(self.now - was)
        no_afterthought = may_go_on(self.steps.last, was) and not may_go_on(self.steps.last, self.now)
        if lapsed := self.pending and now > self.pending.call.at + self.pending.LASTS:
            self._conversation.wait_for(None)
        is_dealt = self._dealer.has_paused(self.now) and not self.awaits_yes
        # A call that was undone may be made again, even if that takes the game past its time.
        is_owed_a_call = isinstance(self.pending, Unplayed) and self.pending.move
        said = (
            self._catch_up()
            or (self._dealer.hand_out(self.now) if is_dealt else [])
            or ([] if is_owed_a_call else self._clocks.count_down())
            or self._clocks.run_bathroom_clock(self.now - was)
        )
        if said or lapsed:
            return self._unprompted(said)
        return Reply("", [], unprompted=True) if no_afterthought else None

    def finish(self) -> Reply | None:
        """The game is closing, so drinks on seats can wait no longer."""
        return self._unprompted(said) if (said := self._dealer.hand_out(self.now)) else None

    def _unprompted(self, said: list[str]) -> Reply:
        self.steps.note(self.position)
        return Reply("", said, unprompted=True, events=self.moves.take()[1])

    def _catch_up(self) -> list[str]:
        if news := self.moves.read_care():
            self._conversation.last_said = [*news, self.prompt]  # or "say that again" could repeat a drink
        return news


def _may_interrupt_a_rule(command: ask.Command) -> bool:
    return isinstance(command, do.MakeRule | do.Teach | do.Skip | ask.Undo) or any(
        map(is_care, parts(command))
    )


def _names(seats: Iterable[Seat]) -> set[tuple[str, str]]:
    return {(seat.player, seat.spoken) for seat in seats}
