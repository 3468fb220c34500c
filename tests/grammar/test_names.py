import pytest

from engine.game import Seat
from grammar.names import BadName, pronounce, read_seats
from simulation.table import drinks, new_referee, say


def test_a_list_is_read_as_people_type_it():
    assert read_seats(" Sam ,Mary-Jane,, DJ, 小明 and Siobhan = Shiv On,") == [
        *map(Seat, ["Sam", "Mary-Jane", "DJ", "小明"]),
        Seat("Siobhan", "shiv on"),
    ]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("Sam,sam", "twice"),
        ("José,Jose", "are one name"),
        ("Sean,Shawn", "sound alike"),
        ("Alan,Allen", "sound alike"),
        ("Jon,John", "sound alike"),
        ("Sara,Sarah", "sound alike"),
        ("Katie,Katy", "sound alike"),
        ("Chris,Kris", "sound alike"),
        ("Steven,Stephen", "sound alike"),
        ("Sam,Samantha=sam", "sound alike"),
        ("Two", "sounds like a command"),
        ("Dice", "sounds like a command"),
        ("Tu=two", "sounds like a command"),
        ("!!!", "no letters"),
        ("x" * 41, "40 characters"),
        ("Sam\x1b[2J", "control character"),
    ],
)
def test_a_name_that_would_be_guessed_is_refused(names, message):
    with pytest.raises(BadName, match=message):
        read_seats(names)


@pytest.mark.parametrize(
    "names",
    [
        "Tim,Tom,Tam",
        "Jan,Jane,Joan",
        "Sam,Sam B",
        "Maria,Mario",
        "Will,Max,Mark,Bill",
        "A,B,C,K",
        "P1,P2,Player 3",
    ],
)
def test_names_that_can_be_told_apart_play(names):
    assert [seat.player for seat in read_seats(names)] == names.split(",")


@pytest.mark.parametrize(
    "name", ["Will", "Mark", "Bob", "Sue", "Pat", "Jack", "Grace", "John", "Chuck", "Hope", "Jesus", "Kevin"]
)
def test_a_name_may_also_be_a_word_of_the_grammar(name):
    referee = new_referee(players=["Sam", *(seat.player for seat in read_seats(name)), "Tom"])
    say(referee, f"{name}, two and two", name, f"{name} got a four and a five", f"{name}'s on water")
    assert (drinks(referee.game)[name], referee.game.on_water) == (9, [name])


def test_announcements_use_the_spoken_form():
    assert pronounce("Al drinks. Alex rolls.", [Seat("Al", "owl")]) == "owl drinks. Alex rolls."


def test_too_many_names_are_refused_before_any_is_compared():
    with pytest.raises(BadName, match="20 players at most"):
        read_seats("Sam," * 1500)
