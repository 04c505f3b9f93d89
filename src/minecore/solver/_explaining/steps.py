"""A proof as data: the steps that a caller sees, and the deductions that they are made from."""

from collections.abc import Set

import attrs

from minecore._core import Cell, Rank

from .._counting import Witnesses


class Technique(Rank):
    """The kinds of argument, simplest first.

    >>> str(max(Technique.ONE_NUMBER, Technique.TWO_NUMBERS))
    'two numbers'
    """

    ONE_NUMBER = 1
    TWO_NUMBERS = 2
    MANY_NUMBERS = 3
    MINE_COUNT = 4
    GUESS = 5


@attrs.frozen(kw_only=True)
class Step:
    """One step of a proof, to be shown on the board.

    `text` is one sentence without coordinates. It calls the open cells in `numbers` ringed, and
    the cells of `groups` shaded; each group holds exactly so many mines. `safe` and `mines` are
    what the step proves, with the proven cells that it leans on. `pattern` is a name that players
    know, such as "1-2-1".

    >>> import minecore as mc
    >>> from minecore.solver import hint
    >>> (step,) = hint(mc.View.from_text("...\\n121", mines=2)).steps
    >>> step.pattern, sorted(step.mines), sorted(step.safe)
    ('1-2-1', [(0, 0), (0, 2)], [(0, 1)])
    """

    technique: Technique
    text: str
    pattern: str | None = None
    numbers: Set[Cell] = frozenset()
    safe: Set[Cell] = frozenset()
    mines: Set[Cell] = frozenset()
    groups: tuple[tuple[Set[Cell], int], ...] = ()


@attrs.frozen(eq=False)
class Deduction:
    """By `technique`, the `witnesses` prove `safe` cells and `mines`. Cells are indexes here.

    The witnesses are as they stood then, without the cells that were already proven.
    """

    technique: Technique
    witnesses: Witnesses
    safe: frozenset[int] = frozenset()
    mines: frozenset[int] = frozenset()
    pattern: str | None = None
    # Cells that hold exactly so many mines, where the argument goes by way of them.
    groups: tuple[tuple[frozenset[int], int], ...] = ()

    @property
    def decided(self) -> frozenset[int]:
        return self.safe | self.mines
