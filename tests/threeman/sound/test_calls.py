"""The listener with the real recognisers. Each fault's recording is also checked with all the others."""

import os
import shutil
from itertools import chain

import numpy as np
import pytest

from engine import actions as do
from engine.game import Seat
from grammar.parsing.parser import Moment, Parser
from grammar.phrases.phrase import Topic
from models.download import Download
from models.errors import Unreachable
from simulation.table import ROOT
from threeman.referee.call import Call
from threeman.sound.calls import CallFinder
from threeman.sound.hearing import open_finder
from voice import files
from voice.audio import BLOCK, RATE, AudioError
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


@pytest.fixture(autouse=True)
def at_the_table(finder):
    finder.follow(PARSER, Moment())


@pytest.fixture
def offline(monkeypatch, tmp_path):
    """An empty cache, and no network to fill it."""

    def fail(*_):
        raise Unreachable("no connection")

    monkeypatch.setenv("THREEMAN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(Download, "fetch", fail)


def calls(finder, *parts):
    return (it for it in finder.notice(chain(*parts)) if isinstance(it, Call))


def commands(finder, *parts):
    return [call.command for call in calls(finder, *parts)]


def test_a_clear_call_is_decided_within_a_third_of_a_second_of_sound(finder):
    (call,) = calls(finder, sound("calls/rolled-four-and-five"))
    assert (call.command, call.words, call.sure) == (FOUR_FIVE, "Rolled four and five", True)
    assert 0.9 < call.start < call.end < call.at < call.end + 0.33


def test_a_call_is_yielded_before_any_more_sound_is_read(finder):
    blocks = iter(whole := sound("calls/rolled-four-and-five"))
    call = next(calls(finder, blocks))
    assert len(whole) - len(list(blocks)) == round(call.at * RATE / BLOCK)


@pytest.mark.parametrize("level", [0, 0.0005, 0.05], ids=["silence", "hiss", "roar"])
def test_half_a_minute_of_nothing_is_ignored_and_the_next_call_is_heard(finder, level):
    assert commands(finder, noise(30, level), sound("calls/rolled-four-and-five")) == [FOUR_FIVE]


def test_unbroken_talk_is_ignored_and_the_next_call_is_heard(finder):
    talk = np.concatenate([sound("faults/goes-on")[150:-125], sound("faults/one-word-off")[150:-125]] * 10)
    assert commands(finder, talk, sound("calls/rolled-four-and-five")) == [FOUR_FIVE]


def test_no_sound_at_all_is_no_call(finder):
    assert commands(finder) == []


def test_the_moment_changes_what_counts_even_in_the_middle_of_a_word(finder):
    name = sound("calls/maria")

    def with_the_question_opening():
        yield from name[:120]
        finder.follow(PARSER, Moment(frozenset({Topic.HAT})))
        yield from name[120:]

    assert commands(finder, name) == []
    assert commands(finder, with_the_question_opening()) == [do.Pick(("Maria",))]


def test_strict_listening_ignores_a_bare_pair(finder):
    finder.follow(PARSER, Moment(strict=True))
    assert commands(finder, sound("faults/two-three"), sound("calls/rolled-four-and-five")) == [FOUR_FIVE]


def test_a_name_is_heard_once_it_is_at_the_table(finder):
    finder.follow(Parser(PARSER.seats[:3]), Moment())
    assert commands(finder, sound("calls/maria-is-back")) == []
    finder.follow(Parser([*PARSER.seats[:3], Seat("Mariyah", "maria")]), Moment())
    assert commands(finder, sound("calls/maria-is-back")) == [do.ComeBack("Mariyah")]


def test_a_newcomers_name_is_taken_down(finder):
    assert commands(finder, sound("faults/newcomer")) == [do.Join("Michael", "Sam")]


def test_dictation_takes_any_words_and_skips_silence(finder):
    assert [
        texts[0] for texts in finder.dictate(chain(noise(2, 0.0005), sound("faults/digital-silence")))
    ] == ["Rolled four and five"]


def test_a_name_needs_no_place_in_a_lexicon(finder):
    finder.follow(Parser([*PARSER.seats[:3], Seat("Mahreeah")]), Moment())
    assert commands(finder, sound("calls/maria-is-back")) == [do.ComeBack("Mahreeah")]


def test_vosk_reads_each_roll_too_and_nothing_else(finder):
    found = finder.find(chain(sound("calls/rolled-four-and-five"), sound("calls/maria-is-back")))
    checks = [it.candidate.cut.transcription.check for it in found if isinstance(it, Decision)]
    assert checks == ["rolled four and five", ""]


def test_without_the_transcriber_vosk_hears_the_plain_calls_and_says_what_to_run(model, offline, capsys):
    (finder := open_finder(model)).follow(PARSER, Moment())
    assert '"threeman models"' in capsys.readouterr().err
    said = (
        "calls/rolled-four-and-five",
        "chatter/did-tom-bring-his-guitar",
        "calls/give-dice-to-sam",
        "faults/a-story",
    )
    assert commands(finder, *map(sound, said)) == [FOUR_FIVE, do.GiveDice(("Sam",))]


def test_without_vosk_the_transcriber_hears_alone(finder):
    (alone := CallFinder(finder.recognisers._replace(vosk=None))).follow(PARSER, Moment())
    assert commands(alone, sound("calls/rolled-four-and-five")) == [FOUR_FIVE]


def test_with_no_model_at_all_it_says_what_to_run(offline):
    with pytest.raises(Unreachable, match='"threeman models"'):
        open_finder(None)


@pytest.mark.parametrize("damaged", ["am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst"])
def test_a_damaged_model_is_one_line_and_no_noise(model, tmp_path, capfd, damaged):
    with pytest.raises(AudioError, match="missing or damaged"):
        open_finder(altered(model, tmp_path, damaged, b"not a model"))
    assert capfd.readouterr() == ("", "")


def test_a_models_folder_may_have_any_name(model, tmp_path):
    (tmp_path / "模型 é").symlink_to(model)
    assert open_finder(tmp_path / "模型 é").recognisers.vosk
