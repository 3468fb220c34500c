import pytest

from engine.actions import Roll, SetTurn
from engine.rules import effects as do
from engine.rules.file import parse
from engine.rules.schema import When
from engine.rules.writing import as_toml
from engine.values import ROLLS
from simulation.table import ROOT, after, drinks, new_game, new_referee, say

SEVEN, FOUR, TEN, DOUBLES = When(total=7), When(total=4), When(total=10), When(doubles=True)
OWN_THREE = When(number=3, hat="roller")


def taught(*sentences, rules="classic"):
    referee = new_referee(rules)
    for sentence in sentences:
        assert say(referee, f"house rule: {sentence}").endswith("Keep it?"), sentence
        say(referee, "yes")
    return referee


@pytest.mark.parametrize(
    ("sentence", "when", "then"),
    [
        ("seven is left", SEVEN, [do.Drink("left")]),
        ("the person on your right drinks two on a 7", SEVEN, [do.Drink("right", 2)]),
        ("right, on a seven the player before you drinks", SEVEN, [do.Drink("previous")]),
        ("sevens, everyone bar the roller", SEVEN, [do.Drink("others")]),
        (
            "on a seven you and the person across from you drink",
            SEVEN,
            [do.Drink("roller"), do.Drink("opposite")],
        ),
        ("seven is left and you roll again", SEVEN, [do.Drink("left"), do.RollAgain()]),
        ("on a seven nominate someone to drink", SEVEN, [do.Give()]),
        ("on a seven you have to sing a song", SEVEN, [do.Say("you have to sing a song", "roller")]),
        ("on a seven the last to stand up drinks", SEVEN, [do.Race("stand up")]),
        ("a six and a two means another go", When(dice=(6, 2)), [do.RollAgain()]),
        ("seven is two drinks", SEVEN, [do.Drink("roller", 2)]),
        ("sevens do nothing", SEVEN, []),
        ("three man gets two drinks on a four", FOUR, [do.Drink("three-man", 2)]),
        ("on a four, two drinks for everyone", FOUR, [do.Drink("everyone", 2)]),
        ("if you roll a four, two to the left", FOUR, [do.Drink("left", 2)]),
        ("on a four and a one the roller is thumb master", When(dice=(4, 1)), [do.TakeRole("Thumb Master")]),
        ("4-1, last to touch their nose drinks", When(dice=(4, 1)), [do.Race("fingers on noses")]),
        ("next player drinks three when you roll two twos", When(dice=(2, 2)), [do.Drink("next", 3)]),
        ("snake eyes, you sit out your next turn", When(dice=(1, 1)), [do.MissTurn()]),
        ("if you roll a twelve you drink three", When(total=12), [do.Drink("roller", 3)]),
        ("twelve means down your pint", When(total=12), [do.Finish()]),
        ("whoever rolls eleven is the three man", When(total=11), [do.MoveHat()]),
        ("if either die shows a five we all drink", When(face=5), [do.Drink("everyone")]),
        ("doubles reverse", DOUBLES, [do.Reverse()]),
        ("on doubles pass the dice to one or two people", DOUBLES, [do.Pass()]),
        ("doubles, give out that many", DOUBLES, [do.Give("face")]),
        ("if the three man rolls a three he picks someone new", OWN_THREE, [do.MoveHat("chosen")]),
        ("dice off the table, drink and roll again", When("off-table"), [do.Drink("roller"), do.RollAgain()]),
        ("new players take the hat", When("join"), [do.MoveHat()]),
        ("on a four give out that many", FOUR, [do.Give("total")]),
        ("ten or more and you drink", When(total=(10, 11, 12)), [do.Drink("roller")]),
        ("on a ten the three man doesn't drink", TEN, [do.Forfeit("three-man", "doesn't drink")]),
        ("on a ten the girls drink", TEN, [do.Say("the girls drink")]),
        ("the tallest person drinks on a ten", TEN, [do.Say("the tallest person drinks")]),
        ("on a ten everyone drinks water", TEN, [do.Say("everyone drinks water")]),
        ("on a ten the roller picks the next song", TEN, [do.Forfeit("roller", "picks the next song")]),
        ("on a ten the roller names three countries", TEN, [do.Forfeit("roller", "names three countries")]),
        ("on a ten the roller gets two points", TEN, [do.Forfeit("roller", "gets two points")]),
        ("on a ten the roller does 5 push-ups", TEN, [do.Forfeit("roller", "does 5 push-ups")]),
        ("on a ten the roller takes a sweet", TEN, [do.Forfeit("roller", "takes a sweet")]),
        ("on a ten truth or dare", TEN, [do.Say("truth or dare")]),
        ("double sixes is a waterfall", When(dice=(6, 6)), [do.Say("a waterfall")]),
        ("tens they drink", TEN, [do.Say("they drink")]),
        ("people on the left drink on tens", TEN, [do.Say("people on the left drink")]),
        ("on a ten you get the drinks", TEN, [do.Say("you get the drinks", "roller")]),
        ("on a ten the roller turns around", TEN, [do.Forfeit("roller", "turns around")]),
        ("if you roll a for you drink", FOUR, [do.Drink("roller")]),
        ("on a ten Tom drinks", TEN, [do.Drink(do.Named("Tom"))]),
        ("on a ten Tom sings", TEN, [do.Forfeit(do.Named("Tom"), "sings")]),
        ("if Tom rolls a ten he drinks two", When(total=10, by="Tom"), [do.Drink("roller", 2)]),
        (
            "on a ten everyone but you and the left drinks",
            TEN,
            [do.Say("everyone but you and the left drinks")],
        ),
        ("on a ten the left drinks and rolls again", TEN, [do.Forfeit("left", "drinks and rolls again")]),
        ("any time a four shows up the roller drinks", When(face=4), [do.Drink("roller")]),
        ("left drinks whenever a six appears", When(face=6), [do.Drink("left")]),
        ("when a seven shows up you drink", SEVEN, [do.Drink("roller")]),
        ("when a three comes up you drink", When(number=3), [do.Drink("roller")]),
        ("any roll with a five in it, left has one", When(face=5), [do.Drink("left")]),
        ("ten the hard way, everyone drinks two", When(dice=(5, 5)), [do.Drink("everyone", 2)]),
        ("easy six, right drinks", When(total=6, doubles=False), [do.Drink("right")]),
        ("sevens don't count when the three man rolls them", When(total=7, hat="roller"), []),
        ("if I roll a seven I drink", SEVEN, [do.Drink("roller")]),
        ("on a ten skip the next person", TEN, [do.Say("skip the next person")]),
    ],
)
def test_a_sentence_teaches_its_rule(sentence, when, then):
    (lesson,) = taught(sentence).game.rules.lessons
    assert (lesson.rule.when, list(lesson.rule.then), lesson.instead) == (when, then, False)


@pytest.mark.parametrize("lead", ["house rule", "from now on"])
@pytest.mark.parametrize(
    "sentence",
    [
        "no swearing",
        "whoever says seven drinks",
        "three doubles in a row and you finish your drink",
        "you can't give the dice to the three man",
        "if you roll a seven twice you take the hat",
        "if you roll a nine three times you win",
        "if you roll a nine and you're the three man you sing",
        "if you get an eight for the second time you drink",
        "if you roll a nine then a ten take a shot",
        "three is the limit for toilet breaks",
        "two drinks for being late",
        "when the dice show a five, the three man drinks",  # on one die, or in all
        "whenever there's a four you drink",
        "sixes and fives, change direction",  # one roll, or two
        "double deuces, the roller sings",
        "double deuces the roller drinks",
        "tens don't count on Fridays",
        "tens go to the tallest",
        "if somebody rolls an eight, I drink",
        "if I roll a nine, Tom drinks",
        "six and four together means both your neighbours drink",
        "when it's a six no wait an eight Alex drinks",
    ],
)
def test_a_sentence_with_no_clear_roll_is_a_standing_rule(lead, sentence):
    referee = new_referee()
    assert say(referee, f"{lead} {sentence}") == f"At all times: {sentence}. Keep it?"
    assert sentence in say(referee, "yes", "read the rules")
    assert referee.game.rules.on("roll") == new_game().rules.rules
    assert "Tom drinks" in say(referee, "Tom broke the rule")


@pytest.mark.parametrize("sentence", ["no pointing at people", "anyone who says sorry has to drink"])
def test_a_new_rule_that_nobody_has_won_is_offered_as_a_house_rule(sentence):
    assert say(new_referee(), f"new rule {sentence}") == f"At all times: {sentence}. Keep it?"


def test_standing_rules_add_up_are_dropped_by_their_words_and_go_in_a_rules_file():
    referee = taught("no swearing", "no pointing", "no phones")
    assert say(referee, "drop the no pointing rule").startswith("Dropped the rule: no pointing.")
    saved, _ = parse(as_toml(referee.game.rulebook, ()), "ours")
    assert [rule.words for rule in saved.house.on("always").values()] == [("no swearing",), ("no phones",)]


def test_other_calls_and_other_talk_are_no_standing_rule():
    assert say(new_referee(), "from now on I work from home") == ""
    for line in "house rule: Tom is on water", "from now on Tom is on water":
        say(referee := new_referee(), line)
        assert referee.game.on_water == ["Tom"]


def test_a_rule_too_long_to_save_is_refused():
    assert say(new_referee(), "house rule: on a ten sing " + "la " * 70).startswith("I can't keep that rule.")


@pytest.mark.parametrize("sentence", ["sevens go left", "on a ten you drink two", "doubles give out three"])
def test_a_word_that_is_not_understood_is_never_passed_over(sentence):
    words = sentence.split()
    for place in range(len(words) + 1):
        (lesson,) = taught(" ".join([*words[:place], "sometimes", *words[place:]])).game.rules.lessons
        assert "sometimes" in lesson.rule.words[0]


def test_a_rule_said_as_well_leaves_the_old_one():
    assert "Alex drinks two" in say(taught("on a seven the left drinks too"), "2 5")


def test_a_number_after_a_pause_is_the_next_roll():
    lessons = taught("four, left drinks, ten, right drinks").game.rules.lessons
    assert [(each.rule.when, *each.rule.then) for each in lessons] == [
        (FOUR, do.Drink("left")),
        (TEN, do.Drink("right")),
    ]


@pytest.mark.parametrize(
    ("sentence", "drunk"),
    [
        ("on a seven only the roller drinks", {"Sam": 1}),
        ("on a two and a five only the left drinks", {"Alex": 1}),
        ("on a seven only the girls drink", {}),
    ],
)
def test_only_those_named_drink(sentence, drunk):
    say(referee := taught(sentence), "2 5")
    assert drinks(referee.game) == drunk


def test_the_length_of_a_turn_can_be_taught():
    assert taught("keep rolling until nobody drinks").game.rules.turn == "until-dry"
    assert taught("one roll each", rules="common").game.rules.turn == "one-roll"


def test_a_rule_is_read_back_needs_a_yes_and_can_be_undone():
    referee = new_referee()
    asked = say(referee, "new rule, seven is left")
    assert asked == "A seven: the player on the left drinks, instead of everyone. Keep it?"
    assert say(referee, "no", "what does a seven do") == "A seven: everyone drinks."
    assert "Seven, left: Alex drinks." in say(referee, "from now on sevens go left", "yes", "2 5")
    assert say(referee, "undo", "undo", "what does a seven do") == "A seven: everyone drinks."


def test_the_read_back_says_when_a_rule_adds():
    assert "as well as the rule for doubles" in say(new_referee(), "house rule: snake eyes make a rule")
    assert "instead of the rule for doubles" in say(
        new_referee(), "house rule: snake eyes make a rule instead"
    )


def test_a_roll_can_be_given_a_name():
    assert say(taught("eights are called dog"), "2 6").startswith(
        "Two and six. Dog! Eight, left: Alex drinks."
    )


@pytest.mark.parametrize(
    ("rule", "drunk"),
    [
        ("eights are right", {"Sam": 1}),
        ("whoever says eight drinks", {}),
        ("no eights", {}),
        ("everyone drinks eight", {}),
        ("rule number 8", {}),
        ("one drink at a time", {}),
    ],
)
def test_a_rule_won_in_play_is_enforced_if_it_has_the_shape(rule, drunk):
    referee = new_referee("hatman")
    say(referee, "1 1", f"the rule is {rule}", "2 6")
    assert (drinks(referee.game), [made.text for made in referee.game.made_rules]) == (drunk, [rule])


def test_switching_sets_needs_a_yes_only_where_house_rules_would_go():
    assert say(new_referee(), "switch to hatman") == "Hatman rules. Sam rolls."
    referee = taught("seven is left")
    assert say(referee, "switch to common") == "Drop this table's own rules, and play common?"
    say(referee, "yes")
    assert referee.game.rules == new_game("common").rules


FROM_COMMON = {
    "pinkymcdrinky": [
        "seven is left and eleven is right",
        "tens do nothing",
        "doubles give out that many",
        "four and one is noses",
        "if the dice go off the table you drink and roll again",
        "if the three man rolls a three he drinks and the hat is free",
    ],
    "barmeister": [
        "threes do nothing",
        "on a total of three the three man drinks",
        "if the three man rolls a total of three he picks a new three man",
        "nine is across",
        "four and one is thumb master",
    ],
    "drinkswap": [
        "seven is the previous player and nine is the next player",
        "elevens do nothing",
        "snake eyes make a rule",
        "on a one and a two the three man drinks",
        "six is noses",
        "if the three man rolls a three he drinks and picks a new three man",
    ],
    "epicnight": [
        "threes do nothing",
        "on a total of three the three man drinks and you take the hat",
        "on a two you drink two",
        "four is thumb master and nine is across",
        "on a twelve finish your drink",
        "doubles reverse",
    ],
    "drinklaughchug": ["tens do nothing", "doubles give out that many"],
}


@pytest.mark.parametrize("version", FROM_COMMON)
def test_a_few_sentences_turn_common_into_a_published_version(version):
    def upshot(game, roller, dice):
        game = after(game, SetTurn(roller), Roll(dice))
        return drinks(game), set(game.questions), game.three_man, game.roles, game.clockwise

    ours, theirs = (
        taught(*FROM_COMMON[version], rules="common").game,
        new_game(ROOT / f"examples/{version}.toml"),
    )
    for roller in ("Sam", "Tom"):
        assert [upshot(ours, roller, dice) for dice in ROLLS] == [
            upshot(theirs, roller, dice) for dice in ROLLS
        ]
