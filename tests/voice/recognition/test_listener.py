"""The stages together, with scripted speech and transcripts."""

from itertools import count

import numpy as np

from simulation.scripted import CLEAR, read, transcript, utterance
from voice.audio import BLOCK, RATE
from voice.recognition.candidates import Prior
from voice.recognition.judge import Judge, State
from voice.recognition.listener import CHUNK_BLOCKS, Listener, Stages
from voice.recognition.surroundings import Surroundings

ALONE = Surroundings()


def heard(said, words, seconds=6, around=ALONE):
    """`said` are utterances, and `words` each word with its time."""
    steps = count(1)

    def find_speech(_):
        now = next(steps) * CHUNK_BLOCKS * BLOCK / RATE
        return [each for each in said if 0.15 <= now - each.end <= 0.9][-1:]

    def transcribe(sound, start):
        end = start + len(sound) / RATE
        return [
            transcript(
                " ".join(word for at, word in words.items() if start < at < end),
                CLEAR * (end - start),
                start,
                end,
            )
        ]

    listener = Listener(
        Stages(find_speech, transcribe, read, lambda *_: Prior(), lambda *_: around, Judge.fitted().decide)
    )
    decisions = [
        it for _ in range(int(seconds * RATE / BLOCK)) for it in listener.add(np.ones(BLOCK, np.float32))
    ]
    return [(it.state, it.candidate.text, round(it.at, 1)) for it in [*decisions, *listener.finish()]]


def test_a_call_is_acted_on_once():
    assert heard([utterance()], {1.2: "four", 1.7: "five"}) == [(State.ACTED, "four five", 2.2)]


def test_a_turned_down_candidate_is_reported_once():
    said = [utterance(kind="talk", began=0.4, numbers=(1, 1))]
    ((state, text, _),) = heard(said, {1.1: "[unk]", 1.4: "four", 1.7: "five"})
    assert (state, text) == (State.IGNORED, "[unk] four five")


def test_a_speaker_who_goes_on_after_an_answer_is_heard_from_there():
    said = [utterance(), utterance(1, 3.5, kind="call")]
    assert [text for _, text, _ in heard(said, {1.2: "four", 1.7: "five", 3: "undo"})] == [
        "four five",
        "undo",
    ]


def test_the_halves_of_a_call_are_joined_across_a_pause_but_not_a_silence():
    def with_a_gap(gap_s):
        said = [utterance(1, 1.5, kind="talk"), utterance(1.5 + gap_s, 2.2 + gap_s, kind="talk")]
        return [
            (state, text)
            for state, text, _ in heard(said, {1.2: "three", 1.7 + gap_s: "and", 2 + gap_s: "four"})
        ]

    assert with_a_gap(1.4) == [(State.ACTED, "three and four")]
    assert with_a_gap(2.2) == []


def test_words_before_a_call_cancel_it_only_if_they_are_its_speakers():
    def states(voice_before):
        words, around = {0.3: "not", 1.2: "four", 1.7: "five"}, Surroundings(voice_before)
        return [state for state, *_ in heard([utterance()], words, around=around)]

    assert (states(0.9), states(0.1)) == ([State.IGNORED], [State.ACTED])


def test_the_end_of_the_stream_ends_an_utterance():
    assert heard([utterance()], {1.2: "four", 1.7: "five"}, seconds=2) == [(State.ACTED, "four five", 2.0)]
