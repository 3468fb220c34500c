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
# Until `network/` goes, it needs some forms for every slot.
SLOTS |= {"quantity": SLOTS["count"], "length": {"thirty minutes": 30}, "time": {"eleven thirty": 0}}
SLOTS |= {slot: {"someone": None} for slot in ("chooser", "thrower", "mentioned")}
