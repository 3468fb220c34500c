"""What the engine cannot enforce is kept, and said on its roll in the teacher's own words."""

from engine.rules import effects as do
from engine.rules.schema import Rule, When
from grammar.phrases.rules.terms import WHO
from grammar.phrases.rules.words import Word, Words, as_written, one_row, trimmed, words_of
from grammar.words import ARTICLES, keys

_NAMED = one_row("called|named|known as")
_BECOMES = one_row("[you|the roller|they] (is|are|become|becomes)|(makes|make) (you|the roller)")
_TITLES = ("master", "queen", "king")
_LAST_TO = one_row("last [one|person|player] to")
_LOSES = one_row("drinks|has to drink|takes a (drink|sip)")
_MODALS = {"must", "can", "may", "will", "should"}
# Words that begin an order to the roller.
_ORDERS = set(
    keys(
        "you your do take have sing tell name say drink down finish chug swap give pick choose make stand "
        "sit dance eat text call buy show wear put go hum bark kiss hug speak talk act spin pour get"
    )
)
_SOMEBODY = set(keys("someone somebody anyone anybody all round people others each both with together"))
_JOINED = set(keys("and or but unless if except then with"))


def in_own_words(rest: Words, of_the_thrower: bool) -> Rule:
    """A name for the roll, a role, a race, a forfeit, or else words to call out."""
    if named := next((match for match in _NAMED.starting(rest) if rest[match.length :]), None):
        name = rest[named.length :]
        return Rule(When(), (), called=as_written(name[1:] if name[0] in ARTICLES else name).capitalize())
    return Rule(
        When(), (_role(rest) or _race(rest) or _for_one(rest, of_the_thrower) or do.Say(as_written(rest)),)
    )


def _role(rest: Words) -> do.TakeRole | None:
    title = rest[max((match.length for match in _BECOMES.starting(rest)), default=0) :]
    title = title[1:] if title and title[0] in ARTICLES else title
    is_one = len(title) == 2 and title[1] in _TITLES and title[0] not in {*_ORDERS, "no", "not"}
    return do.TakeRole(as_written(title).title()) if is_one else None


def _race(rest: Words) -> do.Race | None:
    for start in (match.length for match in _LAST_TO.starting(rest)):
        for stop in range(start + 1, len(rest)):
            if _LOSES.whole(rest[stop:]) and _JOINED.isdisjoint(rest[start:stop]):
                return do.Race(as_written(rest[start:stop]))
    return None


def _for_one(rest: Words, of_the_thrower: bool) -> do.Forfeit | do.Say | None:
    who: do.One = "roller"
    subject = None if of_the_thrower or rest[0] == "you" else next(iter(WHO.starting(rest)), None)
    deed = trimmed(rest[subject.length :]) if subject else rest
    if subject:
        who, *more = subject.value
        if more or who in ("everyone", "others") or rest[0] in ("left", "right", "next"):
            return None
    if not (deed and deed[0].written):
        return None
    if (subject or of_the_thrower) and _has_a_subject(deed[0]):
        return do.Forfeit(who, as_written(deed))
    return do.Say(as_written(rest), "roller") if of_the_thrower or rest[0] in _ORDERS else None


def _has_a_subject(verb: Word) -> bool:
    return verb.endswith("s") or verb in _MODALS


def may_involve_others(text: str) -> bool:
    """Whether words for one player seem to bring in a second: "buys everyone a round"."""
    words = words_of(text)
    named = (WHO.starting(words[at:]) for at, word in enumerate(words) if word != "you")
    return any(named) or not _SOMEBODY.isdisjoint(words)
