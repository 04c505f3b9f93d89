"""What the tiles that bear a glyph may show.

Tiles are grouped where outline and colours agree, and a group is read from its mean, which has
less noise. A symbol's cost is first how unlike the group is to its designs. Then the picture
teaches its own font: the largest group of each symbol is its model, and any other group pays for
differing from that model. So a lone 5 is not taken for a 3 on a board that has real ones.
All digits have one height and one place in their tile, and no digit stands on a hidden tile.
"""

from itertools import compress
from typing import NamedTuple

import numpy as np

from ._arrays import Array, length, neighbours
from ._choice import Choice
from ._grounds import HIDDEN, shares_rim_with_blanks
from ._shapes import SYMBOLS, unlikeness
from ._tiles import Tiles

_NUMBERS = np.array([symbol.isdigit() for symbol in SYMBOLS])
_EMBLEMS = np.array([symbol in "F*" for symbol in SYMBOLS])
# Costs are in the unit of `unlikeness`, where a font's own digit is about 0.03 from a design.
_SAME_LOOK = 0.05
_UNLIKE_ITS_MODEL = 0.15
_NO_MODEL = 0.03
_WRONG_GROUND = 0.2
_WRONG_PLACE = 0.15
_RARE = np.array([0.04 * (symbol in "0?*") for symbol in SYMBOLS])
STRANGE = 0.24
# As a share of the digits' contrast.
_SPECK = 0.3
_MOST_MINED = 0.3


class Look(NamedTuple):
    """Tiles that look alike, and how unlike they are to each of SYMBOLS."""

    cells: Array
    costs: Array

    @property
    def best(self) -> str:
        return SYMBOLS[self.costs.argmin()]

    def is_clearly(self, symbols: str) -> bool:
        return self.best in symbols and bool(self.costs.min() < 0.6 * STRANGE)


def looks_of(tiles: Tiles) -> list[Look]:
    """The largest first."""
    left = np.flatnonzero(tiles.contrast)
    costs = _shape_costs(tiles.outline[left], tiles.silhouette[left])
    order = costs.min(axis=1).argsort()
    left, costs = left[order], costs[order]
    looks = []
    while len(left):
        alike = _difference(tiles, left, left[:1]) < _SAME_LOOK
        alike[0] = True
        alike |= _difference(tiles, left, left[alike]) < _SAME_LOOK
        # A tile that reads otherwise by itself is not outvoted.
        alike &= costs[:, costs[0].argmin()] < costs.min(axis=1) + 0.01
        alike[0] = True
        cells, left, costs = left[alike], left[~alike], costs[~alike]
        shapes = _mean_shape(tiles.outline[cells]), _mean_shape(tiles.silhouette[cells])
        looks.append(Look(cells, _shape_costs(*shapes)[0]))
    looks.sort(key=lambda look: -len(look.cells))
    return _less_specks(tiles, _less_pattern(tiles, looks))


def _less_pattern(tiles: Tiles, looks: list[Look]) -> list[Look]:
    """Without what is on more tiles than could be mines: the hidden tile's own picture."""
    model = next((look.cells for look in looks if not look.is_clearly("012345678F")), None)
    if model is None:
        return looks
    same = [np.median(_difference(tiles, look.cells, model)) < _SAME_LOOK for look in looks]
    if sum(len(look.cells) for look in compress(looks, same)) <= _MOST_MINED * len(tiles.ink):
        return looks
    return [look for look, is_pattern in zip(looks, same, strict=True) if not is_pattern]


def _less_specks(tiles: Tiles, looks: list[Look]) -> list[Look]:
    """Without what is faint beside the digits and like nothing, such as the ripples of JPEG."""
    digits = [look.cells for look in looks if look.is_clearly("12345678")]
    faint = _SPECK * np.median(tiles.contrast[np.concatenate(digits)]) if digits else 0
    return [
        look
        for look in looks
        if look.costs.min() < STRANGE / 2 or np.median(tiles.contrast[look.cells]) > faint
    ]


def _shape_costs(outline: Array, silhouette: Array) -> Array:
    costs = unlikeness(outline)
    return np.where(_EMBLEMS, np.minimum(costs, unlikeness(silhouette)), costs)


def _mean_shape(shapes: Array) -> Array:
    mean: Array = shapes.mean(axis=0, keepdims=True)
    return mean / (length(mean) + 1e-9)


def _difference(tiles: Tiles, cells: Array, model: Array) -> Array:
    """How unlike each of `cells` is to the mean of the cells of `model`."""
    shape = 1 - tiles.outline[cells] @ _mean_shape(tiles.outline[model])[0]
    ink, model_ink = tiles.ink[cells], tiles.ink[model].mean(axis=0)
    hue = 1 - ink @ model_ink / (length(ink) * length(model_ink) + 1e-9)
    ground = length(tiles.ground[cells] - tiles.ground[model].mean(axis=0))
    found: Array = shape + 0.7 * hue + (ground - 14).clip(0) / 300
    return found


def plain_numbers(tiles: Tiles, looks: list[Look], blank: Array) -> Array:
    """The board with the numbers that shape alone makes clear, and -1 elsewhere."""
    numbers = np.full(blank.shape, -1)
    digits = [look for look in looks if look.is_clearly("012345678")]
    # A flag on a stand is much like a 1, but it is on another ground than the least flaglike digit.
    flag = SYMBOLS.index("F")
    digits.sort(key=lambda look: (look.costs.min() - look.costs[flag]) * len(look.cells))
    for look in digits:
        flaglike = look.best == "1" or look.costs[flag] - look.costs.min() < 0.1
        if not (flaglike and shares_rim_with_blanks(tiles, look.cells, digits[0].cells, blank)):
            numbers.flat[look.cells] = int(look.best)
    return numbers


def glyph_choices(
    tiles: Tiles, looks: list[Look], numbers: Array, hiddenness: Array
) -> list[Choice]:
    """`hiddenness` runs from 0 for a tile with an open cell's rim to 1 for a hidden cell's."""
    usual = np.flatnonzero(numbers > 0)
    by_numbers = neighbours(numbers > 0).ravel() > 0
    models: dict[str, Array] = {}
    choices = []
    for look in looks:
        hidden = float(hiddenness[look.cells].mean())
        misfit = np.where(_NUMBERS, hidden - 0.5, 0.5 - hidden).clip(0, 0.25) * 4 * _WRONG_GROUND
        misfit[SYMBOLS.index("*")] = 0
        misfit += _RARE
        costs = look.costs + misfit + _NUMBERS * _misplacement(tiles, look.cells, usual)
        for index, symbol in enumerate(SYMBOLS):
            if symbol in models:
                unlike = np.median(_difference(tiles, look.cells, models[symbol]))
                costs[index] += min(unlike, _UNLIKE_ITS_MODEL) - _NO_MODEL
        choice = _by_place(_choice(look, costs), look, hidden, by_numbers)
        if choice.best.isdigit() and _is_blot(tiles, look, usual):
            choice = choice._replace(strange=True)
        if not choice.strange:
            models.setdefault(choice.best, look.cells)
        choices.append(choice)
    return choices


def _by_place(choice: Choice, look: Look, hiddenness: float, by_numbers: Array) -> Choice:
    """Flags and mines take any shape, but flags stand by numbers and mines lie anywhere."""
    if choice.is_sure or choice.best not in "F*":
        return choice
    count, astray = len(look.cells), np.sum(~by_numbers[look.cells])
    if "*" in choice.symbols and astray >= max(3, count / 4):
        return Choice(look.cells, {"*": 0})
    no_digit = look.costs[_NUMBERS].min() > min(look.costs[_EMBLEMS].min(), STRANGE / 2)
    if count > 2 and astray < count / 4 and hiddenness > HIDDEN and no_digit:
        return Choice(look.cells, {"F": 0})
    return choice


def _is_blot(tiles: Tiles, look: Look, digits: Array) -> bool:
    """Whether it is a poor digit on a colour of its own, where the others all share one."""
    away = length(tiles.ground - np.median(tiles.ground[digits], axis=0))
    alone = np.median(away[look.cells]) > 40 + 3 * np.quantile(away[digits], 0.9)
    return bool(alone and look.costs.min() > STRANGE / 4)


def _misplacement(tiles: Tiles, cells: Array, digits: Array) -> float:
    """The cost of a height or a place that the board's digits do not have."""
    taller = np.median(tiles.spread[cells, 0]) / np.median(tiles.spread[digits, 0])
    shift = length(np.median(tiles.centre[cells], axis=0) - np.median(tiles.centre[digits], axis=0))
    excess = max(abs(np.log(taller + 1e-6)) / 0.3, shift / 0.14) - 1
    return float(np.clip(3 * excess, 0, 1)) * _WRONG_PLACE


def _choice(look: Look, costs: Array) -> Choice:
    least = costs.min()
    # The worse the best fits, the less its lead is worth.
    margin = 0.03 + 0.5 * max(least, look.costs[costs.argmin()])
    near = {
        SYMBOLS[n]: float(costs[n] - least) for n in costs.argsort() if costs[n] < least + margin
    }
    # A mine may lie on any ground, so it is never ruled out by that.
    if len(near) > 1 and look.is_clearly("12345678") and look.costs[SYMBOLS.index("*")] > STRANGE:
        near.pop("*", None)
    return Choice(look.cells, near, bool(least > STRANGE))
