import random
import sqlite3
from contextlib import closing
from functools import partial

import minecore as mc
from minecore import formats
from minecore.records import data_folder
from support import Clock, reveal, run, win

from . import Figure, race


def replay_file(format, clicks):
    """An Expert game that goes on for so many clicks."""
    board, _ = mc.reveal(mc.new_board(mc.LEVELS["classic-expert"], 1), (8, 15))
    mines = list(board.mines)
    marks = [
        mc.Move(("flag", "unflag")[number // 99 % 2], mines[number % 99])
        for number in range(clicks)
    ]
    timed = [mc.TimedMove(n / 8, move) for n, move in enumerate([reveal(8, 15), *marks])]
    return formats.dumps(mc.Replay(mc.Board.from_layout(board.layout()), timed), format)


def evf_file(clicks):
    head = bytes([3, 0, 0, 1, 3, 0, 1, 16]) + bytes(4 + 3 + 8) + b"\x80"
    events = (bytes([code, 0, 0, 0, 0, 8, 0, 8]) for _ in range(clicks) for code in (4, 1, 5))
    return head + b"".join(events) + b"\xff"


def fill_records(games):
    clock = Clock()
    win(mc.Session(mc.LEVELS["beginner"], seed=1, clock=clock, folder=data_folder()), clock)
    rng, levels = random.Random(1), list(mc.LEVELS)
    rows = [
        (n, rng.choice(levels), n % 2, rng.random() < 0.5, rng.uniform(5, 200), n)
        for n in range(games - 1)
    ]
    with closing(sqlite3.connect(data_folder() / "records.sqlite3")) as database, database:
        database.executemany(
            "INSERT INTO games VALUES (?, '2026-01-01', ?, ?, ?, ?, 50, 80, 0, 0, ?, NULL)",
            rows,
        )


def figures():
    makers = {name: partial(replay_file, name) for name in ("minecore", "rawvf")} | {
        "evf": evf_file
    }
    for name, make in makers.items():
        usual, long = race(*(partial(formats.loads, make(clicks)) for clicks in (500, 5000)))
        detail = f"{long * 1e3:.0f} and {usual * 1e3:.1f} ms"
        yield Figure(f"reading {name}, at ten times the events", long / usual, detail, at_most=15)
    fill_records(100_000)
    (time,) = race(partial(run, "stats"), rounds=3)
    yield Figure("seconds for `minecore stats` with 100,000 games", time, at_most=1)
