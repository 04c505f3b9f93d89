import itertools
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import attrs
import psutil
import pytest

import minecore as mc
from minecore import bots, formats
from minecore.review import review
from support import played, reveal, run, wait_for
from support.programs import first_hidden, is_running, pids

RULES = mc.Rules(6, 6, 7)
BOARDS = [mc.new_board(RULES, seed) for seed in range(30)]
play = partial(bots.play, jobs=1)


def test_the_games_are_those_of_simulate_in_order_wherever_they_are_played():
    games = list(play("simple", BOARDS))
    assert games == list(bots.play("simple", iter(BOARDS), jobs=2))
    result = bots.simulate("simple", RULES, 30, seed=0, jobs=1, keep_lost=True)
    assert result == bots.simulate("simple", boards=BOARDS, jobs=1, keep_lost=True)
    assert tuple(n for n, game in enumerate(games) if not game.won) == result.lost_seeds != ()
    for board, game in zip(BOARDS, games, strict=True):
        end, guesses = game.replay.board_at(), review(game.replay)
        assert end.mines == mc.reveal(board, (0, 0))[0].mines
        assert (end.status, game.error) == ("won" if game.won else "lost", None)
        assert game.progress == len(end.opened) / 29
        assert game.guesses == len(guesses)
        assert game.needless_guesses == sum(not guess.forced for guess in guesses)


def test_boards_are_taken_as_they_are_needed():
    taken = itertools.count()
    with closing(play("safest", (mc.new_board(RULES, seed) for seed in taken))) as games:
        assert len(list(itertools.islice(games, 20))) == 20
    assert next(taken) < 200


@pytest.mark.parametrize(
    ("deed", "error"),
    [(partial(time.sleep, 99), "no move in 1 s"), (partial(os._exit, 3), "code 3")],
)
def test_a_game_that_took_its_worker_down_has_its_replay(deed, error):
    def fails_late(view, rng):
        return deed() if view.width == 5 and view[0, 2] != "." else first_hidden(view, rng)

    boards = [mc.Board.from_layout("." * width + "/" + "*" * width) for width in (4, 5, 3)]
    options = {"start": (0, 0), "jobs": 2, "think_limit": 1, "on_error": "lose"}
    before, game, after = bots.play(fails_late, boards, **options)
    assert before.won and after.won and not game.won and error in game.error
    assert [timed.move for timed in game.replay.moves] == [reveal(0, c) for c in range(3)]
    assert game.progress == 3 / 5


def test_a_fault_stops_the_games_and_names_the_board():
    games = play(lambda view, rng: [], [mc.Board.from_layout(text) for text in ("..*", ".*.")])
    assert next(games).won
    with pytest.raises(bots.BotError, match="on board 1, the bot returned"):
        next(games)


def test_the_first_click_keeps_the_promise_of_a_fixed_layout():
    def first_move(layout, first_click, **options):
        rules = mc.Rules(1, len(layout), layout.count("*"), first_click=first_click)
        (game,) = play("safest", [mc.Board.from_layout(layout, rules)], **options)
        return game.replay.moves[0].move.cell

    assert first_move("*....", "safe") == (0, 1)
    assert first_move("****....", "opening") == (0, 5)
    assert first_move("*....", "unprotected") == first_move("*....", "safe", start=(0, 0)) == (0, 0)


def test_a_board_in_mid_game_is_played_on_and_untimed():
    board = played("*.../..../...*", "r03 f01", mc.Rules(3, 4, 2, time_limit=0.05))
    (game,) = play("safest", [board], start=(0, 0))
    assert game.won and game.replay.board.opened == board.opened
    assert game.replay.board.rules == attrs.evolve(board.rules, time_limit=None)


@pytest.mark.parametrize(
    ("boards", "options", "cause"),
    [
        (BOARDS[0], {}, "boards must be a list of boards"),
        ([BOARDS[0].view()], {}, "board 0 must be a Board"),
        ([BOARDS[0], played(".*.", "r01")], {}, "board 1: it is already lost"),
        (BOARDS, {"start": (6, 0)}, "board 0: .*off the 6 x 6 board"),
        ([mc.new_board(mc.dos_rules(4))], {"fair": True}, "standard Minesweeper only"),
    ],
)
def test_bad_boards_are_named(boards, options, cause):
    with pytest.raises((TypeError, mc.InvalidValueError), match=cause):
        list(play("safest", boards, **options))


def test_a_variant_has_a_replay_but_no_count_of_guesses():
    (game,) = play(first_hidden, [mc.new_board(mc.dos_rules(4), 1)])
    assert game.replay.board.rules == attrs.evolve(mc.dos_rules(4), time_limit=None)
    with pytest.raises(mc.InvalidValueError, match="standard Minesweeper only"):
        _ = game.guesses


def test_a_worker_that_is_killed_between_batches_costs_no_game(tmp_path):
    def notes_its_worker(view, rng):
        (tmp_path / f"worker-{os.getpid()}").touch()
        return bots.simple(view, rng)

    class KillsIdleWorkers(ThreadPoolExecutor):
        def submit(self, task, *arguments):
            def play_and_kill():
                result = task(*arguments)
                for pid in filter(is_running, pids(tmp_path, "worker")):
                    psutil.Process(pid).kill()
                    wait_for(lambda pid=pid: not psutil.pid_exists(pid))
                return result

            return super().submit(play_and_kill)

    with KillsIdleWorkers(1) as executor:
        games = list(bots.play(notes_its_worker, BOARDS[:2], executor=executor))
    assert games == list(play("simple", BOARDS[:2])) and len(pids(tmp_path, "worker")) == 2


def test_a_log_resumes_on_the_same_boards_only(tmp_path):
    logged = partial(play, "simple", log=tmp_path / "log", resume=True)
    with closing(logged(BOARDS)) as games:
        first = list(itertools.islice(games, 10))
    facts = [(game.won, game.progress, game.guesses) for game in play("simple", BOARDS)]
    again = list(logged(BOARDS))
    assert [(game.won, game.progress, game.guesses) for game in again] == facts
    assert first[9].replay.moves and again[10].replay.moves
    with pytest.raises(mc.InvalidValueError, match="from a log"):
        _ = again[9].replay
    for boards, seed in (BOARDS[::-1], None), (BOARDS, 1):
        with pytest.raises(mc.InvalidValueError, match="other boards"):
            logged(boards, seed=seed)
    with pytest.raises(mc.InvalidValueError, match="other boards"):
        bots.simulate("simple", RULES, 30, log=tmp_path / "log", resume=True)


@pytest.mark.parametrize("name", ["boards.txt", "boards.minecore"])
def test_the_commands_take_a_file_of_boards(tmp_path, name):
    formats.save(BOARDS, tmp_path / name)
    boards = formats.load(tmp_path / name).boards
    lost = [n for n, game in enumerate(play("simple", boards)) if not game.won]

    def command(line, code=0):
        return run(*line.split(), "--boards", name, "--jobs", 1, cwd=tmp_path, code=code)

    found = json.loads(command("simulate --bot simple --show-lost --save-lost lost --json").stdout)
    assert (found["games"], found["lost_seeds"]) == (30, lost)
    assert {path.stem for path in (tmp_path / "lost").iterdir()} == {f"board-{n}" for n in lost}
    done = command("compare --bot simple --bot safest --games 20 --json")
    found = json.loads(done.stdout)
    assert done.stderr == ""
    assert (found["games"], found["wins"][0]) == (20, 20 - sum(n < 20 for n in lost))
    assert "has 30" in command("simulate --games 31", code=2).stderr
