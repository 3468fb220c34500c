"""What is set by choice in the listener. What is fitted is in `judge.toml`."""

from typing import NamedTuple


class Settings(NamedTuple):
    # Decoding
    min_utterance_chance: float = 0.03  # that it is an utterance and sounds like a call, for it to be decoded
    min_talk_chance: float = 0.3  # the same, for one that sounds like talk
    margin_s: float = 0.15  # of sound on each side of it
    wide_margin_s: float = 0.4  # the same, for dictation
    same_edge_s: float = 0.1  # edges that differ by less are one edge
    max_pause_s: float = 1.6  # between the halves of a call
    min_spoke_before_chance: float = 0.25  # for a call to be decoded again with what led up to it
    lead_in_s: float = 1.3  # of that
    # Judging
    act_chance: float = 0.73  # best on whole games, where a wrong action counts as five misses
    act_early_chance: float = 0.88  # while more sound may still tell more
    ask_chance: float = 0.87  # that it was some call, when it may not be this one
    min_chance: float = 0.2  # that it was this one, to be asked about or shown at all
    max_wait_s: float = 0.6  # after the last word, unless the call itself asks for more


SETTINGS = Settings()
