from engine.game import Seat
from grammar.parsing.parser import Moment, Parser
from simulation.table import ROOT
from threeman.evening.inbox import Inbox, Stop
from threeman.evening.listening import BLOCK_SECONDS, from_microphone
from threeman.referee.call import Call
from threeman.sound.calls import CallFinder
from voice import files

CALL = [*files.blocks(ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg")]


def live(finder, blocks, transcribing_s):
    """On a scripted clock, in which each transcript takes that long. Gives the calls and the greatest lag."""
    now, lags = 0.0, []

    class Slow:
        def transcribe(self, *arguments):
            nonlocal now
            now += transcribing_s
            return finder.recognisers.transcribe(*arguments)

    def microphone():
        nonlocal now
        for count, block in enumerate(blocks, 1):
            now = max(now, count * BLOCK_SECONDS)
            lags.append(now - count * BLOCK_SECONDS)
            yield block

    slow, inbox = CallFinder(Slow()), Inbox(lambda: now)
    slow.follow(Parser([Seat("Sam"), Seat("Tom")]), Moment())
    from_microphone(microphone(), slow, inbox)
    inbox.post(Stop())
    messages = iter((message for _, message, _ in inbox).__next__, Stop())
    return [it for it in messages if isinstance(it, Call)], max(lags)


def test_a_machine_that_keeps_up_hears_every_call(finder):
    calls, _ = live(finder, 3 * CALL, transcribing_s=0.3)
    assert [call.words for call in calls] == ["Rolled four and five"] * 3


def test_a_machine_that_is_far_too_slow_hears_fewer_and_its_lag_does_not_grow(finder):
    calls, lag_s = live(finder, 8 * CALL, transcribing_s=6)
    assert 2 <= len(calls) < 8
    assert lag_s < 3 * 6  # one step's transcripts, where all of them would take a minute
