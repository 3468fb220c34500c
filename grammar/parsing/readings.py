"""A line as the care model reads it: once for each person whom it may be about."""

from grammar.words import keys

SUBJECT, OTHER = "Sam", "Lee"  # the model knows players by these names alone


def is_first_person(text: str) -> bool:
    return not {"i", "me", "my"}.isdisjoint(keys(text))
