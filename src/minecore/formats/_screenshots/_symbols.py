"""The symbol in each cell: the rules of the game choose among the network's guesses.

Cells are first gathered into *choices*, which each show one symbol. Numbers that look alike are one
choice. So is a patch of blank cells, which is all zeros or all hidden, as a zero never touches a
hidden cell. A cell that something covers is taken as hidden, which can never make a proof false.

A wrong symbol almost always makes a position impossible, the more so as a whole choice changes with
it. So the likeliest possible reading is taken. If a second one is possible too, the cells where
they differ are in doubt; if none is, so are the numbers at fault.
"""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from minecore import solver

from .._reading import SIDES, Side
from ._extent import Extent
from ._network import Array, Guesses, Kind

# Probabilities: of what is taken as certain, and of the least likely symbol that is tried.
_SURE = 0.9
_WORTH_TRYING = 0.03
# The cosine between two tiles' shapes.
_ALIKE = 0.92
# Readings put to the solver for one board. What they leave untried stays in doubt.
_MOST_PROOFS = 40
_MOST_PAIRED = 12


class Verdict(NamedTuple):
    """A board of symbols, with masks of the cells that are in doubt and that are covered."""

    symbols: Array
    doubtful: Array
    covered: Array
    open_sides: tuple[Side, ...]

    @property
    def numbered(self) -> Array:
        numbered: Array = _numbers(self.symbols) > 0
        return numbered

    def is_won(self, mines: int | None) -> bool:
        """Whether it is clear that every unopened cell is a mine."""
        if self.open_sides or self.doubtful.any() or self.covered.any():
            return False
        numbers = _numbers(self.symbols)
        unopened = numbers < 0
        walled_in = (self.symbols == ".") & (_around(~unopened) == 0)
        counted = (unopened | (numbers == _around(unopened))).all()
        return bool(counted and (not walled_in.any() if mines is None else unopened.sum() == mines))


class Choice(NamedTuple):
    """A mask of cells that all show one symbol, and the probability of each that it may be."""

    cells: Array
    chances: dict[str, float]

    @property
    def ranked(self) -> list[str]:
        best, *others = sorted(self.chances, key=self.chances.__getitem__, reverse=True)
        return [best, *(symbol for symbol in others if self.chances[symbol] > _WORTH_TRYING)]


def judge(extent: Extent) -> Verdict:
    kinds = _kinds(extent.guesses)
    covered = _covered(kinds, extent)
    best = np.where(covered, Kind.COVERED, kinds.argmax(axis=-1))

    symbols = np.where((best == Kind.FLAG) & (kinds[..., Kind.HIDDEN] < 1 - _SURE), "F", ".")
    symbols[best == Kind.MINE] = "*"
    blanks, odd = _blank_choices(kinds, (best == Kind.HIDDEN) | (best == Kind.ZERO))
    choices = [*_number_choices(kinds, extent, best == Kind.NUMBER), *blanks]
    for choice in choices:
        symbols[choice.cells] = choice.ranked[0]
    verdict = Verdict(symbols, np.zeros_like(covered), covered | odd, extent.open_sides)
    unsure = [choice for choice in choices if len(choice.ranked) > 1]
    ruled = _by_the_rules(verdict, unsure)
    if ruled.doubtful.any() and not unsure and not _faults(symbols, SIDES).any():
        # Clear numbers need mines beyond a side: it is a cut-out, pasted on a page.
        ruled = verdict._replace(open_sides=SIDES)
    return _with_mines_settled(ruled, kinds[..., Kind.MINE] > _SURE)


def _kinds(guesses: Guesses) -> Array:
    """The probability of each kind for cells that are known to be a board's."""
    kinds = guesses.kinds.copy()
    # What looks like the surroundings lies on the board, unless zeros look like that too.
    kinds[..., Kind.COVERED] += kinds[..., Kind.OUTSIDE] / 3
    kinds[..., Kind.OUTSIDE] = 0
    kinds /= kinds.sum(axis=-1, keepdims=True)
    # The twin of a clear cell is of its kind, whatever its neighbours suggest.
    models = kinds[..., [Kind.NUMBER, Kind.FLAG]].max(axis=-1) > _SURE
    others = ~models & (kinds[..., [Kind.HIDDEN, Kind.ZERO]].sum(axis=-1) < _SURE)
    if models.any():
        likeness = guesses.shapes[others] @ guesses.shapes[models].T
        twins = kinds[models][likeness.argmax(axis=1)]
        kinds[others] = np.where(likeness.max(axis=1)[:, None] > _ALIKE, twins, kinds[others])
    blanks = [guesses.twins(kinds[..., kind] > _SURE) for kind in (Kind.HIDDEN, Kind.ZERO)]
    for kind, these, those in (Kind.HIDDEN, *blanks), (Kind.ZERO, *blanks[::-1]):
        kinds[these & ~those & (kinds[..., Kind.COVERED] > 1 - _SURE)] = np.eye(len(Kind))[kind]
    return kinds


def _covered(kinds: Array, extent: Extent) -> Array:
    """The cells that something hides, and those beside them or cut off that are not quite clear."""
    hidden_from_us = kinds[..., Kind.COVERED]
    number = kinds[..., Kind.NUMBER] * extent.guesses.digits.max(axis=-1)
    unopened = kinds[..., Kind.HIDDEN] + kinds[..., Kind.FLAG] + kinds[..., Kind.MINE]
    unclear = np.maximum.reduce([number, unopened, kinds[..., Kind.ZERO]]) < _SURE
    covered: Array = (hidden_from_us > 0.5) | unclear & ((hidden_from_us > 0.1) | extent.trimmed)
    return covered | unclear & (_around(covered) > 0)


def _number_choices(kinds: Array, extent: Extent, left: Array) -> Iterator[Choice]:
    digits, shapes = extent.guesses.digits, extent.guesses.shapes
    sureness, best = digits.max(axis=-1) * kinds[..., Kind.NUMBER], digits.argmax(axis=-1)
    while left.any():
        model = np.unravel_index(np.where(left, sureness, -1).argmax(), left.shape)
        cells = left & (best == best[model]) & (shapes @ shapes[model] > _ALIKE)
        cells[model] = True
        left = left & ~cells
        kind = kinds[cells].mean(axis=0)
        chances = dict(zip("12345678", digits[cells].mean(axis=0) * kind[Kind.NUMBER], strict=True))
        yield Choice(cells, chances | {"0": kind[Kind.ZERO], "F": kind[Kind.FLAG]})


def _blank_choices(kinds: Array, blank: Array) -> tuple[list[Choice], Array]:
    """A choice for each patch, and the odd cells: those that look unlike the rest of theirs."""
    lean = np.log((kinds[..., Kind.ZERO] + 1e-3) / (kinds[..., Kind.HIDDEN] + 1e-3))
    choices, odd = [], np.zeros_like(blank)
    for patch in _patches(blank):
        # Neighbours share their evidence, so a patch is not as sure as their sum.
        score = lean[patch].sum() / patch.sum() ** 0.5
        against = patch & (lean * np.sign(score) < -np.log(_SURE / (1 - _SURE)))
        if score > 0 or against.sum() > 1:
            odd |= against
        zero = (1 + np.tanh(score / 2)) / 2
        choices.append(Choice(patch & ~odd, {"0": zero, ".": 1 - zero}))
    return choices, odd


def _patches(cells: Array) -> Iterator[Array]:
    """The groups of `cells` that are joined by sides or corners."""
    left = {(row, column) for row, column in np.argwhere(cells).tolist()}
    while left:
        patch, found = np.zeros_like(cells), [left.pop()]
        for row, column in found:
            patch[row, column] = True
            near = left & {(row + i, column + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}
            left -= near
            found += near
        yield patch


def _by_the_rules(verdict: Verdict, choices: list[Choice]) -> Verdict:
    """The likeliest reading that is possible. `choices` are those with more than one symbol."""
    changes = [(choice, symbol) for choice in choices for symbol in choice.ranked[1:]]
    changes.sort(key=lambda change: -change[0].chances[change[1]])
    symbols = verdict.symbols
    for choice, symbol in changes:
        changed = np.where(choice.cells, symbol, symbols)
        if _plain_faults(changed, verdict).sum() < _plain_faults(symbols, verdict).sum():
            symbols = changed

    plausible = (
        each for each in _readings(symbols, choices) if not _plain_faults(each, verdict).any()
    )
    tried = list(islice(plausible, _MOST_PROOFS))
    possible = [each for each in tried if not _faults(each, verdict.open_sides).any()]
    unsure = np.any([verdict.doubtful, *(choice.cells for choice in choices)], axis=0)
    if possible:
        differ = np.any(possible != possible[0], axis=0)
        return verdict._replace(
            symbols=possible[0], doubtful=unsure if len(tried) == _MOST_PROOFS else differ
        )
    faults = _plain_faults(symbols, verdict) | _faults(symbols, verdict.open_sides)
    return verdict._replace(symbols=symbols, doubtful=faults | unsure)


def _readings(symbols: Array, choices: list[Choice]) -> Iterator[Array]:
    """`symbols`, and what another symbol for one or two of the choices makes of it."""
    changes = [
        (choice.cells, symbol)
        for choice in choices
        for symbol in choice.ranked
        if (symbols[choice.cells] != symbol).any()
    ]
    for some in [(), *zip(changes), *combinations(changes[:_MOST_PAIRED], 2)]:
        reading = symbols
        for cells, symbol in some:
            reading = np.where(cells, symbol, reading)
        yield reading


def _plain_faults(symbols: Array, verdict: Verdict) -> Array:
    """The numbers that single numbers refute. Quicker than the solver, and it finds them all."""
    numbers = _numbers(symbols)
    for side in SIDES:
        edge = np.array([side == each for each in SIDES], int).reshape(2, 2)
        numbers = np.pad(numbers, edge, constant_values=-1 if side in verdict.open_sides else 9)
    unopened = numbers < 0
    room = _around(unopened)
    mines = unopened & (_around(numbers == room) > 0)
    found = _around(mines)
    safe = unopened & ~mines & (_around(numbers == found) > 0)
    unmet: Array = (numbers > room - _around(safe)) | (~unopened & (numbers < found))
    return unmet[1:-1, 1:-1]


def _faults(symbols: Array, open_sides: tuple[Side, ...]) -> Array:
    faults = np.zeros(symbols.shape, bool)
    try:
        solver.prove(_numbers(symbols).tolist(), open_sides=open_sides)
    except solver.ImpossiblePositionError as error:
        faults[tuple(zip(*error.cells, strict=True))] = True
    return faults


def _with_mines_settled(verdict: Verdict, sure: Array) -> Verdict:
    """Mines stay only if the game is clearly lost. Otherwise they are flags, or mere ornaments."""
    numbers, mines = _numbers(verdict.symbols), verdict.symbols == "*"
    fit = ((numbers < 0) | (numbers >= _around(mines))).all()
    # Flags may look like anything, but they stand by numbers, and a program has one kind.
    astray = sure & mines & (_around(numbers > 0) == 0)
    beside_flags = (verdict.symbols == "F").sum() > 1 and (sure & mines).sum() > 1
    if fit and (astray.sum() > 1 or beside_flags) and not verdict.doubtful.any():
        return verdict
    return verdict._replace(symbols=np.where(mines, "F" if fit else ".", verdict.symbols))


def _numbers(symbols: Array) -> Array:
    """-1 where there is none."""
    codes = symbols.view(np.int32) - ord("0")
    return np.where((codes >= 0) & (codes <= 8), codes, -1)


def _around(cells: Array) -> Array:
    """For each cell of a board, how many of the eight around it are among `cells`."""
    padded = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = cells
    threes = padded[:-2] + padded[1:-1] + padded[2:]
    counts: Array = threes[:, :-2] + threes[:, 1:-1] + threes[:, 2:] - cells
    return counts
