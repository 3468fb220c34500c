import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, takewhile

from engine.game import Seat
from grammar.parsing.parser import Moment, Parser
from simulation.table import ROOT
from threeman.evening.inbox import Inbox, Stop, Trouble
from threeman.evening.listening import Reporter, from_microphone
from threeman.referee.call import Call
from threeman.sound.calls import CallFinder
from voice import files


def test_the_listener_goes_on_during_dictation_and_the_calls_stay_in_order(model):
    all_heard = threading.Event()

    class SlowFinder(CallFinder):
        def take_down(self, found):
            assert all_heard.wait(60)
            return super().take_down(found)

    def blocks():
        for name in ("faults/newcomer", "calls/rolled-four-and-five"):
            yield from files.blocks(ROOT / f"audio_fixtures/{name}.ogg")
        all_heard.set()

    finder, inbox = SlowFinder(model), Inbox()
    finder.attend(Parser([Seat("Sam"), Seat("Tom")]), Moment())
    from_microphone(blocks(), finder, inbox)
    inbox.post(Stop())  # so that a missing call fails and does not hang
    messages = (message for _, message, _ in inbox)
    said = [
        it.words for it in takewhile(lambda it: not isinstance(it, Stop), messages) if isinstance(it, Call)
    ]
    assert said == ["michael joins after sam", "rolled four and five"]


def test_trouble_ends_with_the_next_success_and_only_then():
    reporter = Reporter(inbox := Inbox(), "recogniser", "It failed: {}.")
    with ThreadPoolExecutor(1) as pool:
        for divisor in (1, 0, 1, 1):
            reporter.report(pool.submit(lambda divisor=divisor: 1 / divisor))
    inbox.post(Stop())
    assert [message for _, message, _ in islice(inbox, 3)] == [
        Trouble("recogniser", "It failed: division by zero."),
        Trouble("recogniser", ""),
        Stop(),
    ]
