"""The listener with the real recogniser. Each fault's recording is also checked with all the others."""

import os
import shutil
from itertools import chain

import numpy as np
import pytest

from engine import actions as do
from engine.game import Seat
from grammar.parser import Moment, Parser
from grammar.phrases import Topic
from tests.rigs.table import ROOT
from threeman.ears import Ears
from voice import recording
from voice.audio import BLOCK, RATE, AudioError

PARSER = Parser([Seat(name) for name in ("Sam", "Alex", "Tom", "Maria")])
FOUR_FIVE = do.Roll((4, 5))


def sound(name):
    return np.array(list(recording.blocks(ROOT / "audio_fixtures" / f"{name}.ogg")))


def noise(seconds, level):
    return level * np.random.default_rng(0).standard_normal((seconds * RATE // BLOCK, BLOCK), np.float32)


def altered(model, tmp_path, name, content):
    folder = shutil.copytree(model.resolve(), tmp_path / "model", copy_function=os.symlink)
    (folder / name).unlink()
    (folder / name).write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def loaded(model):
    return Ears(model)


@pytest.fixture
def ears(loaded):
    loaded.attend(PARSER, Moment())
    return loaded


def commands(ears, *parts):
    return [call.command for call in ears.listen(chain(*parts))]


def test_a_clear_call_is_decided_within_a_third_of_a_second_of_sound(ears):
    (call,) = ears.listen(sound("calls/rolled-four-and-five"))
    assert (call.command, call.words, call.sure) == (FOUR_FIVE, "rolled four and five", True)
    assert 0.9 < call.start < call.end < call.at < call.end + 0.33


def test_a_call_is_yielded_before_any_more_sound_is_read(ears):
    blocks = iter(whole := sound("calls/rolled-four-and-five"))
    call = next(ears.listen(blocks))
    assert len(whole) - len(list(blocks)) == round(call.at * RATE / BLOCK)


@pytest.mark.parametrize("level", [0, 0.0005, 0.05], ids=["silence", "hiss", "roar"])
def test_half_a_minute_of_nothing_is_ignored_and_the_next_call_is_heard(ears, level):
    assert commands(ears, noise(30, level), sound("calls/rolled-four-and-five")) == [FOUR_FIVE]


def test_unbroken_talk_is_ignored_and_the_next_call_is_heard(ears):
    talk = np.concatenate([sound("faults/goes-on")[150:-125], sound("faults/one-word-off")[150:-125]] * 10)
    assert commands(ears, talk, sound("calls/rolled-four-and-five")) == [FOUR_FIVE]


def test_no_sound_at_all_is_no_call(ears):
    assert commands(ears) == []


def test_the_moment_changes_what_counts_even_in_the_middle_of_a_word(ears):
    name = sound("calls/maria")

    def with_the_question_opening():
        yield from name[:120]
        ears.attend(PARSER, Moment(frozenset({Topic.HAT})))
        yield from name[120:]

    assert commands(ears, name) == []
    assert commands(ears, with_the_question_opening()) == [do.Pick(("Maria",))]


def test_strict_listening_ignores_a_bare_pair(ears):
    ears.attend(PARSER, Moment(strict=True))
    assert commands(ears, sound("faults/two-three"), sound("calls/rolled-four-and-five")) == [FOUR_FIVE]


def test_a_name_is_heard_once_it_is_at_the_table(ears):
    ears.attend(Parser(PARSER.seats[:3]), Moment())
    assert commands(ears, sound("calls/maria-is-back")) == []
    ears.attend(Parser([*PARSER.seats[:3], Seat("Mariyah", "maria")]), Moment())
    assert commands(ears, sound("calls/maria-is-back")) == [do.ComeBack("Mariyah")]


def test_a_newcomers_name_is_taken_down(ears):
    assert commands(ears, sound("faults/newcomer")) == [do.Join("michael", "Sam")]


def test_dictation_takes_any_words_and_skips_silence(ears):
    (transcripts,) = ears.dictate(chain(noise(2, 0.0005), sound("faults/digital-silence")))
    assert any(text.endswith("and five") for text in transcripts)


def test_the_models_words_can_be_looked_up_and_listed(ears):
    assert (ears.knows("dice"), ears.knows("xqzzy"), ears.knows("")) == (True, False, False)
    assert {"dice", "maria"} < set(ears.words())


def test_another_network_is_used_as_it_is_and_the_tuned_one_hears_better(ears, model, tmp_path):
    untuned = Ears(altered(model, tmp_path, "am/final.mdl", (model / "am/final.mdl").read_bytes() + b"\n"))
    untuned.attend(PARSER, Moment())
    assert commands(untuned, sound("calls/rolled-four-and-five")) == [FOUR_FIVE]

    def lead(ears):
        return max(heard.evidence.lead for heard in ears.candidates(sound("faults/headset-in-a-din")))

    assert lead(ears) > lead(untuned) + 2


@pytest.mark.parametrize("damaged", ["am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst"])
def test_a_damaged_model_is_one_line_and_no_noise(model, tmp_path, capfd, damaged):
    folder = altered(model, tmp_path, damaged, b"not a model")
    with pytest.raises(AudioError, match="missing or damaged"):
        Ears(folder).attend(PARSER, Moment())
    assert capfd.readouterr() == ("", "")


def test_the_models_folder_is_left_alone(model):
    def state():
        return {path: path.stat().st_mtime_ns for path in model.rglob("*")}

    before = state()
    Ears(model).attend(PARSER, Moment())
    assert state() == before
