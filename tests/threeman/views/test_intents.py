from grammar.commands import Correction
from grammar.phrases.teaching import NO_RULE
from threeman.views.intents import intent


def test_a_house_rule_that_is_none_is_written_as_unsure():
    assert intent(NO_RULE) == {"intent": "unsure"}
    assert intent(Correction(NO_RULE))["to"] == {"intent": "unsure"}
