"""Commands that work for long say so on a terminal, and Ctrl-C ends them."""

import minecore as mc
from minecore import formats
from support import reveal, safe_cells
from support.positions import lattice
from support.terminal import Terminal


def stop_once_it_shows(label, *arguments):
    with Terminal(*arguments) as terminal:
        terminal.expect(f"{label}... ")
        terminal.send("\x03")
        assert terminal.exit_code() == 1
        assert "Traceback" not in terminal.text and label not in terminal.text


def test_a_long_deal():
    size = "--height", 2000, "--width", 2000, "--mines", 800_000
    stop_once_it_shows("Dealing", "generate", "--no-guess", *size)


def test_a_long_review(tmp_path):
    board = lattice(100, 100)
    moves = [mc.TimedMove(0, reveal(*cell)) for cell in safe_cells(board) if cell[0] % 2]
    formats.save(mc.Replay(board, moves), path := tmp_path / "game.minecore")
    stop_once_it_shows("Reviewing", "review", path)
