"""What is set by choice in the listener. What is fitted is in `judge.toml`."""

from typing import NamedTuple


class Settings(NamedTuple):
    # Cutting
    min_early_chance: float = 0.3  # that it is an utterance, for it to be transcribed at once
    min_late_chance: float = 0.05  # the same, once its end has had time to show
    late_s: float = 0.4  # after that end
    margin_s: float = 0.3  # of sound on each side of it
    wide_margin_s: float = 0.55  # the same, when a doubtful call is transcribed again
    min_retry_chance: float = 0.05  # of that call
    same_edge_s: float = 0.25  # edges that differ by less are one edge
    max_pause_s: float = 1.6  # between the halves of a call that is plainly unfinished
    # Pauses
    lull_s: float = 3.0  # with no talk
    soon_s: float = 0.8  # words that follow others within this may be the same speaker's
    max_hold_s: float = 1.8  # for which a call waits for such words
    # With a live microphone, by how far the listener is behind it
    hurry_s: float = 0.5  # only short and likely utterances are transcribed, once
    give_up_s: float = 1.5  # none is
    short_s: float = 2.0
    # Judging
    act_chance: float = 0.65  # best on whole games, where a wrong action counts as five misses
    act_early_chance: float = 0.9  # while more sound may still tell more
    ask_chance: float = 0.85  # that it was some call, when it may not be this one
    min_chance: float = 0.25  # that it was this one, to be asked about or shown at all
    max_wait_s: float = 0.5  # after the last word, unless the call itself asks for more


SETTINGS = Settings()
