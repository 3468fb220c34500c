"""What can be measured about a phrase that may have been heard, and which way each measure may count."""

from math import inf
from typing import NamedTuple

from voice.recognition.activity import Activity
from voice.recognition.ranking import Ranking
from voice.recognition.spotting import R, within
from voice.recognition.timing import NO_MORE

# Seconds
AMPLE = 1.5  # a phrase that is longer is no likelier
NEAR = 0.35  # beside a phrase
HEARD_AFTER = 0.25  # at the least
RINGING = 0.05  # the room repeats the last word for this long
RELEASE = 0.08  # the recogniser ends a word before a last "t" is released
BEFOREHAND = 2.5  # for which the talk before a phrase sets a level
MARGIN = 0.12  # around a phrase that is cut out of other talk
# Decibels
FAINT_DB = 15  # above the room: most speech that is fainter comes from across it
RAISED_DB = 5  # above the talk before it: most calls are made so
MUCH_SOFTER_DB = 7
UNRELATED_DB = 20  # below a phrase: sound this soft has nothing to do with it

GOOD_FIT = 100  # score a second
GOOD_LEAD = 3  # nearly any call has this much when nobody else is talking
# Log odds
AN_ASIDE, A_REMARK = 3, 1  # the most that the same voice counts: in neutral words before, and after a roll


class Evidence(NamedTuple):
    """Leads, margins and voices are log odds.

    "Alone" is the phrase cut out of the talk, and decoded by itself. "Lone" measures count only when nobody
    else has been talking, so that whatever is heard beside the phrase is likely to be its speaker's.
    """

    lead: float  # alone, over the transcripts with no phrase
    lead_in_talk: float
    lone_doubt: float  # by how much the lead in talk falls short of a good lead, as far as the sound is clear
    margin: float  # alone, over any other meaning
    margin_in_talk: float
    lost: float  # a later look did not find it
    length: float  # seconds
    faint: float  # decibels by which the speaker falls short of standing out from the room
    fit: float  # the recogniser's score for each second. The next three count as far as it is poor.
    softer: float  # decibels below the loudest speaker of the last few seconds, if the talk has not stopped
    unraised: float  # decibels by which it falls short of rising above the talk before it
    rare: float  # a phrase that is seldom said
    addressed: float
    awaited: float
    # The same speaker said more...
    voice_before: float
    voice_after: float
    voice_before_asides: float  # ...beyond any neutral words
    voice_after_asides: float
    voice_after_open: float  # ...after a phrase that more words would change: "give dice to Sam"
    # The rest run from 0 to about 1.
    word_before: float
    lone_number_before: float  # beside two bare numbers
    cue_before: float
    word_after: float
    lone_number_after: float
    loud_after: float
    lone_loud_after: float  # after a phrase that more words would cancel
    constant: float = 1


def _signs(counts_for: str, against: str) -> dict[str, int]:
    return dict.fromkeys(counts_for.split(), 1) | dict.fromkeys(against.split(), -1)


SIGNS = {
    "said": _signs("lead fit addressed awaited", "lone_doubt faint softer unraised lost"),
    "starts": _signs("", "voice_before word_before lone_number_before cue_before"),
    "ends": _signs(
        "length",
        "voice_after voice_after_asides word_after lone_number_after loud_after lone_loud_after lost",
    ),
    "right": _signs("margin margin_in_talk length fit awaited", "rare voice_before_asides voice_after_open"),
}


def gather(alone: Ranking[R], in_talk: Ranking[R], activity: Activity) -> Evidence:
    phrase, reading, now = in_talk.phrase, alone.phrase.reading, activity.now
    before, after, peak = phrase.before, phrase.after, activity.peak(phrase.start, phrase.end)
    start = phrase.start - before.reach
    end = max(min(phrase.end + after.reach, now - HEARD_AFTER), phrase.end)
    voice_before, voice_after = activity.said_more(phrase.start, phrase.end + RELEASE)
    voice_before_asides, voice_after_asides = activity.said_more(start, end)
    lull, most_after = activity.lull(phrase.start, peak), A_REMARK if reading.whole_roll else inf
    lone_pair = lull * (reading.bare and not reading.whole_roll)
    rise = activity.loudness(phrase.start, phrase.end) - activity.loudness(start - BEFOREHAND, start)
    loud_after = within(1 + (activity.peak(end + RINGING, end + NEAR) - peak) / UNRELATED_DB, 0, 1.2)
    fit = min(alone.score / (phrase.end - phrase.start + 2 * MARGIN), GOOD_FIT)
    misfit = 1 - fit / GOOD_FIT
    softer = within(activity.loudest - activity.peak(start, end), 0, MUCH_SOFTER_DB)
    is_open = reading.open_ended and not reading.bare and len(alone.phrase.words) > 2
    masked = reading.unfinished and activity.in_a_din(peak)  # the rest may have been said
    return Evidence(
        lead=alone.lead,
        lead_in_talk=in_talk.lead,
        lone_doubt=max(GOOD_LEAD - in_talk.lead, 0) * lull * fit / GOOD_FIT,
        margin=0 if masked else alone.margin,
        margin_in_talk=in_talk.margin,
        lost=in_talk.lost,
        length=min(phrase.end - phrase.start, AMPLE),
        faint=max(activity.room + FAINT_DB - peak, 0),
        softer=softer * (1 - lull) * misfit,
        unraised=within(RAISED_DB - rise, 0, MUCH_SOFTER_DB) * misfit,
        fit=fit,
        rare=reading.rare * misfit,
        addressed=reading.addressed,
        awaited=reading.awaited,
        voice_before=min(voice_before, max(voice_before_asides, AN_ASIDE)),
        voice_after=min(voice_after, most_after),
        voice_before_asides=voice_before_asides,
        voice_after_asides=min(voice_after_asides, most_after),
        voice_after_open=max(voice_after - NO_MORE, 0) * is_open,
        word_before=before.word**4,  # only with no gap at all
        lone_number_before=before.number * lone_pair,
        cue_before=before.cue,
        word_after=after.word,
        lone_number_after=after.number * lone_pair,
        loud_after=loud_after,
        lone_loud_after=loud_after * lull * (not reading.whole_roll),
    )
