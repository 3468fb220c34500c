"""A second hearing for a house rule, of which the listener knows only the first words."""

from functools import cached_property

from grammar.parsing.rules.network import likeliest, network
from grammar.parsing.talk import common_words
from grammar.parsing.teaching import NO_RULE
from grammar.parsing.vocabulary import Reading
from threeman.referee.call import VOICE, Call
from voice.recognition.listener import Heard
from voice.recognition.model import Model
from voice.recognition.recogniser import Recogniser

SURELY_BEGUN = 2  # the lead that those words need, as nothing else is heard until the speaker stops


class RuleListener:
    def __init__(self, model: Model) -> None:
        self._model = model

    @cached_property
    def _recogniser(self) -> Recogniser:
        """Most tables never teach a rule, and need not pay for it."""
        return self._model.for_network(network(common_words()))

    def take_down(self, heard: Heard[Reading]) -> Call:
        """An unsure call of no rule gets silence, so only "house rule" is ever told that it was none."""
        transcripts = [transcript.text for transcript in self._recogniser.transcribe(heard.sound)]
        command, words = likeliest(transcripts) or (NO_RULE, transcripts[0])
        sure = command is not NO_RULE or heard.words[0].text == "house"
        return Call(command, words, VOICE, heard.words[0].start, heard.at, heard.at, sure)
