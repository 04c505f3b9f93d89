"""Which of the tiles without a glyph are hidden, and which are open zeros.

No colour or bevel tells that in every skin, but the numbers do. They stand on open ground, and
some of them lack the mines they count unless a blank neighbour is hidden. A zero never touches a
hidden cell, so the whole patch of blanks round that neighbour shows what hidden tiles look like.
Each blank then goes with the kind that it is much nearer to, and is left to the rules otherwise.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ._arrays import Array, distances, neighbours, ring
from ._choice import Choice
from ._tiles import THUMBNAIL, Tiles

_RIM = ring(THUMBNAIL, 0, 0.17)
_MOST_SAMPLES = 200
# A contrast that noise alone may give.
_NOISE = 2.0
_TOUCHING = np.ones((3, 3), bool)


class Grounds(NamedTuple):
    """How far each tile's rim is from an open cell's, and from a hidden cell's."""

    from_open: Array
    from_hidden: Array

    @property
    def hiddenness(self) -> Array:
        share: Array = (self.from_open + _NOISE) / (self.from_open + self.from_hidden + 2 * _NOISE)
        return share


def needed_blanks(numbers: Array, blank: Array) -> Array:
    """The blanks beside a number that has too few other unopened neighbours, or beside a flag.

    `numbers` is the board, with -1 where there is no number.
    """
    marked = (numbers < 0) & ~blank
    needed: Array = blank & (neighbours((numbers > neighbours(marked)) | marked) > 0)
    return needed


def grounds_of(tiles: Tiles, numbers: Array, blank: Array) -> Grounds | None:
    """None if hidden tiles cannot be told from open ones."""
    rims = tiles.thumbnail[:, _RIM]
    opened = numbers.ravel() >= 0
    from_open = _distance(rims, opened)
    needed = needed_blanks(numbers, blank)
    suspects = needed.ravel() if needed.any() else ~opened & ~blank.ravel()
    if not suspects.any():
        return None
    apart = np.quantile(from_open[suspects], 0.85)
    if apart < _NOISE + 1.3 * np.median(from_open[opened]):
        return None
    patches = ndimage.binary_propagation(needed, _TOUCHING, blank).ravel() | suspects
    from_hidden = _distance(rims, patches & (from_open > 0.6 * apart))
    # Where each number has a ground of its own colour, only zeros show what zeros look like.
    unlike_hidden = from_hidden > np.maximum(0.6 * from_open, 0.4 * apart)
    zeros = blank.ravel() & ~patches & unlike_hidden
    if zeros.sum() > 1:
        from_open = np.minimum(from_open, _distance(rims, zeros))
    return Grounds(from_open, from_hidden)


def _distance(patches: Array, kind: Array) -> Array:
    """From each patch to its near neighbours of a kind: not the nearest, which may be itself."""
    samples = np.flatnonzero(kind)
    samples = samples[:: len(samples) // _MOST_SAMPLES + 1]
    rank = min(1 + len(samples) // 16, len(samples) - 1)
    return np.partition(distances(patches, patches[samples]), rank, axis=1)[:, rank]


def blank_choices(grounds: Grounds, blank: Array) -> list[Choice]:
    hiddenness = grounds.hiddenness.reshape(blank.shape)
    hidden, zero = blank & (hiddenness > 0.62), blank & (hiddenness < 0.38)
    choices = [Choice(np.flatnonzero(hidden), {".": 0}), Choice(np.flatnonzero(zero), {"0": 0})]
    unsure, count = ndimage.label(blank & ~hidden & ~zero, _TOUCHING)
    for patch in range(1, count + 1):
        cells = np.flatnonzero(unsure == patch)
        lean = float(grounds.hiddenness[cells].mean()) - 0.5
        likelier, other = ".0" if lean > 0 else "0."
        choices.append(Choice(cells, {likelier: 0, other: abs(lean) / 4}))
    return choices
