"""Positions for the solver: small ones to list, and large ones that play never reaches."""

from random import Random

from hypothesis import strategies as st

import minecore as mc

from . import cells_of, layouts


@st.composite
def small_views(draw):
    """Any safe cells open, and flags both right and wrong."""
    dealt = mc.Board.from_layout(draw(layouts(4)))
    cells = st.sampled_from(cells_of(dealt.rules))
    opened = draw(st.sets(cells, max_size=6)) - dealt.mines
    flags = draw(st.sets(cells, max_size=2)) - opened
    return mc.Board.from_mines(dealt.rules, dealt.mines, opened=opened, flags=flags).view()


def opened_where(is_open, height, width, density=0.2):
    rules = mc.Rules(height, width, int(height * width * density))
    mines = mc.new_board(rules, 1).mines
    opened = (cell for cell in cells_of(rules) if is_open(*cell) and cell not in mines)
    return mc.Board.from_mines(rules, mines, opened=opened)


def scattered(height, width, share=0.25, density=0.2):
    rng = Random(1)
    return opened_where(lambda row, column: rng.random() < share, height, width, density)


def lattice(height, width, step=2, density=0.3):
    return opened_where(
        lambda row, column: row % step == column % step == 0, height, width, density
    )


def striped(height, width, step=2, density=0.3):
    return opened_where(lambda row, column: row % step == 1, height, width, density)


def chequered(height, width, density=0.3):
    return opened_where(lambda row, column: (row + column) % 2, height, width, density)


def without_safe_cells(height, width):
    """Rows of 2s with a hidden row on either side: long frontiers that prove no cell safe."""
    shown = [2 if column % 2 else -1 for column in range(width - 1)] + [-1]
    rows = [shown if row % 3 == 1 and row < height - 1 else [-1] * width for row in range(height)]
    return mc.View.from_rows(rows, height * width // 4)


def clues_of(view):
    """A view as `solve` takes it: each number that touches an unopened cell."""
    hidden = set(view.hidden)
    return [
        (cells, shown)
        for cell, shown in view.items()
        if isinstance(shown, int)
        if (cells := [near for near in view.neighbours(cell) if near in hidden])
    ]
