"""The chances of a mine: cell by cell beside the numbers, and once for all the rest."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from minecore._core import Cell, CellSet, View, count_cells, full_row, shown_rows, spread, without

from .._desk import joined

if TYPE_CHECKING:
    from minecore.solver import Analysis


class Odds(NamedTuple):
    percents: Mapping[Cell, int]
    words: str


def odds_of(view: View) -> Odds:
    from minecore.solver import analyze

    return odds_in(analyze(view))


def odds_in(analysis: "Analysis") -> Odds:
    view = analysis.view
    shown = shown_rows(view)
    hidden = without([full_row(view.width)] * view.height, shown.opened)
    # Blank cells say nothing of their neighbours, but each column then has a chance of its own.
    beyond = without(hidden, spread(shown.opened)) if view.rules.numbers else (0,) * view.height
    frontier = CellSet(without(without(hidden, beyond), shown.flags))
    percents = {cell: analysis.percent(cell) for cell in frontier}
    others = ""
    if (other := next(iter(CellSet(beyond)), None)) is not None:
        which = "Every other unopened cell" if percents else "Every unopened cell"
        which = which if count_cells(beyond) > 1 else "The one other unopened cell"
        others = f"{which}: {analysis.percent(other)}%."
    estimates = "" if analysis.exact else "This position is too hard to count: these are estimates."
    return Odds(percents, joined("Chances of a mine, in percent.", others, estimates))
