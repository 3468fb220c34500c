"""Every call that the table can make. The parser, the recogniser, the help and the manual all read this.

Where the same words fit two phrases, the earlier wins.
"""

from grammar.parsing import slots, teaching
from grammar.parsing.phrase import Topic
from grammar.parsing.phrases import answers, care, enquiries, evening, giving, penalties, repair, rolls, seats

__all__ = ["PHRASES", "SLOTS", "Topic"]

_SUBJECTS = (rolls, giving, answers, penalties, repair, seats, care, enquiries, evening, teaching)
PHRASES = tuple(phrase for subject in _SUBJECTS for phrase in subject.PHRASES)
SLOTS = slots.SLOTS | teaching.SLOTS
