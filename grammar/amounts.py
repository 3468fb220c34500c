"""Numbers, lengths of time and times of day. Each is read whole, from words or digits, or not at all."""

import re
from collections.abc import Sequence

from engine.game import FinishLine
from grammar.words import ARTICLES

_HOURS, _MINUTES = "(?:hours?|hrs?|h)", "(?:minutes?|mins?|m)"
_PARTS = {"half": 30, "quarter": 15, "3 quarters": 45}
_PART = f"({'|'.join(_PARTS)})"
_NAMED_TIMES = {"midnight": "12 am", "noon": "12 pm", "midday": "12 pm"}
_HALF_OF_DAY = "( [ap] ?m| (?:in|this) (?:morning|afternoon|evening)| at night| tonight)"


def read_number(keys: Sequence[str]) -> int | None:
    return int(text) if re.fullmatch(r"\d{1,9}", text := _in_digits(keys)) else None


def read_length(keys: Sequence[str]) -> int | None:
    """In minutes."""
    text = re.sub(r"^couple( of)?", "2", _in_digits(keys)).replace(" more ", " ")
    if found := re.fullmatch(rf"(\d+ )?{_MINUTES}", text):
        return int(found[1]) if found[1] else None
    if found := re.fullmatch(rf"{_PART} (?:of )?{_HOURS}", text):
        return _PARTS[found[1]]
    if found := re.fullmatch(rf"(\d+)[. ](\d+) {_HOURS}", text):
        return round(60 * float(f"{found[1]}.{found[2]}"))
    if found := re.fullmatch(rf"(\d+) and {_PART} {_HOURS}|(\d+ )?{_HOURS} and {_PART}", text):
        return 60 * int(found[1] or found[3] or 1) + _PARTS[found[2] or found[4]]
    if found := re.fullmatch(rf"(\d+ )?{_HOURS}(?:(?: and)? (\d+)(?: {_MINUTES})?)?", text):
        return 60 * int(found[1] or 1) + int(found[2] or 0)
    return None


def read_time(keys: Sequence[str]) -> FinishLine | None:
    """A time that could be morning or night is whichever comes first."""
    text = re.sub(r"(12 )?(midnight|noon|midday)", lambda name: _NAMED_TIMES[name[2]], _in_digits(keys))
    offset = rf"(?:(half|quarter|\d\d?)(?: {_MINUTES})? (past|after|to|before) |(half) )?"
    clock = r"(\d\d?)(?:[:.]?(\d\d)| (?:oh |o |0 ?)?(\d\d?))?(?: o'?clock)?"
    if not (found := re.fullmatch(f"{offset}{clock}{_HALF_OF_DAY}?", text)):
        return None
    shift, way, half, hour, minute = *found.group(1, 2, 3), int(found[4]), int(found[5] or found[6] or 0)
    when, minutes = found[7], _PARTS.get(shift or half) or int(shift or 0)
    if hour > 24 or max(minute, minutes) > 59 or (minute and minutes):
        return None
    if when and 1 <= hour <= 12:
        is_small_hours = "night" in when and hour % 12 < 5
        hour = hour % 12 + 12 * (not (is_small_hours or re.search(r"a ?m$|morning", when)))
    from_midnight = bool(when) or not 1 <= hour <= 12
    amount = 60 * hour + minute + (-minutes if way in ("to", "before") else minutes)
    return FinishLine("time", amount % (60 * (24 if from_midnight else 12)), from_midnight=from_midnight)


def _in_digits(keys: Sequence[str]) -> str:
    from text_to_num import alpha2digit  # few lines need it

    return str(alpha2digit(" ".join(key for key in keys if key not in ARTICLES), "en", threshold=0))
