"""Fair play: a guess that could not be avoided is safe."""

from random import Random
from typing import NamedTuple

from minecore._core import Action, Board, Cell, Move, cells_risked, mine_rows

from .._counting import ImpossiblePositionError, analyze, sample_with_safe

_WITHOUT_MARKS = str.maketrans("F?", "..")


class Redraw(NamedTuple):
    """Other mines to play on, or `None` if they stay where they are."""

    mines: tuple[int, ...] | None = None
    too_hard: bool = False


def fair_redraw(board: Board, cell: Cell) -> Redraw:
    return redraw_if_forced(board, Move(Action.REVEAL, cell))


def redraw_if_forced(board: Board, move: Move) -> Redraw:
    """For a reveal or chord that would hit a mine: other mines, if it is a forced guess."""
    view, cells = board.view(), cells_risked(board, move)
    analysis = analyze(view)
    if analysis.safe or not analysis.mines.isdisjoint(cells):
        return Redraw()
    rng = Random(f"{board.seed or 0:x} {move.cell} {str(view).translate(_WITHOUT_MARKS)}")
    try:
        drawn = sample_with_safe(view, cells, rng) if analysis.exact else None
    except ImpossiblePositionError:
        # Each cell of the chord may be safe, but they cannot all be.
        return Redraw()
    return Redraw(too_hard=True) if drawn is None else Redraw(mine_rows(drawn))
