"""A second hearing for a house rule, of which the listener knows only the first words."""

from pathlib import Path

from grammar.network.rules import likeliest, network
from grammar.network.talk import common_words
from grammar.network.vocabulary import Reading
from grammar.phrases.teaching import NO_RULE
from threeman.referee.call import VOICE, Call
from voice.recognition.dictation import dictation
from voice.recognition.listener import Heard

SURELY_BEGUN = 2  # the lead that those words need, as nothing else is heard until the speaker stops


def take_down_rule(heard: Heard[Reading], model: Path) -> Call:
    """An unsure call of no rule gets silence, so only "house rule" is ever told that it was none."""
    transcripts = [each.text for each in dictation(model, heard.sound, network=network(common_words()))]
    command, words = likeliest(transcripts) or (NO_RULE, transcripts[0])
    sure = command is not NO_RULE or heard.words[0].text == "house"
    return Call(command, words, VOICE, heard.words[0].start, heard.at, heard.at, sure)
