import os
import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial

import minecore as mc
from minecore import formats
from minecore.records import data_folder, history, summaries
from support import Clock, lose, reveal, run, win
from support.kills import killed

from . import Figure, race, seconds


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
    start = datetime(2026, 1, 1, tzinfo=UTC)
    rows = [
        (
            n,
            (start + timedelta(minutes=n)).isoformat(),
            rng.choice(levels),
            n % 2,
            rng.random() < 0.5,
            rng.uniform(5, 200),
            n,
        )
        for n in range(games - 1)
    ]
    with closing(sqlite3.connect(data_folder() / "records.sqlite3")) as database, database:
        database.executemany(
            "INSERT INTO games VALUES (?, ?, ?, ?, '', 0, ?, 0, ?, 50, 80, 0, 0, ?, NULL)",
            rows,
        )


def seconds_lost_to_kills(kills):
    """For each killed player, how much further its clock had run than its save says."""
    folder = data_folder() / "kills"
    played = killed("steady", folder, kills)
    saves = [formats.load(path).replay for path in folder.glob("saves/*.minecore")]
    saved = {replay.board.seed: replay.time for replay in saves}
    return [time - saved.get(seed, 0) for seed, time in played.items()]


def last_move(is_locked):
    """The seconds that the move which ends a game takes."""
    game = mc.Session(mc.LEVELS["classic-expert"], folder=data_folder())
    game.play(reveal(0, 0))
    with closing(sqlite3.connect(data_folder() / "records.sqlite3")) as other:
        if is_locked:
            other.execute("BEGIN EXCLUSIVE")
        time = seconds(partial(lose, game))
    history(limit=1)
    return time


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
    pages = partial(history, limit=100), summaries
    commands = partial(run, "history"), partial(run, "stats")
    for name, works in ("history(limit=100)", pages), ("`minecore history`", commands):
        ours, records = race(*works, rounds=3)
        detail = f"{ours * 1e3:.0f} and {records * 1e3:.0f} ms"
        yield Figure(f"{name}, against the records", ours / records, detail, at_most=1)
    for name, is_locked in ("free", False), ("locked", True):
        time = sorted(last_move(is_locked) for _ in range(9))[4]
        yield Figure(f"ms for a game's last move, with the records {name}", time * 1e3, at_most=100)
    if hasattr(os, "fork"):
        lost = max(seconds_lost_to_kills(100))
        yield Figure("seconds of play lost, at worst in 100 kills", lost, at_most=2)
