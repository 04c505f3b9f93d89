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
    apply,
    cells_risked,
    has_bit,
    hit_cells,
    is_standard,
    is_untouched,
    neighbours,
    opened_rows,
    require,
    without,
)
from minecore.solver import SharedBudget, Survey, Technique, percent

# A board up to this many cells is surveyed whole, for as long as the budget lasts.
_SMALL_BOARD = 2_500
# A larger one is, for its first guesses, until the surveys have covered this many cells in all.
_CELLS_SURVEYED_WHOLE = 2_000_000
# Two risks that are closer than this would be shown as the same.
_SAME_RISK = 0.005


@attrs.frozen(kw_only=True)
class Guess:
    """A move that opened `cell` when it was not proven safe, with a `risk` of a mine.

    `step` counts the replay's moves from 1. The guess was `forced` if no cell was proven safe, and
    then `best` is the guess that `best_move` makes. Otherwise `best` is a safe cell nearby, and
    `technique` is the simplest that proved one. The guess `lost` if it hit a mine; `wrong_flag` is
    the flag that made a chord do so, and is itself `best` if it was proven safe. If `exact` is
    false, the risks are estimates, and a proof may have been missed.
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
    technique: Technique | None = None
    wrong_flag: Cell | None = None

    def describe(self, *, name_cell: Callable[[Cell], str] = str) -> str:
        """The guess in plain words."""
        cell, best = name_cell(self.cell), name_cell(self.best)
        if self.wrong_flag:
            flag = name_cell(self.wrong_flag)
            text = f"The flag at {flag} was wrong, so the chord opened the mine at {cell}."
            if self.best == self.wrong_flag and not self.forced:
                return f"{text} The flagged cell was provably safe."
            if not self.forced:
                return f"{text} {best} was provably safe."
            if not self.best_risk:
                return f"{text} Fair play would have made {best} safe."
            return (
                f"{text} No {'cell was certainly safe' if self.exact else 'safe cell was found'}."
            )
        about = "" if self.exact else "about "
        if self.risk == 1:
            verdict = f"{cell} was provably a mine"
        elif self.risk == 0:
            verdict = f"fair play made {cell} safe"
        else:
            verdict = f"the chance of a mine at {cell} was {about}{percent(self.risk)}"
        if not self.forced:
            return f"A safe cell was left at {best}; {verdict}."
        forced = f"{'A' if self.risk == 1 else 'The'} guess was forced"
        text = f"{forced if self.exact else 'No safe cell was found'}: {verdict}."
        if self.best_risk < self.risk - _SAME_RISK:
            text += f" The best guess was {best}, at {about}{percent(self.best_risk)}."
        return text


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
    reviewer = _Reviewer(replay.board, protected=protected, fair=replay.fair, start=replay.start)
    guesses = []
    for step, timed in enumerate(replay.moves, 1):
        if progress:
            progress()
        if guess := reviewer.play(timed.move):
            guesses.append(attrs.evolve(guess, step=step, time=timed.time))
    return guesses


def explain_loss(
    board: Board,
    moves: Iterable[Move],
    name_cell: Callable[[Cell], str],
    *,
    fair: bool = False,
    start: Cell | None = None,
) -> str:
    """The verdict on whichever of `moves` hit a mine."""
    for move in moves if is_standard(board.rules) else ():
        if guess := fatal_guess(board, move, fair=fair, start=start):
            return guess.describe(name_cell=name_cell)
        board = apply(board, move)[0]
    return "A mine was hit."


def fatal_guess(board: Board, move: Move, *, fair: bool, start: Cell | None) -> Guess | None:
    """The verdict on a move, if it hits a mine."""
    if not hit_cells(apply(board, move)[0]):
        return None
    return _Reviewer(board, protected=False, fair=fair, start=start).play(move)


class _Reviewer:
    """Follows one game. A board that is meant to be opened at `start` is known to be safe there."""

    def __init__(self, board: Board, *, protected: bool, fair: bool, start: Cell | None) -> None:
        rules = board.rules
        self._board, self._fair = board, fair
        self._start = None if start in board.mines else start
        self._protected = protected and rules.first_click is not FirstClick.UNPROTECTED
        self._cells = rules.height * rules.width
        self._is_large = self._cells > _SMALL_BOARD and is_standard(rules)
        self._cells_left, self._budget = _CELLS_SURVEYED_WHOLE, SharedBudget()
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
        risked = cells_risked(board, move)
        if not self._unproven(risked):
            return None
        if self._start and not board.opened:
            if move.cell == self._start:
                return None
            return self._guess(
                move, risked, Survey.of_all(board, self._budget), (self._start, None)
            )
        if self._is_large or self._budget.is_empty:
            part = Survey.of_part(board, move.cell, self._budget)
            if self._proves(part, risked):
                return None
            is_spent = self._cells_left < self._cells or self._budget.is_empty
            is_fatal = any(cell in board.mines for cell in risked)
            if is_spent and not is_fatal and (safe := self._known_safe(part, move.cell)):
                return self._guess(move, self._unproven(risked), part, safe)
            self._cells_left -= self._cells
        whole = Survey.of_all(board, self._budget)
        if self._proves(whole, risked):
            return None
        return self._guess(move, self._unproven(risked), whole)

    def _unproven(self, cells: list[Cell]) -> list[Cell]:
        return [(row, column) for row, column in cells if not has_bit(self._safe_rows[row], column)]

    def _proves(self, survey: Survey, cells: list[Cell]) -> bool:
        """Remember the safe cells of a survey, and say whether all of `cells` are now known."""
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
        return Survey.of_part(self._board, elsewhere, self._budget).simplest_safe(elsewhere)

    def _guess(
        self,
        move: Move,
        risked: list[Cell],
        survey: Survey,
        safe: tuple[Cell, Technique | None] | None = None,
    ) -> Guess:
        board = self._board
        cell = max(risked, key=lambda each: (each in board.mines, survey.chance(each)))
        risk, lost = survey.chance(cell), cell in board.mines
        wrong_flag = min(wrong_flags(board, move), key=survey.chance, default=None)
        technique, best_risk = None, 0.0
        if wrong_flag and not survey.chance(wrong_flag):
            safe = wrong_flag, survey.technique_for(wrong_flag)
        if safe := safe or survey.simplest_safe(wrong_flag or cell):
            best, technique = safe
        else:
            best = survey.best_guess(board.view())
            if not (self._fair and survey.exact):
                best_risk = survey.chance(best)
            elif not lost:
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


def wrong_flags(board: Board, move: Move) -> list[Cell]:
    """Those round a chord's number. It has as many flags as mines, so a wrong one is fatal."""
    cells = neighbours(move.cell, board.rules) if move.action is Action.CHORD else []
    return [cell for cell in cells if cell in board.flags and cell not in board.mines]
