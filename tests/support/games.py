"""Hypothesis strategies for boards in mid-play."""

from hypothesis import strategies as st

import minecore as mc

from . import cells_of, layouts


def any_move(rules):
    return st.builds(mc.Move, st.sampled_from(mc.Action), st.sampled_from(cells_of(rules)))


@st.composite
def positions(draw, most=5):
    """A set-up position with flags and question marks, which play alone may never reach."""
    laid = mc.Board.from_layout(draw(layouts(most)))
    states = {cell: draw(st.sampled_from("..oF?")) for cell in cells_of(laid.rules)}
    board = mc.Board.from_mines(
        laid.rules,
        laid.mines,
        opened=[cell for cell, state in states.items() if state == "o" and cell not in laid.mines],
        flags=[cell for cell, state in states.items() if state == "F"],
    )
    for cell, state in states.items():
        if state == "?":
            board, _ = mc.question(board, cell)
    return board


@st.composite
def any_boards(draw, most=5):
    """A position after a few more moves, which may have won or lost it."""
    board = draw(positions(most))
    for move in draw(st.lists(any_move(board.rules), max_size=3)):
        board, _ = mc.apply(board, move)
    return mc.time_out(board)[0] if draw(st.integers(0, 9)) == 9 else board
