"""Boards that logic alone can finish."""

from collections.abc import Iterator

import attrs

from minecore._core.board import Board, fixed_board
from minecore._core.deal import (
    NO_GUESS,
    Draw,
    clear_first_click,
    generator,
    lay_mines,
    seed_or_new,
)
from minecore._core.errors import InvalidValueError, MinecoreError, counted, require
from minecore._core.masks import bits
from minecore._core.rules import Cell, FirstClick, Rules, checked_cell, is_standard

from .._counting import Grid, Position, count_position, grid_of

# Plain deals keep all solvable layouts equally likely, so they come first: this many cells' worth.
_PLAIN_CELLS = 30_000
_PASSES_A_DEAL = 30
# In rounds of deduction on a small board: the budget for such a board, and for the largest.
_LEAST_BUDGET, _MOST_BUDGET = 400_000, 4_000_000


class NoBoardFoundError(MinecoreError):
    """No board that needs no guess was found within the budget."""


def no_guess_board(rules: Rules, start: Cell, seed: int | None = None) -> Board:
    """An unopened board that logic alone finishes from `start`, which is a 0 if there is room.

    Within one release, the same arguments give the same board.
    """
    require(rules, Rules, "rules")
    start = checked_cell(start, rules)
    if not is_standard(rules):
        raise InvalidValueError("no-guess boards exist for standard Minesweeper only")
    seed = seed_or_new(seed)
    draw = generator(seed, NO_GUESS).random
    grid = grid_of(rules.height, rules.width)
    game = _Rehearsal(grid, grid.index(start))
    plain_deals = _PLAIN_CELLS // (rules.height * rules.width)
    try:
        for attempt, mines in enumerate(_deals(rules, start, draw)):
            game.mines = grid.pack(mines)
            game.spend(1 + rules.mines // 8)
            if game.is_solvable() if attempt < min(plain_deals, 200) else game.repair(draw):
                break
    except NoBoardFoundError:
        raise NoBoardFoundError(
            f"found no {rules.height} x {rules.width} board with {counted(rules.mines, 'mine')} "
            "that needs no guess; try fewer mines, a smaller board or another first cell"
        ) from None
    return fixed_board(grid.unpack(game.mines), rules.width, rules, seed)


def _deals(rules: Rules, start: Cell, draw: Draw) -> Iterator[tuple[int, ...]]:
    rules = attrs.evolve(rules, first_click=FirstClick.OPENING)
    while True:
        yield clear_first_click(rules, lay_mines(rules, draw), start, int(draw() * 2**53))


class _Rehearsal:
    """Plays a known layout, opening only what a player could prove.

    Knowing the mines makes the usual deductions a few shifts. A number has all its mines just when
    it touches no unknown mine, so nothing needs counting.
    """

    def __init__(self, grid: Grid, start: int) -> None:
        self._grid = grid
        self._start = 1 << start
        self._round_cost = 1 + grid.height * grid.width // 4000
        self._budget = min(_LEAST_BUDGET + 20 * grid.height * grid.width, _MOST_BUDGET)
        self._directions = (1, grid.stride), (grid.stride, 1)
        self.mines = self._unknown = 0

    def spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise NoBoardFoundError

    def is_solvable(self) -> bool:
        if self._has_coin_toss():
            return False
        self._unknown = self._grid.full ^ self._start
        while not self._deduce():
            if not self._count():
                return False
        return True

    def repair(self, draw: Draw) -> bool:
        """Move mines wherever play sticks. That changes numbers already used, so play again."""
        for _ in range(_PASSES_A_DEAL):
            self._unknown = self._grid.full ^ self._start
            if self._deduce():
                return True
            while not self._deduce():
                if not self._unstick(draw):
                    return False
        return False

    def _has_coin_toss(self) -> bool:
        """Whether a mine and a safe cell lie side by side with only mines beyond both ends."""
        safe = self._grid.full ^ self.mines
        hidden = safe & ~self._start
        for along, across in self._directions:
            in_sight = safe | safe << across | safe >> across
            pairs = self.mines & hidden >> along | hidden & self.mines >> along
            if pairs & ~(in_sight << along | in_sight >> 2 * along):
                return True
        return False

    def _deduce(self) -> bool:
        """Use single numbers and pairs of them until stuck. True if the game is finished."""
        spread, mines, unknown = self._grid.spread, self.mines, self._unknown
        safe = self._grid.full ^ mines
        while unknown & safe and unknown & mines:
            self.spend(self._round_cost)
            before = unknown
            unknown &= ~spread(safe & ~(unknown | spread(unknown & mines)))
            unknown &= ~spread(safe & ~spread(unknown & safe))
            if unknown == before:
                unknown &= ~self._pairs(safe & ~unknown, unknown & safe, unknown & mines)
                if unknown == before:
                    self._unknown = unknown
                    return False
        self._unknown = 0
        return True

    def _pairs(self, numbers: int, safe: int, mines: int) -> int:
        """Neighbouring numbers decide their own cells if one's are mines and the other's safe."""
        decided = 0
        for along, across in self._directions:
            any_safe = safe | safe << across | safe >> across
            any_mine = mines | mines << across | mines >> across
            mixed = any_safe << along | any_mine >> 2 * along
            mixed &= any_mine << along | any_safe >> 2 * along
            pairs = numbers & numbers >> along & ~mixed
            # Spare bits must go, or a line drawn across them would reach a cell.
            ends = (pairs >> along | pairs << 2 * along) & self._grid.full
            decided |= ends | ends << across | ends >> across
        return decided

    def _count(self) -> bool:
        """Use the whole solver. True if it decides anything."""
        self.spend(100 * self._round_cost)
        found = count_position(Position.behind(self._grid, self.mines, self._unknown))
        decided = found.proven(0) | found.proven(1)
        self._unknown ^= decided
        return bool(decided)

    def _unstick(self, draw: Draw) -> bool:
        """Make one number's unknown cells all safe or all mines, by swaps with other cells."""
        grid, mines, unknown = self._grid, self.mines, self._unknown
        self.spend(3 * self._round_cost)
        numbers = grid.full & ~(mines | unknown)
        movable = grid.full & ~grid.spread(self._start)
        witnesses = numbers & grid.spread(unknown & movable)
        if witnesses:
            cells = grid.spread(_pick(witnesses, draw)) & unknown
            to_clear, to_fill = cells & mines, cells & ~mines
            clearing = to_clear.bit_count() + draw() < to_fill.bit_count() + 0.5
            changing = to_clear if clearing else to_fill
        else:
            # Known mines wall the rest in, so make a door.
            walls = mines & ~unknown & grid.spread(unknown) & movable
            if not walls:
                return False
            cells = changing = _pick(walls & grid.spread(numbers) or walls, draw)
            clearing = True
        partners = movable & ~cells & (~mines if clearing else mines)
        if partners.bit_count() < changing.bit_count() or changing & ~movable:
            return False
        self.mines ^= changing
        for _ in range(changing.bit_count()):
            partner = _pick(partners & unknown or partners, draw)
            partners ^= partner
            self.mines ^= partner
        return True


def _pick(mask: int, draw: Draw) -> int:
    """One of the set bits, uniformly."""
    offset = 0
    rank = int(draw() * mask.bit_count())
    while mask.bit_length() > 32:
        half = mask.bit_length() // 2
        low = mask & (1 << half) - 1
        if rank < low.bit_count():
            mask = low
        else:
            rank -= low.bit_count()
            mask >>= half
            offset += half
    return 1 << offset + bits(mask)[rank]
