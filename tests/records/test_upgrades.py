"""The data folders of earlier releases, which keep opening whole.

Each sample was written by its release: `version-1` by 1.0, `version-1-with-modes` by 1.1, and
`version-2` by 1.2. The last two hold the same games.
"""

import filecmp
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from functools import partial
from subprocess import PIPE, Popen

import pytest

import minecore as mc
from minecore import formats
from minecore.records import history, summaries
from support import ROOT, run, win

BEGINNER = mc.LEVELS["beginner"]
SAMPLES = ROOT / "tests/records/samples"
# Oldest first. The last is still pending in the samples.
GAMES = [
    ("beginner", "won", 12),
    ("beginner", "won, repeat", 3),
    ("beginner, no-guess, easy", "won", 20),
    ("beginner, fair", "won", 25),
    ("beginner, no-guess, medium, fair", "won, assisted", 30),
    ("4x5 with 3 in 1500 s", "lost", 2),
    ("beginner", "won", 15),
    ("beginner, fair", "won", 9),
]


def listed(folder):
    return [(each.title, each.outcome, each.seconds) for each in reversed(history(folder=folder))]


def ask(folder, query):
    with closing(sqlite3.connect(folder / "records.sqlite3")) as database:
        return database.execute(query).fetchall()


def version_of(folder):
    return ask(folder, "PRAGMA user_version")[0][0]


@pytest.fixture
def from_1_0(home):
    """Three games recorded, one pending and one saved."""
    return shutil.copytree(SAMPLES / "version-1", home)


@pytest.fixture
def from_1_1(home):
    return shutil.copytree(SAMPLES / "version-1-with-modes", home)


def test_todays_version_has_a_sample_and_an_upgrade_gives_the_same_table(from_1_1, tmp_path, clock):
    win(mc.Session(BEGINNER, clock=clock, folder=tmp_path / "new"), clock)
    history()
    sample = shutil.copytree(SAMPLES / f"version-{version_of(from_1_1)}", tmp_path / "sample")
    folders = from_1_1, tmp_path / "new", sample
    upgraded, new, kept = (
        ask(each, "SELECT sql FROM sqlite_master ORDER BY 1") for each in folders
    )
    assert upgraded == new == kept


def test_the_games_of_1_0_are_all_there_with_their_replays(from_1_0):
    games = history()
    assert listed(from_1_0) == [
        ("beginner", "won", 12.5),
        ("beginner", "lost", 0),
        ("classic-beginner, no-guess", "won, assisted", 30),
        ("4x5 with 3", "won", 4),
    ]
    assert [each.bbbv_per_second for each in games] == [5 / 4, 10 / 30, None, 14 / 12.5]
    for past in games:
        replay = formats.load(past.path).replay
        assert (replay.time, replay.view_at().status == "won") == (past.seconds, past.won)
    assert summaries()[0].best[0].path == games[-1].path


def test_play_goes_on_from_1_0(from_1_0, clock):
    game = mc.Session(BEGINNER, clock=clock, folder=from_1_0)
    assert game.saved_game() == "beginner, 0:07 played"
    game.resume_saved()
    win(game, clock, seconds=1)
    assert game.take_notes() == ["New personal best for Beginner: 8.00 s!"]
    game.start(BEGINNER, 1)
    win(game, clock, first=(5, 5), seconds=1)
    found = summaries()[0]
    assert (found.games, found.repeats, [each.seconds for each in found.best]) == (3, 1, [8, 12.5])


@pytest.mark.parametrize("sample", ["version-1-with-modes", "version-2"])
def test_the_games_of_later_releases_keep_their_modes(sample, home, clock):
    shutil.copytree(SAMPLES / sample, home)
    # A save that was declined before version 2 was not counted then, and is not counted now.
    declined = [("beginner", "abandoned", 4)] * (sample == "version-2")
    assert listed(home) == [*GAMES[:6], *declined, *GAMES[6:]]
    for past in history():
        replay = formats.load(past.path).replay
        assert (past.no_guess, past.grade, past.fair) == (
            replay.no_guess,
            replay.grade,
            replay.fair,
        )
    game = mc.Session(BEGINNER, clock=clock, folder=home)
    game.resume_saved()
    win(game, clock, seconds=1)
    assert game.take_notes() == ["New personal best for Beginner, fair: 8.00 s!"]
    game.start(BEGINNER, 2, grade="easy")
    win(game, clock, first=(5, 5))
    assert history()[0].repeat


def test_an_upgrade_keeps_every_figure(from_1_1):
    query = """SELECT id, finished, no_guess, won, seconds, bbbv, clicks, assisted, repeated,
        layout, deal FROM games ORDER BY rowid LIMIT 7"""
    before = ask(from_1_1, query)
    history()
    assert (version_of(from_1_1), ask(from_1_1, query), len(before)) == (2, before, 7)


def test_an_old_database_that_is_read_only_is_read_whole(from_1_1, read_only):
    read_only()
    assert (listed(from_1_1), version_of(from_1_1)) == (GAMES, 1)


DOOMED = """
import itertools, os, shutil, sqlite3, sys
from minecore.records import history

def doomed(*arguments, connect=sqlite3.connect, **options):
    database = connect(*arguments, **options)
    # Changes go to the file at once, as those of a large table do.
    database.execute("PRAGMA cache_spill = 1")
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(lambda _: next(countdown) or os._exit(9))
    return database

sqlite3.connect = doomed
for statements in itertools.count():
    folder = shutil.copytree(sys.argv[1], f"{sys.argv[2]}/{statements:03}")
    countdown = itertools.count(statements, -1)
    if not os.fork():
        history(folder=folder)
        os._exit(0)
    if not os.wait()[1]:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_kill_at_any_statement_of_the_upgrade_loses_nothing(tmp_path):
    sample = SAMPLES / "version-1-with-modes"
    assert not run("-c", DOOMED, sample, tmp_path / "kills", command=[sys.executable]).stderr
    folders = sorted((tmp_path / "kills").iterdir())
    half_done = [
        folder
        for folder in folders
        if (folder / "records.sqlite3-journal").exists()
        and not filecmp.cmp(folder / "records.sqlite3", sample / "records.sqlite3", shallow=False)
    ]
    assert half_done
    for folder in folders:
        assert (listed(folder), version_of(folder)) == (GAMES, 2)


RACER = """
import sys
from minecore.records import history
print(flush=True)
for folder in sys.stdin:
    print(len(history(folder=folder.strip())), flush=True)
"""


def test_several_programs_may_open_a_folder_as_it_is_upgraded(tmp_path):
    start = partial(Popen, [sys.executable, "-c", RACER], stdin=PIPE, stdout=PIPE, text=True)
    with start() as first, start() as second, start() as third:
        racers = first, second, third
        assert [racer.stdout.readline() for racer in racers] == ["\n"] * 3
        for attempt in range(10):
            folder = shutil.copytree(SAMPLES / "version-1-with-modes", tmp_path / str(attempt))
            for racer in racers:
                print(folder, file=racer.stdin, flush=True)
            assert [racer.stdout.readline() for racer in racers] == [f"{len(GAMES)}\n"] * 3
            assert (listed(folder), version_of(folder)) == (GAMES, 2)
