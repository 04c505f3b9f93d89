"""Puzzles: small positions from real play, in which the next safe cell takes just one grade.

A small board is dealt and played by proofs alone. Each position on the way is graded by what it
takes to find any safe cell there, and one of those with the wanted grade is picked.
"""

from collections.abc import Iterator
from typing import NamedTuple

from minecore._core import (
    NO_GUESS,
    Board,
    Grade,
    GradeLike,
    InvalidValueError,
    Rules,
    as_grade,
    fixed_board,
    generator,
    lay_mines,
    seed_or_new,
    set_up,
)

from .._counting import BitGrid, grid_of
from .grading import beside_none_of, by_counting, by_pairs_of

_RULES = Rules(8, 8, 12)
# With less open there is little to read, and with more there is little left to choose from.
_OPEN_CELLS = range(12, 48)
# Late hard positions nearly all turn on the mine count, so a share of hard puzzles must be early.
_EARLY_OPEN_CELLS, _EARLY_SHARE = range(12, 34), 1 / 3
# An easy puzzle with many answers would be solved by luck.
_MOST_EASY_ANSWERS = 4


class _GradedPosition(NamedTuple):
    grade: Grade
    opened: int
    # The mines that single numbers prove, and the safe cells that `grade` finds first.
    plain_mines: int
    answers: int


def puzzle(grade: GradeLike, seed: int | None = None) -> Board:
    """A small set-up board on which finding any safe cell takes exactly `grade`.

    Its flags are on mines that single numbers prove. The same arguments give the same puzzle.

    >>> from minecore.solver import hint
    >>> hint(puzzle(Grade.MEDIUM, seed=1).view()).technique
    <Technique.TWO_NUMBERS: 2>
    """
    if (grade := as_grade(grade)) is Grade.GUESS:
        raise InvalidValueError("a puzzle has a safe cell to find, so it is easy, medium or hard")
    draw = generator(seed_or_new(seed), NO_GUESS).random
    grid = grid_of(_RULES.height, _RULES.width)
    is_early = grade is Grade.HARD and draw() < _EARLY_SHARE
    open_cells = _EARLY_OPEN_CELLS if is_early else _OPEN_CELLS
    while True:
        layout = lay_mines(_RULES, draw)
        start = grid.index((int(draw() * grid.height), int(draw() * grid.width)))
        moments = [
            moment
            for moment in _play(grid, grid.pack(layout), 1 << start, grade, open_cells)
            if moment.grade is grade and moment.opened.bit_count() in open_cells
            if grade is not Grade.EASY or moment.answers.bit_count() <= _MOST_EASY_ANSWERS
        ]
        if moments:
            break
    moment = moments[int(draw() * len(moments))]
    flags = moment.plain_mines
    if grade is Grade.EASY:
        # Finding the mines near an answer is the puzzle.
        flags &= ~grid.spread(grid.spread(moment.answers) & moment.opened)
    board = fixed_board(layout, grid.width, _RULES)
    return set_up(board, grid.unpack(moment.opened), grid.unpack(flags))


def _play(
    grid: BitGrid, mines: int, start: int, hardest: Grade, open_cells: range
) -> Iterator[_GradedPosition]:
    """The positions of a game that opens at a 0, for as long as it needs no more than `hardest`."""
    zeros = grid.full & ~grid.spread(mines)
    opened, opening = 0, start & zeros
    while opening:
        while opening:
            opened |= opening
            opening = grid.spread(opening & zeros) & grid.full & ~opened
        if opened.bit_count() >= open_cells.stop:
            return
        moment = _judge(grid, mines, opened, hardest)
        yield moment
        opening = moment.answers


def _judge(grid: BitGrid, mines: int, opened: int, hardest: Grade) -> _GradedPosition:
    """What it takes to find a safe cell. Until one is found, only mines are learnt."""
    safe = grid.full & ~(mines | opened)
    plain_mines = mines & beside_none_of(grid, opened, safe)
    unfound = mines ^ plain_mines
    if answers := safe & beside_none_of(grid, opened, unfound):
        return _GradedPosition(Grade.EASY, opened, plain_mines, answers)
    before = 0
    while unfound not in (0, before) and hardest >= Grade.MEDIUM:
        before, decided = unfound, by_pairs_of(grid, opened, safe, unfound)
        unfound &= ~decided
        if answers := safe & (decided | beside_none_of(grid, opened, unfound)):
            return _GradedPosition(Grade.MEDIUM, opened, plain_mines, answers)
    if unfound and hardest is Grade.HARD:
        answers = safe & by_counting(grid, mines, safe | unfound)
    return _GradedPosition(Grade.HARD if answers else Grade.GUESS, opened, plain_mines, answers)
