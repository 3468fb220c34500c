import pytest
from msgspec.structs import replace

from engine.actions import Roll, SetTurn, WasLast
from engine.game import Seat
from engine.moves.setup import start
from engine.questions import WhatRule, WhoDrinks
from engine.refusals import Refusal
from engine.rules.file import BadRules, parse
from simulation.table import PLAYERS, ROOT, after, drinks, new_game, threeman

PUB, HOT_HAT = ROOT / "examples/pub.toml", ROOT / "examples/hot-hat.toml"
CLASSIC = 'version = 1\nbased_on = "classic"\n'


def with_rule(when, then='{ do = "reverse" }'):
    return f"{CLASSIC}[rules.ours]\nwhen = {{ {when} }}\nthen = [{then}]"


@pytest.mark.parametrize(
    ("dice", "drunk"),
    [
        ((2, 5), {"Tom": 1}),
        ((5, 6), {"Sam": 1}),
        ((4, 5), {"Maria": 1}),
        ((4, 6), dict.fromkeys(PLAYERS[:4], 1)),
        ((3, 3), {"Sam": 2}),
        ((2, 6), {}),
    ],
)
def test_a_file_adds_replaces_and_removes_rules(dice, drunk):
    game = after(new_game(PUB, players=PLAYERS[:4]), SetTurn("Alex"), Roll(dice))
    assert (drinks(game), game.three_man) == (drunk, "Sam")


def test_the_last_in_a_race_drinks():
    assert drinks(after(new_game(PUB), Roll((1, 5)), WasLast("Tom"))) == {"Tom": 1}


def test_a_hat_can_wait_for_the_first_three_and_be_escaped():
    game = start(new_game(HOT_HAT).rulebook, [Seat(player) for player in PLAYERS], seed=0)
    assert game.three_man is None
    game = after(game, SetTurn("Tom"), Roll((1, 3)))
    assert (game.three_man, drinks(game)) == ("Tom", {})
    game = after(game, Roll((2, 3)))
    assert (game.roller, drinks(game)) == ("Maria", {"Tom": 1})
    game = after(game, SetTurn("Tom"), Roll((1, 2)))
    assert (game.three_man, drinks(game)) == (None, {"Tom": 1})


def test_doubles_can_give_the_face_or_make_a_rule():
    assert after(new_game(HOT_HAT), Roll((5, 5))).questions == (WhoDrinks(5),)
    assert after(new_game(HOT_HAT), Roll((6, 6))).questions == (WhatRule(),)


def test_a_rule_set_plays_the_same_under_another_name():
    rulebook, _ = parse('version = 1\nbased_on = "hatman"', "classic")
    assert rulebook.house == replace(new_game("hatman").rules, name="classic")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no version"),
        ("version = 2", "is version 2"),
        ('version = "1"', "with no quotes"),
        (f"```toml\n{CLASSIC}```", "remove the ``` lines"),
        ('version = 1\nbased_on = "\uff43\uff4c\uff41\uff53\uff53\uff49\uff43"', "did you mean 'classic'"),
        ("version = 1", "no rules"),
        ("version = 1\n[rules", "not valid TOML"),
        ('version = 1\nbased_on = "clasic"', "did you mean 'classic'"),
        (CLASSIC + 'remove = ["sevn"]', "did you mean 'seven'"),
        (CLASSIC + 'options = ["virgn"]', "did you mean 'virgin'"),
        (CLASSIC + 'trun = "until-dry"', "did you mean 'turn'"),
        (with_rule("totl = 7"), "rule 'ours': .*did you mean 'total'"),
        (with_rule("total = 13"), "rule 'ours': .*<= 12"),
        (with_rule("total = 7, doubles = true"), "no roll fits"),
        (with_rule("total = 7", '{ do = "drink", who = "chosen" }'), 'use `do = "give"`'),
        (with_rule("total = 7", '{ do = "drink", who = "pass" }'), "it takes everyone, left, next"),
        (with_rule("total = 7", '{ do = "drink", who = "left", text = "x" }'), "it takes count, who$"),
        (with_rule("total = 7", '{ do = "hat", to = "left" }'), "it takes chosen, nobody, roller"),
        (with_rule("total = [7, 13]"), "<= 12"),
        (with_rule("total = " + "9" * 5000), "far too long"),
        (CLASSIC + 'first_hat = "one-die"\nfirst_turn = "highest-roll"', "settles who starts"),
        (with_rule("total = 7", '{ do = "drnk", who = "left" }'), "did you mean 'drink'"),
        (with_rule("total = 7", '{ do = "drink", who = "lefty" }'), "did you mean 'left'"),
        (with_rule("total = 7", '{ do = "drink", who = "left", count = -1 }'), ">= 1"),
        (with_rule("total = 7", '{ do = "give", count = "fallen" }'), "has no value"),
        (with_rule("total = 7", '{ do = "race", text = "\\u001b[2J" }'), "control characters"),
        (with_rule("total = 7") + '\ninstead_of = ["sevens"]', "did you mean 'seven'"),
        (with_rule('on = "off-table", total = 7'), "takes no other condition"),
        (with_rule('on = "off-table"'), "can only use"),
        (with_rule("dry = false"), "can only be true"),
        (with_rule("doubles_in_turn = 2"), "doubles never add up"),
        (with_rule("total = 7") + "\nbathroom_cap = 3", "settings go above the first rule"),
        (with_rule("total = 9").replace("ours", "Nine"), "a rule 'nine' already"),
        (with_rule('on = "away"'), "go only with each other"),
        (CLASSIC + "".join(f"[rules.r{n}]\n" for n in range(501)), "more than 500 rules"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_with_its_cause(text, message):
    with pytest.raises(BadRules, match=message):
        parse(text, "ours")


def test_an_option_leaves_a_rule_of_the_same_name_in_force():
    rulebook, _ = parse(with_rule("total = 6").replace("ours", "thumbs"), "ours")
    assert rulebook.house.rules["thumbs"] in rulebook.in_force(("ones",)).rules.values()


@pytest.mark.parametrize(("settings", "when"), [("", ""), ('first_hat = "nobody"\n', 'hat = "nobody"')])
def test_rules_under_which_no_turn_ends_are_refused(settings, when):
    rulebook, _ = parse(
        settings + with_rule(when, '{ do = "roll-again" }').replace('based_on = "classic"', ""), "ours"
    )
    with pytest.raises(Refusal, match="ENDLESS_TURN"):
        start(rulebook, [Seat(player) for player in PLAYERS], seed=0)


def test_a_list_of_totals_and_plain_synonyms_are_understood():
    text = with_rule("total = [5, 6]", '{ do = "drink", who = "across" }, { do = "drink", who = "all" }')
    rule = parse(text, "ours")[0].house.rules["ours"]
    assert rule.when.rolls == {(1, 4), (2, 3), (1, 5), (2, 4), (3, 3)}
    assert [effect.who for effect in rule.then] == ["opposite", "everyone"]


def test_a_megabyte_of_blank_lines_is_read():
    assert parse(CLASSIC + "\n" * 1_000_000, "classic")[0].house == new_game().rules


def test_the_read_back_says_when_a_rule_stacks_and_how_to_replace(tmp_path):
    (file := tmp_path / "ours.toml").write_text(with_rule("total = 11"))
    printed = threeman("rules", "--rules", file).stdout
    assert "An eleven: also, play reverses." in printed
    assert 'instead_of = ["hat", "choose"]' in printed


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", ' "a.b" ', "''"])
def test_a_key_of_thousands_of_parts_is_refused_unread(form, part):
    with pytest.raises(BadRules, match="more than 100 parts"):
        parse("version = 1\n" + form.format(".".join([part] * 20_000)), "long")
