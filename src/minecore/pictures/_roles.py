"""Why a cell is marked. A proof or a page gives each cell its role, and a painter its shape."""

import enum

from minecore._core import Cell
from minecore.solver import Hint, Step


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


UNMARKED = Role(0)


def roles_in(step: Step) -> dict[Cell, Role]:
    """The marks for one step of a proof. Its groups take the two shadings by turns."""
    shadings = Role.GROUP, Role.OTHER_GROUP
    parts = [(step.numbers, Role.NUMBER), (step.safe, Role.SAFE), (step.mines, Role.MINE)]
    parts += [(cells, shadings[place % 2]) for place, (cells, _) in enumerate(step.groups)]
    roles: dict[Cell, Role] = {}
    for cells, role in parts:
        for cell in cells:
            roles[cell] = roles.get(cell, role) | role
    return roles


def roles_in_hint(hint: Hint) -> dict[Cell, Role]:
    """The marks for all its steps at once. With only two shadings, the last step's groups show."""
    roles = {hint.move.cell: Role.GUESS if hint.risk else Role.SAFE}
    for step in hint.steps:
        roles = {cell: role & ~(Role.GROUP | Role.OTHER_GROUP) for cell, role in roles.items()}
        roles |= {cell: roles.get(cell, role) | role for cell, role in roles_in(step).items()}
    return roles
