"""Helpers for the tests."""

import os
import subprocess
import sys
import sysconfig
import time
from itertools import product
from pathlib import Path

import pytest
from hypothesis import strategies as st

import minecore as mc

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
MINECORE = str(SCRIPTS / "minecore")
ACTIONS = dict(zip("rfquc", mc.Action, strict=True))


def not_on_windows(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=reason)


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


def reveal(row, column):
    return mc.Move(mc.Action.REVEAL, (row, column))


def flag(row, column):
    return mc.Move(mc.Action.FLAG, (row, column))


def moves(script):
    """`"r11 f00"` reveals (1, 1) and flags (0, 0). There are also q, u and c."""
    return [mc.Move(ACTIONS[a], (int(row), int(column))) for a, row, column in script.split()]


def played(layout, script, rules=None):
    board = mc.Board.from_layout(layout, rules)
    for move in moves(script):
        board, _ = mc.apply(board, move)
    return board


def picture(view):
    return str(view).replace("\n", "/")


def position(rows, mines):
    return mc.View.from_text(rows.replace("/", "\n"), mines)


def cells_of(rules):
    return list(product(range(rules.height), range(rules.width)))


def safe_cells(board):
    """The cells that are left to click, in row order, without those that an opening takes."""
    for cell in cells_of(board.rules):
        if cell not in board.mines and cell not in board.opened:
            board, _ = mc.reveal(board, cell)
            yield cell


def win(game, clock, first=(0, 0), seconds=10):
    game.play(reveal(*first))
    clock.now += seconds
    for cell in safe_cells(game.board):
        game.play(reveal(*cell))
    assert game.view.status is mc.Status.WON


def lose(game, first=(0, 0)):
    game.play(reveal(*first))
    game.play(reveal(*min(game.board.mines)))
    assert game.view.status is mc.Status.LOST


def winding_layout(height, width):
    """One opening, a single cell wide, that runs up and down through the whole board."""
    rows = [["."] * width for _ in range(height)]
    for number, column in enumerate(range(3, width - 3, 4)):
        for row in range(3, height) if number % 2 else range(height - 3):
            rows[row][column] = "*"
    return "\n".join(map("".join, rows))


@st.composite
def layouts(draw, most=6):
    height, width = draw(st.integers(1, most)), draw(st.integers(1, most))
    cells = list(product(range(height), range(width)))
    mines = draw(st.sets(st.sampled_from(cells), max_size=len(cells) - 1))
    return "\n".join("".join(".*"[(r, c) in mines] for c in range(width)) for r in range(height))


def run(*arguments, input="", code=0, command=(MINECORE,), **options):
    """Run the installed command, and check its exit code and that it shows no traceback."""
    done = subprocess.run(
        [*command, *map(str, arguments)],
        input=input if isinstance(input, bytes) else input.encode(),
        capture_output=True,
        timeout=120,
        **options,
    )
    done.stdout, done.stderr = (
        each.decode(errors="replace").replace(os.linesep, "\n")
        for each in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == code, done.stderr
    return done


def wait_for(condition, meanwhile=lambda: None, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the awaited thing never happened"
        meanwhile()
        time.sleep(0.005)
    return result
