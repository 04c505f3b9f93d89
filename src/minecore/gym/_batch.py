"""The rules a second time, for many boards at once. A test holds them to the core's.

A board is a row of an array, with an `int8` for each cell. A mine and a hidden cell are both -1,
which has every bit set, so a cell is opened by `shown &= numbers`, and a mine never shows.

Mines are laid at the first click, around it. That gives each layout the same chance as the core
does by moving them away.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minecore._core import FirstClick, Rules

Indexes: TypeAlias = NDArray[np.intp]
Bytes: TypeAlias = NDArray[np.uint8]

_BITS = (1 << np.arange(8)).astype(np.uint8)
_TOP_BIT, _LAST_KEY = np.uint32(2**31), np.uint32(2**32 - 1)


class Batch:
    def __init__(self, rules: Rules, count: int) -> None:
        cells = rules.height * rules.width
        self.rules, self.safe_cells = rules, cells - rules.mines
        self.shown = np.full((count, cells), -1, np.int8)
        self.numbers = np.zeros((count, cells), np.int8)
        self.dealt = np.zeros(count, np.bool_)
        self.to_go = np.full(count, self.safe_cells)
        self._starts = np.arange(count) * cells

    def clear(self, boards: Indexes) -> None:
        self.shown[boards], self.dealt[boards], self.to_go[boards] = -1, False, self.safe_cells

    def reveal(
        self, cells: Indexes, playing: NDArray[np.bool_], rng: np.random.Generator
    ) -> NDArray[np.bool_]:
        """Reveal a cell of each board that is `playing`, and say which of them hit a mine."""
        if len(new := (playing & ~self.dealt).nonzero()[0]):
            self.numbers[new] = _numbers(_lay_mines(self.rules, cells[new], rng), self.rules)
            self.dealt[new] = True
        at, shown = self._starts + cells, self.shown.reshape(-1)
        numbers = self.numbers.take(at)
        opens = playing & (shown.take(at) != numbers)
        self.to_go -= opens
        shown[at[opens]] = numbers[opens]
        if len(boards := (opens & (numbers == 0)).nonzero()[0]):
            self._open_around(boards, cells[boards])
        hit: NDArray[np.bool_] = playing & (numbers < 0)
        return hit

    def _open_around(self, boards: Indexes, cells: Indexes) -> None:
        numbers = self.numbers.take(boards, axis=0)
        numbers |= _beyond_openings(numbers, cells, self.rules)
        numbers &= self.shown.take(boards, axis=0)
        self.shown[boards] = numbers
        self.to_go[boards] = _count(numbers < 0) - self.rules.mines


def _lay_mines(rules: Rules, clicks: Indexes, rng: np.random.Generator) -> NDArray[np.bool_]:
    """Each cell draws a key, and the lowest keys are the mines.

    The click's neighbours get keys above all others, so they take only the mines for which there
    is no other room, and the click itself gets the highest.
    """
    count, cells = len(clicks), rules.height * rules.width
    if not rules.mines:
        return np.zeros((count, cells), np.bool_)
    pairs = rng.integers(2**64, size=(count * cells + 1) // 2, dtype=np.uint64)
    keys, starts = pairs.view(np.uint32)[: count * cells], np.arange(count) * cells
    keys >>= 1
    if rules.first_click is FirstClick.OPENING:
        keys[starts + _blocks(clicks, rules)] |= _TOP_BIT
    if rules.first_click is not FirstClick.UNPROTECTED:
        keys[starts + clicks] = _LAST_KEY
    keys, last = keys.reshape(count, cells), rules.mines - 1
    mines: NDArray[np.bool_] = keys <= np.partition(keys, last)[:, last, np.newaxis]
    if np.count_nonzero(mines) > count * rules.mines:
        tied = _count(mines) > rules.mines
        mines[tied] = _lay_mines(rules, clicks[tied], rng)
    return mines


def _blocks(cells: Indexes, rules: Rules) -> Indexes:
    """The 3 x 3 block around each cell, as a column. At an edge, some cells come twice."""
    rows, columns = np.divmod(cells, rules.width)
    steps = np.array([[-1], [0], [1]])
    rows = np.minimum(np.maximum(rows + steps, 0), rules.height - 1)
    columns = np.minimum(np.maximum(columns + steps, 0), rules.width - 1)
    blocks: Indexes = (rows[:, np.newaxis] * rules.width + columns).reshape(9, -1)
    return blocks


def _numbers(mines: NDArray[np.bool_], rules: Rules) -> NDArray[np.int8]:
    strip = _Strip(len(mines), rules)
    around = strip.over_blocks(np.add, strip.holding(mines.view(np.uint8)))
    return strip.boards_of(around).view(np.int8) | -mines.view(np.int8)


def _beyond_openings(numbers: NDArray[np.int8], cells: Indexes, rules: Rules) -> NDArray[np.int8]:
    """0 in the opening that spreads from each board's cell, and -1 elsewhere.

    Eight boards share a byte, a bit each, so that each round of spreading has little to read.
    """
    count, size = numbers.shape
    layers = -(-count // 8)
    zeros = np.zeros((8 * layers, size), np.bool_)
    np.equal(numbers, 0, out=zeros[:count])
    packed = np.bitwise_or.reduce(zeros.view(np.uint8).reshape(8, -1) * _BITS[:, np.newaxis])
    clicks = np.zeros(layers * size, np.uint8)
    bit, layer = np.divmod(np.arange(count), layers)
    np.add.at(clicks, layer * size + cells, _BITS[bit])

    strip = _Strip(layers, rules)
    passable, reached = strip.holding(packed)[strip.inside], strip.holding(clicks)
    inside, before = reached[strip.inside], b""
    while before != (before := inside.tobytes()):
        opened = strip.over_blocks(np.bitwise_or, reached)
        np.bitwise_and(opened, passable, out=inside)

    beyond: NDArray[np.bool_] = (strip.boards_of(opened).reshape(-1) & _BITS[:, np.newaxis]) == 0
    return -beyond.view(np.int8).reshape(-1, size)[:count]


class _Strip:
    """Boards end to end in one flat array, with a blank after each row and a blank row after each
    board. A neighbour is then always a fixed step away, and never round an edge."""

    def __init__(self, count: int, rules: Rules) -> None:
        self._shape = count, rules.height + 1, rules.width + 1
        self._stride = rules.width + 1
        margin = self._stride + 1
        self._length = count * (rules.height + 1) * self._stride + 2 * margin
        self.inside = slice(margin, -margin)

    def holding(self, boards: Bytes) -> Bytes:
        strip = np.zeros(self._length, np.uint8)
        cells = strip[self.inside].reshape(self._shape)[:, :-1, :-1]
        cells[...] = boards.reshape(cells.shape)
        return strip

    def over_blocks(self, join: np.ufunc, strip: Bytes) -> Bytes:
        """Each 3 x 3 block joined into its middle cell. The result has no margins."""
        stride = self._stride
        across = join(join(strip[:-2], strip[1:-1]), strip[2:])
        down = join(across[: -2 * stride], across[stride:-stride])
        joined: Bytes = join(down, across[2 * stride :])
        return joined

    def boards_of(self, inside: Bytes) -> Bytes:
        return inside.reshape(self._shape)[:, :-1, :-1].reshape(self._shape[0], -1)


def _count(cells: NDArray[np.bool_]) -> NDArray[Any]:
    counts: NDArray[Any] = cells.view(np.uint8).sum(axis=1, dtype=np.uint32)
    return counts
