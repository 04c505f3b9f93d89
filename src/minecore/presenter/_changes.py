"""Which cells look different from one scene to the next."""

from collections.abc import Mapping, Set

from minecore._core import Cell, bits, changed_rows, count_cells

from ._scene import Scene

# Past this many, a front end does better to draw all that is visible.
_MOST_LISTED = 500


def changed_cells(old: Scene | None, new: Scene) -> Set[Cell] | None:
    """`None` stands for all of them."""
    if old is None or old.view is None or new.view is None:
        return None
    if (old.view.height, old.view.width, old.blast) != (new.view.height, new.view.width, new.blast):
        return None
    rows = {} if old.view is new.view else changed_rows(old.view, new.view)
    if count_cells(rows.values()) > _MOST_LISTED:
        return None
    cells = {(row, column) for row, mask in rows.items() for column in bits(mask)}
    cells |= _differing(old.marks, new.marks) | _differing(old.odds, new.odds)
    return frozenset(cells) if len(cells) <= _MOST_LISTED else None


def _differing(old: Mapping[Cell, object], new: Mapping[Cell, object]) -> set[Cell]:
    return set() if old is new else {cell for cell, _ in old.items() ^ new.items()}
