"""Boards that logic alone can finish.

Deal a layout and play it through; if it has the wrong grade, deal again. On Expert about one deal
in ten needs no guess, but on a denser board next to none does. So after a fixed number of plain
deals, each deal is *repaired* wherever play sticks, as in Simon Tatham's Mines:

    0 1 * . .        0 0 . . *      Nothing tells the first two hidden cells apart, so both are
    0 1 . . .   to   0 0 . . .      made safe, and their mine goes to a cell that is still unknown.

The budget counts work and reads no clock, so a seed keeps its board. A board that cannot exist is
refused without spending it, by a few arguments or, where the layouts are few, by trying them all.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import combinations, product
from math import comb

import attrs

from minecore._core import (
    NO_GUESS,
    Board,
    Cell,
    Draw,
    FirstClick,
    Grade,
    GradeLike,
    InvalidValueError,
    MinecoreError,
    Rules,
    RulesLike,
    as_grade,
    as_rules,
    bits,
    checked_cell,
    clear_first_click,
    counted,
    fixed_board,
    generator,
    lay_mines,
    seed_or_new,
)

from .._counting import grid_of
from .grading import TACTICS, Playthrough, Tactic, by_adjacent_pairs, require_standard

# Plain deals keep all solvable layouts equally likely, so they come first: this many cells' worth.
_PLAIN_CELLS = 30_000
_MOST_PLAIN_DEALS = 200
# In rounds of single numbers on a small board: the budget for such a board, and for the largest.
_LEAST_BUDGET, _MOST_BUDGET = 400_000, 4_000_000
_REPAIR_PASSES = 30
_ROUNDS_A_SWAP = 3
# Up to this many layouts, every one is tried.
_MOST_LAYOUTS = 5_000
_CORNER_OPENING = 4


class NoBoardFoundError(MinecoreError):
    """No board that needs no guess was found within the budget."""


def no_guess_board(
    rules: RulesLike,
    start: Cell,
    seed: int | None = None,
    *,
    grade: GradeLike | None = None,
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
    require_standard(rules := as_rules(rules))
    start = checked_cell(start, rules)
    if grade is not None:
        check_grade(rules, grade := as_grade(grade))
    seed = seed_or_new(seed)
    budget = _Budget(rules, progress)
    try:
        mines = _search(rules, start, grade, generator(seed, NO_GUESS).random, budget)
    except _BudgetSpentError:
        advice = "fewer mines, a smaller board" if grade in (None, Grade.EASY) else "another grade"
        problem = f"found no {_wanted(rules, grade)}; try {advice} or another first cell"
        raise NoBoardFoundError(problem) from None
    return fixed_board(mines, rules.width, rules, seed)


def check_grade(rules: RulesLike, grade: GradeLike) -> None:
    """Refuse at once, with the reason, a grade that no board of these rules can have."""
    require_standard(rules := as_rules(rules))
    if (grade := as_grade(grade)) is Grade.GUESS:
        raise InvalidValueError("a board that needs no guess is easy, medium or hard, not guess")
    if reason := _why_no_grade(rules, grade):
        raise _NoSuchGradeError(f"there is no {_wanted(rules, grade)}: {reason}")


class _NoSuchGradeError(NoBoardFoundError, InvalidValueError):
    """Both a bad argument and a board that is not to be had."""


class _BudgetSpentError(Exception):
    """Stops the search, however deep it is."""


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
            raise _BudgetSpentError
        if self._progress:
            self._progress()


def _search(
    rules: Rules, start: Cell, grade: Grade | None, draw: Draw, budget: _Budget
) -> tuple[int, ...]:
    grid = grid_of(rules.height, rules.width)
    game = Playthrough(grid, 1 << grid.index(start), budget.spend)
    grades = frozenset([grade] if grade else TACTICS)
    tactics = TACTICS[grade] if grade else (by_adjacent_pairs,)
    plain_deals = min(_PLAIN_CELLS // (rules.height * rules.width), _MOST_PLAIN_DEALS)
    for attempt, mines in enumerate(_deals(rules, start, draw)):
        game.mines = grid.pack(mines)
        budget.spend(0, deals=1)
        if attempt == plain_deals and _none_exists(rules, start, grades):
            raise NoBoardFoundError(
                f"there is no {_wanted(rules, grade)} from that first cell; "
                "try another number of mines, a larger board or another first cell"
            )
        if attempt < plain_deals:
            found = game.grade(max(grades)) in grades
        else:
            # A repaired board may be easier than its tactics allow.
            found = _repair(game, tactics, draw) and (not grade or game.grade(grade) is grade)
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


def _repair(game: Playthrough, tactics: Sequence[Tactic], draw: Draw) -> bool:
    """Change the game's mines until `tactics` finish it. False if that stalls."""
    for _ in range(_REPAIR_PASSES):
        # Swaps change numbers that were already used, so a whole game must need none.
        game.restart()
        if game.play(tactics):
            return True
        while not game.play(tactics):
            if not _unstick(game, draw):
                return False
    return False


def _unstick(game: Playthrough, draw: Draw) -> bool:
    """Make one number's unknown cells all safe or all mines, by swaps with other cells."""
    grid, mines, unknown = game.grid, game.mines, game.unknown
    game.spend(_ROUNDS_A_SWAP)
    numbers = grid.full & ~(mines | unknown)
    movable = grid.full & ~grid.spread(game.start)
    witnesses = numbers & grid.spread(unknown & movable)
    if witnesses:
        cells = grid.spread(_pick(witnesses, draw)) & unknown
        to_clear, to_fill = cells & mines, cells & ~mines
        # Whichever takes fewer swaps; the draw breaks a tie.
        clearing = to_clear.bit_count() + draw() < to_fill.bit_count() + 0.5
        changing = to_clear if clearing else to_fill
    else:
        # Known mines wall the rest in, so make a door.
        walls = mines & ~unknown & grid.spread(unknown) & movable
        if not walls:
            return False
        cells = changing = _pick((walls & grid.spread(numbers)) or walls, draw)
        clearing = True
    partners = movable & ~cells & (~mines if clearing else mines)
    if partners.bit_count() < changing.bit_count() or (changing & ~movable):
        return False
    game.mines ^= changing
    for _ in range(changing.bit_count()):
        partner = _pick((partners & unknown) or partners, draw)
        partners ^= partner
        game.mines ^= partner
    return True


def _pick(mask: int, draw: Draw) -> int:
    """One of the set bits, uniformly. Halving finds it without listing them all."""
    offset = 0
    rank = int(draw() * mask.bit_count())
    while mask.bit_length() > 32:
        half = mask.bit_length() // 2
        lower_half = mask & ((1 << half) - 1)
        if rank < lower_half.bit_count():
            mask = lower_half
        else:
            rank -= lower_half.bit_count()
            mask >>= half
            offset += half
    return 1 << (offset + bits(mask)[rank])


def _why_no_grade(rules: Rules, grade: Grade) -> str | None:
    """The reason why no board has this grade, wherever it is opened, if one is known."""
    cells = rules.height * rules.width
    if grade is not Grade.EASY:
        if not rules.mines:
            return "with no mine, the first click wins"
        if cells - rules.mines <= _CORNER_OPENING:
            return "with so few safe cells, the first click wins or leaves a guess"
        if min(rules.height, rules.width) <= 2:
            return "on so narrow a board, only a guess helps where single numbers do not"
    # The other three quarters of the board mirror this one.
    rows, columns = range((rules.height + 1) // 2), range((rules.width + 1) // 2)
    most = _MOST_LAYOUTS // (len(rows) * len(columns))
    starts = product(rows, columns)
    if most and all(_none_exists(rules, start, frozenset([grade]), most) for start in starts):
        return "none of the layouts has that grade"
    return None


@lru_cache(maxsize=64)
def _none_exists(rules: Rules, start: Cell, grades: Set[Grade], most: int = _MOST_LAYOUTS) -> bool:
    """Whether there are at `most` so many layouts for `start`, and none has any of `grades`."""
    grid = grid_of(rules.height, rules.width)
    game = Playthrough(grid, 1 << grid.index(start))
    opening = grid.spread(game.start) & grid.full
    places, certain = grid.full ^ opening, 0
    if places.bit_count() < rules.mines:
        # Mines come beside the start only once every other cell has one.
        places, certain = opening ^ game.start, places
    room, count = places.bit_count(), rules.mines - certain.bit_count()
    if (room > most and count not in (0, room)) or comb(room, count) > most:
        return False
    for mines in combinations(bits(places), count):
        game.mines = certain | grid.mask(mines)
        if game.grade(max(grades)) in grades:
            return False
    return True
