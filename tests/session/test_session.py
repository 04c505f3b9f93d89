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
    assert isinstance(game.play(reveal(4, 4))[-1], mc.Won)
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
    assert isinstance(game.open_remaining()[-1], mc.Won)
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
    game.play(reveal(*first))
    assert game.start_cell is None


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


def test_the_timer_warns_for_the_last_ten_seconds_and_a_loss_has_its_cause(game, clock):
    assert (game.started, game.time_is_short, game.loss_cause) == (False, False, None)
    game.play(reveal(1, 1))
    for step, is_short in (49.5, False), (0.5, True), (9.5, True):
        clock.now += step
        assert (game.started, game.time_is_short) == (True, is_short)
    game.play(reveal(0, 0))
    assert (game.time_is_short, game.loss_cause) == (False, mc.LossCause.MINE)
    game.undo()
    clock.now += 1
    game.tick()
    assert (game.time_is_short, game.loss_cause) == (True, mc.LossCause.TIME)


@pytest.mark.parametrize("limit", [None, 5])
def test_the_timer_does_not_warn_before_the_start_or_without_a_limit(limit, clock):
    game = mc.Session(mc.Rules(9, 9, 20, time_limit=limit), seed=1, clock=clock)
    assert not game.time_is_short
    game.play(reveal(0, 0))
    assert game.time_is_short == bool(limit)


def test_a_clock_that_runs_backward_takes_no_move_back_in_time(game, clock):
    game.play(reveal(1, 1))
    clock.now += 5
    game.play(flag(0, 0))
    clock.now -= 100
    game.play(flag(2, 2))
    assert ([each.time for each in game.moves], game.elapsed) == ([0, 5, 5], 5)
    game.undo(), game.undo(), game.undo()
    assert game.elapsed == 0


def test_help_counts_only_between_the_first_click_and_the_end(game):
    game.hint(), game.analyze()
    lose(game, first=(1, 1))
    game.note_help()
    assert not game.assisted
    game.restart()
    game.play(reveal(1, 1))
    game.pause()
    game.note_help()
    assert game.assisted


def test_a_session_and_its_replay_describe_themselves(game, clock):
    game.play(reveal(1, 1))
    clock.now += 1 / 3
    assert repr(game) == "<Session of 3x3 with 2 in 60 s: playing, 0.3 s>"
    assert repr(game.replay()) == "<Replay of 3x3 with 2 in 60 s, 1 move in 0.33 s>"


def test_a_reading_is_no_clock():
    with pytest.raises(TypeError, match="clock must be a function"):
        mc.Session(BEGINNER, clock=time.monotonic())


def test_a_bad_move_is_refused_even_in_a_pause(game):
    game.pause()
    with pytest.raises(ValueError, match="off the"):
        game.play(reveal(9, 9))
    with pytest.raises(TypeError, match="move"):
        game.play((0, 0))


def test_open_remaining_stops_at_the_first_mine(game):
    game.play(reveal(1, 1), flag(2, 0), flag(2, 2))
    assert [type(event) for event in game.open_remaining()] == [mc.Lost]
    assert game.replay().clicks == (2, 2, 0)


@pytest.mark.parametrize("no_guess", [False, True])
def test_a_restart_before_the_first_click_keeps_its_promise(no_guess):
    first_click = "unprotected" if no_guess else "safe"
    game = mc.Session(mc.Rules(9, 9, 10, first_click=first_click), seed=1, no_guess=no_guess)
    game.play(flag(8, 8))
    game.restart()
    assert (game.board, game.start_cell) == (mc.new_board(game.rules, 1), None)
    game.play(flag(8, 8))
    game.play(reveal(*min(game.board.mines)))
    assert (game.view.status, game.no_guess, game.replay().repeat) == ("playing", no_guess, False)


def test_a_restart_goes_back_to_the_flags_that_the_board_came_with():
    board, _ = mc.flag(mc.new_board(BEGINNER, 1), (6, 8))
    game = mc.Session.from_board(board)
    game.restart()
    assert game.board == board


def test_the_seed_of_a_given_game_is_used_again_only_if_it_was_not_played():
    fresh = mc.Session.from_board(mc.new_board(BEGINNER, 7))
    fresh.start(BEGINNER)
    assert (fresh.seed, fresh.board_chosen) == (7, True)
    fresh.play(reveal(0, 0))
    fresh.undo()
    rewound = fresh.replay()
    for replay in rewound, mc.Replay(mc.new_board(BEGINNER, 7), [mc.TimedMove(0, flag(0, 0))]):
        game = mc.Session.from_replay(replay)
        game.start(BEGINNER)
        assert game.seed != 7


def test_mines_that_get_out_are_help_even_before_the_first_click():
    game = mc.Session(BEGINNER)
    seed = game.seed
    game.note_help(mines_shown=True)
    assert game.assisted
    game.restart()
    assert (game.assisted, game.replay().repeat) == (False, True)
    game.start(BEGINNER)
    assert (game.seed == seed, game.replay().repeat) == (False, False)


def test_a_level_and_a_grade_may_be_given_by_name():
    game = mc.Session("Intermediate", grade="easy")
    assert (game.rules, game.title) == (mc.LEVELS["advanced"], "advanced, no-guess, easy")
    game.start("beginner", grade="medium")
    game.restart(rules="beginner")
    assert game.title == "beginner, no-guess, medium"
    with pytest.raises(mc.InvalidValueError, match="expert"):
        game.start("export")


def test_a_notebook_shows_what_the_player_sees(game):
    hidden = game._repr_svg_()
    game.play(reveal(1, 1))
    assert hidden != game._repr_svg_() == game.view._repr_svg_()
    game.pause()
    assert game._repr_svg_() == hidden


def test_a_first_click_that_nothing_protects_is_not_called_safe():
    board = mc.Board.from_layout("*../.../...")
    assert mc.Session.from_board(board).hint().risk == pytest.approx(1 / 9)
    misleading = mc.Session.from_replay(mc.Replay(board, start=(0, 0)))
    assert (misleading.start_cell, misleading.hint().risk) == (None, pytest.approx(1 / 9))


def test_the_first_click_of_a_no_guess_game_has_no_risk():
    assert mc.Session(mc.Rules(9, 9, 10, first_click="unprotected"), no_guess=True).hint().risk == 0
