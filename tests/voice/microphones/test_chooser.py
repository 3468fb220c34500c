"""The chooser at a simulated table, judged by how far the talker stands out from the room's noise."""

from itertools import cycle

import numpy as np
import pytest

from simulation.phones import at_each_microphone, drifting, late
from simulation.table import ROOT
from simulation.voices import LEVEL, trimmed
from voice import files
from voice.audio import BLOCK, RATE
from voice.microphones.chooser import LONGEST_WAIT, Chooser, Flaw, in_step

PLAYERS = ["Sam", "Alex", "Tom", "Maria"]
SECONDS, EVERY = 14, 2
TURNS = list(zip(cycle(PLAYERS), range(1, SECONDS - 1, EVERY), strict=False))


@pytest.fixture(scope="module")
def table():
    call = trimmed(np.concatenate(list(files.blocks(ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg"))))
    lines = [(player, at, call[:RATE] * LEVEL / call.std()) for player, at in TURNS]
    return at_each_microphone(PLAYERS, lines, SECONDS, noise=LEVEL / 2)


def arrivals(sounds):
    return in_step({source: sound.reshape(-1, BLOCK) for source, sound in sounds.items()})


def chosen(sounds):
    chooser = Chooser()
    return np.concatenate(list(chooser.blocks(arrivals(sounds)))), chooser


def standing_out(sound, turns=TURNS[-3:]):
    """The decibels by which each turn is louder than the pause before it."""

    def power(start, seconds):
        return sound[round(start * RATE) :][: round(seconds * RATE)].var()

    return np.array([10 * np.log10(power(at, 1) / power(at - 0.6, 0.4)) for _, at in turns])


def as_on_own_phones(table, stream, turns=TURNS[-3:]):
    own = [standing_out(table[player], [(player, at)])[0] for player, at in turns]
    return all(standing_out(stream, turns) > np.array(own) - 1.5)


def test_one_microphone_passes_untouched_and_at_once(table):
    chooser = Chooser()
    for block in table[""].reshape(-1, BLOCK):
        assert np.array_equal(chooser.add("", block), [block])


def test_each_talker_is_heard_as_on_their_own_phone_whatever_its_gain_lateness_and_drift(table):
    phones = {
        "Sam": late(table["Sam"], 0.15) / 8,
        "Alex": late(table["Alex"], 0.02) * 2,
        "Tom": drifting(late(table["Tom"], 0.09), 300),
        "Maria": drifting(table["Maria"], -300),
    }
    stream, chooser = chosen({"": table[""], **phones})
    assert len(stream) == len(table[""])
    assert as_on_own_phones(table, stream)
    assert not as_on_own_phones(table, table[""])
    assert not any(map(chooser.flaw, table))
    assert [chooser.nearest(at, at + 1) for _, at in TURNS[-3:]] == [player for player, _ in TURNS[-3:]]


@pytest.mark.parametrize("turn", TURNS[-3:])
def test_a_talker_with_no_phone_is_clearer_than_at_any_one_microphone(table, turn):
    others = {source: sound for source, sound in table.items() if source != turn[0]}
    best = max(standing_out(sound, [turn]) for sound in others.values())
    assert standing_out(chosen(others)[0], [turn]) > best + 1


def hiss(table):
    return np.random.default_rng(1).normal(0, LEVEL, len(table[""])).astype(np.float32)


def rubbed(table):
    return table["Sam"] + 10 * hiss(table) * (np.arange(len(table[""])) // (RATE // 2) % 7 == 3)


def dropping_out(table):
    return table["Sam"] * (np.arange(len(table[""])) // (RATE // 4) % 5 > 0)


@pytest.mark.parametrize(
    ("spoilt", "flaw"),
    [
        (lambda table: 0 * table["Sam"], Flaw.SILENT),
        (lambda table: table["Sam"][: 4 * RATE], Flaw.SILENT),
        (lambda table: late(table["Sam"], 0.4), Flaw.LATE),
        (lambda table: table["Sam"][::-1].copy(), None),  # in another room, but not yet for long
        (hiss, None),
        (rubbed, None),
        (dropping_out, None),
    ],
)
@pytest.mark.parametrize("others", [[], ["Tom", "Maria"]])
def test_a_bad_phone_makes_nothing_worse(table, spoilt, flaw, others):
    good = {source: table[source] for source in ["", *others]}
    stream, chooser = chosen({**good, "Sam": spoilt(table)})
    assert len(stream) == len(table[""])
    without, _ = chosen(good)
    assert all(standing_out(stream) > standing_out(without) - 2)
    assert stream.std() < 2 * without.std()
    assert chooser.flaw("Sam") is flaw


def test_a_phone_that_does_not_hear_the_table_is_found_out(table):
    _, chooser = chosen({"": np.tile(table[""], 3), "Sam": np.tile(hiss(table), 3)})
    assert (chooser.flaw(""), chooser.flaw("Sam")) == (None, Flaw.APART)


def test_a_phone_that_is_lined_up_wrongly_cannot_oust_the_laptop(table):
    """Sound that repeats, as music does, repeats its chance matches too."""
    laptop = np.tile(table[""], 4)
    stream, chooser = chosen({"": laptop, "Sam": np.tile(table["Sam"][::-1], 4)})
    assert chooser.flaw("") is None
    assert np.corrcoef(stream, laptop)[0, 1] > 0.9


def test_the_phones_carry_on_when_the_laptop_stalls(table):
    assert as_on_own_phones(table, chosen({**table, "": table[""][: 4 * RATE]})[0])


@pytest.mark.parametrize("laptop", [lambda table: 0 * table[""], hiss])
def test_the_phones_carry_on_when_the_laptop_hears_nothing(table, laptop):
    assert as_on_own_phones(table, chosen({**table, "": laptop(table)})[0], TURNS[-2:])


def test_a_laptop_that_hears_nothing_does_not_take_over_again_in_a_lull(table):
    lull = np.tile(table["Sam"][: RATE // 2], 40)
    phone = np.concatenate([table["Sam"], lull, table["Sam"][: 3 * RATE]])
    stream, _ = chosen({"": np.resize(hiss(table), len(phone)), "Sam": phone})
    assert standing_out(stream, [("Sam", SECONDS + 20 + TURNS[0][1])]) > 15


def test_a_phone_that_loses_some_sound_is_lined_up_again(table):
    cut = np.delete(table["Alex"], slice(3 * RATE, 3 * RATE + 20 * BLOCK))
    assert as_on_own_phones(table, chosen({**table, "Alex": cut})[0], [TURNS[-1]])


@pytest.mark.parametrize(("lateness", "most"), [(0.1, 0.21), (0.4, 0.11)])
def test_the_stream_waits_for_a_phone_unless_it_is_too_late(table, lateness, most):
    chooser, given = Chooser(), 0
    for source, block in arrivals({**table, "Sam": late(table["Sam"], lateness)}):
        given += len(chooser.add(source, block))
    assert SECONDS - given * BLOCK / RATE <= most < LONGEST_WAIT / RATE


def test_nobody_is_named_for_a_seat_with_no_phone_nor_for_a_pause_nor_from_two_microphones(table):
    _, chooser = chosen({source: sound for source, sound in table.items() if source != "Alex"})
    player, at = TURNS[-1]
    assert (player, chooser.nearest(at, at + 1), chooser.nearest(at - 0.5, at - 0.2)) == ("Alex", None, None)
    assert chosen({"": table[""], "Alex": table["Alex"]})[1].nearest(at, at + 1) is None


def test_a_phone_that_turns_itself_up_is_not_taken_for_the_talker(table):
    louder = table["Sam"] * np.where(np.arange(len(table[""])) > 6 * RATE, 5, 1).astype(np.float32)
    _, chooser = chosen({**table, "Sam": louder})
    assert "Sam" not in [chooser.nearest(at, at + 1) for player, at in TURNS[-3:] if player != "Sam"]
