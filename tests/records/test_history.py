import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

import minecore as mc
from minecore import formats
from minecore.records import history, summaries
from support import ROOT, lose, run, win

BEGINNER = mc.LEVELS["beginner"]
SAMPLES = ROOT / "tests/records/samples"


@pytest.fixture
def old_home(home):
    """As release 1.0 left it: three games recorded, one pending and one saved."""
    shutil.copytree(SAMPLES / "version-1", home)
    return home


@pytest.fixture
def game(home, clock):
    return mc.Session(BEGINNER, seed=1, clock=clock, folder=home)


def test_every_version_of_the_records_has_a_sample(game, home):
    lose(game)
    with closing(sqlite3.connect(home / "records.sqlite3")) as database:
        (newest,) = database.execute("PRAGMA user_version").fetchone()
    assert {path.name for path in SAMPLES.iterdir()} > {f"version-{n + 1}" for n in range(newest)}


def test_the_games_of_version_1_are_all_there_with_their_replays(old_home):
    games = history()
    assert [(each.title, each.won, each.seconds, each.assisted) for each in games] == [
        ("4x5 with 3", True, 4, False),
        ("classic-beginner, no-guess", True, 30, True),
        ("beginner", False, 0, False),
        ("beginner", True, 12.5, False),
    ]
    assert [each.bbbv_per_second for each in games] == [5 / 4, 10 / 30, None, 14 / 12.5]
    for past in games:
        replay = formats.load(past.path).replay
        assert (replay.time, replay.view_at().status == "won") == (past.seconds, past.won)
    assert summaries()[0].best[0].path == games[-1].path


def test_play_goes_on_from_version_1(old_home, game, clock):
    assert game.saved_game() == "beginner, 0:07 played"
    game.resume_saved()
    win(game, clock, seconds=1)
    assert game.take_notes() == ["New personal best for beginner: 8.00 s!"]
    game.start(BEGINNER, 1)
    win(game, clock, first=(5, 5), seconds=1)
    found = summaries()[0]
    assert (found.games, found.repeats, [each.seconds for each in found.best]) == (3, 1, [8, 12.5])


def test_history_comes_in_pages(old_home):
    games = history(folder=old_home)
    assert (history(limit=2), history(limit=2, offset=3)) == (games[:2], games[3:])
    assert (history(limit=0), history(offset=10**30), history(limit=10**30)) == ([], [], games)


@pytest.mark.parametrize("given", [{"limit": -1}, {"offset": -1}, {"limit": "3"}, {"offset": 0.5}])
def test_a_bad_page_is_refused_by_name(given):
    with pytest.raises((TypeError, mc.InvalidValueError), match=next(iter(given))):
        history(**given)


def test_a_game_stays_in_the_history_without_its_replay(game):
    lose(game)
    history()[0].path.unlink()
    assert history()[0].path is None


def test_the_command_lists_games(old_home):
    done = run("history", "--limit", 3)
    assert [line[18:] for line in done.stdout.splitlines()] == [
        "level                       result            time  3BV/s",
        "4x5 with 3                  won             4.00 s   1.25",
        "classic-beginner, no-guess  won, assisted  30.00 s   0.33",
        "beginner                    lost            0.00 s      -",
    ]
    assert "raise --limit" in done.stderr
    assert json.loads(run("history", "--json").stdout)["games"][3] == {
        "finished": history()[3].finished,
        "level": "beginner",
        "no_guess": False,
        "grade": None,
        "fair": False,
        "won": True,
        "abandoned": False,
        "seconds": 12.5,
        "bbbv_per_second": 1.12,
        "assisted": False,
        "repeat": False,
        "path": str(history()[3].path),
    }


def test_no_games_is_no_error_and_creates_nothing(home):
    assert "No finished games" in run("history").stdout
    assert (history(), home.exists()) == ([], False)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="TZ does not set the zone on this system")
@pytest.mark.parametrize("command", ["history", "stats"])
def test_people_read_local_time(old_home, command, monkeypatch):
    assert history()[-1].finished == "2026-12-25T11:23:00.865097+00:00"
    monkeypatch.setenv("TZ", "FAR-13")
    assert "2026-12-26 00:23" in run(command).stdout
