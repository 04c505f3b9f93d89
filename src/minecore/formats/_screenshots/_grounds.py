"""Which tiles are hidden and which are open, going by their rims.

No colour or bevel tells that in every skin, but the numbers do. They stand on open ground. And
since a zero never touches a hidden cell, a patch of blank tiles is all zeros or all hidden: it is
hidden if it touches a flag, or if a number would be short of mines without it. That gives samples
of both kinds. A blank goes with the kind that it is much nearer to, or else is left to the rules.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ._arrays import Array, detail, distances, neighbours
from ._choice import Choice
from ._tiles import Tiles

_MOST_SAMPLES = 200
# A contrast that noise alone may give.
_NOISE = 2.0
_CLEARLY_APART = 15
# The least hiddenness of a tile that is surely hidden.
HIDDEN = 0.62
_TOUCHING = np.ones((3, 3), bool)


class Grounds(NamedTuple):
    """How far each tile's rim is from an open cell's and a hidden cell's, and those two apart."""

    from_open: Array
    from_hidden: Array
    apart: float

    @property
    def hiddenness(self) -> Array:
        """From 0 for an open cell's rim to 1 for a hidden cell's."""
        share: Array = (self.from_open + _NOISE) / (self.from_open + self.from_hidden + 2 * _NOISE)
        return share

    @property
    def odd(self) -> Array:
        """The tiles that are like neither kind."""
        odd: Array = np.minimum(self.from_open, self.from_hidden) > 0.6 * self.apart + 4 * _NOISE
        return odd

    @property
    def unsure(self) -> Array:
        unsure: Array = self.odd | (np.abs(self.hiddenness - 0.5) <= HIDDEN - 0.5)
        return unsure


def rim_distance(tiles: Tiles, kind: Array) -> Array:
    """From each tile to its near neighbours of a kind: not the nearest, which may be itself."""
    samples = kind[:: len(kind) // _MOST_SAMPLES + 1]
    rank = min(1 + len(samples) // 16, len(samples) - 1)
    found = distances(tiles.rim, tiles.rim[samples], tiles.bare, tiles.bare[samples])
    return np.partition(found, rank, axis=1)[:, rank]


def shares_rim_with_blanks(tiles: Tiles, cells: Array, digits: Array, blank: Array) -> bool:
    """Whether `cells` stand on some blank tile rather than on the ground of `digits`."""
    from_digits = np.median(rim_distance(tiles, digits)[cells])
    from_cells = rim_distance(tiles, cells)[blank.ravel()]
    return bool(np.sum(from_cells + _NOISE < 0.5 * from_digits) > 1)


def surely_hidden(numbers: Array, blank: Array) -> Array:
    """The blanks that a number or a flag beside them shows to be hidden.

    `numbers` is the board, with -1 where there is no number.
    """
    patches = np.pad(ndimage.label(blank, _TOUCHING)[0], 1)
    around = np.lib.stride_tricks.sliding_window_view(patches, (3, 3)).reshape(*blank.shape, 9)
    in_that_patch = (around[..., None] == around[..., None, :]).sum(axis=-1)
    spare = neighbours(numbers < 0) - numbers
    needed = around[(in_that_patch > spare[..., None]) & (numbers > 0)[..., None]]
    by_number = blank & np.isin(patches[1:-1, 1:-1], needed) & (neighbours(numbers > 0) > 0)
    # What is taken for a flag may be a pointer, so the numbers come first.
    found: Array = (
        by_number if by_number.any() else blank & (neighbours((numbers < 0) & ~blank) > 0)
    )
    return found


def grounds_of(tiles: Tiles, numbers: Array, blank: Array) -> Grounds | None:
    """None if hidden tiles cannot be told from open ones."""
    # Cells of uneven size shift their rims about, but keep their colours.
    flat = tiles._replace(rim=tiles.ground[:, None], bare=np.ones((blank.size, 1), bool))
    by_rim, by_colour = (_grounds_by_rim(each, numbers, blank) for each in (tiles, flat))
    if by_colour is None or by_colour.apart < _CLEARLY_APART:
        return by_rim
    if by_rim is None:
        return by_colour
    return min(by_rim, by_colour, key=lambda grounds: grounds.unsure[blank.ravel()].sum())


def _grounds_by_rim(tiles: Tiles, numbers: Array, blank: Array) -> Grounds | None:
    opened = np.flatnonzero(numbers >= 0)
    from_open = rim_distance(tiles, opened)
    sure = surely_hidden(numbers, blank)
    suspects = np.flatnonzero(sure if sure.any() else (numbers < 0) & ~blank)
    if not len(suspects):
        return None
    # Zeros may be among them, where an opening stopped at a flag.
    apart = float(np.quantile(from_open[suspects], 0.7))
    if apart < _NOISE + 1.3 * np.median(from_open[opened]):
        return None
    from_hidden = rim_distance(tiles, suspects[from_open[suspects] > 0.6 * apart])
    # Where each number has a ground of its own colour, only zeros show what zeros look like.
    free = blank & ~ndimage.binary_propagation(sure, _TOUCHING, blank)
    zeros = np.flatnonzero(free.ravel() & (from_hidden > np.maximum(0.6 * from_open, 0.4 * apart)))
    if len(zeros) > 1:
        from_open = np.minimum(from_open, rim_distance(tiles, zeros))
    return Grounds(from_open, from_hidden, apart)


def blank_choices(tiles: Tiles, grounds: Grounds, blank: Array) -> list[Choice]:
    hiddenness = grounds.hiddenness
    covered = _covered(tiles, blank.ravel() & (hiddenness > 0.5))
    sure, odd = blank.ravel() & ~grounds.unsure & ~covered, grounds.odd | covered
    choices = [
        Choice(np.flatnonzero(sure & (hiddenness > 0.5)), {".": 0}),
        Choice(np.flatnonzero(sure & (hiddenness < 0.5)), {"0": 0}),
    ]
    patches, count = ndimage.label(blank & ~sure.reshape(blank.shape), _TOUCHING)
    for patch in range(1, count + 1):
        cells = np.flatnonzero(patches == patch)
        lean = float(hiddenness[cells].mean()) - 0.5
        likelier, other = ".0" if lean > 0 else "0."
        # One odd tile is a cursor or a highlight. More may be something that covers the board.
        strange = bool(odd[cells].sum() > 2)
        choices.append(Choice(cells, {likelier: 0, other: abs(lean) / 4}, strange))
    return choices


def _covered(tiles: Tiles, hidden: Array) -> Array:
    """Those of `hidden` that lack the edges of the rest, as a window that lies on them would."""
    edges = detail(tiles.rim)
    usual = np.quantile(edges[hidden], 0.75) if hidden.any() else 0
    found: Array = hidden & (edges < _NOISE / 2) & (usual > 5 * _NOISE)
    return found
