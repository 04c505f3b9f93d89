"""Boards that logic alone can finish.

Deal a layout and rehearse it; if it has the wrong grade, deal again. On Expert about one deal in
ten needs no guess, but on a denser board next to none does. So after a fixed number of plain deals,
each deal is repaired too. The budget counts work and reads no clock, so a seed keeps its board.
"""

from collections.abc import Callable, Iterator

import attrs

from minecore._core import (
    NO_GUESS,
    Board,
    Cell,
    Draw,
    FirstClick,
    Grade,
    InvalidValueError,
    MinecoreError,
    Rules,
    as_grade,
    checked_cell,
    clear_first_click,
    counted,
    fixed_board,
    generator,
    lay_mines,
    seed_or_new,
)

from .._counting import grid_of
from .grading import require_standard
from .impossible import none_exists, why_no_grade
from .rehearsal import TACTICS, Rehearsal
from .repair import repair
from .tactics import by_adjacent_pairs

# Plain deals keep all solvable layouts equally likely, so they come first: this many cells' worth.
_PLAIN_CELLS = 30_000
_MOST_PLAIN_DEALS = 200
# In rounds of single numbers on a small board: the budget for such a board, and for the largest.
_LEAST_BUDGET, _MOST_BUDGET = 400_000, 4_000_000


class NoBoardFoundError(MinecoreError):
    """No board that needs no guess was found within the budget."""


def no_guess_board(
    rules: Rules,
    start: Cell,
    seed: int | None = None,
    *,
    grade: Grade | str | None = None,
    progress: Callable[[], object] | None = None,
) -> Board:
    """An unopened board that logic alone finishes from `start`, which is a 0 if there is room.

    With a `grade`, it has exactly that grade. The same arguments give the same board. `progress`
    is called often, and may raise to stop the search.

    >>> from minecore import solver
    >>> board = no_guess_board(Rules(9, 9, 10), (4, 4), seed=1, grade=Grade.HARD)
    >>> solver.grade(board, (4, 4))
    <Grade.HARD: 3>
    """
    require_standard(rules)
    start = checked_cell(start, rules)
    if grade is not None:
        check_grade(rules, grade := as_grade(grade))
    seed = seed_or_new(seed)
    budget = _Budget(rules, progress)
    try:
        mines = _search(rules, start, grade, generator(seed, NO_GUESS).random, budget)
    except _SpentError:
        advice = "fewer mines, a smaller board" if grade in (None, Grade.EASY) else "another grade"
        problem = f"found no {_wanted(rules, grade)}; try {advice} or another first cell"
        raise NoBoardFoundError(problem) from None
    return fixed_board(mines, rules.width, rules, seed)


def check_grade(rules: Rules, grade: Grade | str) -> None:
    """Refuse at once, with the reason, a grade that no board of these rules can have."""
    require_standard(rules)
    if (grade := as_grade(grade)) is Grade.GUESS:
        raise InvalidValueError("a board that needs no guess is easy, medium or hard, not guess")
    if reason := why_no_grade(rules, grade):
        raise _NoSuchGradeError(f"there is no {_wanted(rules, grade)}: {reason}")


class _NoSuchGradeError(NoBoardFoundError, InvalidValueError):
    """Both a bad argument and a board that is not to be had."""


class _SpentError(Exception):
    pass


class _Budget:
    def __init__(self, rules: Rules, progress: Callable[[], object] | None) -> None:
        cells = rules.height * rules.width
        self._progress = progress
        self._round_cost = 1 + cells // 4000
        self._deal_cost = 1 + rules.mines // 8
        self._left = min(_LEAST_BUDGET + 20 * cells, _MOST_BUDGET)

    def spend(self, rounds: int, deals: int = 0) -> None:
        self._left -= rounds * self._round_cost + deals * self._deal_cost
        if self._left < 0:
            raise _SpentError
        if self._progress:
            self._progress()


def _search(
    rules: Rules, start: Cell, grade: Grade | None, draw: Draw, budget: _Budget
) -> tuple[int, ...]:
    grid = grid_of(rules.height, rules.width)
    game = Rehearsal(grid, 1 << grid.index(start), budget.spend)
    grades = frozenset([grade] if grade else TACTICS)
    tactics = TACTICS[grade] if grade else (by_adjacent_pairs,)
    plain_deals = min(_PLAIN_CELLS // (rules.height * rules.width), _MOST_PLAIN_DEALS)
    for attempt, mines in enumerate(_deals(rules, start, draw)):
        game.mines = grid.pack(mines)
        budget.spend(0, deals=1)
        if attempt == plain_deals and none_exists(rules, start, grades):
            raise NoBoardFoundError(
                f"there is no {_wanted(rules, grade)} from that first cell; "
                "try another number of mines, a larger board or another first cell"
            )
        if attempt < plain_deals:
            found = game.grade(max(grades)) in grades
        else:
            # A repaired board may be easier than its tactics allow.
            found = repair(game, tactics, draw) and (not grade or game.grade(grade) is grade)
        if found:
            break
    return grid.unpack(game.mines)


def _deals(rules: Rules, start: Cell, draw: Draw) -> Iterator[tuple[int, ...]]:
    rules = attrs.evolve(rules, first_click=FirstClick.OPENING)
    while True:
        yield clear_first_click(rules, lay_mines(rules, draw), start, int(draw() * 2**53))


def _wanted(rules: Rules, grade: Grade | None) -> str:
    board = f"{rules.height} x {rules.width} board with {counted(rules.mines, 'mine')}"
    return f"{grade} {board}" if grade else f"{board} that needs no guess"
