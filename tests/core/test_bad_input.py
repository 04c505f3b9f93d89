import pytest

import minecore as mc
from support import picture


@pytest.mark.parametrize("bad", [9.0, True, "9", None])
@pytest.mark.parametrize("name", ["height", "width", "mines"])
def test_a_wrong_type_is_named(name, bad):
    with pytest.raises(TypeError, match=name):
        mc.Rules(**{"height": 9, "width": 9, "mines": 1, name: bad})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: mc.Rules(0, 9, 0), "height must be at least 1"),
        (lambda: mc.Rules(9, 10**5000, 0), "width must be at most 4,096"),
        (lambda: mc.Rules(4096, 4096, 0), "4,000,000 .* makes 16,777,216"),
        (lambda: mc.Rules(3, 3, 9), "at most 8"),
        (lambda: mc.Rules(3, 3, -1), "mines must be at least 0"),
        (lambda: mc.Rules(3, 3, 1, time_limit=float("nan")), "time_limit"),
        (lambda: mc.Rules(3, 3, 1, time_limit=0), "time_limit"),
        (lambda: mc.Rules(3, 3, 1, first_click="lucky"), "first_click"),
        (lambda: mc.Rules(3, 3, 1, goal=9), "goal must be from 1 to 8, not 9"),
        (lambda: mc.Rules(3, 3, 1, goal=0), "goal must be from 1 to 8, not 0"),
        (lambda: mc.dos_rules(1), "size must be at least 2"),
        (lambda: mc.Move("jump", (0, 0)), "action"),
        (lambda: mc.Board.from_layout("*.", mc.Rules(2, 1, 1)), "the rules say 2 x 1"),
        (lambda: mc.Board.from_layout("." * 5000), "4,096"),
        (lambda: mc.Board.from_layout(" \n"), "empty"),
        (lambda: mc.View.from_text("1.\n\n1..", 1), "line 3, column 3: .* but line 1 has 2"),
        (lambda: mc.View.from_text("Only a title", 1), "line 1, column 1: unknown symbol 'O'"),
        (lambda: mc.View.from_text("1.ab\n1...", 1), "line 1, column 3: unknown symbol 'a'"),
        (lambda: mc.View.from_text("1 . .\n1 .", 1), "line 2, column 4"),
        (lambda: mc.View.from_text("1 . .\n1 Z .", 1), "line 2, column 3: unknown symbol 'Z'"),
        (lambda: mc.View.from_text("1Z.\n1..", 1), "line 1, column 2"),
        (lambda: mc.View.from_text("1,,.\n1,,.", 1), "line 1, column 3: a cell is empty"),
        (lambda: mc.View.from_text("1\x1b", 1), r"'\\x1b'"),
        (lambda: mc.View.from_text("1.", 0, rules=mc.Rules(1, 2, 1)), "the rules say 1"),
    ],
)
def test_a_bad_value_names_its_cause(make, cause):
    with pytest.raises(mc.MinecoreError, match=cause) as caught:
        make()
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize("act", [mc.reveal, mc.flag, mc.question, mc.unflag, mc.chord])
def test_a_cell_must_be_a_pair_on_the_board(act):
    board = mc.Board.from_layout("*../...")
    for cell in (-1, 0), (0, -1), (2, 0), (0, 3), (9, 0), (0, 9):
        with pytest.raises(mc.InvalidValueError, match="off the 2 x 3 board"):
            act(board, cell)
    for cell in 3, "00", (0,), (0, 0, 0), (0.0, 1), (True, 1), None, {0, 1}:
        with pytest.raises(TypeError, match="cell"):
            act(board, cell)
    with pytest.raises(TypeError, match="board"):
        act(board.view(), (0, 0))


def test_numpy_integers_and_json_lists_will_do():
    numpy = pytest.importorskip("numpy")
    board = mc.new_board(mc.Rules(numpy.int64(2), 100, 0), numpy.int64(1))
    assert mc.flag(board, [1, numpy.int64(99)])[0].flags == {(1, 99)}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff1F.\r\n1..\r\n",
        "```\n1F.\n1..\n```",
        "1 f .\r1 . .",
        "\n\n 1,F,.  \n\n1;.;.\n\n",
        'My position, 2 mines:\n"1"\t"F"\t"."\n1..',
        "# from a book\n|1|F|.|\n|1|.|.|",
        "My game\nfrom a book\npage two\n1F.\n1..",
        "  # ---\n1F.\n1..",
        "No 1234567\n1F.\n1..",
    ],
)
def test_positions_read_as_people_type_them(text):
    assert picture(mc.View.from_text(text, 2)) == "1F./1.."


def test_a_title_may_be_as_wide_as_the_rows():
    assert picture(mc.View.from_text("Puzzle123\n1F.......", 2)) == "1F......."


@pytest.mark.parametrize("name", ["numbers", "marks", "one_mine_per_column"])
def test_a_switch_must_be_a_bool(name):
    with pytest.raises(TypeError, match=f"{name} must be a bool"):
        mc.Rules(3, 3, 3, **{name: "no"})


@pytest.mark.parametrize("bad", [True, "60"])
def test_a_time_limit_must_be_a_number(bad):
    with pytest.raises(TypeError, match="time_limit must be a number"):
        mc.Rules(3, 3, 1, time_limit=bad)


def test_the_limits_themselves_are_allowed():
    assert len(mc.new_board(mc.Rules(2000, 2000, 0), 1).view()) == 4_000_000
    assert mc.Rules(4096, 1, 4095, goal=1).height == mc.Rules(1, 4096, 0).width
