"""Judging moves in order, with work that grows in step with their number.

A move is a guess if it opens a cell that is not proven safe. The cheapest evidence is tried first:

1. A cell that an earlier survey proved is still safe, so most moves cost nothing.
2. On a large board, a survey of the part round the move may prove it.
3. Only a survey of the whole board can show that it was a guess, and give the exact risk. Once
   those have cost too much, a needless guess that did no harm is judged on its part.
"""

from collections.abc import Callable, Iterable

import attrs

from minecore._core import (
    Action,
    Board,
    Cell,
    CellSet,
    FirstClick,
    Move,
    Replay,
    Tile,
    apply,
    has_bit,
    hit_cells,
    is_standard,
    is_untouched,
    neighbours,
    opened_rows,
    require,
    shown_in_play,
    without,
)
from minecore.solver import Technique

from ._guess import Guess
from ._survey import Purse, Survey

# A board up to this many cells is surveyed whole, for as long as the purse lasts.
_SMALL_BOARD = 2_500
# A larger one is, for its first guesses, until the surveys have covered this many cells in all.
_CELLS_SURVEYED_WHOLE = 2_000_000
_OPENABLE = Tile.HIDDEN, Tile.QUESTION


def review(replay: Replay, *, progress: Callable[[], object] | None = None) -> list[Guess]:
    """Every guess in a game, in order. A protected first click is none.

    `progress` is called before each move, and may raise to stop the review.

    >>> import minecore as mc
    >>> game = mc.Session.from_board(mc.Board.from_layout(".*.."))
    >>> _ = game.play(mc.Move("reveal", (0, 0)), mc.Move("reveal", (0, 1)))
    >>> (guess,) = review(game.replay())
    >>> guess.describe()
    'A safe cell was left at (0, 2); (0, 1) was provably a mine.'
    """
    require(replay, Replay, "replay")
    protected = replay.from_seed or is_untouched(replay.board)
    reviewer = _Reviewer(replay.board, protected=protected, fair=replay.fair)
    guesses = []
    for step, timed in enumerate(replay.moves, 1):
        if progress:
            progress()
        if guess := reviewer.play(timed.move):
            guesses.append(attrs.evolve(guess, step=step, time=timed.time))
    return guesses


def explain_loss(
    board: Board, moves: Iterable[Move], name_cell: Callable[[Cell], str], *, fair: bool = False
) -> str:
    """The verdict on whichever of `moves` hit a mine."""
    for move in moves if is_standard(board.rules) else ():
        after = apply(board, move)[0]
        if hit_cells(after) and (guess := _Reviewer(board, protected=False, fair=fair).play(move)):
            return guess.describe(name_cell=name_cell)
        board = after
    return "A mine was hit."


class _Reviewer:
    def __init__(self, board: Board, *, protected: bool, fair: bool) -> None:
        rules = board.rules
        self._board, self._fair = board, fair
        self._protected = protected and rules.first_click is not FirstClick.UNPROTECTED
        self._cells = rules.height * rules.width
        self._is_large = self._cells > _SMALL_BOARD and is_standard(rules)
        self._cells_left, self._purse = _CELLS_SURVEYED_WHOLE, Purse()
        self._safe_rows = [0] * rules.height

    def play(self, move: Move) -> Guess | None:
        """Make the move. If it was a guess, give the verdict, but for its step and time."""
        after = apply(self._board, move)[0]
        guess = None
        if after is not self._board and move.action in (Action.REVEAL, Action.CHORD):
            if not self._protected or hit_cells(after):
                guess = self._judge(move)
            self._protected = False
        self._board = after
        return guess

    def _judge(self, move: Move) -> Guess | None:
        board = self._board
        cells = [move.cell] if move.action is Action.REVEAL else neighbours(move.cell, board.rules)
        risked = [each for each in cells if shown_in_play(board, each) in _OPENABLE]
        if not self._unproven(risked):
            return None
        if self._is_large or self._purse.is_empty:
            part = Survey.of_part(board, move.cell, self._purse)
            if self._proves(part, risked):
                return None
            is_spent = self._cells_left < self._cells or self._purse.is_empty
            is_fatal = any(cell in board.mines for cell in risked)
            if is_spent and not is_fatal and (safe := self._known_safe(part, move.cell)):
                return self._guess(move, self._unproven(risked), part, safe)
            self._cells_left -= self._cells
        whole = Survey.of_all(board, self._purse)
        if self._proves(whole, risked):
            return None
        return self._guess(move, self._unproven(risked), whole)

    def _unproven(self, cells: list[Cell]) -> list[Cell]:
        return [(row, column) for row, column in cells if not has_bit(self._safe_rows[row], column)]

    def _proves(self, survey: Survey, cells: list[Cell]) -> bool:
        for by_counting in False, True:
            survey.note_safe(self._safe_rows, by_counting=by_counting)
            if not self._unproven(cells):
                return True
        return False

    def _known_safe(self, part: Survey, near: Cell) -> tuple[Cell, Technique] | None:
        """A safe cell that can be found without a survey of the whole board."""
        if safe := part.simplest_safe(near):
            return safe
        elsewhere = next(iter(CellSet(without(self._safe_rows, opened_rows(self._board)))), None)
        if elsewhere is None:
            return None
        return Survey.of_part(self._board, elsewhere, self._purse).simplest_safe(elsewhere)

    def _guess(
        self,
        move: Move,
        risked: list[Cell],
        survey: Survey,
        safe: tuple[Cell, Technique] | None = None,
    ) -> Guess:
        board = self._board
        cell = max(risked, key=lambda each: (each in board.mines, survey.chance(each)))
        risk, lost = survey.chance(cell), cell in board.mines
        wrong_flag = min(self._wrong_flags(move), key=survey.chance, default=None)
        technique, best_risk = None, 0.0
        if safe := safe or survey.simplest_safe(wrong_flag or cell):
            best, technique = safe
        else:
            best = survey.best_guess(board.view())
            if not (self._fair and survey.exact):
                best_risk = survey.chance(best)
            elif move.action is Action.REVEAL and not lost:
                risk = 0.0
        return Guess(
            step=0,
            time=0.0,
            cell=cell,
            risk=risk,
            best=best,
            best_risk=best_risk,
            forced=not safe,
            lost=lost,
            exact=survey.exact,
            technique=technique,
            wrong_flag=wrong_flag,
        )

    def _wrong_flags(self, move: Move) -> list[Cell]:
        """Round a chord's number. It has as many flags as mines, so a wrong one is fatal."""
        board = self._board
        cells = neighbours(move.cell, board.rules) if move.action is Action.CHORD else []
        return [cell for cell in cells if cell in board.flags and cell not in board.mines]
