"""3BV, openings and islands, against their definitions."""

from hypothesis import given

import minecore as mc
from minecore._core import difficulty
from support import cells_of, played
from support.games import positions
from support.reference import NaiveGame


def groups(cells, near):
    found = []
    for cell in cells:
        touching = [group for group in found if group.intersection(near(cell))]
        found = [group for group in found if group not in touching] + [{cell}.union(*touching)]
    return found


@given(positions(6))
def test_any_position(board):
    game = NaiveGame(board.rules.height, board.rules.width, board.mines)
    safe = set(cells_of(board.rules)) - board.mines
    zeros = {cell for cell in safe if game.number(cell) == 0}
    inland = {cell for cell in safe - zeros if zeros.isdisjoint(game.near(cell))}
    openings = groups(zeros, game.near)
    clicks = [*openings, *({cell} for cell in inland)]
    solved = sum(cells <= board.opened for cells in clicks)
    islands = groups(inland, game.near)
    assert difficulty(board) == (len(openings), len(islands), len(clicks), solved)


def test_what_a_position_gave_is_not_counted_as_solved():
    layout = "...*.*.*..."
    start, end = played(layout, "r00 r04"), played(layout, "r00 r04 r06")
    assert difficulty(end, since=mc.Board.from_layout(layout)) == (2, 2, 4, 3)
    assert difficulty(end, since=start) == (2, 2, 4, 1)
