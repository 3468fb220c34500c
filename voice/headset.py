"""Speech with nothing above 4 kHz, as a Bluetooth headset gives it. The model takes its "s" for silence."""

import numpy as np

from voice.audio import RATE, Samples

EDGE = RATE // 4  # hertz
MIRRORED = ([0, 1000, 2500, EDGE], [0.03, 0.1, 1, 1])  # hertz and gains: hiss, and little of the vowels
RISE = 2  # the top band of full speech has at least this many times the power of the room's


def lacks_treble(speech: Samples, room: Samples) -> bool:
    def treble(sound: Samples) -> float:
        spectrum = np.fft.rfft(sound * np.hanning(len(sound)), norm="ortho")
        return float(np.mean(abs(spectrum[len(spectrum) * 11 // 20 :]) ** 2))

    return len(room) > 0 and treble(speech) < RISE * treble(room)


def with_treble(sound: Samples) -> Samples:
    """The top band replaced by the mirror image of the one below it."""
    spectrum = np.fft.rfft(sound)
    half = len(spectrum) // 2
    spectrum[-half:] = (spectrum[:half] * np.interp(np.linspace(0, EDGE, half), *MIRRORED))[::-1].conj()
    return np.fft.irfft(spectrum, len(sound)).astype(np.float32)
