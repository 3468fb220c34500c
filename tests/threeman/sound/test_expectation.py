"""What the game and the dice lead the listener to expect, with the shipped weights."""

import pytest

from engine.actions import Roll
from grammar.commands import Correction
from grammar.parsing.heard import Vocabulary
from simulation.scripted import cut
from simulation.table import new_referee
from threeman.sound.expectation import NO_THROW, RETOLD, Expectation
from voice.clatter import Clatter
from voice.recognition.candidates import Candidate
from voice.recognition.judge import Decision, State

QUIET_ROLLS = ["1 4", "2 4", "1 5", "4 6"]


class Table:
    def __init__(self, rolls=0, audible=True):
        self.referee, self.now = new_referee(), 0
        self.expectation = Expectation(self.referee.moment)
        for number in range(rolls):
            self.wait(5)
            if audible:
                self.throw()
            self.type(QUIET_ROLLS[number % 4])

    def wait(self, seconds):
        self.now += seconds
        self.expectation.follow(self.referee.moment, self.now)

    def throw(self):
        self.expectation.throws.heard(Clatter(self.now, 5))
        self.wait(1.5)

    def type(self, line):
        self.referee.read(line)
        self.wait(0)

    def read(self, words):
        return Vocabulary(self.referee.parser, self.referee.moment).read(words)

    def decide(self, words, state, reason="", began_s_ago=0):
        said = cut((words, 1), start=self.now - began_s_ago, end=self.now + 1)
        candidate = Candidate(self.read(words), words, said, 1, 1, 0, 0, 1)
        return self.expectation.decided(Decision(candidate, state, 0.6, reason, self.now))

    def ignore(self, words, reason):
        self.decide(words, State.IGNORED, reason)

    def meaning(self, words, began_s_ago=0):
        return self.decide(words, State.ASKED, began_s_ago=began_s_ago).candidate.reading.meaning

    def prior(self, words, after_a_lull=False):
        said = cut((words, 1), start=self.now, end=self.now + 1)
        return self.expectation.prior(self.read(words), said._replace(after_a_lull=after_a_lull))


@pytest.mark.parametrize(("rolls", "audible", "barred"), [(8, True, NO_THROW), (2, True, ""), (8, False, "")])
def test_a_roll_needs_a_throw_only_once_throws_have_proved_audible(rolls, audible, barred):
    table = Table(rolls, audible)
    table.wait(5)
    assert table.prior("five and two").barred == barred


def test_a_throw_makes_a_roll_likelier_and_serves_for_one():
    (table := Table(8)).wait(5)
    unthrown = table.prior("five and two")
    table.throw()
    assert table.prior("five and two").log_odds > unthrown.log_odds + 0.5
    assert not table.prior("five and two").barred
    table.type("2 5")
    assert table.prior("six and two").barred


def test_a_roll_that_is_tapped_late_leaves_the_next_players_throw():
    (table := Table(8)).throw()
    table.wait(4)
    table.throw()
    table.type("2 5")
    assert not table.prior("six and two").barred
    table.type("6 2")
    assert table.prior("four and one").barred == NO_THROW


def test_a_tablecloth_is_soon_noticed():
    table = Table(12)
    for roll in QUIET_ROLLS:
        table.type(roll)
    assert not table.prior("five and two").barred


@pytest.mark.parametrize("words", ["correction five and two", "maria is on water", "undo that"])
def test_nothing_but_a_roll_needs_a_throw(words):
    assert not Table(8).prior(words).barred


def test_a_roll_that_was_undone_needs_no_new_throw():
    (table := Table(8)).type("undo")
    assert not table.prior("five and two").barred


def test_a_roll_that_got_no_answer_counts_when_it_is_called_again():
    (table := Table(8)).ignore("five and two", NO_THROW)
    table.wait(4)
    assert (table.prior("five and two").barred, table.prior("six and two").barred) == ("", NO_THROW)


def test_a_missed_roll_that_was_typed_instead_does_not_count_when_it_is_retold():
    (table := Table(8)).ignore("five and one", "unclear")
    table.type("5 1")
    table.wait(6)
    assert table.prior("five and one").barred == NO_THROW


def test_a_roll_that_is_retold_twice_is_not_taken_for_a_repeated_call():
    (table := Table(8)).ignore("six and four", RETOLD)
    table.wait(6)
    assert table.prior("six and four").barred == NO_THROW


def test_with_silent_dice_the_last_roll_said_again_is_a_retelling_until_time_has_passed():
    (table := Table(4, audible=False)).wait(1)
    said = ["six and four", "six and two", "rolled six and four"]
    assert [table.prior(words).barred for words in said] == [RETOLD, "", ""]
    table.wait(6)
    assert not table.prior("six and four").barred


def test_no_is_a_correction_unless_the_dice_were_thrown_again():
    table = Table(8)
    assert table.meaning("no five and one") == Correction(Roll((5, 1)))
    table.throw()
    assert table.meaning("no five and one") == Roll((5, 1))
    assert table.meaning("correction five and one") == Correction(Roll((5, 1)))


def test_a_throw_that_lands_during_a_correction_does_not_make_it_a_roll():
    (table := Table(8)).throw()
    assert table.meaning("no five and one", began_s_ago=2.5) == Correction(Roll((5, 1)))


@pytest.mark.parametrize("words", ["who's next", "pause", "no it was four and six"])
def test_a_call_that_is_not_due_is_suspect_only_amid_talk(words):
    assert Table(2).prior(words).log_odds < Table(2).prior(words, after_a_lull=True).log_odds == 0


def test_only_a_request_for_care_is_important():
    assert [Table().prior(words).important for words in ("maria is on water", "maria is back")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("rolls", "asked"), [(8, [False, True, False]), (0, [False] * 3)])
def test_a_throw_that_nobody_calls_is_asked_about_once_and_only_where_throws_are_audible(rolls, asked):
    (table := Table(rolls)).throw()
    assert [table.expectation.throws.is_uncalled(table.now + later) for later in (2, 9, 20)] == asked


def test_a_second_clatter_puts_off_the_question_about_the_first():
    (table := Table(8)).throw()
    table.expectation.throws.heard(Clatter(table.now + 4, 1))
    assert [table.expectation.throws.is_uncalled(table.now + later) for later in (9, 13)] == [False, True]


def test_a_roll_is_due_though_the_dice_are_silent_and_a_question_is_not():
    assert [Table(8, audible=False).prior(words).due for words in ("five and two", "who's next")] == [
        True,
        False,
    ]


def test_a_roll_straight_after_a_tapped_one_is_suspect_but_not_one_said_during_the_tap():
    table = Table(1, audible=False)
    reading = table.read("rolled one and four")
    during, after = (cut(("", 1), start=table.now + start_s, end=table.now + 1) for start_s in (-0.5, 0.2))
    haste = [table.expectation.circumstances(reading, it).soon_after_a_roll for it in (during, after)]
    assert haste == [0, pytest.approx(0.9, abs=0.01)]
