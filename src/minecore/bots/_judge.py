"""Telling a bot's guesses from its proven moves, as `review` would, but far more cheaply."""

from collections.abc import Sequence

from minecore._core import Action, Board, Cell, Move, Tile, View, neighbours, shown_in_play
from minecore.solver._counting import count_position
from minecore.solver._guessing import cheaply_settled

from ._bot import Bot
from ._players import is_built_in


class Judge:
    """Follows one game. A proof stays true, so most moves need no new look at the position."""

    def __init__(self, bot: Bot) -> None:
        self._built_in = is_built_in(bot)
        self._safe_rows: Sequence[int] = ()

    def doubts(self, moves: Sequence[Move]) -> bool:
        """Whether a turn may hold a guess. A built-in bot makes each in a turn of its own."""
        return not self._built_in or len(moves) == 1

    def is_guess(self, board: Board, move: Move, view: View | None) -> bool:
        """Whether `move` opens a cell that is not proven safe. Give the view if it is at hand."""
        cells = _opened_by(board, move)
        if self._are_proven(cells):
            return False
        position = cheaply_settled(view or board.view())
        self._safe_rows = position.grid.unpack(position.safe)
        if self._are_proven(cells):
            return False
        self._safe_rows = position.grid.unpack(position.safe | count_position(position).proven(0))
        return not self._are_proven(cells)

    def knows_a_safe_cell(self) -> bool:
        """Whether the guess that was just judged was needless."""
        return any(self._safe_rows)

    def _are_proven(self, cells: list[Cell]) -> bool:
        rows = self._safe_rows
        return all(rows and rows[row] >> column & 1 for row, column in cells)


def _opened_by(board: Board, move: Move) -> list[Cell]:
    if move.action is Action.CHORD:
        around = neighbours(move.cell, board.rules)
        return [
            cell for cell in around if shown_in_play(board, cell) in (Tile.HIDDEN, Tile.QUESTION)
        ]
    return [move.cell] if move.action is Action.REVEAL else []
