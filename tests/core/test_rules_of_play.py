import pickle

import attrs
import pytest

import minecore as mc
from support import cells_of, moves, picture, played, safe_cells, winding_layout
from support.reference import NaiveGame


@pytest.mark.parametrize(
    ("layout", "script", "view", "status", "mines_left"),
    [
        pytest.param("...*/..../....", "r10", "001F/0011/0000", "won", 0, id="no wrapping"),
        pytest.param(".....*", "f02 r00", "00F...", "playing", 0, id="opening stops at a flag"),
        pytest.param(".....*", "f02 r00 u02 c01", "00001F", "won", 0, id="chord on a 0 spreads"),
        pytest.param(".....*", "q02 r00", "00001F", "won", 0, id="question marks open"),
        pytest.param("*..", "f00 r00", "F..", "playing", 0, id="a flagged mine is safe"),
        pytest.param("*../.../..*", "r11 f00 c11", "F../.2./...", "playing", 1, id="too few flags"),
        pytest.param("*../.../..*", "r11 f00 f01 f02 c11", "FFF/.2./...", "playing", -1, id="many"),
        pytest.param("*../.../..*", "r11 f00 f01 c11", "F!0/121/01X", "lost", 0, id="wrong chord"),
        pytest.param("*.*", "f00 f02", "F.F", "playing", 0, id="flags alone do not win"),
        pytest.param("*..*", "r01 f00 f03", "F1.F", "playing", 0, id="nor after the first click"),
        pytest.param("*..*", "r01 f01", ".1..", "playing", 2, id="an open cell takes no flag"),
        pytest.param("*...", "f01 f02 f03", ".FFF", "playing", -2, id="more flags than mines"),
        pytest.param("*.*", "r00 r01 f02 c01", "X.*", "lost", 2, id="a loss is final"),
        pytest.param("*..", "f00 q00 q01 f01 q02 u02", "?F.", "playing", 0, id="marks replace"),
        pytest.param(".", "r00", "0", "won", 0, id="one cell"),
    ],
)
def test_play(layout, script, view, status, mines_left):
    seen = played(layout, script).view()
    assert (picture(seen), seen.status, seen.mines_left) == (view, status, mines_left)


def test_a_wrong_chord_tells_all_that_happened():
    _, (opened, lost) = mc.chord(played("*../.../..*", "r11 f00 f01"), (1, 1))
    assert opened.cells == {(0, 2): 0, (1, 0): 1, (1, 2): 1, (2, 0): 0, (2, 1): 1}
    assert lost == mc.Lost(mc.LossCause.MINE, {(2, 2)}, {(2, 2)}, {(0, 1)})


def test_a_loss_on_time_hits_nothing():
    board, events = mc.time_out(played("*.*.", "r01 f00 f03"))
    assert events == [mc.Lost(mc.LossCause.TIME, set(), {(0, 2)}, {(0, 3)})]
    assert picture(board.view()) == "F2*!"
    assert mc.time_out(board) == (board, [mc.Ignored(None, mc.Reason.GAME_OVER)])


@pytest.mark.parametrize(
    ("script", "move", "reason"),
    [
        ("r01", "r01", mc.Reason.ALREADY_OPEN),
        ("f00", "r00", mc.Reason.FLAGGED),
        ("f00", "f00", mc.Reason.ALREADY_MARKED),
        ("", "u00", mc.Reason.NOT_MARKED),
        ("", "c01", mc.Reason.NOT_A_NUMBER),
        ("r01", "c01", mc.Reason.FLAGS_DO_NOT_MATCH),
        ("r01 f00 r02", "c01", mc.Reason.NOTHING_TO_OPEN),
        ("r00", "r01", mc.Reason.GAME_OVER),
    ],
)
def test_a_move_that_does_not_apply_returns_the_same_board(script, move, reason):
    board, (move,) = played("*..*.", script), moves(move)
    after, events = mc.apply(board, move)
    assert after is board
    assert events == [mc.Ignored(move.cell, reason)]


@pytest.mark.parametrize("size", [(1, 30, 5), (30, 1, 5), (30, 5, 20), (5, 30, 20)])
def test_rows_and_columns_are_never_swapped(size):
    board, _ = mc.reveal(mc.new_board(mc.Rules(*size), 1), (size[0] - 1, size[1] - 1))
    for cell in safe_cells(board):
        board, _ = mc.reveal(board, cell)
    assert board.status is mc.Status.WON
    assert [len(row) for row in str(board.view()).split()] == [size[1]] * size[0]


def test_huge_and_winding_openings_need_no_recursion():
    sparse = mc.new_board(mc.Rules(1000, 1000, 10, first_click=mc.FirstClick.OPENING), 1)
    for board in sparse, mc.Board.from_layout(winding_layout(500, 499)):
        after, (opened, _) = mc.reveal(board, (0, 0))
        assert after.status is mc.Status.WON
        assert len(opened.cells) == board.rules.height * board.rules.width - board.rules.mines


def test_the_dos_game_is_only_rules():
    rules = mc.dos_rules(3)
    assert picture(played(".**/*../...", "r00 f22 r11 c11", rules).view()) == "_../._./..."
    assert played(".**/*../...", "r00 r00 r11", rules).status is mc.Status.PLAYING
    assert played(".**/*../...", "r00 r11 r21", rules).status is mc.Status.WON
    for seed in range(20):
        assert sorted(column for _, column in mc.new_board(rules, seed).mines) == [0, 1, 2]
    with pytest.raises(ValueError, match="one mine in each column"):
        mc.Board.from_layout("**./*../...", rules)


def test_boards_and_views_are_values():
    board = played("*../.../..*", "r11 f00")
    for value, twin in (board, played("*../.../..*", "f00 r11")), (board.view(), board.view()):
        assert value == twin == pickle.loads(pickle.dumps(value))
        assert hash(value) == hash(twin)
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            value.status = mc.Status.WON
    assert board != played("*../.../..*", "r11")


def test_sets_of_cells_behave_as_sets():
    board = played("*../.../..*", "r11 f00")
    assert board.mines == {(0, 0), (2, 2)} == set(board.mines)
    assert board.mines - board.flags == {(2, 2)}
    assert board.opened <= set(cells_of(board.rules))
    assert not any(each in board.mines for each in [(-1, -1), (9, 9), "ab", None, (0, 0, 0)])


def test_repr_gives_nothing_away():
    rules = mc.LEVELS["classic-expert"]
    assert {repr(mc.new_board(rules, seed)) for seed in (1, 2)} == {
        "<Board 16x30, 99 mines, 0 open, playing>"
    }


@pytest.mark.parametrize("column", range(13))
def test_an_opening_runs_both_ways_along_every_row_that_it_enters(column):
    board = mc.Board.from_layout("............./............./............./..*.......*..")
    board, (opened, *_) = mc.reveal(board, (0, column))
    assert picture(board.view()) == "0000000000000/0000000000000/0111000001110/01F1000001F10"
    assert len(opened.cells) == 50


def test_openings_on_sparse_boards_are_those_of_the_naive_model():
    for seed in range(40):
        board = mc.new_board(mc.Rules(8, 20, 10, first_click="opening"), seed)
        board, _ = mc.reveal(board, (0, 10))
        model = NaiveGame(8, 20, board.mines)
        model.play("reveal", (0, 10))
        assert board.opened == model.opened


def test_a_chord_in_the_top_row_does_not_reach_the_bottom():
    assert picture(played("*.*/.../.*./...", "r01 f00 f02 c01").view()) == "F2F/232/.../..."
