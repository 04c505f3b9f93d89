import json
import shutil
import time

import pytest

import minecore as mc
from minecore.records import history
from support import ROOT, lose, run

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
        "Classic Beginner, no-guess  won, assisted  30.00 s   0.33",
        "Beginner                    lost            0.00 s      -",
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
