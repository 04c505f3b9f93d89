"""The solver's answers as a player sees them: a proof one step at a time, and the odds.

A slide is a sentence or two, with the marks that they speak of. Its words name no cell, since the
marks point at them.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from minecore._core import (
    Cell,
    CellSet,
    View,
    count_cells,
    full_row,
    is_first_click_safe,
    shown_rows,
    spread,
    without,
)
from minecore.pictures import Role, roles_in
from minecore.solver import Analysis, Hint, Step, Technique, analyze, hint, hint_near

from .._wording import joined, speak_cell

_IN_PERCENT = "Chances of a mine, in percent."
# Where the cells away from the numbers are proven, up to this many get their figure too.
_MOST_PROVEN_WRITTEN = 2000


class Slide(NamedTuple):
    text: str
    marks: Mapping[Cell, Role]
    # The cell to play, if this is where the proof leads.
    target: Cell | None = None
    # The whole proof in words that name its cells, if this is where it starts.
    spoken: str = ""


class Odds(NamedTuple):
    percents: Mapping[Cell, int]
    words: str


def slides_of(steps: Iterable[Step]) -> list[Slide]:
    return [Slide(step.text, roles_in(step)) for step in steps]


def slides_of_hint(found: Hint) -> list[Slide]:
    slides, cell = slides_of(found.steps), found.move.cell
    guess = {cell: Role.GUESS} if found.technique is Technique.GUESS else {}
    slides[-1] = slides[-1]._replace(marks={**slides[-1].marks, **guess}, target=cell)
    slides[0] = slides[0]._replace(spoken=found.reason)
    return slides


def hint_slides(view: View, near: Cell | None = None, *, fair: bool = False) -> list[Slide]:
    if near is None:
        return slides_of_hint(hint(view, name_cell=speak_cell, fair=fair))
    return slides_of_hint(hint_near(view, near, speak_cell, fair=fair))


def odds_of(view: View, *, fair: bool) -> Odds:
    if is_first_click_safe(view):
        return Odds({}, "The first click is always safe. The chances of a mine show after it.")
    percents, words = odds_in(analysis := analyze(view))
    is_covered = fair and analysis.exact and not analysis.safe
    promise = "No cell is proven safe, so fair play covers any guess under 100%." * is_covered
    return Odds(percents, joined(words, promise))


def odds_in(analysis: Analysis) -> Odds:
    """The chances of a mine: cell by cell beside the numbers, and once for all the rest."""
    view = analysis.view
    shown = shown_rows(view)
    hidden = without([full_row(view.width)] * view.height, shown.opened)
    # Blank cells say nothing of their neighbours, but each column then has a chance of its own.
    beyond = without(hidden, spread(shown.opened)) if view.rules.numbers else (0,) * view.height
    frontier = CellSet(without(without(hidden, beyond), shown.flags))
    percents = {cell: analysis.percent(cell) for cell in frontier}
    others = ""
    estimates = "" if analysis.exact else "This position is too hard to count: these are estimates."
    if (other := next(iter(CellSet(beyond)), None)) is not None:
        is_proven = view.rules.numbers and (other in analysis.safe or other in analysis.mines)
        if is_proven and count_cells(beyond) <= _MOST_PROVEN_WRITTEN:
            percents |= dict.fromkeys(
                CellSet(without(beyond, shown.flags)), analysis.percent(other)
            )
            return Odds(percents, joined(_IN_PERCENT, estimates))
        which = "Every other unopened cell" if percents else "Every unopened cell"
        which = which if count_cells(beyond) > 1 else "The one other unopened cell"
        others = f"{which}: {analysis.percent(other)}%."
    return Odds(percents, joined(_IN_PERCENT, others, estimates))
