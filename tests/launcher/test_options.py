"""The board options, as a plug-in's command gets them."""

import errno
import sys

import click
import pytest
from click.testing import CliRunner

import minecore as mc
from minecore import formats, launcher
from minecore.solver import Grade
from support import flag, lose, reveal

BEGINNER = mc.LEVELS["beginner"]


def invoke(work, *arguments):
    command = click.command(cls=launcher.Command)(launcher.board_options()(work))
    return CliRunner().invoke(command, list(map(str, arguments)))


def session(*arguments):
    made = []
    result = invoke(lambda options: made.append(options.session()), *arguments)
    assert result.exit_code == 0, result.output
    return made[0]


def test_the_adjustments_hold_for_every_game_of_the_run():
    game = session("--first-click", "opening", "--time-limit", 7, "--seed", 5, "--fair")
    assert (type(game), game.board_chosen) == (mc.Session, False)
    for change in game.restart, lambda: game.start(BEGINNER), lambda: game.restart(rules=BEGINNER):
        change()
        assert (game.rules.first_click, game.rules.time_limit) == ("opening", 7)
        assert (game.seed, game.fair) == (5, True)


def test_one_adjustment_leaves_the_other_rule_alone():
    rules = session("--level", "beginner", "--first-click", "unprotected").rules
    assert (rules.first_click, rules.time_limit) == ("unprotected", 60)
    rules = session("--level", "beginner", "--time-limit", 7).rules
    assert (rules.first_click, rules.time_limit) == (BEGINNER.first_click, 7)


def test_a_grade_implies_no_guess():
    game = session("--level", "classic-expert", "--grade", "Hard")
    assert (game.no_guess, game.grade, game.board_chosen) == (True, Grade.HARD, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--grade", "guess"], "easy"),
        (["--grade", "easy", "--board", "x"], "--grade deals its own boards"),
        (["--height", 3], "--width and --mines"),
    ],
)
def test_options_that_cannot_be_are_bad_usage(arguments, cause):
    result = invoke(lambda options: options.session(), *arguments)
    assert (result.exit_code, cause in result.output) == (2, True)


def test_a_file_saved_before_the_first_click_keeps_its_promise(tmp_path):
    game = mc.Session(BEGINNER, seed=1, grade=Grade.EASY, fair=True)
    game.play(flag(6, 8))
    formats.save(game.replay(), path := tmp_path / "game.minecore")
    later, on_a_mine = session("--board", path), reveal(*min(game.board.mines))
    assert later.play(on_a_mine) == game.play(on_a_mine)
    assert (later.board, later.title, later.replay().repeat) == (game.board, game.title, True)


def test_a_finished_game_is_played_afresh(tmp_path):
    lose(game := mc.Session(BEGINNER, seed=1))
    formats.save(game.replay(), path := tmp_path / "game.minecore")
    later = session("--board", path, "--fair")
    assert (later.board.mines, later.moves, later.fair) == (game.board.mines, (), True)


def test_a_saved_board_is_played_from_where_it_stood_unless_it_is_over(tmp_path):
    dealt = mc.new_board(BEGINNER, 1)
    begun, _ = mc.reveal(dealt, (0, 0))
    lost, _ = mc.reveal(begun, min(begun.mines))
    for board, opened in (begun, begun.opened), (lost, set()), (dealt, set()):
        formats.save(board, path := tmp_path / "board.minecore")
        game = session("--board", path)
        assert (game.board.mines, game.board.opened) == (board.mines, opened)
        assert game.view.status is mc.Status.PLAYING
    assert game.play(reveal(*min(dealt.mines))) == mc.reveal(dealt, min(dealt.mines))[1]


def test_options_may_name_their_level_and_grade():
    game = launcher.BoardOptions(size="expert", grade="easy").session()
    assert game.title == "expert, no-guess, easy"


@pytest.mark.parametrize(("platform", "words"), [("win32", ""), ("linux", "Error: Invalid\n")])
def test_a_closed_pipe_on_windows_is_no_error_to_show(platform, words, monkeypatch):
    def write(options):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid")

    result = invoke(write)
    monkeypatch.undo()
    assert (result.exit_code, result.output) == (1, words)
