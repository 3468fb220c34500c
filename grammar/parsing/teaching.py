"""Phrases that teach the referee a rule, or change the rule set."""

from typing import Any

from grammar.parsing.phrase import Phrase

SLOTS: dict[str, dict[str, Any]] = {}
PHRASES: tuple[Phrase, ...] = ()
