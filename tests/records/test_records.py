import json
import sqlite3
from contextlib import closing

import pytest

import minecore as mc
from minecore import formats
from minecore.records import data_folder, summaries
from support import lose, reveal, run, win

BEGINNER = mc.LEVELS["beginner"]


@pytest.fixture
def game(home, clock):
    assert data_folder() == home
    return mc.Session(BEGINNER, seed=1, clock=clock, folder=home)


def test_bests_streaks_and_rates(game, clock, home):
    announced = []
    for seed, seconds in (1, 20), (2, 30), (3, None), (4, 10):
        game.start(BEGINNER, seed)
        win(game, clock, seconds=seconds) if seconds else lose(game)
        announced += game.take_notes()
    assert announced == [f"New personal best for beginner: {time}.00 s!" for time in (20, 10)]
    (found,) = summaries()
    assert (found.games, found.win_rate, found.streak, found.best_streak) == (4, 0.75, 1, 2)
    assert [each.seconds for each in found.best + found.recent] == [10, 20, 30, 20, 30, 10]
    replays = sorted((home / "replays").iterdir())
    figures, best = formats.load(replays[-1]).figures(), found.best[0]
    assert len(replays) == 4
    assert (best.bbbv, best.bbbv_per_second) == (figures["bbbv"], figures["bbbv"] / 10)
    assert best.efficiency == figures["efficiency"]
    assert "best times  10.00 s" in run("stats").stdout
    assert json.loads(run("stats", "--json").stdout)["levels"][0]["win_rate"] == 0.75


def test_lose_undo_win_counts_once_and_sets_no_record(game, clock):
    win(game, clock, seconds=30)
    game.start(BEGINNER, 2)
    game.take_notes()
    lose(game)
    game.undo()
    win(game, clock, seconds=1)
    (found,) = summaries()
    assert (found.games, found.wins, found.assisted, game.take_notes()) == (2, 2, 1, [])
    assert [each.seconds for each in found.best] == [30]


def test_a_record_outlives_a_later_undo(game, clock):
    win(game, clock)
    game.undo()
    lose(game)
    assert (summaries()[0].games, len(summaries()[0].best)) == (1, 1)


def test_known_boards_set_no_record(game, clock):
    lose(game)
    game.restart()
    win(game, clock)
    game.start(BEGINNER, 1)
    win(game, clock, first=(5, 5))
    (found,) = summaries()
    assert (found.games, found.repeats, found.best, game.take_notes()) == (1, 2, (), [])


def test_a_one_click_win_sets_no_record_and_divides_by_nothing(game):
    game.start(mc.Rules(8, 8, 63))
    game.play(reveal(0, 0))
    assert (summaries()[0].wins, summaries()[0].best, game.take_notes()) == (1, (), [])
    assert "1 of 1" in run("stats").stdout


def test_stats_with_no_games_creates_nothing(home):
    assert "No finished games" in run("stats").stdout
    assert not home.exists()


def sqlite_file(statement):
    def write(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(statement)

    return write


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"x"), "not a database"),
        (lambda path: path.write_bytes(b"junk" * 999), "not a database"),
        (sqlite_file("PRAGMA user_version = 3"), "newer version"),
        (sqlite_file("CREATE TABLE recipes (name)"), "another program"),
    ],
)
def test_a_bad_database_stops_no_game_and_is_left_alone(game, clock, home, spoil, cause):
    home.mkdir()
    spoil(path := home / "records.sqlite3")
    before = path.read_bytes()
    win(game, clock)
    assert cause in game.take_notes()[0]
    assert cause in run("stats", code=1).stderr
    assert path.read_bytes() == before
    path.unlink()
    assert summaries()[0].wins == 1


def test_a_folder_that_cannot_be_written_stops_no_game(game, clock, home):
    home.write_text("in the way")
    game.play(reveal(0, 0))
    game.save()
    win(game, clock)
    assert [note.split(":")[0] for note in game.take_notes()] == [
        *("This game could not be saved", "This game could not be kept")
    ]


def test_a_full_disk_stops_no_game_and_harms_no_record(game, clock):
    resource = pytest.importorskip("resource")
    win(game, clock)
    for room in 0, 1000:
        done = run(
            "console",
            input="1\n1\n0\n1\n1\nn\n",
            preexec_fn=lambda room=room: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )
        assert "You win!" in done.stdout and "This game" in done.stderr
    assert [each.wins for each in summaries()] == [1, 1]
