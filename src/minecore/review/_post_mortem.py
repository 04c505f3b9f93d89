"""Why a game was lost, as steps to show on the position before the fatal move.

There are up to two lessons. The first is the mistake, if it could be proven: that a flag was wrong,
or that the cell was a mine. The second is the move that was there to be made.
"""

from collections.abc import Callable
from typing import NamedTuple

import attrs

from minecore._core import Cell, Replay, View, is_standard
from minecore.solver import Step, Technique, hint_near, proof_of, without_repeats

from ._reviewer import Guess, fatal_guess, wrong_flags

_SECOND_CELL = "Now a second cell, the one to play instead"


class PostMortem(NamedTuple):
    """The `view` before the fatal move, the verdict on that move, and the `steps` that show it.

    The last step is about `guess.best`. `wrong_flags` are those round a fatal chord.
    """

    view: View
    guess: Guess
    wrong_flags: frozenset[Cell]
    steps: tuple[Step, ...]


def post_mortem(replay: Replay, *, name_cell: Callable[[Cell], str] = str) -> PostMortem | None:
    """For a game whose last move hit a mine. Nothing can be said of a variant."""
    if not replay.moves or not is_standard(replay.board.rules):
        return None
    step, last = len(replay.moves), replay.moves[-1]
    board = replay.board_at(step - 1)
    guess = fatal_guess(board, last.move, fair=replay.fair, start=replay.start)
    if guess is None:
        return None
    view, guess = board.view(), attrs.evolve(guess, step=step, time=last.time)
    if guess.best == replay.start and not board.opened and not guess.forced:
        text = f"This board was meant to be opened at the marked cell, {name_cell(guess.best)}."
        steps: tuple[Step, ...] = (
            Step(technique=Technique.GUESS, text=text, safe=frozenset([guess.best])),
        )
    elif guess.best == guess.wrong_flag and not guess.forced:
        steps = proof_of(view, guess.best)
    else:
        hint = hint_near(view, guess.wrong_flag or guess.cell, name_cell, fair=replay.fair)
        steps = _one_after_the_other(proof_of(view, guess.cell), hint.steps)
        guess = attrs.evolve(guess, best=hint.move.cell)
    return PostMortem(view, guess, frozenset(wrong_flags(board, last.move)), steps)


def _one_after_the_other(first: tuple[Step, ...], second: tuple[Step, ...]) -> tuple[Step, ...]:
    """Two proofs as one. The second says where it starts, and skips what the first has shown."""
    if not first:
        return second
    shown = [(step.numbers, step.safe, step.mines) for step in first]
    news = [step for step in second[:-1] if (step.numbers, step.safe, step.mines) not in shown]
    opening, *rest = without_repeats((*news, second[-1]))
    opening = attrs.evolve(opening, text=f"{_SECOND_CELL}. {opening.text}")
    return without_repeats((*first, opening, *rest))
