"""A position that is being edited, and what can be said of it."""

from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Self

import attrs

from minecore._core import Cell, InvalidValueError, MinecoreError, View, counted, sentence
from minecore._roles import Role

from .._desk import joined
from .odds import odds_in
from .telling import Slide, hint_slides, slides_of

if TYPE_CHECKING:
    from minecore.formats import Reading

_CELLS_TRIED = 20


def _as_in_play(rows: tuple[str, ...]) -> tuple[str, ...]:
    """What a finished game shows becomes what the player had before it ended."""
    return tuple(row.translate(str.maketrans("*X!?_", "..F..")) for row in rows)


@attrs.frozen
class Draft:
    """Rows of `0` to `8`, `.` and `F`; the total of mines, if known; and the cells to check."""

    rows: tuple[str, ...] = attrs.field(converter=_as_in_play)
    mines: int | None
    doubtful: frozenset[Cell] = frozenset()

    @classmethod
    def of(cls, view: View) -> Self:
        return cls(tuple(str(view).split("\n")), view.rules.mines)

    def view(self) -> View:
        """Without a total it has none, so it is then good for showing only."""
        return View.from_rows(self.rows, self.mines or 0)

    def reading(self) -> "Reading":
        from minecore.formats import Reading

        return Reading(self.rows, self.mines)

    def with_cell(self, cell: Cell, symbol: str) -> Self:
        row, column = cell
        rows = list(self.rows)
        rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
        return attrs.evolve(self, rows=tuple(rows), doubtful=self.doubtful - {cell})

    def resized(self, height: int, width: int, mines: int | None) -> Self:
        rows = [row[:width].ljust(width, ".") for row in (*self.rows, *[""] * height)[:height]]
        inside = {(row, column) for row, column in self.doubtful if row < height and column < width}
        return type(self)(tuple(rows), mines, frozenset(inside))


class Findings(NamedTuple):
    words: str
    marks: Mapping[Cell, Role] = {}
    percents: Mapping[Cell, int] = {}
    # Whether the position is possible and has a move left, so that a hint can be given.
    has_hint: bool = False
    # Where the total is unknown: the least that it can be.
    fewest_mines: int = 0


def examine(draft: Draft) -> Findings:
    from minecore.solver import ImpossiblePositionError, analyze, prove
    from minecore.solver._counting import fewest_mines

    try:
        analysis = None if draft.mines is None else analyze(draft.view())
        found = analysis or prove(draft.rows)
    except ImpossiblePositionError as error:
        if not error.cells:
            return Findings(sentence(error))
        which = "number cannot" if len(error.cells) == 1 else "numbers cannot all"
        words = f"This position is impossible: the marked {which} be right."
        return Findings(words, dict.fromkeys(error.cells, Role.FAULT))
    except MinecoreError as error:
        return Findings(sentence(error))
    unflagged = [(row, column) for row, column in found.mines if draft.rows[row][column] != "F"]
    marks = dict.fromkeys(found.safe, Role.SAFE) | dict.fromkeys(unflagged, Role.MINE)
    words = f"Proven: {counted(len(found.safe), 'safe cell')}, {counted(len(found.mines), 'mine')}."
    if analysis is None:
        words += " Chances need the total of mines."
        return Findings(words, marks, {}, bool(found.safe), fewest_mines(draft.rows))
    odds = odds_in(analysis)
    percents = {cell: percent for cell, percent in odds.percents.items() if cell not in marks}
    has_move = len(analysis.mines) < len(analysis.probability)
    return Findings(joined(words, odds.words), marks, percents, has_move)


def hint_for(draft: Draft) -> list[Slide]:
    """Without a total, it proves a cell that the numbers alone make safe."""
    from minecore.solver import Technique, prove
    from minecore.solver._counting import fewest_mines
    from minecore.solver._explaining import proof_of

    if draft.mines is not None:
        return hint_slides(draft.view())
    # The prover needs a total. Any that fits will do, for proofs that do not use it.
    view = View.from_rows(draft.rows, fewest_mines(draft.rows))
    proofs = [proof_of(view, cell) for cell in islice(prove(view).safe, _CELLS_TRIED)]
    hardest = {steps: max(step.technique for step in steps) for steps in proofs if steps}
    plain = [steps for steps in hardest if hardest[steps] < Technique.MINE_COUNT]
    if not plain:
        raise InvalidValueError("this hint needs the total of mines")
    return slides_of(min(plain, key=lambda steps: (hardest[steps], len(steps))))
