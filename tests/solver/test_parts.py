"""Parts of boards, and positions with no total."""

from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minecore as mc
from minecore.solver import (
    Hint,
    ImpossiblePositionError,
    NoHint,
    Technique,
    analyze,
    best_move,
    hint_from_numbers,
    prove,
    solve,
)
from support import reveal

SIDES = "top", "bottom", "left", "right"


@st.composite
def cuts(draw):
    """A game, a rectangle of it, and the sides where the board goes on, or seems to."""
    rng = draw(st.randoms(use_true_random=True))
    height, width = rng.randint(3, 12), rng.randint(3, 12)
    board = mc.new_board(mc.Rules(height, width, height * width // 5), rng.getrandbits(30))
    for _ in range(rng.randint(1, 25)):
        view = board.view()
        cell = rng.choice(list(view.hidden))
        move = best_move(view) if rng.random() < 0.5 else mc.Move("reveal", cell)
        after, _ = mc.apply(board, mc.Move("flag", cell) if rng.random() < 0.1 else move)
        board = after if after.status is mc.Status.PLAYING else board
    top, bottom = sorted(rng.sample(range(height + 1), 2))
    left, right = sorted(rng.sample(range(width + 1), 2))
    rows = [line[left:right] for line in str(board.view()).split()[top:bottom]]
    goes_on = top > 0, bottom < height, left > 0, right < width
    sides = [side for side, more in zip(SIDES, goes_on, strict=True) if more or rng.random() < 0.2]
    # A cut through cells leaves them unread.
    if "top" in sides and rng.random() < 0.3:
        rows[0] = "." * len(rows[0])
    if "right" in sides and rng.random() < 0.3:
        rows = [f"{row[:-1]}." for row in rows]
    return board, (top, left), rows, sides


def shifted(cells, corner):
    return {(row + corner[0], column + corner[1]) for row, column in cells}


@settings(max_examples=200)
@given(cuts())
def test_what_a_part_proves_is_proven_on_the_whole_board(cut):
    board, corner, rows, sides = cut
    part, whole = prove(rows, open_sides=sides), analyze(board.view())
    assert shifted(part.safe, corner) <= whole.safe | board.opened
    assert shifted(part.mines, corner) <= whole.mines


@settings(max_examples=200)
@given(cuts())
def test_a_part_has_a_hint_just_if_it_has_a_safe_cell_and_every_mark_is_true(cut):
    board, corner, rows, sides = cut
    proven, found = prove(rows, open_sides=sides), hint_from_numbers(rows, open_sides=sides)
    assert isinstance(found, Hint) == bool(proven.safe)
    if isinstance(found, NoHint):
        assert sides or not found.more_board_could_help
        return
    assert found.move.cell in proven.safe and found.move.cell in found.steps[-1].safe
    assert found.technique < Technique.MINE_COUNT and "(-1" not in found.reason
    in_sight = set(product(range(len(rows)), range(len(rows[0]))))
    for step in found.steps:
        assert step.safe <= proven.safe and step.mines <= proven.mines and step.numbers <= in_sight
        assert ("shaded" in step.text) == bool(step.groups)
        for cells, count in step.groups:
            assert cells <= in_sight and len(shifted(cells, corner) & board.mines) == count


@given(cuts())
def test_a_part_proves_all_that_holds_whatever_lies_beyond(cut):
    _, _, rows, sides = cut
    top, bottom, left, right = (side in sides for side in SIDES)
    in_sight = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
    numbers = {cell: int(symbol) for cell, symbol in in_sight.items() if symbol.isdigit()}
    cells = product(range(-top, len(rows) + bottom), range(-left, len(rows[0]) + right))
    hidden = set(cells) - numbers.keys()
    expected = solve(
        ([(r, c) for r, c in hidden if abs(r - row) <= 1 and abs(c - column) <= 1], number)
        for (row, column), number in numbers.items()
    )
    proven = prove(rows, open_sides=sides)
    assert proven.safe == expected.safe & in_sight.keys()
    assert proven.mines == expected.mines & in_sight.keys()


def test_the_edge_of_a_picture_is_not_taken_for_a_wall():
    rows = ["...", "11."]
    assert prove(rows).safe == {(0, 2), (1, 2)}
    assert not prove(rows, open_sides=["left"]).safe
    assert prove(rows, open_sides=["top", "right"]) == prove(rows)


def test_a_number_may_need_mines_beyond_an_open_side():
    with pytest.raises(ImpossiblePositionError):
        prove([".2"])
    assert prove([".2"], open_sides={"right"}).mines == {(0, 0)}


def test_an_impossible_part_is_blamed_in_its_own_coordinates():
    with pytest.raises(ImpossiblePositionError, match=r"the 8 at \(0, 1\)") as caught:
        hint_from_numbers(["18", ".."], open_sides=SIDES)
    assert caught.value.cells == {(0, 1)}


def test_a_proof_that_passes_beyond_the_edge_says_so():
    found = hint_from_numbers(["....", "11.."], open_sides=["bottom"])
    (step,) = found.steps
    assert (found.move, step.safe, step.groups) == (reveal(0, 2), {(0, 2), (1, 2)}, ())
    assert "beyond the edge" in step.text and "2 cells beyond the edge" in found.reason


@pytest.mark.parametrize(
    ("rows", "sides", "more", "total", "words"),
    [
        ("..1", "right", True, True, "Showing more of the board could help"),
        (".1..", "", False, True, "The total of mines could help"),
        ("../11", "", False, False, "The total of mines would not help"),
        ("../11/00", "bottom", False, False, "Neither more of the board nor the total"),
        ("../../11/00", "bottom", False, True, "Only the whole board with its total"),
        (".10", "right", False, False, "is a mine. Any move lies in the rest of the board"),
        ("00", "", False, False, "Every cell here is open."),
    ],
)
def test_where_nothing_is_proven_it_says_what_could_help(rows, sides, more, total, words):
    found = hint_from_numbers(rows.split("/"), open_sides=sides.split())
    assert (found.more_board_could_help, found.total_could_help) == (more, total)
    assert words in found.reason


def test_no_total_helps_where_none_is_said_to():
    cells, refusals = list(product(range(2), range(4))), 0
    for mines, opened in product(combinations(cells, 2), combinations(cells, 4)):
        if set(mines).isdisjoint(opened):
            view = mc.Board.from_mines(mc.Rules(2, 4, 2), mines, opened=opened).view()
            found = hint_from_numbers(view)
            if isinstance(found, NoHint) and not found.total_could_help:
                refusals += 1
                assert not analyze(view).safe
    assert refusals


def test_a_wrong_flag_in_a_part_comes_first():
    found = hint_from_numbers([".0.", "..F"], open_sides=SIDES)
    assert found.move == mc.Move("unflag", (1, 2))


@pytest.mark.parametrize(
    ("sides", "error"), [("top", TypeError), (3, TypeError), (["up"], mc.InvalidValueError)]
)
def test_bad_sides_are_named(sides, error):
    with pytest.raises(error, match="side"):
        prove(["1."], open_sides=sides)


def test_a_part_may_be_as_wide_as_any_board():
    assert prove(["0" + "." * 4095], open_sides=SIDES).safe == {(0, 1)}
