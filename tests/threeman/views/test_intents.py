from engine.actions import MakeRule
from engine.refusals import Reason, Refusal
from grammar.commands import Correction, Impossible
from threeman.views.intents import intent

NO_RULE = Impossible(MakeRule(""), Refusal(Reason.UNPLAYABLE_RULE))


def test_a_house_rule_that_is_none_is_written_as_unsure():
    assert intent(NO_RULE) == {"intent": "unsure"}
    assert intent(Correction(NO_RULE))["to"] == {"intent": "unsure"}
