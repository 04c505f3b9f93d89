"""The verdict on one move."""

from collections.abc import Callable

import attrs

from minecore._core import Cell
from minecore.solver import Technique
from minecore.solver._explaining import percent

# Two risks that are closer than this would be shown as the same.
_SAME_RISK = 0.005


@attrs.frozen(kw_only=True)
class Guess:
    """A move that opened `cell` when it was not proven safe, with a `risk` of a mine.

    `step` counts the replay's moves from 1. The guess was `forced` if no cell was proven safe, and
    then `best` is the guess that `best_move` makes. Otherwise `best` is a safe cell nearby, and
    `technique` is the simplest that proved one. The guess `lost` if it hit a mine; `wrong_flag` is
    the flag that made a chord do so. If `exact` is false, the risks are estimates.
    """

    step: int
    time: float
    cell: Cell
    risk: float
    best: Cell
    best_risk: float
    forced: bool
    lost: bool
    exact: bool
    technique: Technique | None = attrs.field(default=None, eq=False)
    wrong_flag: Cell | None = attrs.field(default=None, eq=False)

    def describe(self, *, name_cell: Callable[[Cell], str] = str) -> str:
        """The guess in plain words."""
        cell, best = name_cell(self.cell), name_cell(self.best)
        if self.wrong_flag:
            flag = name_cell(self.wrong_flag)
            text = f"The flag at {flag} was wrong, so the chord opened the mine at {cell}."
            if self.forced:
                return f"{text} No cell was certainly safe."
            if self.best == self.wrong_flag:
                return f"{text} The flagged cell was provably safe."
            return f"{text} {best} was provably safe."
        if self.risk == 1:
            verdict = f"{cell} was provably a mine"
        elif self.risk == 0:
            verdict = f"fair play made {cell} safe"
        else:
            about = "" if self.exact else "about "
            verdict = f"the chance of a mine at {cell} was {about}{percent(self.risk)}"
        if not self.forced:
            return f"A safe cell was left at {best}; {verdict}."
        text = f"{'A' if self.risk == 1 else 'The'} guess was forced: {verdict}."
        if self.best_risk < self.risk - _SAME_RISK:
            text += f" The best guess was {best}, at {percent(self.best_risk)}."
        return text
