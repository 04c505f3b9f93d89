import signal
import sys

import pytest

import minecore as mc
from minecore.records import summaries
from support import run, safe_cells
from support.terminal import Terminal

RIGHT, DOWN = "\x1b[C", "\x1b[B"


@pytest.fixture
def board(tmp_path):
    (tmp_path / "board.txt").write_text("*....\n.....\n...*.\n....*\n")
    return "--board", tmp_path / "board.txt"


def keys_to_open(cells):
    keys, at = "", (0, 0)
    for row, column in cells:
        keys += "j" * (row - at[0]) + "k" * (at[0] - row)
        keys += "d" * (column - at[1]) + "a" * (at[1] - column) + " "
        at = row, column
    return keys


def click(terminal, row, column, button=0):
    x, y = terminal.place_of(row, column)
    place = f"\x1b[<{button};{x + 1};{y + 1}"
    return f"{place}M{place}m"


@pytest.mark.parametrize("wrapping", ["{}", "\x1b[200~{}\x1b[201~"])
def test_a_whole_game_in_one_burst_of_keys(wrapping):
    opened, _ = mc.reveal(mc.new_board(mc.LEVELS["classic-expert"], 1), (0, 0))
    with Terminal("--level", "classic-expert", "--seed", 1) as terminal:
        terminal.expect("Mines 99")
        terminal.send(wrapping.format(keys_to_open([(0, 0), *safe_cells(opened)])), "You win")
        terminal.expect("New personal best")
        terminal.send("q")
        assert terminal.exit_code() == 0
    assert summaries()[0].wins == 1


def test_flags_chords_undo_and_a_loss(board):
    with Terminal(*board) as terminal:
        terminal.expect("space open f flag n new g flag mode v level p pause i hint o odds ? help")
        terminal.send(f"f{RIGHT}\r", "1 ⚑ 1 ■ ■ ■ 2 ■ ■")
        terminal.send(" ", "1 ⚑ 1 · · · 2 1 1 1 1 1")
        terminal.expect("Mines 2")
        terminal.send(f"{DOWN}sll ", "You lose: you hit a mine. A safe cell was left")
        terminal.expect("4 ■ ■ ■ ■ ●")
        terminal.send("u", "assisted")
        terminal.send("i", "The ringed 1")
        terminal.send("o", "ok")
        terminal.send("p", "Paused")
        assert "⚑" not in terminal.text
        terminal.send("p?", "Open every cell")


def test_the_mouse(board):
    with Terminal(*board) as terminal:
        terminal.expect("Mines 3")
        terminal.send(click(terminal, 0, 0, 2) + "\x1b[<0;79;5M\x1b[<0;79;5m", "1 ⚑ ■ ■ ■ ■")
        terminal.send(click(terminal, 1, 0), "1 ⚑ ■ ■ ■ ■ 2 1 ■")
        terminal.send(click(terminal, 1, 0, 1), "1 ⚑ 1 ■ ■ ■ 2 1 1 1")


def test_in_flag_mode_the_left_button_flags(board):
    with Terminal(*board) as terminal:
        terminal.expect("g flag mode")
        terminal.send("g" + click(terminal, 0, 0), "1 ⚑ ■ ■ ■ ■")
        x, y = terminal.find("flag mode")
        assert terminal.screen.buffer[y][x].reverse


def test_levels_and_no_guess():
    with Terminal() as terminal:
        terminal.expect("Classic Beginner")
        terminal.send("v", "Choose a level")
        terminal.send("g", "Ordinary [Fair play] No-guess")
        terminal.send("g2", "Mines 35 Time 0:00/3:00 (1, 1) Advanced, no-guess")


def test_without_colour_or_unicode_the_cursor_still_shows(board):
    with Terminal(*board, NO_COLOR="1", LC_ALL="C") as terminal:
        terminal.expect("1 # # # # #")
        terminal.send("fl", "(1, 2)")
        terminal.expect("1 F #")
        cells = [terminal.at(0, column) for column in range(3)]
        assert [cell.reverse for cell in cells] == [False, True, False]
        assert terminal.output.isascii()
        assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}


def test_a_small_or_resized_terminal_scrolls():
    with Terminal("--height", 300, "--width", 300, "--mines", 9, rows=10, columns=30) as terminal:
        terminal.expect("Mines 9")
        terminal.send("J" * 70 + "L" * 70 + "f", "■ ⚑")
        assert "300 ■" in terminal.text
        for rows, columns in (1, 1), (3, 7), (40, 120):
            terminal.resize(rows, columns)
            terminal.send("?k\x1bv")
            terminal.read()
        terminal.send("\x1b", "(300, 300)")
        terminal.expect("⚑")


def test_the_clock_runs_and_ends_the_game_with_no_key(board):
    with Terminal(*board, "--time-limit", 2) as terminal:
        terminal.expect("Time 0:00/0:02")
        terminal.send("l ", "Time 0:01")
        terminal.expect("Time ran out")


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGINT])
def test_any_exit_restores_the_terminal_and_keeps_the_game(board, ending):
    with Terminal(*board) as terminal:
        terminal.expect("Mines 3")
        terminal.send("fl ", "⚑ 1")
        terminal.send(ending) if isinstance(ending, str) else terminal.process.kill(ending)
        assert terminal.exit_code() == (143 if ending == signal.SIGTERM else 0)
        check_restored(terminal)
        assert b"Traceback" not in terminal.output
    with Terminal() as terminal:
        terminal.expect("Resume your saved game (4x5 with 3, 0:0")
        terminal.send("y", "⚑ 1")


def test_an_exception_restores_the_terminal():
    program = "import minecore, minecore_cli; minecore.Session.play = None; minecore_cli.main()"
    with Terminal("-c", program, command=sys.executable) as terminal:
        terminal.expect("Mines 10")
        terminal.send(" ")
        assert terminal.exit_code() == 1
        check_restored(terminal)


def check_restored(terminal):
    import termios

    modes = termios.tcgetattr(terminal.process.child_fd)[3]
    assert modes & termios.ECHO and modes & termios.ICANON
    for on, off in (b"?1049h", b"?1049l"), (b"?1000h", b"?1000l"), (b"?25l", b"?25h"):
        assert terminal.output.rfind(off) > terminal.output.rfind(on) >= 0


def test_without_a_terminal_it_says_so():
    assert "needs a terminal" in run("play", "--ui", "terminal", code=1).stderr
