"""The listener with the real recogniser. Each fault's recording is also checked with all the others."""

import os
import shutil
from itertools import chain

import numpy as np
import pytest

from engine import actions as do
from engine.game import Seat
from grammar.parsing.parser import Moment, Parser
from grammar.phrases.phrase import Topic
from simulation.table import ROOT
from threeman.sound.calls import CallFinder
from voice import files
from voice.audio import BLOCK, RATE, AudioError
from voice.recognition.dictation import dictation
from voice.recognition.judge import Decision

PARSER = Parser([Seat(name) for name in ("Sam", "Alex", "Tom", "Maria")])
FOUR_FIVE = do.Roll((4, 5))


def sound(name):
    return np.array(list(files.blocks(ROOT / "audio_fixtures" / f"{name}.ogg")))


def noise(seconds, level):
    return level * np.random.default_rng(0).standard_normal((seconds * RATE // BLOCK, BLOCK), np.float32)


def altered(model, tmp_path, name, content):
    folder = shutil.copytree(model.resolve(), tmp_path / "model", copy_function=os.symlink)
    (folder / name).unlink()
    (folder / name).write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def loaded(model):
    return CallFinder(model)


@pytest.fixture
def finder(loaded):
    loaded.attend(PARSER, Moment())
    return loaded


def commands(finder, *parts):
    return [call.command for call in finder.listen(chain(*parts))]


def doubts(finder, name):
    decisions = (found for found in finder.find(sound(name)) if isinstance(found, Decision))
    return max(decisions, key=lambda decision: decision.chance).doubts


def test_a_clear_call_is_decided_within_a_third_of_a_second_of_sound(finder):
    (call,) = finder.listen(sound("calls/rolled-four-and-five"))
    assert (call.command, call.words, call.sure) == (FOUR_FIVE, "rolled four and five", True)
    assert 0.9 < call.start < call.end < call.at < call.end + 0.33


def test_a_call_is_yielded_before_any_more_sound_is_read(finder):
    blocks = iter(whole := sound("calls/rolled-four-and-five"))
    call = next(finder.listen(blocks))
    assert len(whole) - len(list(blocks)) == round(call.at * RATE / BLOCK)


@pytest.mark.parametrize("level", [0, 0.0005, 0.05], ids=["silence", "hiss", "roar"])
def test_half_a_minute_of_nothing_is_ignored_and_the_next_call_is_heard(finder, level):
    assert commands(finder, noise(30, level), sound("calls/rolled-four-and-five")) == [FOUR_FIVE]


def test_unbroken_talk_is_ignored_and_the_next_call_is_heard(finder):
    talk = np.concatenate([sound("faults/goes-on")[150:-125], sound("faults/one-word-off")[150:-125]] * 10)
    assert commands(finder, talk, sound("calls/rolled-four-and-five")) == [FOUR_FIVE]


def test_chatter_that_sounds_just_the_same_is_no_rival_to_a_roll(finder):
    """Other talk would spell it "to three", which counts as the same words."""
    assert doubts(finder, "faults/two-three").talk_fits_better < 0.1


def test_no_sound_at_all_is_no_call(finder):
    assert commands(finder) == []


def test_the_moment_changes_what_counts_even_in_the_middle_of_a_word(finder):
    name = sound("calls/maria")

    def with_the_question_opening():
        yield from name[:120]
        finder.attend(PARSER, Moment(frozenset({Topic.HAT})))
        yield from name[120:]

    assert commands(finder, name) == []
    assert commands(finder, with_the_question_opening()) == [do.Pick(("Maria",))]


def test_strict_listening_ignores_a_bare_pair(finder):
    finder.attend(PARSER, Moment(strict=True))
    assert commands(finder, sound("faults/two-three"), sound("calls/rolled-four-and-five")) == [FOUR_FIVE]


def test_a_name_is_heard_once_it_is_at_the_table(finder):
    finder.attend(Parser(PARSER.seats[:3]), Moment())
    assert commands(finder, sound("calls/maria-is-back")) == []
    finder.attend(Parser([*PARSER.seats[:3], Seat("Mariyah", "maria")]), Moment())
    assert commands(finder, sound("calls/maria-is-back")) == [do.ComeBack("Mariyah")]


def test_a_newcomers_name_is_taken_down(finder):
    assert commands(finder, sound("faults/newcomer")) == [do.Join("michael", "Sam")]


def test_dictation_takes_any_words_and_skips_silence(finder):
    (transcripts,) = finder.dictate(chain(noise(2, 0.0005), sound("faults/digital-silence")))
    assert any(text.endswith("and five") for text in transcripts)


def test_dictation_that_crashes_says_why(tmp_path):
    with pytest.raises(AudioError, match=r"Dictation failed: .*Cannot set up the speech model"):
        dictation(tmp_path, noise(1, 0.01).ravel())


def test_the_models_words_can_be_looked_up_and_listed(finder):
    assert (finder.knows("dice"), finder.knows("xqzzy"), finder.knows("")) == (True, False, False)
    assert {"dice", "maria"} < set(finder.words())


def test_another_network_is_used_as_it_is_and_the_tuned_one_hears_better(finder, model, tmp_path):
    untuned = CallFinder(
        altered(model, tmp_path, "am/final.mdl", (model / "am/final.mdl").read_bytes() + b"\n")
    )
    untuned.attend(PARSER, Moment())
    assert commands(untuned, sound("calls/rolled-four-and-five")) == [FOUR_FIVE]
    tuned, stock = (doubts(each, "faults/headset-in-a-din") for each in (finder, untuned))
    assert (
        tuned.talk_fits_too + tuned.another_call_fits_too < stock.talk_fits_too + stock.another_call_fits_too
    )


@pytest.mark.parametrize("damaged", ["am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst"])
def test_a_damaged_model_is_one_line_and_no_noise(model, tmp_path, capfd, damaged):
    folder = altered(model, tmp_path, damaged, b"not a model")
    with pytest.raises(AudioError, match="missing or damaged"):
        CallFinder(folder).attend(PARSER, Moment())
    assert capfd.readouterr() == ("", "")


def test_the_models_folder_is_left_alone(model):
    def state():
        return {path: path.stat().st_mtime_ns for path in model.rglob("*")}

    before = state()
    CallFinder(model).attend(PARSER, Moment())
    assert state() == before


def test_a_recogniser_that_could_not_be_built_is_tried_again(model, tmp_path):
    folder = altered(model, tmp_path, "am/final.mdl", b"not a model")
    with pytest.raises(AudioError):
        (finder := CallFinder(folder)).attend(PARSER, Moment())
    shutil.copyfile(model / "am/final.mdl", folder / "am/final.mdl")
    finder.attend(PARSER, Moment())
    assert commands(finder, sound("calls/rolled-four-and-five")) == [FOUR_FIVE]
