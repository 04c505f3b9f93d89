"""The shortcuts of `reveal` build objects in an unusual way, which must never show."""

import copy
import pickle
from unittest import mock

import attrs
import pytest
from hypothesis import given

import minecore as mc
from minecore._core import transitions
from support import cells_of, picture, played
from support.games import positions

COPIES = [copy.copy, copy.deepcopy, lambda item: pickle.loads(pickle.dumps(item))]


def the_general_way():
    return mock.patch.multiple(
        transitions,
        _open_one_number=lambda board, field, row, bit: transitions._open(
            board, field, [(row, bit)]
        ),
        _already_open=lambda board, cell: (board, [mc.Ignored(cell, mc.Reason.ALREADY_OPEN)]),
    )


def all_reveals(board):
    outcomes = [mc.reveal(board, cell) for cell in cells_of(board.rules)]
    return [(after, type(after), events, list(map(type, events))) for after, events in outcomes]


@given(positions())
def test_the_shortcuts_equal_the_general_way(board):
    with the_general_way():
        expected = all_reveals(board)
    assert all_reveals(board) == expected


@pytest.mark.parametrize("rules", [mc.Rules(4, 4, 6), mc.dos_rules(4), mc.Rules(4, 4, 3, goal=1)])
def test_they_do_so_for_a_first_click_and_for_variants(rules):
    board = mc.new_board(rules, 1)
    with the_general_way():
        expected = all_reveals(board)
    assert all_reveals(board) == expected


def test_a_revealed_question_mark_shows_its_number():
    assert picture(played("*..*.", "q01 r01").view()) == ".1..."


@pytest.mark.parametrize("script", ["", "r01"])
def test_what_a_reveal_returns_is_frozen(script):
    board, [event] = mc.reveal(played("*..*.", script), (0, 1))
    assert (type(board), type(event)) == (mc.Board, mc.Ignored if script else mc.Opened)
    for item in board, event:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(item, attrs.fields(type(item))[0].name, None)


@pytest.mark.parametrize("copied", COPIES)
@pytest.mark.parametrize("cell", [(0, 0), (0, 2)])
def test_a_copied_event_is_equal_frozen_and_hashable(copied, cell):
    _, [event] = mc.reveal(mc.Board.from_layout("...*."), cell)
    twin = copied(copied(event))
    assert (twin, hash(twin), repr(twin)) == (event, hash(event), repr(event))
    assert (len(twin.cells), twin.cells[0, 2], twin.cells[[0, 2]]) == (len(event.cells), 1, 1)
    assert not any(other in each.cells for other in [(0, 4), (1, 0)] for each in (twin, event))
    with pytest.raises(TypeError):
        twin.cells[0, 2] = 5


def test_a_pickled_event_tells_nothing_of_the_hidden_mines():
    def pickled(layout):
        return pickle.dumps(mc.reveal(mc.Board.from_layout(layout), (0, 0))[1])

    assert pickled("..**..") == pickled("..*..*")


@pytest.mark.parametrize("copied", COPIES)
@pytest.mark.parametrize(("script", "cell"), [("r00", (0, 4)), ("f00", (0, 3))])
def test_the_end_of_a_game_can_be_copied(copied, script, cell):
    board, events = mc.reveal(played("...*.", script), cell)
    assert board.status is not mc.Status.PLAYING
    assert (copied(board), copied(events)) == (board, events)
    assert hash(copied(events[-1])) == hash(events[-1])
