"""A page sends a tap again until it is answered, so each one must be played only once."""

from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future

from threeman.referee.referee import Reply
from threeman.referee.tap import Tap
from threeman.web.taps import Sent

REMEMBERED = 1000  # taps

ToReferee = Callable[[Tap], Future[Reply | None]]  # it is called on the server's thread, and does not block


class Receipts:
    def __init__(self, referee: ToReferee) -> None:
        self._referee = referee
        self._answers = OrderedDict[Sent, Future[Reply | None]]()

    def __contains__(self, sent: Sent) -> bool:
        return sent in self._answers

    def answer(self, sent: Sent) -> Future[Reply | None]:
        if sent not in self._answers:
            self._answers[sent] = self._referee(sent.tap())
            if len(self._answers) > REMEMBERED:
                self._answers.popitem(last=False)
        return self._answers[sent]
