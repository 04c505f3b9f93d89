"""The ways in which counting fails."""

from collections.abc import Callable
from functools import cached_property

from minecore._core import Cell, InvalidValueError


class ImpossiblePositionError(InvalidValueError):
    """No layout of mines fits the position."""

    # Finding the cells is slow beside the rest, and a bot that tries what-ifs never asks.
    def __init__(
        self, *args: object, find_cells: Callable[[], frozenset[Cell]] = frozenset
    ) -> None:
        super().__init__(*args)
        self._find_cells = find_cells

    @cached_property
    def cells(self) -> frozenset[Cell]:
        """Numbers that cannot all be right. It is empty if only the total is at fault."""
        return self._find_cells()


class UnmetError(Exception):
    """The number at the index `at` cannot be met together with the others."""

    def __init__(self, at: int) -> None:
        super().__init__(at)
        self.at = at


class TooHardError(Exception):
    """A search would pass its budget."""
