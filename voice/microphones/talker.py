"""Which microphone a talker sat at, when that is clear."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voice.audio import BLOCK, RATE, Samples
from voice.microphones.agreement import agreement
from voice.microphones.levels import QUIET, WINDOW, band_powers, has_gap, spectra
from voice.microphones.track import Track

# How far one must stand out, by the number of microphones. The fewer there are, the more seats each is the
# nearest to. Of two, one may lie in the middle of the table and be the nearer for everybody.
CLEAR_DB = {3: 7.0, 4: 5.5, 5: 4.0}
LOUDEST_SAY = 8  # times the background: a band that is louder counts for no more, so a clink cannot decide
LEAD_IN = 3 * RATE // 2
STILL_CLEAR_DB = 0.5


def nearest(tracks: Sequence[Track], start: int, end: int) -> Track | None:
    """The one that has the words both loudest and most directly."""
    length = max(end - start, 0) + WINDOW
    heard = {t: sound for t in tracks if not has_gap(sound := t.read(start - WINDOW * 3 // 4, length))}
    if len(heard) < min(CLEAR_DB):
        return None
    windows = spectra(sliding_window_view(np.array([*heard.values()]), WINDOW, axis=1)[:, :: WINDOW // 2])
    backgrounds = np.array([track.levels.background for track in heard])
    powers = band_powers(windows) / backgrounds[:, None]
    mean = powers.mean(axis=0)
    shares = (powers / mean * (mean - 1).clip(0, LOUDEST_SAY)).sum(axis=(1, 2))

    loudest = np.argsort(-shares)[: max(CLEAR_DB)]
    scores = shares[loudest] * agreement(windows[loudest].swapaxes(0, 1), backgrounds[loudest]) ** 2
    rivals, best = [[*heard][place] for place in loudest], int(scores.argmax())
    # A background takes seconds to follow a change of gain, so the pauses just now must tell the same story.
    over_pauses = np.array([_over_pauses(track, start, end) for track in rivals])
    clear = (
        _margin_db(scores, best) > CLEAR_DB[len(rivals)] and _margin_db(over_pauses, best) > STILL_CLEAR_DB
    )
    return rivals[best] if clear else None


def _over_pauses(track: Track, start: int, end: int) -> float:
    def powers(sound: Samples) -> NDArray[np.float32]:
        """The difference of neighbouring samples leaves out the bass, where microphones differ most."""
        return np.asarray(np.diff(sound[: len(sound) // BLOCK * BLOCK].reshape(-1, BLOCK)).var(axis=1))

    around = powers(track.read(start - LEAD_IN, end - start + LEAD_IN + BLOCK))
    return float(around[LEAD_IN // BLOCK :].mean() / np.quantile(around[around > 0], QUIET))


def _margin_db(powers: NDArray[np.float64], place: int) -> float:
    return float(10 * np.log10((powers[place] + 1e-12) / (np.delete(powers, place).max() + 1e-12)))
