"""Fair play: a guess that could not be avoided is safe."""

from random import Random
from typing import NamedTuple

from minecore._core import Board, Cell, mine_rows

from .._counting import analyze, sample_with_safe

_WITHOUT_MARKS = str.maketrans("F?", "..")


class Redraw(NamedTuple):
    """Other mines to play on, or `None` if they stay where they are."""

    mines: tuple[int, ...] | None = None
    too_hard: bool = False


def fair_redraw(board: Board, cell: Cell) -> Redraw:
    """For a cell that holds a mine: other mines, if opening it is a forced guess."""
    view = board.view()
    analysis = analyze(view)
    if analysis.safe or cell in analysis.mines:
        return Redraw()
    rng = Random(f"{board.seed or 0:x} {cell} {str(view).translate(_WITHOUT_MARKS)}")
    drawn = sample_with_safe(view, cell, rng) if analysis.exact else None
    return Redraw(too_hard=True) if drawn is None else Redraw(mine_rows(drawn))
