"""The rules of the game choose among the readings that the looks allow.

A wrong digit almost always makes a position impossible, the more so as a whole group changes with
it. So the cheapest possible reading is taken. If a second one is possible too, the cells where
they differ are in doubt; if none is, so are the numbers at fault and all that was unsure.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from minecore import solver

from ._arrays import Array, neighbours
from ._choice import Choice

# Readings put to the solver for one board. What they leave untried stays in doubt.
_MOST_PROOFS = 60
_MOST_PAIRED = 16


class Verdict(NamedTuple):
    """Boards of symbols, and of whether each is in doubt."""

    symbols: Array
    doubtful: Array


class _Change(NamedTuple):
    cost: float
    choice: int
    symbol: str


def numbers_in(symbols: Array) -> Array:
    """-1 where there is none."""
    codes = symbols.view(np.int32) - ord("0")
    return np.where((codes >= 0) & (codes <= 8), codes, -1)


def judge(choices: list[Choice], shape: tuple[int, int]) -> Verdict:
    symbols, doubtful = np.full(shape, "."), np.zeros(shape, bool)
    for choice in choices:
        symbols.flat[choice.cells] = choice.best
        doubtful.flat[choice.cells] = choice.strange
    symbols = _mended(symbols, choices)
    possible: list[Array] = []
    for proofs, reading in enumerate(_readings(symbols, choices)):
        if proofs == _MOST_PROOFS:
            return Verdict((possible or [symbols])[0], doubtful | _unsure(choices, shape))
        if not _impossible_numbers(reading).any():
            possible.append(reading)
    if possible:
        return Verdict(possible[0], doubtful | np.any(possible != possible[0], axis=0))
    faults = _plain_faults(symbols) | _impossible_numbers(symbols)
    return Verdict(symbols, doubtful | faults | _unsure(choices, shape))


def _unsure(choices: list[Choice], shape: tuple[int, int]) -> Array:
    unsure = np.zeros(shape, bool)
    for choice in choices:
        unsure.flat[choice.cells] = len(choice.symbols) > 1
    return unsure


def _changes(symbols: Array, choices: list[Choice]) -> list[_Change]:
    return sorted(
        _Change(cost, index, symbol)
        for index, choice in enumerate(choices)
        for symbol, cost in choice.symbols.items()
        if (symbols.flat[choice.cells[:1]] != symbol).any()
    )


def _changed(symbols: Array, choices: list[Choice], *changes: _Change) -> Array:
    reading = symbols.copy()
    for change in changes:
        reading.flat[choices[change.choice].cells] = change.symbol
    return reading


def _mended(symbols: Array, choices: list[Choice]) -> Array:
    """`symbols` after each change, the cheapest first, that lessens its plain faults."""
    faults = _plain_faults(symbols).sum()
    for change in _changes(symbols, choices):
        reading = _changed(symbols, choices, change)
        if faults and (left := _plain_faults(reading).sum()) < faults:
            symbols, faults = reading, left
    return symbols


def _readings(symbols: Array, choices: list[Choice]) -> Iterator[Array]:
    """`symbols`, and what one or two changes make of it, unless that has a plain fault."""
    changes = _changes(symbols, choices)
    pairs = [(a, b) for a, b in combinations(changes[:_MOST_PAIRED], 2) if a.choice != b.choice]
    for some in [(), *zip(changes), *pairs]:
        reading = _changed(symbols, choices, *some)
        if not _plain_faults(reading).any():
            yield reading


def _plain_faults(symbols: Array) -> Array:
    """The zeros that touch a hidden cell, and the numbers that single numbers refute."""
    numbers = numbers_in(symbols)
    unopened = numbers < 0
    room = neighbours(unopened)
    mines = unopened & (neighbours(numbers == room) > 0)
    found = neighbours(mines)
    safe = unopened & ~mines & (neighbours(numbers == found) > 0)
    unmet = (numbers > room - neighbours(safe)) | (~unopened & (numbers < found))
    faults: Array = unmet | ((numbers == 0) & (neighbours(symbols == ".") > 0))
    return faults


def _impossible_numbers(symbols: Array) -> Array:
    faults = np.zeros(symbols.shape, bool)
    try:
        solver.prove(numbers_in(symbols).tolist())
    except solver.ImpossiblePositionError as error:
        faults[tuple(zip(*error.cells, strict=True))] = True
    return faults


def is_won(symbols: Array, mines: int | None) -> bool:
    """Whether every unopened cell is a mine, by the total or else by the numbers."""
    numbers = numbers_in(symbols)
    unopened = numbers < 0
    if mines is not None:
        return bool(unopened.sum() == mines)
    counted = (unopened | (numbers == neighbours(unopened))).all()
    walled_in = (symbols == ".") & (neighbours(~unopened) == 0)
    return bool(counted and not walled_in.any())
