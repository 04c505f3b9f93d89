"""Why a cell is marked. The presenter says it, and a painter gives each role a shape."""

import enum
from collections.abc import Iterable, Set
from typing import Protocol

from ._core import Cell


class Role(enum.Flag):
    """The part that a cell plays in what is being shown. It can play several at once."""

    # In a proof: a number that it uses, two groups of cells that may overlap, and what follows.
    NUMBER = enum.auto()
    GROUP = enum.auto()
    OTHER_GROUP = enum.auto()
    SAFE = enum.auto()
    MINE = enum.auto()
    # The best cell to try where none is proven safe.
    GUESS = enum.auto()
    # Where to open a board, or the move that a replay has just shown.
    MOVE = enum.auto()
    # A fatal move, a number that cannot be right, or a cell that was hard to read.
    FAULT = enum.auto()
    CURSOR = enum.auto()
    PRESSED = enum.auto()


class _Step(Protocol):
    @property
    def numbers(self) -> Set[Cell]: ...
    @property
    def groups(self) -> Iterable[tuple[Set[Cell], int]]: ...
    @property
    def safe(self) -> Set[Cell]: ...
    @property
    def mines(self) -> Set[Cell]: ...


def roles_in(step: _Step) -> dict[Cell, Role]:
    """The marks for one step of a proof. Its groups take the two shadings by turns."""
    shadings = Role.GROUP, Role.OTHER_GROUP
    parts = [(step.numbers, Role.NUMBER), (step.safe, Role.SAFE), (step.mines, Role.MINE)]
    parts += [(cells, shadings[place % 2]) for place, (cells, _) in enumerate(step.groups)]
    roles: dict[Cell, Role] = {}
    for cells, role in parts:
        for cell in cells:
            roles[cell] = roles.get(cell, role) | role
    return roles
