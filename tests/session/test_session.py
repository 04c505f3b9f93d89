import time

import pytest

import minecore as mc
from minecore.solver import NoBoardFoundError, analyze
from support import flag, lose, moves, picture, played, reveal, safe_cells, win

BEGINNER = mc.LEVELS["beginner"]


@pytest.fixture
def game(clock):
    board = mc.Board.from_layout("*../.../..*", mc.Rules(3, 3, 2, time_limit=60))
    return mc.Session.from_board(board, clock=clock)


def test_the_clock_runs_from_the_first_reveal_to_the_end(game, clock):
    assert isinstance(game, mc.Game)
    game.play(flag(0, 0))
    clock.now += 100
    game.play(reveal(1, 1))
    clock.now += 3
    assert (game.elapsed, game.time_left) == (3, 57)
    game.play(reveal(2, 2))
    clock.now += 100
    assert (game.elapsed, game.tick()) == (3, [])
    assert [(each.time, each.move) for each in game.moves] == [
        (0, flag(0, 0)),
        (0, reveal(1, 1)),
        (3, reveal(2, 2)),
    ]


def test_restarts_leave_no_time_behind(game, clock):
    for _ in range(10):
        game.play(reveal(1, 1))
        clock.now += 7
        assert game.restart() == [mc.Reset(mc.ResetCause.NEW_GAME)]
    game.play(reveal(1, 1))
    clock.now += 5
    assert game.elapsed == 5


def test_the_system_clock_has_no_say(monkeypatch):
    game = mc.Session(BEGINNER, seed=1)
    game.play(reveal(0, 0))
    time.sleep(0.02)
    monkeypatch.setattr(time, "time", lambda: 0.0)
    assert game.elapsed >= 0.015


def test_a_winning_click_after_the_limit_loses(game, clock):
    game.play(reveal(0, 2))
    clock.now += 60.5
    (lost,) = game.play(reveal(2, 0))
    assert (lost.cause, game.view.status, game.elapsed) == ("time", "lost", 60)
    assert game.undo() == []
    assert game.explain_loss() == "Time ran out."


def test_a_tick_applies_the_limit_once(game, clock):
    game.play(reveal(1, 1))
    clock.now += 59.9
    assert game.tick() == []
    clock.now += 0.2
    assert [type(event) for event in game.tick() + game.tick()] == [mc.Lost]


def test_one_click_wins_at_time_zero():
    game = mc.Session(mc.Rules(8, 8, 63))
    assert game.play(reveal(4, 4))[-1] == mc.Won()
    assert game.elapsed == 0


def test_a_pause_stops_the_clock_and_hides_the_board(game, clock):
    game.play(reveal(1, 1), flag(0, 0))
    clock.now += 2
    assert game.pause() == [mc.Reset(mc.ResetCause.PAUSE)]
    clock.now += 500
    assert picture(game.view) == ".../.../..."
    assert game.play(reveal(2, 2)) == [mc.Ignored((2, 2), mc.Reason.PAUSED)]
    with pytest.raises(mc.MinecoreError, match="paused"):
        game.hint()
    assert game.resume() == [mc.Reset(mc.ResetCause.RESUME)]
    assert (picture(game.view), game.elapsed) == ("F../.2./...", 2)


def test_several_moves_are_one_step(game):
    game.play(reveal(1, 1))
    game.play(*moves("f00 f01 c11"))
    game.play(reveal(0, 0))
    assert not game.assisted
    assert game.undo() == [mc.Reset(mc.ResetCause.UNDO)]
    assert (picture(game.view), game.assisted) == (".../.2./...", True)
    assert game.redo() == [mc.Reset(mc.ResetCause.REDO)]
    assert picture(game.view) == "F!0/121/01X"
    game.undo()
    game.play(flag(2, 2))
    assert game.redo() == []


def test_a_bad_move_in_a_step_plays_none_of_it(game):
    with pytest.raises(ValueError, match="off the"):
        game.play(reveal(1, 1), reveal(9, 9))
    assert not game.moves


def test_open_remaining_needs_the_counter_at_zero(game):
    game.play(reveal(1, 1), flag(0, 0))
    assert game.open_remaining() == [mc.Ignored(None, mc.Reason.COUNTER_NOT_ZERO)]
    game.play(flag(2, 2))
    assert game.open_remaining()[-1] == mc.Won()
    game.undo()
    assert picture(game.view) == "F../.2./..F"


def test_the_launch_seed_is_kept_until_a_move():
    game = mc.Session(BEGINNER, seed=7)
    game.start(mc.LEVELS["expert"])
    assert game.board == mc.new_board(mc.LEVELS["expert"], 7)
    game.play(reveal(0, 0))
    game.start(BEGINNER)
    assert game.seed != 7


def test_a_restart_after_undoing_the_first_click_keeps_its_layout():
    game = mc.Session(BEGINNER, seed=1)
    game.play(reveal(*min(game.board.mines)))
    mines = game.board.mines
    game.undo()
    game.restart()
    assert game.board.mines == mines


def test_a_no_guess_board_opened_elsewhere_is_no_longer_called_one():
    game = mc.Session(mc.LEVELS["classic-expert"], seed=1, no_guess=True)
    game.play(reveal(0, 0))
    elsewhere = next(safe_cells(game.board))
    game.restart()
    assert game.title == "classic-expert, no-guess"
    game.play(reveal(*elsewhere))
    assert game.title == "classic-expert"


def test_a_restart_keeps_the_mines_where_the_first_click_left_them():
    game = mc.Session(BEGINNER, seed=1)
    lose(game, min(game.board.mines))
    mines = game.board.mines
    game.restart()
    game.play(reveal(*min(mines)))
    assert (game.board.mines, game.view.status, game.replay().repeat) == (mines, "lost", True)


def test_hints_and_analyses_mark_the_game(game):
    for ask in game.hint, game.analyze:
        game.restart()
        game.play(reveal(1, 1))
        assert not game.assisted
        ask()
        assert game.assisted


@pytest.mark.parametrize(
    ("layout", "script", "verdict"),
    [
        ("*./..", "r11 r00", "The guess was forced: the chance of a mine at (0, 0) was 33%."),
        ("*..*", "r01 r03", "A guess was forced: (0, 3) was provably a mine."),
        (".*..", "r00 r01", "A safe cell was left at (0, 2); (0, 1) was provably a mine."),
    ],
)
def test_a_loss_is_explained(layout, script, verdict):
    game = mc.Session.from_board(mc.Board.from_layout(layout))
    for move in moves(script):
        assert game.explain_loss() == ""
        game.play(move)
    assert game.explain_loss().startswith(verdict)


@pytest.mark.parametrize("first", [(0, 0), (15, 29), (7, 3)])
def test_a_no_guess_game_may_start_anywhere(first):
    game = mc.Session(mc.LEVELS["classic-expert"], seed=1, no_guess=True)
    game.play(flag(9, 20))
    assert game.is_slow(reveal(*first))
    game.prepare(reveal(*first))
    assert not game.is_slow(reveal(*first))
    game.play(reveal(*first))
    assert game.board.flags == {(9, 20)}
    game.play(mc.Move(mc.Action.UNFLAG, (9, 20)))
    while safe := analyze(game.view).safe:
        game.play(*(reveal(*cell) for cell in safe))
    assert game.view.status is mc.Status.WON
    game.restart()
    assert game.start_cell == first == game.hint().move.cell


def test_a_guessing_board_is_never_passed_off_as_no_guess():
    game = mc.Session(mc.Rules(2, 2, 1), no_guess=True)
    with pytest.raises(NoBoardFoundError, match="needs no guess"):
        game.play(reveal(0, 0))
    assert not game.board.opened


def test_a_board_in_mid_play_makes_a_true_replay():
    board = played("......*/.......", "f02 f12 r00 u02 q16")
    assert mc.Session.from_board(board).replay().view_at() == board.view()


def test_playing_on_from_a_replay(clock):
    game = mc.Session(BEGINNER, seed=1, clock=clock)
    win(game, clock)
    replay = game.replay()
    game.load(replay.until(2))
    clock.now += 1
    assert (game.view, game.elapsed) == (replay.view_at(2), 11)
    game.undo()
    assert game.view == replay.view_at(1)
