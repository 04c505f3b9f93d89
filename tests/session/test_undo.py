"""Undo and redo, in games long enough to need checkpoints, and from several threads."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import minecore as mc
from support import flag, reveal

# Every other column is mined, so that each reveal opens one cell.
STRIPES = mc.Board.from_layout("\n".join(["*." * 15] * 40))
SAFE = [(row, column) for row in range(40) for column in range(1, 30, 2)]


@pytest.mark.parametrize("reload", [False, True])
def test_a_long_game_goes_all_the_way_back_and_forth(reload, clock):
    game, rng = mc.Session.from_board(STRIPES, clock=clock), random.Random(1)
    boards = [game.board]
    for row, column in SAFE[:300]:
        game.play(reveal(row, column), *[flag(row, column - 1)] * rng.randrange(2))
        boards.append(game.board)
    moves = game.moves
    if reload:
        game.load(game.replay())
    for board in reversed(boards):
        assert game.board == board
        game.undo()
    assert (game.can_undo, game.can_redo) == (False, True)
    for board in boards:
        assert game.board == board
        game.redo()
    assert (game.moves, game.can_redo) == (moves, False)


def test_a_loss_is_explained_at_any_length(clock):
    game = mc.Session.from_board(mc.Board.from_layout(".*...*."), clock=clock)
    game.play(reveal(0, 0))
    for number in range(140):
        game.play(reveal(0, 1))
        assert "(0, 1) was provably a mine" in game.explain_loss()
        game.undo()
        game.play(mc.Move(("flag", "unflag")[number % 2], (0, 6)))


def test_a_step_that_is_redone_takes_the_present_time(clock):
    game = mc.Session.from_board(mc.Board.from_layout(".*."), clock=clock)
    game.play(reveal(0, 0))
    clock.now += 2
    game.play(reveal(0, 2))
    clock.now += 100
    game.undo()
    clock.now += 5
    game.redo()
    clock.now += 100
    assert ([each.time for each in game.moves], game.elapsed) == ([0, 7], 7)


def test_a_step_stays_apart_when_its_first_move_changed_nothing():
    timed = [mc.TimedMove(0, reveal(0, 1))] * 2 + [mc.TimedMove(0, flag(0, 0), joined=True)]
    game = mc.Session.from_replay(mc.Replay(STRIPES, timed))
    game.undo()
    assert (game.board.opened, game.board.flags) == ({(0, 1)}, set())


@pytest.fixture
def restless_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def test_threads_take_turns(restless_threads, home):
    game = mc.Session.from_board(STRIPES, folder=home)
    shares = [[reveal(*cell) for cell in SAFE[first::4]] for first in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda share: list(map(game.play, share)), shares))
    times = [each.time for each in game.moves]
    assert (len(times), times, game.view.status) == (len(SAFE), sorted(times), "won")
    assert game.replay().view_at() == game.view
