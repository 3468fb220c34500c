"""What can be measured about a phrase that may have been heard, and which way each measure may count."""

from typing import NamedTuple

from voice.recognition.activity import Activity
from voice.recognition.ranking import Ranking
from voice.recognition.spotting import R

# Seconds
AMPLE = 1.5  # a phrase that is longer is no likelier
NEAR, FAR = 0.35, 0.8  # beside a phrase
HEARD_AFTER = 0.25  # at the least
RINGING = 0.05  # the room repeats the last word for this long
MARGIN = 0.12  # around a phrase that is cut out of other talk
# Decibels
FAINT_DB = 15  # above the room: most speech that is fainter comes from across it
MUCH_SOFTER_DB = 9
UNRELATED_DB = 20  # below a phrase: sound this soft has nothing to do with it

GOOD_FIT = 100  # score a second


class Evidence(NamedTuple):
    """Leads and margins are log odds. "Alone" is the phrase cut out of the talk, and decoded by itself."""

    lead: float  # alone, over the transcripts with no phrase
    lead_in_talk: float
    margin: float  # alone, over any other meaning
    margin_in_talk: float
    agreed: float  # both ways gave one meaning
    length: float  # seconds
    faint: float  # decibels by which the speaker falls short of standing out from the room
    softer: float  # decibels below the loudest speaker of the last few seconds, if the talk has not stopped
    fit: float  # the recogniser's score for each second
    rare: float  # a phrase that is seldom said
    addressed: float
    awaited: float
    # The rest run from 0 to 1, and say how much it sounds as if its own speaker said more, before or after.
    word_before: float
    number_before: float  # beside bare numbers
    cue_before: float
    loud_before: float
    voice_before: float  # the same voice
    loud_voice_before: float
    lone_word_before: float  # when nobody else has been talking
    word_after: float
    number_after: float
    cue_after: float
    loud_voice_after: float
    lone_word_after: float
    lone_number_after: float
    cut_short: float  # alone, the next word still shows at the edge
    constant: float = 1


def _signs(counts_for: str, against: str) -> dict[str, int]:
    return dict.fromkeys(counts_for.split(), 1) | dict.fromkeys(against.split(), -1)


def _ending(side: str) -> str:
    return " ".join(name for name in Evidence._fields if name.endswith(side))


SIGNS = {
    "said": _signs("lead fit addressed awaited", "faint softer"),
    "starts": _signs("lead_in_talk addressed", _ending("_before")),
    "ends": _signs("length", f"{_ending('_after')} cut_short rare"),
    "right": _signs("margin margin_in_talk agreed length fit", "rare word_before loud_voice_after cut_short"),
}


def gather(alone: Ranking[R], in_talk: Ranking[R], activity: Activity) -> Evidence:
    phrase, reading, now = in_talk.phrase, alone.phrase.reading, activity.now
    before, after, peak = phrase.before, phrase.after, activity.peak(phrase.start, phrase.end)
    # The neutral words around a phrase are its speaker's, so its edges lie beyond them.
    start = phrase.start - before.reach
    end = max(min(phrase.end + after.reach, now - HEARD_AFTER), phrase.end)

    def loudness(start: float, end: float) -> float:
        return _within(1 + (activity.peak(start, end) - peak) / UNRELATED_DB, 0, 1.2)

    def likeness(own: tuple[float, float], beside: tuple[float, float]) -> float:
        return _within(activity.likeness(own, beside), 0, 1)

    voice_before = likeness((phrase.start, min(phrase.end, phrase.start + 1)), (start - FAR, start))
    voice_after = likeness((max(phrase.start, phrase.end - 1), phrase.end), (end + RINGING, end + FAR))
    sound_before, sound_after = (  # from nothing at 12 dB below the phrase, to all at 2 dB
        _within(2 * loudness(*span) - 0.8, 0, 1)
        for span in ((start - FAR, start), (end + RINGING, end + NEAR))
    )
    lull = activity.lull(phrase.start, peak)
    softer = _within(activity.loudest - activity.peak(start, end), 0, MUCH_SOFTER_DB)
    drowned = reading.unfinished and activity.in_a_din(peak)  # the rest may have been said
    return Evidence(
        lead=alone.lead,
        lead_in_talk=in_talk.lead,
        margin=0 if drowned else alone.margin,
        margin_in_talk=in_talk.margin,
        agreed=reading.meaning == phrase.reading.meaning,
        length=min(phrase.end - phrase.start, AMPLE),
        faint=max(activity.room + FAINT_DB - peak, 0),
        softer=softer * (1 - lull),
        fit=min(alone.score / (phrase.end - phrase.start + 2 * MARGIN), GOOD_FIT),
        rare=reading.rare,
        addressed=reading.addressed,
        awaited=reading.awaited,
        word_before=before.word**4,  # only with no gap at all
        number_before=before.number * reading.bare,
        cue_before=before.cue,
        loud_before=loudness(start - NEAR, start),
        voice_before=voice_before,
        loud_voice_before=voice_before * sound_before,
        lone_word_before=before.word * lull,
        word_after=after.word,
        number_after=after.number * reading.bare,
        cue_after=after.cue,
        loud_voice_after=voice_after * sound_after,
        lone_word_after=after.word * lull,
        lone_number_after=after.number * reading.bare * lull,
        cut_short=alone.phrase.after.word,
    )


def _within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
