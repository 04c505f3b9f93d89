import json
import sys

import pytest

import minecore as mc
from minecore import formats
from minecore.solver import no_guess_board
from support import lose, run
from support.terminal import Terminal


def test_version_and_help():
    assert run("--version").stdout == f"minecore {mc.__version__}\n"
    assert "Examples:" in run("--help", command=(sys.executable, "-m", "minecore_cli")).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--level hard", "'hard' is not one of"),
        ("generate --height 5", "--width and --mines"),
        ("generate --level expert --mines 5", "name one board"),
        ("generate --height 5000 --width 5 --mines 1", "4,096"),
        ("generate --height 2 --width 2 --mines 4", "at most 3"),
        ("generate --start 9,0", "off the 9 x 9 board"),
        ("generate --start middle", "such as 3,3"),
        ("console --time-limit nan", "time_limit"),
        ("console --board x --no-guess", "--no-guess"),
        ("--seed 1 generate", "after the command"),
        ("play --ui nope", "console, dos, terminal, tk"),
        ("convert a b.xyz", "--to"),
        ("simulate", "--games"),
    ],
)
def test_bad_usage(arguments, cause):
    assert cause in run(*arguments.split(), code=2).stderr


def test_generate_gives_the_librarys_boards():
    rules = mc.LEVELS["advanced"]
    options = "generate", "--level", " Intermediate", "--seed", 5, "--count", 2
    for more, deal in [
        ((), lambda seed: mc.new_board(rules, seed)),
        (("--start", "3,4"), lambda seed: mc.reveal(mc.new_board(rules, seed), (3, 4))[0]),
        (("--start", "3,4", "--no-guess"), lambda seed: no_guess_board(rules, (3, 4), seed)),
    ]:
        done = run(*options, *more)
        assert (done.stdout, done.stderr) == (f"{deal(5).layout()}\n\n{deal(6).layout()}\n", "")


def test_boards_of_one_row_are_generated_so_that_they_stay_apart():
    text = run("generate", "--height", 1, "--width", 5, "--mines", 1, "--count", 3).stdout
    assert [board.rules.height for board in formats.loads(text).boards] == [1, 1, 1]


def test_inspect_has_the_same_keys_for_any_file():
    texts = "1.\n..", "*.", "Width: 2\nHeight: 1\nBoard:\n0*\n"
    position, board, game = (
        json.loads(run("inspect", "-", "--json", input=t).stdout) for t in texts
    )
    assert list(position) == list(board) == list(game)
    assert (position["bbbv"], board["bbbv"], board["outcome"]) == (None, 1, None)
    assert "the 2 at (0, 1) cannot be met" in run("inspect", "-", input="*2\n11", code=1).stderr


def test_long_runs_show_progress_on_a_terminal():
    for arguments in "generate --no-guess --count 3", "simulate --games 3":
        with Terminal(*arguments.split()) as terminal:
            terminal.expect("3/3")


def test_solve():
    text = "From a book\r\n\r\n1, f, 1, .\r\n"
    assert json.loads(
        run("solve", "-", "--mines", 1, "--json", input=text.encode("utf-16")).stdout
    ) == {
        "safe": [[0, 3]],
        "mines": [[0, 1]],
        "best": [0, 3],
        "exact": True,
        "probabilities": [[None, 1, None, 0]],
        "position": ["1F1."],
        "open_sides": [],
    }
    assert "0    1 mine    1 safe" in run("solve", "-", "--mines", 1, input=text).stdout
    assert "33%" in run("solve", "-", input="2x2x1\n1H\nHH\n").stdout


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("1.\n1..", "--mines 1", "line 2, column 3"),
        ("1.\n1z", "--mines 1", "line 2, column 2"),
        ("2x2x1\n1H\nHH", "--mines 2", "has 1 mines, not 2"),
        ("", "--mines 1", "empty"),
    ],
)
def test_solve_refuses_in_one_line(text, options, cause):
    (line,) = run("solve", "-", *options.split(), input=text, code=1).stderr.splitlines()
    assert cause in line


def test_solve_is_coloured_on_a_terminal_unless_asked_not_to_be(tmp_path):
    (tmp_path / "p").write_text("1.1.")
    for no_colour in "", "1":
        with Terminal("solve", tmp_path / "p", "--mines", 1, NO_COLOR=no_colour) as terminal:
            assert terminal.exit_code() == 0
            assert (b"\x1b[" in terminal.output) == (not no_colour)


def test_a_lost_game_through_every_file_command(tmp_path):
    game = mc.Session.from_board(mc.Board.from_layout(".*...*"))
    lose(game, (0, 2))
    formats.save(game.replay(), save := tmp_path / "game.minecore")
    assert "outcome      lost" in run("inspect", save).stdout
    assert json.loads(run("solve", save, "--json").stdout)["exact"]
    review = run("review", save).stdout
    assert "Move 2" in review and "50%" in review and "the guess was forced" in review
    done = run("convert", save, "-", "--to", "TEXT")
    assert done.stdout == ".*...*\n"
    assert "the moves and their times" in done.stderr
    run("convert", save, tmp_path / "game.RAWVF")
    figures = json.loads(run("inspect", tmp_path / "game.RAWVF", "--json").stdout)
    assert (figures["format"], figures["outcome"], figures["left"]) == ("rawvf", "lost", 2)
    assert "for good" in run("convert", save, save, "--to", "mbf", "--force", code=1).stderr
    assert "no moves" in run("review", "-", input="*.", code=1).stderr


def test_files_that_cannot_be_used_get_one_line(tmp_path):
    (board := tmp_path / "b.txt").write_text("*.")
    windows = sys.platform == "win32"
    for arguments, cause in [
        (("inspect", tmp_path / "none\x1b[2J"), "Invalid" if windows else "No such file"),
        (("inspect", tmp_path), str(tmp_path) if windows else "directory"),
        (("convert", board, tmp_path / "no" / "b.mbf"), "b.mbf: No such file"),
        (("console", "--board", tmp_path / "none"), "No such file"),
    ]:
        (line,) = run(*arguments, code=1).stderr.splitlines()
        assert cause in line and "\x1b" not in line


def test_a_players_name_cannot_drive_the_terminal():
    replay = "Player: \x1b]0;owned\x07\x9b\nWidth: 2\nHeight: 1\nMines: 1\nBoard:\n0*\n"
    assert r"\x1b]0;owned\x07\x9b" in run("inspect", "-", input=replay.encode()).stdout
