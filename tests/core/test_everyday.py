"""What a program reaches for first."""

from collections.abc import Mapping

import attrs
import pytest
from hypothesis import given

import minecore as mc
from minecore import solver
from support import layouts, picture, played
from support.games import positions


@given(positions())
def test_a_view_is_a_mapping(board):
    view = board.view()
    plain = {cell: view[cell] for cell in view}
    assert isinstance(view, Mapping) and {**view} == plain
    assert list(view.values()) == list(plain.values()) and view.items() == plain.items()
    for cell in (0, 0), (-1, 0), (0, view.width), "nowhere":
        assert (view.get(cell), view.get(cell, 9)) == (plain.get(cell), plain.get(cell, 9))


@given(positions())
def test_the_hidden_cells_and_the_frontier(board):
    view = board.view()
    assert view.hidden == set(view) - board.opened
    assert view.frontier == {
        cell
        for cell in view.hidden
        if any(isinstance(view[near], int) for near in view.neighbours(cell))
    }


def test_a_blank_cell_makes_no_frontier():
    assert not played("*./.*", "r01", mc.dos_rules(2)).view().frontier


@given(layouts())
def test_a_solution_shows_every_number_and_mine(layout):
    board = mc.Board.from_layout(layout)
    solution = board.solution()
    for cell, shown in solution.items():
        number = len(board.mines.intersection(solution.neighbours(cell)))
        assert shown == (mc.Tile.MINE if cell in board.mines else number)
    assert mc.View.from_text(str(solution), rules=board.rules) == solution


def test_play_changes_neither_the_solution_nor_the_3bv():
    board = played("*...*.", "f01 r02 r00")
    assert (picture(board.solution()), board.bbbv) == ("*101*1", 2)


def test_a_loss_on_time_that_exposes_nothing_differs_only_in_its_status():
    view = mc.time_out(played("*.", "f00"))[0].view()
    assert view == attrs.evolve(mc.View.from_text("F.", mines=1), status=mc.Status.LOST)


@pytest.mark.parametrize(
    ("name", "level"),
    [("expert", "expert"), ("intermediate", "advanced"), (" Classic_Expert", "classic-expert")],
)
def test_the_name_of_a_level_stands_for_its_rules(name, level):
    board = mc.new_board(mc.LEVELS[level], 1)
    view = board.view()
    assert mc.new_board(name, 1) == board
    assert mc.Board.from_layout(board.layout(), name) == mc.Board.from_mines(name, board.mines)
    assert mc.View.from_text(str(view), rules=name) == mc.View.from_rows(view, rules=name) == view
    assert solver.no_guess_board(name, (3, 3), 1).rules == board.rules


def test_an_unknown_level_is_answered_with_the_known_ones():
    with pytest.raises(mc.InvalidValueError, match=r"no level is 'hard': use beginner, .*mediate"):
        mc.new_board("hard")


@pytest.mark.parametrize("kind", [mc.View, mc.Board])
def test_a_subclass_is_refused_since_its_neighbours_would_be_ignored(kind):
    with pytest.raises(TypeError, match=r"cannot be subclassed.*solver\.solve"):
        type("Torus", (kind,), {})


def test_a_board_draws_its_view_and_nothing_more():
    first, second = played(".*.*", "r00"), played(".**.", "r00")
    assert first._repr_svg_() == second._repr_svg_() == first.view()._repr_svg_()


def test_wins_on_different_boards_are_different_events():
    wins = [mc.reveal(mc.Board.from_layout(layout), (0, 1))[1][-1] for layout in ("*.", "*.*")]
    assert all(isinstance(win, mc.Won) for win in wins) and wins[0] != wins[1]
