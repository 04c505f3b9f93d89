"""What each game counts for, and what becomes of it when the database is in trouble."""

import json
import os
import sqlite3
from contextlib import closing

import pytest

import minecore as mc
from minecore import formats
from minecore.records import data_folder, history, summaries
from support import flag, lose, reveal, run, safe_cells, win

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
    assert announced == [f"New personal best for Beginner: {time}.00 s!" for time in (20, 10)]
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


def outcomes():
    """Oldest first."""
    return [each.outcome for each in reversed(history())]


def standing():
    (found,) = summaries()
    return found.wins, found.games, found.streak, found.best_streak


def test_a_repeat_changes_no_win_rate_streak_or_best(game, clock):
    lose(game)
    game.start(BEGINNER, 2)
    win(game, clock)
    for ending in lose, lambda game: win(game, clock, seconds=1), lambda game: game.undo():
        game.restart()
        game.play(reveal(0, 0))
        ending(game)
    game.start(BEGINNER)
    assert outcomes()[2:] == ["lost, repeat", "won, repeat", "abandoned, assisted, repeat"]
    (found,) = summaries()
    assert (standing(), found.repeats, found.abandoned, found.assisted) == ((1, 2, 1, 1), 3, 0, 0)
    assert [each.seconds for each in found.best] == [10]
    assert "repeats     3" in run("stats").stdout


def test_a_win_with_help_neither_ends_a_streak_nor_adds_to_it(game, clock):
    for seed in 1, 2, 3:
        game.start(BEGINNER, seed)
        game.play(reveal(0, 0))
        if seed == 2:
            game.hint()
        win(game, clock)
    assert standing() == (3, 3, 2, 2)


LEAVINGS = {
    "start": lambda game: game.start(BEGINNER),
    "restart": mc.Session.restart,
    "load": lambda game: game.load(mc.Replay(mc.new_board(BEGINNER))),
    "decline": lambda game: (game.save(), mc.Session(BEGINNER, folder=game.folder).discard_saved()),
    "restore": lambda game: mc.Session.from_replay(game.replay(), folder=game.folder).restart(),
}


@pytest.mark.parametrize("leave", LEAVINGS.values(), ids=LEAVINGS)
@pytest.mark.parametrize(
    ("play", "outcome"),
    [
        (lambda game: game.play(flag(6, 8), reveal(0, 0)), None),
        (lambda game: game.play(reveal(0, 0), flag(6, 8)), "abandoned"),
        (lambda game: (game.play(reveal(0, 0)), game.hint()), "abandoned, assisted"),
        (lambda game: game.note_help(mines_shown=True), "abandoned, assisted"),
        (lambda game: (lose(game), game.undo()), "abandoned, assisted"),
    ],
    ids=["one click", "a move", "a hint", "the code", "a loss undone"],
)
def test_a_game_that_is_left_after_help_or_a_second_move_is_abandoned(game, play, outcome, leave):
    play(game)
    replay = game.replay()
    assert game.would_be_abandoned == bool(outcome)
    leave(game)
    assert outcomes() == [outcome] * bool(outcome)
    if outcome:
        assert formats.load(history()[0].path).replay.moves == replay.moves
        assert standing() == (0, 1, 0, 0)


def test_leaving_at_a_guess_ends_a_streak(game, clock):
    for seed in 1, 2, 3, 4:
        game.start(BEGINNER, seed)
        game.play(reveal(0, 0), flag(6, 8)) if seed == 3 else win(game, clock)
    assert (standing(), summaries()[0].abandoned) == ((3, 4, 1, 2), 1)


def test_a_game_that_is_left_after_its_time_is_up_is_lost(game, clock):
    game.play(reveal(0, 0))
    clock.now += 61
    game.start(BEGINNER)
    assert outcomes() == ["lost"]


def test_an_abandoned_game_can_be_played_on_as_a_repeat(game, clock):
    game.play(reveal(0, 0))
    *others, last = safe_cells(game.board)
    game.play(*(reveal(*cell) for cell in others))
    view = game.view
    game.start(BEGINNER)
    game.load(formats.load(history()[0].path).replay)
    assert game.view == view
    game.play(reveal(*last))
    assert outcomes() == ["abandoned", "won, repeat"]


@pytest.mark.parametrize("leave", ["start", "decline"])
def test_an_abandoned_game_that_is_restored_stays_abandoned(game, clock, home, leave):
    game.play(reveal(0, 0), flag(6, 8))
    LEAVINGS[leave](game)
    later = mc.Session.from_replay(formats.load(history()[0].path).replay, clock=clock, folder=home)
    later.play(mc.Move("unflag", (6, 8)))
    win(later, clock)
    assert (outcomes(), standing()) == (["abandoned", "won, repeat"], (0, 1, 0, 0))
    assert "repeat" in later.why_no_record


def test_a_win_from_an_earlier_copy_of_a_lost_game_says_why_it_sets_no_record(game, clock, home):
    game.play(reveal(0, 0))
    earlier = game.replay()
    lose(game)
    later = mc.Session.from_replay(earlier, clock=clock, folder=home)
    win(later, clock)
    assert (outcomes(), "had help" in later.why_no_record) == (["won, assisted"], True)


@pytest.mark.parametrize(("end", "outcome"), [(win, "won, repeat"), (lose, "lost")])
def test_a_seed_that_another_window_studies_meanwhile_sets_no_record(
    game, clock, home, end, outcome
):
    other = mc.Session(BEGINNER, seed=1, clock=clock, folder=home)
    other.play(reveal(0, 0))
    other.hint()
    other.save()
    win(game, clock) if end is win else lose(game)
    assert (outcomes(), game.take_notes()) == ([outcome], [])


def test_its_own_save_makes_no_game_a_repeat(game, clock):
    game.play(reveal(0, 0), flag(*min(game.board.mines - {(0, 0), (0, 1), (1, 0), (1, 1)})))
    game.save()
    win(game, clock)
    assert outcomes() == ["won"]


@pytest.mark.parametrize("put_aside", [LEAVINGS["start"], mc.Session.save], ids=["left", "saved"])
def test_a_seed_that_was_studied_with_hints_sets_no_record(game, clock, home, put_aside):
    game.play(reveal(0, 0))
    game.hint()
    put_aside(game)
    later = mc.Session(BEGINNER, seed=1, clock=clock, folder=home)
    win(later, clock, first=(5, 5))
    assert (outcomes()[-1], summaries()[0].best, later.take_notes()) == ("won, repeat", (), [])
    assert "repeat" in later.why_no_record


def test_a_win_that_sets_no_record_says_why(game, clock):
    game.play(reveal(0, 0))
    game.hint()
    assert game.why_no_record == ""
    win(game, clock)
    assert "had help" in game.why_no_record
    game.start(mc.Rules(8, 8, 63))
    game.play(reveal(0, 0))
    assert "took no time" in game.why_no_record
    game.start(BEGINNER, 2)
    win(game, clock)
    assert game.why_no_record == ""


def test_stats_gives_a_level_its_name(game):
    game.start("classic-expert", 1, fair=True)
    game.play(reveal(0, 0))
    game.undo()
    game.restart()
    assert run("stats").stdout.splitlines()[:2] == [
        "Classic Expert, fair",
        "  won         0 of 1 (0.0%); assisted 1, abandoned 1",
    ]


def test_a_one_click_win_sets_no_record_and_divides_by_nothing(game):
    game.start(mc.Rules(8, 8, 63))
    game.play(reveal(0, 0))
    assert (summaries()[0].wins, summaries()[0].best, game.take_notes()) == (1, (), [])
    assert "1 of 1" in run("stats").stdout


def test_stats_with_no_games_creates_nothing(home):
    assert "No finished games" in run("stats").stdout
    assert not home.exists()


def test_a_file_is_not_taken_for_a_folder_with_no_games(game, clock, home):
    win(game, clock)
    with pytest.raises(mc.MinecoreError, match="a file, not a folder"):
        history(folder=home / "records.sqlite3")
    assert f"{game.folder}" == os.fspath(game.folder) == str(home)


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
    told = run("stats", code=1).stderr
    assert cause in told and ("Move that file away" in told) == (cause != "newer version")
    assert path.read_bytes() == before
    path.unlink()
    assert summaries()[0].wins == 1


def test_a_game_counts_while_another_program_holds_the_database(game, clock, home):
    lose(game)
    game.start(BEGINNER, 2)
    with closing(sqlite3.connect(home / "records.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        win(game, clock)
        assert (outcomes(), standing()) == (["lost", "won"], (1, 2, 1, 1))
        assert formats.load(history()[0].path).replay == game.replay()
        assert "1 of 2" in run("stats").stdout
    assert (outcomes(), list(home.glob("pending/*"))) == (["lost", "won"], [])


def test_a_game_counts_while_the_database_is_read_only(game, clock, read_only):
    lose(game)
    game.start(BEGINNER, 2)
    read_only()
    win(game, clock)
    assert "not in your records yet" in game.take_notes()[0]
    assert (outcomes(), standing()) == (["lost", "won"], (1, 2, 1, 1))


@pytest.mark.parametrize("spoil", [lambda path: path.write_bytes(b""), os.remove])
@pytest.mark.parametrize("plays_first", [False, True])
def test_a_database_that_is_empty_or_gone_is_rebuilt(game, clock, home, spoil, plays_first):
    for seed in range(2, 10):
        game.start(BEGINNER, seed)
        lose(game)
        game.undo()
        win(game, clock) if seed % 2 else game.restart()
    win(game, clock)
    game.start(BEGINNER, 1)
    win(game, clock)
    game.take_notes()
    before = history()
    spoil(home / "records.sqlite3")
    if plays_first:
        game.start(BEGINNER, 10)
        win(game, clock, seconds=11)
    assert (history()[plays_first:], game.take_notes()) == (before, [])


def test_a_folder_that_cannot_be_written_stops_no_game(game, clock, home):
    home.write_text("in the way")
    game.play(reveal(0, 0))
    game.save()
    win(game, clock)
    assert [note.split(":")[0] for note in game.take_notes()] == [
        *("This game could not be saved", "This game could not be kept")
    ]


def test_a_full_disk_stops_no_game_and_harms_no_record(game, clock, monkeypatch):
    # Python would leave cut bytecode files behind, and fail on them ever after.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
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
