import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore.solver import analyze, best_move, hint
from support import cells_of, layouts, position, reveal
from support.reference import fitting_layouts


@pytest.mark.parametrize(
    ("rows", "mines", "target", "cells", "reason"),
    [
        (
            "1.1.",
            1,
            (0, 3),
            {(0, 0), (0, 2)},
            "The 1 at (0, 0) touches only 1 unopened cell, so (0, 1) is a mine. "
            "The 1 at (0, 2) has its mine at (0, 1), so (0, 3) is safe.",
        ),
        (
            "1F1..",
            2,
            (0, 3),
            {(0, 0), (0, 2)},
            "The 1 at (0, 2) has its mine at (0, 1), so (0, 3) is safe.",
        ),
        (
            "..../11..",
            2,
            (0, 2),
            {(1, 0), (1, 1)},
            "The 1 at (1, 0) needs 1 mine among (0, 0) and (0, 1). "
            "That is all that the 1 at (1, 1) needs, so (0, 2) is safe.",
        ),
        (
            ".1..",
            1,
            (0, 3),
            {(0, 1)},
            "Count the mines: apart from the certain ones there is 1 mine left, "
            "all needed by the number at (0, 1). So (0, 3) is safe.",
        ),
    ],
)
def test_the_simplest_deduction_comes_first(rows, mines, target, cells, reason):
    found = hint(position(rows, mines))
    assert (found.move, found.cells, found.reason) == (reveal(*target), cells, reason)


def test_a_wrong_flag_is_pointed_out_in_the_callers_coordinates():
    found = hint(position("1.1F.", 2), name_cell=lambda cell: "ABCDE"[cell[1]])
    assert found.move == mc.Move(mc.Action.UNFLAG, (0, 3))
    assert found.reason.startswith("The flag at D is wrong. The 1 at A ")


def test_where_nothing_is_safe_it_says_so():
    view = position("1../.../...", 2)
    found = hint(view)
    assert found.move == best_move(view)
    assert found.risk == analyze(view).probability[found.move.cell] > 0
    assert "No cell is certainly safe" in found.reason
    assert f"{found.risk:.0%}" in found.reason


def test_a_finished_game_has_no_hint():
    for rows in "1F", "1X", "1.":
        with pytest.raises(mc.MinecoreError, match="no move"):
            hint(position(rows, 1))


@given(layouts(4), st.data())
def test_the_named_numbers_alone_justify_the_move(layout, data):
    board = mc.Board.from_layout(layout)
    for cell in data.draw(st.lists(st.sampled_from(cells_of(board.rules)), min_size=1, max_size=5)):
        board, _ = (mc.flag if cell in board.mines else mc.reveal)(board, cell)
    view = board.view()
    if view.status is mc.Status.PLAYING and board.opened:
        found = hint(view)
        analysis = analyze(view)
        assert (found.risk == 0) == bool(analysis.safe)
        if not found.risk:
            # An argument from the count may lean on many certain mines without naming them.
            certain = analysis.mines if len(analysis.mines) > 4 else set()
            fitting = [
                each for each in fitting_layouts(view, found.cells)[1] if each >= set(certain)
            ]
            assert not any(found.move.cell in each for each in fitting)


def test_hints_alone_play_and_use_every_tier():
    reasons = []
    for seed in range(30):
        board, _ = mc.reveal(mc.new_board(mc.Rules(9, 9, 16), seed), (3, 3))
        while board.status is mc.Status.PLAYING:
            found = hint(board.view())
            assert found.risk or found.move.cell not in board.mines
            assert found.cells <= board.opened
            reasons.append(found.reason)
            board, _ = mc.apply(board, found.move)
    for words in "has its mine", "That is all that", "were a mine", "must guess":
        assert any(words in reason for reason in reasons)
