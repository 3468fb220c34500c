"""Undo and redo. Neither loses care, unless it is aimed at one call that did nothing else."""

from collections.abc import Iterable, Sequence

from engine import care
from engine.actions import DiceCall, OffTable, Roll, SetTurn
from engine.game import Game
from engine.play import apply
from grammar.replies.care import care_gained
from grammar.replies.repair import changes, tally_changes
from grammar.replies.terms import dice_name
from grammar.words import sentence
from threeman.referee.moves import Move, Moves
from threeman.storage.history import History, Played, Redone, Undone


def undo(moves: Moves, calls: int) -> list[str]:
    journal, history, was = moves.journal, moves.history, moves.game
    if not (place := history.last_calls(calls)):
        return ["There is nothing to undo."]
    before, *steps = history.steps[place - 1 :]
    reversals = [care.reversal(change, before.game) for change in reversed(_care_alone(steps[0], calls))]
    journal.record(Undone(calls, _with_care(before.game, was, reversals)))
    return _told("Undone", steps, was, before.game, history)


def reroll(moves: Moves, heard: str) -> tuple[list[str], tuple[Move, ...]]:
    calls = calls_to_reroll(moves.history)
    return (undo(moves, calls), last_undone(moves.history)) if calls else ([], ())


def calls_to_reroll(history: History) -> int:
    """How many to undo. A roll goes with its corrections, and with reports that its dice fell."""
    fell = False
    for place, step in (each for each in history.backwards() if not each[1].automatic):
        if any(isinstance(action, DiceCall) for action in step.actions):
            return sum(not since.automatic for since in history.steps[place + 1 :])
        if not _reports_a_fall(step):
            return 0 if fell else 1
        if step.game.rules.on("off-table"):  # which has dealt with that throw
            break
        fell = True
    return 0


def redo(moves: Moves, calls: int) -> list[str]:
    journal, history, was = moves.journal, moves.history, moves.game
    if not (steps := [step for _, call in reversed(history.undone[-calls:]) for step in call]):
        return ["There is nothing to redo."]
    journal.record(Redone(calls, _with_care(steps[-1].game, was, _care_alone(steps[0], calls))))
    return _told("Redone", steps, was, steps[-1].game, history)


def last_undone(history: History) -> tuple[Move, ...]:
    calls = (steps[0] for _, steps in history.undone[-1:])
    return tuple(Move(call.actions, corrects=bool(call.replaces)) for call in calls if call.actions)


def _reports_a_fall(step: Played) -> bool:
    return {type(action) for action in step.actions} == {OffTable}


def _care_alone(first: Played, calls: int) -> list[care.Change]:
    found = [action for action in first.actions if isinstance(action, care.Change)]
    return found if calls == 1 and len(found) == len(first.actions) else []


def _with_care(restored: Game, was: Game, aimed_at: Iterable[care.Change]) -> Game:
    game = care.carried(was, to=restored)
    for change in aimed_at:
        game, _ = apply(game, change)
    return game


def _told(verb: str, steps: Sequence[Played], was: Game, restored: Game, history: History) -> list[str]:
    game, preferences = history.game, history.preferences
    match [step for step in steps if not step.automatic]:
        case [Played(actions=(Roll(dice), *_) | (SetTurn(), Roll(dice), *_)), *rest] if all(
            map(_reports_a_fall, rest)
        ):
            said = [f"{verb}:", sentence(dice_name(dice))]
        case calls:
            said = [f"{verb}." if len(calls) == 1 else f"{verb}: {len(calls)} calls."]
    said += [*tally_changes(was, game, preferences), *changes(was, game, preferences)]
    return said + care_gained(restored, game, preferences, said)
