import subprocess
import sys
from itertools import product

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore._core import changed_rows
from support import cells_of, picture, played, position
from support.games import any_boards, any_move, positions

RULES = mc.Rules(2, 3, 1)
VIEW = position("1F?/1..", 1)


def test_exactly_the_named_cells_are_open():
    board = mc.Board.from_mines(mc.Rules(1, 6, 1), [(0, 5)], opened=[(0, 1)], flags=[(0, 3)])
    assert (picture(board.view()), board.view().mines_left, board.seed) == (".0.F..", 0, None)
    board, _ = mc.chord(board, (0, 1))
    assert picture(board.view()) == "000F.."
    board, _ = mc.reveal(mc.unflag(board, (0, 3))[0], (0, 3))
    assert board.status is mc.Status.WON


def test_a_position_equals_the_one_that_play_reaches():
    board = played("*..../...*./.....", "r20 f00")
    again = mc.Board.from_mines(board.rules, board.mines, opened=board.opened, flags=board.flags)
    assert (again, hash(again)) == (board, hash(board))


def test_no_first_click_moves_the_mines_of_a_position():
    assert mc.reveal(mc.Board.from_mines(RULES, [(0, 0)]), (0, 0))[0].status is mc.Status.LOST


def test_a_position_that_meets_the_goal_is_won():
    rules = mc.Rules(1, 5, 1, goal=2)
    boards = [
        mc.Board.from_mines(rules, [(0, 0)], opened=product([0], range(1, 1 + count)))
        for count in (1, 2, 3)
    ]
    assert [board.status for board in boards] == ["playing", "won", "won"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (
            lambda: mc.Board.from_mines(RULES, []),
            "mines has 0 different cells, but the rules say 1",
        ),
        (lambda: mc.Board.from_mines(mc.Rules(2, 3, 2), [(0, 0)] * 2), "has 1 different cell,"),
        (lambda: mc.Board.from_mines(RULES, [(2, 0)]), r"^mines: cell \(2, 0\) is off"),
        (lambda: mc.Board.from_mines(RULES, [(0, 0)], flags=[(0, -1)]), r"^flags: cell \(0, -1\)"),
        (lambda: mc.Board.from_mines(RULES, [(0, 0)], opened=[(0, 3)]), r"^opened: cell \(0, 3\)"),
        (lambda: mc.Board.from_mines(RULES, [(1, 2)], opened=[(1, 2)]), r"\(1, 2\) is opened, but"),
        (
            lambda: mc.Board.from_mines(RULES, [(0, 0)], opened=[(1, 1)], flags=[(1, 1)]),
            r"\(1, 1\) is both opened and in flags",
        ),
        (lambda: mc.Board.from_mines(mc.dos_rules(2), [(0, 0), (1, 0)]), "one mine in each column"),
        (
            lambda: mc.Board.from_mines(mc.dos_rules(2), [(0, 0), (1, 1)], flags=[(0, 0)]),
            "flags must be empty",
        ),
        (lambda: mc.View.from_rows([[1, -1], [1]], 1), "row 1 has 1 cell, but row 0 has 2"),
        (lambda: mc.View.from_rows([[1, -1], [9, 1]], 1), r"cell \(1, 0\) is 9"),
        (lambda: mc.View.from_rows([[1, -2]], 1), r"cell \(0, 1\) is -2"),
        (lambda: mc.View.from_rows([[0.5, -1]], 1), r"cell \(0, 0\) is 0.5"),
        (lambda: mc.View.from_rows([[True, False]], 1), r"cell \(0, 0\) is True"),
        (lambda: mc.View.from_rows([[1, None]], 1), r"cell \(0, 1\) is None"),
        (lambda: mc.View.from_rows([[[1], [1]]], 1), r"cell \(0, 0\) is \[1\]"),
        (lambda: mc.View.from_rows([[1, "\x1b"]], 1), r"is '\\x1b'"),
        (lambda: mc.View.from_rows([], 0), "rows is empty"),
        (lambda: mc.View.from_rows([[]], 0), "rows is empty"),
        (lambda: mc.View.from_rows([range(10**9)], 0), "width must be at most 4,096"),
        (lambda: mc.View.from_rows([[1, -1]], 2), "too many mines"),
        (lambda: mc.View.from_rows([[1, -1]], rules=RULES), "the rules say 2 x 3"),
        (lambda: mc.View.from_rows([[1, -1]] * 3, rules=RULES), "the position is 3 x 2"),
        (lambda: VIEW.with_number((1, 0), 1), r"cell \(1, 0\) is already open"),
        (lambda: VIEW.with_number((1, 1), 9), "n must be from 0 to 8, not 9"),
        (lambda: VIEW.with_number((1, 1), -1), "n must be from 0 to 8, not -1"),
        (lambda: VIEW.with_number((2, 1), 1), "off the 2 x 3 board"),
        (lambda: position("X..", 1).with_number((0, 1), 1), "the game is over"),
        (lambda: position("_..", 1).with_number((0, 1), 1), "no numbers"),
        (lambda: mc.View.from_text("1..\n###\n1..", 1), "line 2, column 1: unknown symbol '#'"),
        (lambda: mc.View.from_text("#FF\n122", 2), "line 1, column 1: unknown symbol '#'"),
        (lambda: mc.View.from_text("#1\n##", 1), "line 1, column 1: unknown symbol '#'"),
        (lambda: mc.Board.from_layout("*..\n# . ."), "line 2, column 1: unknown symbol '#'"),
    ],
)
def test_a_bad_value_names_its_cell_or_argument(make, cause):
    with pytest.raises(mc.MinecoreError, match=cause) as caught:
        make()
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: mc.Board.from_mines(9, []), "rules must be a Rules"),
        (lambda: mc.Board.from_mines(RULES, 1), "mines must be a collection of cells"),
        (lambda: mc.Board.from_mines(RULES, (0, 0)), "mines: cell must be a .* pair"),
        (lambda: mc.View.from_rows("1.", 1), "from_text"),
        (lambda: mc.View.from_rows(dict(VIEW), 1), "rows must be a sequence"),
        (lambda: mc.View.from_rows([1, -1], 1), "row 0 of rows must be a sequence"),
        (lambda: mc.View.from_rows([[1], {1}], 1), "row 1 of rows must be a sequence"),
        (lambda: mc.View.from_rows([[1, -1]]), "needs mines"),
        (lambda: VIEW.with_number((1, 1), 1.0), "n must be a whole number"),
    ],
)
def test_a_wrong_type_names_its_argument(make, cause):
    with pytest.raises(TypeError, match=cause):
        make()


def test_comments_and_dividers_are_no_rows():
    assert picture(mc.View.from_text("#ok\n# ----\n1..\n#\n1..\n# 12345", 1)) == "1../1.."


@given(any_boards())
def test_a_view_reads_like_a_dict(board):
    view, cells = board.view(), cells_of(board.rules)
    assert list(view) == list(view.keys()) == cells
    assert len(view) == len(view.keys()) == len(cells)
    assert list(view.items()) == list(dict(view).items()) == [(cell, view[cell]) for cell in cells]
    assert all(cell in view for cell in cells)
    assert view and view != dict(view)
    rows = [[view[row, column] for column in range(view.width)] for row in range(view.height)]
    text = mc.View.from_text(str(view), rules=view.rules)
    assert mc.View.from_rows(rows, view.rules.mines) == text
    assert mc.View.from_rows(str(view).split(), rules=view.rules) in {text}


@pytest.mark.parametrize(
    "other", [(2, 0), (9, 0), (0, 3), (-1, 0), (0, -1), 1, "F", None, (0, 0, 0)]
)
def test_only_cells_on_the_board_are_in_a_view(other):
    assert other not in VIEW
    assert other not in VIEW.keys()  # noqa: SIM118


def test_the_nearest_cell_is_on_the_board():
    far = [(-5, -5), (0, 9), (9, 0), (1, 1), (2, 3)]
    assert list(map(VIEW.nearest, far)) == [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)]


@given(positions(), st.data(), st.integers(0, 8))
def test_with_number_is_the_view_with_one_symbol_changed(board, data, number):
    view = board.view()
    if view.status is mc.Status.PLAYING:
        before = str(view)
        row, column = data.draw(st.sampled_from(sorted(view.keys() - board.opened)))
        rows = [list(line) for line in before.split()]
        rows[row][column] = number
        assert view.with_number((row, column), number) == mc.View.from_rows(rows, rules=view.rules)
        assert str(view) == before


def test_a_cell_can_be_given_an_8():
    assert position(".../.../...", 8).with_number((1, 1), 8)[1, 1] == 8


def test_a_number_can_complete_a_won_view():
    assert position("F.", 1).with_number((0, 1), 1) == played("*.", "r01").view()
    assert position("..", 1).with_number((0, 1), 1).status is mc.Status.PLAYING


class TestArrays:
    @pytest.fixture(autouse=True, scope="class")
    @staticmethod
    def _needs_numpy():
        pytest.importorskip("numpy")

    @given(any_boards(9))
    def test_any_view(self, board):
        import numpy

        view = board.view()
        array = numpy.asarray(view)
        assert (array.dtype, array.shape) == (numpy.int8, (view.height, view.width))
        assert array.ravel().tolist() == [n if isinstance(n, int) else -1 for _, n in view.items()]

    def test_every_symbol_on_a_wide_board(self):
        import numpy

        view = mc.View.from_text("012345678_.F?*X!" * 9, 99)
        assert numpy.asarray(view).tolist() == [[*range(9), *[-1] * 7] * 9]

    def test_the_array_is_the_callers_own(self):
        import numpy

        numpy.asarray(VIEW)[0, 0] = 5
        assert numpy.asarray(VIEW, dtype=float).tolist() == [[1, -1, -1], [1, -1, -1]]
        assert VIEW.__array__(float).dtype == float
        assert numpy.array([VIEW, VIEW]).shape == (2, 2, 3)
        with pytest.raises(ValueError, match="copy=False"):
            VIEW.__array__(copy=False)

    @pytest.mark.parametrize("dtype", ["int8", "int64", "float32", object])
    def test_an_array_goes_in(self, dtype):
        import numpy

        array = numpy.asarray(VIEW, dtype)
        for rows in array, list(array), [list(row) for row in array]:
            assert picture(mc.View.from_rows(rows, 1)) == "1../1.."
        with pytest.raises(mc.InvalidValueError, match=r"cell \(0, 0\) is True"):
            mc.View.from_rows(array > 0, 1)
        with pytest.raises(TypeError, match="row 0 of rows"):
            mc.View.from_rows(array.ravel(), 1)

    def test_cells_may_come_from_argwhere(self):
        import numpy

        board = mc.Board.from_mines(mc.Rules(2, 2, 2), numpy.argwhere(numpy.eye(2)))
        assert board.mines == {(0, 0), (1, 1)}


def test_positions_need_no_numpy():
    code = "import minecore as mc, sys; dict(mc.View.from_rows([[1, -1]], 1)); print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


CELLS = st.lists(st.sampled_from(cells_of(mc.Rules(3, 3, 0))))


@given(positions(3), CELLS, CELLS)
def test_our_sets_answer_as_a_frozenset_does(board, some, others):
    ours, plain = board.opened, frozenset(board.opened)
    assert {name for name in dir(frozenset) if name[0] != "_"} <= set(dir(ours))
    for name in "union", "intersection", "difference":
        assert getattr(ours, name)(iter(some), others) == getattr(plain, name)(some, others)
    for name in "symmetric_difference", "issubset", "issuperset", "isdisjoint":
        assert getattr(ours, name)(iter(some)) == getattr(plain, name)(some)
    assert (ours.copy(), hash(ours), bool(ours)) == (plain, hash(plain), bool(plain))
    assert (ours | set(some), set(some) - ours) == (plain | set(some), set(some) - plain)


def test_a_set_prints_its_cells_until_they_are_many():
    def mines(count):
        return repr(mc.Board.from_layout("*" * count + ".").mines)

    assert (mines(0), mines(2), mines(21)) == ("set()", "{(0, 0), (0, 1)}", "<21 cells>")
    assert mines(20).endswith("(0, 19)}")


def test_a_view_stays_frozen():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        VIEW.mines_left = 3


@given(positions(), st.data())
def test_the_changed_rows_are_the_cells_that_show_differently(board, data):
    old = board.view()
    for move in data.draw(st.lists(any_move(board.rules), max_size=4)):
        board, _ = mc.apply(board, move)
    new, expected = board.view(), {}
    for row, column in (cell for cell in old if old[cell] != new[cell]):
        expected[row] = expected.get(row, 0) + 2**column
    assert changed_rows(old, new) == changed_rows(new, old) == expected
