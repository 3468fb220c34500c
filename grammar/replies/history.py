"""What the referee says of past games. Results come in the order played, and each has a roll."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import chain, pairwise, takewhile

from engine.results import Result, face_counts, fairness, records
from engine.values import FACES, Player
from grammar.commands import Past
from grammar.replies.terms import doing
from grammar.words import counted, listed, number, plural

EVENING = timedelta(hours=12)
MOST_NAMED = 3
NO_GAMES = "I have no earlier game for this table."

_TIMES = {1: "once", 2: "twice"}
_ORDINALS = {3: "third", 4: "fourth", 5: "fifth"}


def look_back(about: Past, results: Sequence[Result]) -> str:
    """A game that is being played has dice and hats to count, but no winner yet."""
    past = [game for game in results if game.is_final]
    match about:
        case "dice":
            return verdict(face_counts(results))
        case "hat":
            return _longest_in_the_hat(results)
        case "passes":
            return _favourite_passes(results)
        case "record":
            return _records(results)
        case _ if not past:
            return NO_GAMES
        case "wins":
            return most_wins([game.winners for game in past])
        case "streaks":
            return _streaks(past)
    today = datetime.now().astimezone()
    if about == "tonight":
        tonight = [game.winners for game in same_evening(past, today)]
        return most_wins(tonight) if tonight else "No game has ended today."
    earlier = [game for game in past if about == "last_evening" and today - game.started > EVENING]
    game = (earlier or past)[-1]
    return f"{listed(game.winners) or 'Nobody'} won {_when(game.started, today)}."


def opening_remark(past: Sequence[Result], three_man: Player | None, players: Sequence[Player]) -> list[str]:
    """One sentence, and only about a run."""
    hats = [*takewhile(lambda game: _began_with_hat(three_man, game), reversed(past))]
    if (run := len(hats) + 1) in _ORDINALS:
        dates = [datetime.now().astimezone(), *(game.started for game in hats)]
        weekly = all(round((later - sooner) / timedelta(days=1)) == 7 for later, sooner in pairwise(dates))
        return [f"{three_man}'s {_ORDINALS[run]} hat in {number(run)} {'weeks' if weekly else 'games'}."]
    leaders, streak = _top({player: r.streak for player, r in records(past).items() if player in players})
    return [f"{leaders[0]} has won {number(streak)} in a row."] if streak > 1 and len(leaders) == 1 else []


def verdict(counts: Sequence[int]) -> str:
    dice, commonest = sum(counts), max(FACES, key=lambda face: counts[face - 1])
    rarest = min(FACES, key=lambda face: counts[face - 1])
    seen = "one die" if dice == 1 else f"{number(dice)} dice"
    return {
        "too_few": f"It's too soon to judge the dice: I have seen {seen}.",
        "fair": f"The dice look fair, out of the {dice} that I have seen.",
        "uneven": f"The dice look uneven: {counts[commonest - 1]} {plural(commonest)} and "
        f"{counts[rarest - 1]} {plural(rarest)}, out of {dice}. It may be the dice, or the calls.",
    }[fairness(counts)]


def same_evening(past: Sequence[Result], when: datetime) -> list[Result]:
    return [game for game in past if abs(when - game.started) < EVENING]


def most_wins(winners: Sequence[Sequence[Player]]) -> str:
    """From each game's winners."""
    wins = ", ".join(f"{player} {count}" for player, count in Counter(chain(*winners)).most_common())
    return f"Wins in {counted(len(winners), 'game')}: {wins or 'none'}."


def _records(results: Sequence[Result]) -> str:
    known = records(results)
    lucky, rolls = _top({player: record.lucky_run for player, record in known.items()})
    winners, wins = _top({player: record.best_streak for player, record in known.items()})
    said = [f"The record is {number(rolls)} rolls in a row with nothing, by {listed(lucky)}."] * (rolls > 1)
    said += [f"The most wins in a row is {number(wins)}, by {listed(winners)}."] * (wins > 1)
    return " ".join(said) or "There is no record yet."


def _streaks(past: Sequence[Result]) -> str:
    known = records(past)
    leaders, streak = _top({player: record.streak for player, record in known.items()})
    holders, best = _top({player: record.best_streak for player, record in known.items()})
    run = f"{doing(leaders, 'has')} won {number(streak)} in a row."
    now = run if streak > 1 else "Nobody is on a streak."
    return f"{now} The record is {number(best)}, by {listed(holders)}." if best > max(streak, 1) else now


def _longest_in_the_hat(results: Sequence[Result]) -> str:
    leaders, rolls = _top({player: record.hat_rolls for player, record in records(results).items()})
    if not rolls:
        return "Nobody has worn the hat yet."
    return f"{doing(leaders, 'has')} worn the hat longest: {counted(rolls, 'roll')}."


def _favourite_passes(results: Sequence[Result]) -> str:
    passes = [(n, giver, to) for giver, r in records(results).items() for to, n in r.passes.items()]
    most = sorted(passes, key=lambda each: -each[0])[:MOST_NAMED]
    told = "; ".join(
        f"{giver} to {to}, {_TIMES.get(times) or f'{number(times)} times'}" for times, giver, to in most
    )
    return f"The commonest passes: {told}." if most else "Nobody has passed the dice yet."


def _began_with_hat(player: Player | None, game: Result) -> bool:
    return any(outcome.first_hat and outcome.player == player for outcome in game.outcomes)


def _when(started: datetime, today: datetime) -> str:
    if today - started < EVENING:
        return "the last game"
    days = (today.date() - started.astimezone().date()).days
    recent = {0: "earlier today", 1: "yesterday", 7: "a week ago"}
    return recent.get(days) or (f"{number(days)} days ago" if days < 14 else f"{number(days // 7)} weeks ago")


def _top(scores: Mapping[Player, int]) -> tuple[list[Player], int]:
    best = max(scores.values(), default=0)
    return [player for player in scores if scores[player] == best], best
