"""The speaker, the microphone and the room, through PortAudio on the virtual sound card."""

import os
import subprocess
import sys
import threading
import time
from itertools import groupby

import numpy as np
import pytest

from simulation.microphones import opposed
from simulation.soundcard import SoundCard, until
from voice.audio import BLOCK, RATE, AudioError
from voice.devices import discovery, portaudio
from voice.devices.microphone import Microphone
from voice.devices.speaker import Speaker
from voice.devices.stream import Stream
from voice.echo.clean_input import CleanInput
from voice.synthesis.voice import Voice

SPEECH = ["This sentence goes on for quite a while, and it has a good many like it to follow."] * 20
TONE = (0.3 * np.sin(2 * np.pi * 440 * np.arange(RATE // 2) / RATE)).astype(np.float32)


@pytest.fixture(scope="module")
def card():
    with SoundCard() as card, pytest.MonkeyPatch.context() as patch:
        for name, value in card.env.items():
            patch.setenv(name, value)
        portaudio.call(Stream.rescan)
        yield card


@pytest.fixture
def troubles():
    return []


@pytest.fixture
def speaker(card, troubles):
    with Speaker(Voice(), None, troubles.append) as speaker:
        yield speaker


def collect(blocks):
    """A list that fills in the background."""
    found = []
    threading.Thread(target=found.extend, args=[blocks], daemon=True).start()
    return found


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def test_devices_are_listed_and_chosen_by_part_of_a_name(card):
    assert "table_card" in set(discovery.names(discovery.Kind.MICROPHONE)) & set(
        discovery.names(discovery.Kind.SPEAKER)
    )
    assert discovery.find(discovery.Kind.MICROPHONE, "TABLE").name == "table_card"
    with pytest.raises(AudioError, match=r"No microphone is called 'usb'\. Choose from: .*table_card"):
        CleanInput("usb", None, print)


def test_new_words_cut_off_the_old(card, speaker):
    speaker.say(SPEECH)
    card.speaker.first_sound(time.monotonic())
    speaker.say(["Tom rolls."])
    assert speaker.speaking
    until(lambda: not speaker.speaking, "the end of the new words")
    with Voice() as voice:
        new = voice.samples("Tom rolls.")
    played = np.concatenate([block for _, block in speaker.played.copy() if block.any()])
    assert np.corrcoef(played[-RATE // 4 :], new[-RATE // 4 :])[0, 1] > 0.5


def test_a_sound_keeps_its_place_among_the_words_and_is_known_to_echo_removal(card, speaker):
    followed, hum = speaker.follow(), np.full(RATE // 10, 0.25, np.float32)
    speaker.say(["Six.", hum, "Tom."])
    speaker.wait()
    is_hum = [(block == 0.25).all() for _, block in followed.copy() if block.any()]
    assert [each for each, _ in groupby(is_hum)] == [False, True, False]


def test_hush_silences_even_what_is_still_being_synthesised(card, speaker):
    speaker.say(SPEECH)
    speaker.hush()
    speaker.wait()
    card.speaker.quiet(0.5)
    assert not any(block.any() for _, block in speaker.played.copy())


def test_prepared_sentences_are_made_in_silence(card):
    voice = Voice()
    with Speaker(voice, "table", print) as speaker:
        speaker.prepare(["One.", "Two."])
        until(lambda: voice.cached("Two.") is not None, "the synthesis")
        assert not any(block.any() for _, block in speaker.played.copy())


def test_a_voice_that_fails_is_reported_once_and_holds_nobody_up(card, troubles):
    with Speaker(Voice(name="hal 9000"), None, troubles.append) as speaker:
        for _ in range(2):
            speaker.say(["One.", "Two."])
            speaker.wait()
    assert ["hal 9000" in line for line in troubles] == [True]


def test_devices_that_take_only_stereo_at_their_own_rate_work(card, monkeypatch):
    library = portaudio.library()

    def fussy(stream):
        def open_stream(samplerate, channels, **settings):
            if samplerate == RATE or channels == 1:
                raise library.PortAudioError("Invalid sample rate")
            return stream(samplerate=samplerate, channels=2, **settings)

        return open_stream

    for name in ("InputStream", "OutputStream"):
        monkeypatch.setattr(library, name, fussy(getattr(library, name)))
    voice = Voice()
    monkeypatch.setattr(voice, "cached", lambda sentence: TONE)
    with Speaker(voice, None, print) as speaker, Microphone(None, print) as microphone, card.wired():
        heard = collect(block for _, block in microphone.blocks() if block.std() > 0.1)
        speaker.say(["A tone."])
        until(lambda: len(heard) > 30, "the tone")
    assert {block.shape for block in heard} == {(BLOCK,)}
    assert pitch(np.concatenate(heard)) == pytest.approx(440, abs=15)


def test_the_room_shows_its_level_and_ends_when_closed_from_another_thread(card):
    with CleanInput(None, None, print) as room:
        blocks = room.blocks()
        next(blocks)
        assert room.listening
        assert room.level < 0.2
        card.speak(TONE)
        assert any(room.level > 0.7 for _ in zip(range(3000), blocks, strict=False))
        threading.Timer(0.1, room.close).start()
        assert {len(block) for block in blocks} == {BLOCK}
        assert not room.listening


def test_unplugging_is_reported_and_mended_and_nothing_stale_is_played(card, speaker, troubles):
    with CleanInput(None, speaker, troubles.append) as room:
        heard = collect(room.blocks())
        with card.unplugged():
            until(lambda: len(troubles) == 2, "both reports")
            assert sorted(troubles) == [
                f"The {x} has gone. Plug it back in." for x in ("microphone", "speaker")
            ]
            assert not room.listening
            speaker.say(SPEECH)
            speaker.wait()
        back, count = time.monotonic(), len(heard)
        until(lambda: troubles[2:] == ["", ""], "both to be mended")
        assert room.listening
        assert len(heard) > count
        assert abs(card.speaker.since(back)).max() < 1e-3  # only the hiss that keeps a speaker awake
        speaker.say(["Back."])
        assert card.speaker.first_sound(back)


@pytest.mark.parametrize(
    ("prelude", "cause"),
    [
        ("", "No microphone was found"),
        ("import ctypes.util; ctypes.util.find_library = lambda name: None", "needs the PortAudio library"),
    ],
)
@pytest.mark.soundcard
def test_a_machine_without_sound_gets_one_line(tmp_path, prelude, cause):
    (tmp_path / "alsa.conf").write_text("pcm.default { type pulse }")
    script = f"""{prelude}
from voice.audio import AudioError
from voice.echo.clean_input import CleanInput
try: CleanInput(None, None, print)
except AudioError as error: exit(error)"""
    env = {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf"), "PULSE_SERVER": f"unix:{tmp_path}/none"}
    run = subprocess.run([sys.executable, "-c", script], env=os.environ | env, capture_output=True)
    (line,) = run.stderr.splitlines()
    assert cause in line.decode()


def test_a_microphone_with_opposed_channels_is_heard(card):
    with Microphone(None, print) as microphone:
        heard = collect(block for _, block in microphone.blocks() if block.std() > 0.1)
        card.speak(opposed(TONE))
        until(lambda: len(heard) > 30, "the tone")
    assert pitch(np.concatenate(heard)) == pytest.approx(440, abs=15)


def test_faults_print_nothing_and_leave_standard_error_open(card, troubles, capfd):
    with Microphone(None, troubles.append) as microphone:
        next(microphone.blocks())
        with card.unplugged():
            until(lambda: troubles, "the report")
            os.write(2, b"still open")
    portaudio.call(Stream.rescan)
    assert capfd.readouterr().err == "still open"
