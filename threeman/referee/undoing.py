"""Undo, reroll and redo. They pass over care, which only a statement of its own can lift."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from engine import actions as do
from engine import care
from engine.game import Game
from grammar.replies.care import care_stays
from grammar.replies.repair import all_changes
from grammar.replies.terms import dice_name
from grammar.words import sentence
from threeman.referee.corrections import Rewound
from threeman.referee.moves import Move, Moves, PlayedAgain, TakenBack
from threeman.referee.rolls import this_roll
from threeman.storage.history import History, Played, Redone, Undone

_ABOUT_THE_ROLL = do.Play | do.GiveHat | do.Tick


def undo(moves: Moves, calls: int) -> list[str]:
    """Straight after care was lifted, it gives that care back."""
    history = moves.history
    if calls == 1 and (restored := _care_just_lifted(history)):
        return ["Undone.", *moves.play(Move(restored), "undo")[0]]
    latest_first = (step for step in history.steps[:0:-1] if not step.automatic)
    if not (calls := _reaching(calls, latest_first)):
        return ["There is nothing to undo.", *_passed_over(history.steps, moves)]
    return _take_back(moves, calls)


def next_to_undo(history: History) -> Played | None:
    """The call that one undo would take back."""
    if _care_just_lifted(history):
        return history.steps[history.last_calls(1)]
    return next((step for step in history.steps[:0:-1] if not (step.automatic or _is_care(step))), None)


def reroll(moves: Moves, heard: str) -> tuple[list[str], tuple[Move, ...]]:
    """What to say, and the call that has gone. Care, seats and penalties that came after it stay."""
    history, was = moves.history, moves.game
    if (place := _before_the_roll(history)) is None:
        return [], ()
    since = [past for past in this_roll(history) if past.place >= place][::-1]
    kept = [past for past in since if not isinstance(past.action, _ABOUT_THE_ROLL | care.Change)]
    steps = history.steps[place + 1 :]
    if not (kept or steps[0].automatic):  # no undo stops at a step that a repair played again
        return _take_back(moves, sum(not step.automatic for step in steps)), last_undone(history)
    wrong = next((past for past in since if isinstance(past.action, _ABOUT_THE_ROLL)), since[0])
    start = Rewound(wrong._replace(before=history.steps[place].game), kept)
    game, actions = start.replayed(start.start(was))
    game = moves.counted(game)
    standing = [step for _, step in takewhile(lambda each: each[0] >= place, history.backwards())][::-1]
    calls = [replace(step, automatic=_is_no_call(step)) for step in standing if not _is_news(step)]
    said = _told("Undone", calls, was, game, moves)
    said += _passed_over(steps, moves)
    moves.record(heard, said, game, actions, replaces=len(steps))
    moves.restored(was, TakenBack)
    return said, (Move((wrong.action,)),)


def redo(moves: Moves, calls: int) -> list[str]:
    history, was = moves.history, moves.game
    if not (calls := _reaching(calls, (steps[0] for _, steps in reversed(history.undone)))):
        return ["There is nothing to redo."]
    steps = [step for _, call in reversed(history.undone[-calls:]) for step in call]
    moves.journal.record(Redone(calls, moves.counted(care.with_offers(was, steps[-1].game))))
    moves.restored(was, PlayedAgain)
    return _told("Redone", steps, was, moves.game, moves)


def ends_in_news(history: History) -> bool:
    """Whether the last call, care apart, was about something other than a roll."""
    calls = (step for _, step in history.backwards() if not (_is_no_call(step) or _is_care(step)))
    return any(map(_is_news, islice(calls, 1)))


def last_undone(history: History) -> tuple[Move, ...]:
    calls = (steps[0] for _, steps in history.undone[-1:])
    return tuple(Move(call.actions, corrects=bool(call.replaces)) for call in calls if call.actions)


def _take_back(moves: Moves, calls: int) -> list[str]:
    history, was = moves.history, moves.game
    before, *steps = history.steps[history.last_calls(calls) - 1 :]
    moves.journal.record(Undone(calls, moves.counted(care.with_offers(was, before.game))))
    moves.restored(was, TakenBack)
    return [*_told("Undone", steps, was, moves.game, moves), *_passed_over(steps, moves)]


def _reaching(wanted: int, calls: Iterable[Played]) -> int:
    """How many of these calls it takes to reach that many that are not care, or all that there are."""
    reached = 0
    for count, call in enumerate(calls, 1):
        if not _is_care(call):
            reached, wanted = count, wanted - 1
        if not wanted:
            break
    return reached


def _care_just_lifted(history: History) -> tuple[care.Change, ...]:
    if not (place := history.last_calls(1)) or history.undone or not _is_care(history.steps[place]):
        return ()
    before = history.steps[place - 1].game
    lifts = (change for change in _care_in(history.steps[place]) if care.loosens(change, before))
    reversals = (care.reversal(lift, before) for lift in lifts)
    return tuple(change for change in reversals if not care.loosens(change, history.game))


def _before_the_roll(history: History) -> int | None:
    """The place to go back to. A roll goes with its corrections, and with reports that its dice fell."""
    fell = False
    for place, step in history.backwards():
        if _is_no_call(step) or _is_care(step) or (_is_news(step) and not fell):
            continue
        if any(isinstance(action, do.DiceCall) for action in step.actions):
            return place
        if not _reports_a_fall(step):
            return None if fell else place
        if step.game.rules.on("off-table"):  # which has dealt with that throw
            break
        fell = True
    return None


def _is_no_call(step: Played) -> bool:
    """The clock's doing, or the place of a roll that was taken back."""
    if not step.actions:
        return step.automatic or step.replaces > 0
    return isinstance(step.actions[0], do.Tick | do.Countdown)


def _reports_a_fall(step: Played) -> bool:
    return {type(action) for action in step.actions} == {do.OffTable}


def _is_news(step: Played) -> bool:
    return bool(step.actions) and not any(isinstance(action, _ABOUT_THE_ROLL) for action in step.actions)


def _care_in(step: Played) -> list[care.Change]:
    return [action for action in step.actions if isinstance(action, care.Change)]


def _is_care(step: Played) -> bool:
    return 0 < len(step.actions) == len(_care_in(step))


def _passed_over(steps: Iterable[Played], moves: Moves) -> list[str]:
    return care_stays([change for step in steps for change in _care_in(step)], moves.game, moves.preferences)


def _told(verb: str, steps: Sequence[Played], was: Game, now: Game, moves: Moves) -> list[str]:
    match [step for step in steps if not (step.automatic or _is_care(step))]:
        case [Played(actions=(do.Roll(dice), *_) | (do.SetTurn(), do.Roll(dice), *_)), *rest] if all(
            map(_reports_a_fall, rest)
        ):
            said = [f"{verb}:", sentence(dice_name(dice))]
        case calls:
            said = [f"{verb}." if len(calls) == 1 else f"{verb}: {len(calls)} calls."]
    said += all_changes(was, now, moves.preferences)
    return said + moves.commentary.finish(was, now)
