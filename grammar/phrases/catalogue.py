"""Every call that the table can make. The parser, the recogniser, the help and the manual all read this.

Where the same words fit two phrases, the earlier wins.
"""

from grammar.phrases import (
    answers,
    care,
    enquiries,
    evening,
    finishing,
    giving,
    learning,
    penalties,
    repair,
    rolls,
    seats,
    slots,
    tables,
    teaching,
)

_SUBJECTS = (
    *(rolls, giving, answers, penalties, repair, seats, care),
    *(learning, enquiries, evening, tables, finishing, teaching),
)
PHRASES = tuple(phrase for subject in _SUBJECTS for phrase in subject.PHRASES)
SLOTS = slots.SLOTS | teaching.SLOTS
