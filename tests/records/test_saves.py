"""The game in play on disk, and whose it is. Here the programs are sessions in one process."""

import gc
import itertools
import os
import sqlite3
import sys
import threading
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import attrs
import filelock
import pytest

import minecore as mc
from minecore import _files, formats
from minecore.records import _game_files, history, summaries
from support import flag, lose, reveal, safe_cells, wait_for, win

BEGINNER = mc.LEVELS["beginner"]


@pytest.fixture
def session(home, clock):
    return lambda: mc.Session(BEGINNER, seed=1, clock=clock, folder=home)


@pytest.fixture
def game(session):
    return session()


@pytest.fixture
def handed_over(game):
    game.play(reveal(0, 0))
    game.save()
    return game


def on_disk(home):
    """The one save, or `None` if there is none, or it is being renamed."""
    for path in home.glob("saves/*.minecore"):
        try:
            return formats.load(path).replay
        except OSError:
            return None
    return None


def test_a_saved_game_resumes_with_its_clock_and_its_undo(game, clock, home):
    game.play(reveal(0, 0))
    game.play(flag(6, 8), flag(6, 7))
    clock.now += 12
    game.save()
    game.save()
    clock.now += 9999
    later = mc.Session(mc.LEVELS["expert"], clock=clock, folder=home)
    assert later.saved_game() == "beginner, 0:12 played"
    assert later.resume_saved() == [mc.Reset(mc.ResetCause.NEW_GAME)]
    clock.now += 1
    assert (later.elapsed, later.view.mines_left, later.replay().repeat) == (13, 8, False)
    later.undo()
    win(later, clock)
    assert later.saved_game() is None
    assert summaries()[0].games == 1


def test_resuming_keeps_the_game_that_was_in_play(game, home, clock):
    game.play(reveal(0, 0))
    game.save()
    later = mc.Session(mc.LEVELS["expert"], seed=1, clock=clock, folder=home)
    later.play(reveal(0, 0))
    later.resume_saved()
    assert (later.view, later.saved_game()) == (game.view, "expert, 0:00 played")


def test_a_declined_save_is_kept_and_a_newer_one_left_alone(game, home):
    game.play(reveal(0, 0))
    game.save()
    (newer := home / "saves" / "z.minecore").write_text('{"format": "minecore", "version": 9}')
    later = mc.Session(BEGINNER, folder=home)
    later.discard_saved()
    assert "newer version" in later.take_notes()[0]
    assert (later.saved_game(), list((home / "saves").iterdir())) == (None, [newer])
    assert len(list((home / "replays").iterdir())) == 1


def test_a_game_in_play_reaches_the_disk_unasked_and_is_offered_to_no_one(game, session, home):
    game.play(reveal(0, 0))
    wait_for(lambda: on_disk(home) == game.replay())
    game.hint()
    wait_for(lambda: on_disk(home) == game.replay())
    other = session()
    assert (game.saved_game(), other.saved_game(), other.resume_saved()) == (None, None, [])
    other.discard_saved()
    assert on_disk(home).assisted


def test_a_game_that_is_left_after_one_click_leaves_nothing(game, home):
    game.play(reveal(0, 0))
    wait_for(lambda: on_disk(home))
    game.start(BEGINNER)
    wait_for(lambda: not list(home.glob("*/*")))


def test_a_save_that_is_left_for_a_new_game_goes_to_the_replays(handed_over, home):
    replay = handed_over.replay()
    handed_over.start(BEGINNER)
    (path,) = home.glob("*/*")
    assert (path.parent.name, formats.load(path).replay, history()) == ("replays", replay, [])


def test_a_session_that_is_dropped_lets_go_of_its_game(session):
    session().play(reveal(0, 0))
    gc.collect()
    assert wait_for(session().saved_game) == "beginner, 0:00 played"


def test_a_game_that_has_not_begun_is_not_saved(game, home):
    game.play(flag(0, 0))
    game.save()
    assert not home.exists()


def test_the_next_move_takes_a_game_back(handed_over, session, clock):
    other = session()
    assert other.saved_game()
    handed_over.play(flag(6, 8))
    assert (other.resume_saved(), other.saved_game()) == ([], None)
    assert "another program has taken it" in other.take_notes()[0]
    handed_over.undo()
    win(handed_over, clock)
    assert [each.repeat for each in history()] == [False]


@pytest.mark.parametrize("hands_back", [False, True])
def test_a_game_that_another_has_resumed_goes_on_as_a_repeat(
    handed_over, session, clock, hands_back
):
    other = session()
    other.resume_saved()
    if hands_back:
        other.save()
    handed_over.save()
    handed_over.play(flag(6, 8))
    assert (handed_over.replay().repeat, other.replay().repeat) == (True, False)
    win(other, clock)
    lose(handed_over)
    assert [(each.won, each.repeat) for each in history()] == [(False, True), (True, False)]
    assert session().saved_game() is None


def restored(game, home, **changes):
    saved = formats.dumps(attrs.evolve(game.replay(), **changes), "minecore")
    return mc.Session.from_replay(formats.loads(saved).replay, folder=home)


@pytest.mark.parametrize("saves", [False, True])
def test_a_game_that_a_server_restores_for_each_move_stays_one_game(game, session, home, saves):
    game.play(reveal(0, 0))
    early = restored(game, home)
    for cell in safe_cells(game.board):
        assert len(list(home.glob("saves/*.minecore"))) <= 1
        if saves:
            game.save()
        game = restored(game, home)
        game.play(reveal(*cell))
    assert (list(home.glob("saves/*")), list(home.glob("locks/*"))) == ([], [])
    assert session().saved_game() is None
    lose(early)
    assert [(each.won, each.assisted, each.repeat) for each in history()] == [(True, False, False)]


def test_a_restored_game_takes_over_only_when_it_moves(game, home):
    game.play(reveal(0, 0))
    restored(game, home).start(BEGINNER)
    game.play(flag(6, 8))
    assert not game.replay().repeat
    later = restored(game, home)
    later.undo()
    game.undo()
    assert (game.replay().repeat, later.replay().repeat) == (True, False)


def test_help_for_the_saves_marks_each_and_keeps_their_order(handed_over, session, home):
    newer = mc.Session("expert", folder=home)
    newer.play(reveal(0, 0))
    newer.save()
    game = session()
    assert [game.folder.note_help_for_saves() for _ in range(2)] == [True, False]
    game.resume_saved()
    (other := session()).resume_saved()
    assert (game.title, other.title) == ("expert, assisted", "beginner, assisted")


def test_a_game_id_from_a_file_is_no_path(game, home):
    lose(restored(game, home, game_id="../outside"))
    assert history()[0].path.parent == home / "replays"


def test_leaving_a_game_spares_the_one_who_resumed_it(handed_over, session, home):
    other = session()
    other.resume_saved()
    handed_over.start(BEGINNER)
    assert (on_disk(home), list(home.glob("replays/*"))) == (other.replay(), [])


def test_a_program_that_only_looks_takes_nothing(handed_over, home):
    (path,) = home.glob("saves/*")
    name = path.stem.rpartition("_")[2]
    glance = filelock.FileLock(home / "locks" / f"{name}.lock", thread_local=False)
    glance.acquire()
    threading.Timer(0.4, glance.release).start()
    handed_over.play(flag(6, 8))
    assert not handed_over.replay().repeat


def test_a_file_that_windows_holds_for_a_moment_is_waited_for(handed_over, clock, monkeypatch):
    replace, refusals = Path.replace, itertools.cycle([True, True, False])

    def held(source, target):
        if next(refusals):
            raise PermissionError(13, "The file is being used by another process")
        return replace(source, target)

    monkeypatch.setattr(_files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "replace", held)
    win(handed_over, clock)
    assert handed_over.take_notes() == ["New personal best for Beginner: 10.00 s!"]


def test_a_loss_that_was_undone_and_resumed_counts_once(game, session, clock):
    lose(game)
    game.undo()
    game.save()
    later = session()
    later.resume_saved()
    win(later, clock)
    assert [(each.won, each.assisted, each.repeat) for each in history()] == [(True, True, False)]


@pytest.mark.parametrize("notice", ["tick", "save", "pause", "undo", "redo", "open_remaining"])
def test_a_game_whose_time_is_up_is_recorded_and_not_saved(game, session, clock, notice):
    game.play(reveal(0, 0))
    clock.now += 9999
    getattr(game, notice)()
    assert [(each.won, each.seconds) for each in history()] == [(False, BEGINNER.time_limit)]
    assert session().saved_game() is None


def test_a_finished_game_among_the_saves_is_recorded_and_not_offered(session, home):
    lose(dying := mc.Session(BEGINNER, seed=1))
    (home / "saves").mkdir(parents=True)
    formats.save(dying.replay(), home / "saves" / "20260101T000000.000000Z_abc.minecore")
    assert (session().saved_game(), len(history()), on_disk(home)) == (None, 1, None)


def test_a_locked_database_holds_up_no_move(game, clock, home, monkeypatch):
    lose(game)
    game.start(BEGINNER, 2)
    connect, waits = sqlite3.connect, []

    def watched(*arguments, timeout, **options):
        if threading.current_thread() is threading.main_thread():
            waits.append(timeout)
        return connect(*arguments, timeout=timeout, **options)

    with closing(connect(home / "records.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(sqlite3, "connect", watched)
        win(game, clock)
        assert (waits, game.take_notes()) == ([0], [])
    assert wait_for(game.take_notes) == ["New personal best for Beginner: 10.00 s!"]
    assert summaries()[0].games == 2


def test_a_stuck_disk_holds_up_no_move_and_no_new_game(game, home, monkeypatch):
    stuck, freed = threading.Event(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: (stuck.set(), freed.wait(60)))
    game.play(reveal(0, 0))
    game.hint()
    assert stuck.wait(60)
    game.play(flag(6, 8)), game.undo(), game.tick(), game.start(BEGINNER)
    assert on_disk(home) is None
    freed.set()
    assert [each.outcome for each in history()] == ["abandoned, assisted"]
    assert [path.parent.name for path in home.glob("*/*")] == ["replays"]


def test_a_failing_autosave_says_so_and_tries_again(game, home):
    home.write_text("in the way")
    game.play(reveal(0, 0))
    game.hint()
    assert wait_for(game.take_notes)[0].startswith("This game could not be saved")
    home.unlink()
    wait_for(lambda: on_disk(home) == game.replay())


def test_a_file_system_without_locks_stops_no_game(game, home, monkeypatch):
    def refuse(*_, **__):
        raise NotImplementedError("FileSystem does not appear to support flock")

    monkeypatch.setattr(filelock.FileLock, "acquire", refuse)
    game.play(reveal(0, 0))
    game.hint()
    assert "has no locks" in wait_for(game.take_notes)[0]
    game.save()
    lose(game)
    assert len(history()) == 1


def test_a_later_run_clears_what_a_kill_left_but_not_a_write_in_progress(session, home):
    old = ["saves/.minecore-1.tmp", "pending/.2.tmp", ".window-3.tmp", "locks/4.lock"]
    for name in *old, "saves/notes.tmp", "saves/.minecore-5.tmp":
        (path := home / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (2**31, 2**31) if "5" in name else (0, 0))
    session()
    assert {path.name for path in home.rglob("*.*")} == {"notes.tmp", ".minecore-5.tmp"}


@pytest.mark.parametrize("help", ["hint", "undo"])
def test_help_is_saved_at_once(game, home, monkeypatch, help):
    monkeypatch.setattr(_game_files, "_INTERVAL", 3600)
    game.play(reveal(0, 0))
    getattr(game, help)()
    assert wait_for(lambda: on_disk(home)).assisted


def interrupted(work, calls):
    """Press Ctrl-C as the session or its store makes this many calls. False if it made fewer."""
    countdown = itertools.count(calls, -1)

    def trace(frame, event, argument):
        module = frame.f_globals["__name__"]
        if module.startswith(("minecore._session.", "minecore.records.")) and not next(countdown):
            raise KeyboardInterrupt

    usual = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(usual)
    return False


@pytest.mark.parametrize("seconds", [1, 9999], ids=["on a mine", "on time"])
def test_ctrl_c_at_any_moment_of_the_last_move_leaves_one_game(seconds, tmp_path, clock):
    for calls in itertools.count():
        folder = tmp_path / str(calls)
        game = mc.Session(BEGINNER, seed=1, clock=clock, folder=folder)
        game.play(reveal(0, 0))
        game.save()
        clock.now += seconds
        if not interrupted(partial(game.play, reveal(*min(game.board.mines))), calls):
            break
        game.save()
        is_saved = bool(mc.Session(BEGINNER, folder=folder).saved_game())
        is_lost = game.replay().view_at().status is mc.Status.LOST
        rows = [(each.assisted, each.repeat) for each in history(folder=folder)]
        assert (calls, is_saved, rows) == (calls, not is_lost, [(False, False)] * is_lost)
    assert calls > 20
