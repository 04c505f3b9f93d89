import importlib
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import psutil
import pytest

import minecore as mc
from minecore import bots
from support import MINECORE, run, wait_for
from support.programs import assert_all_end, pids

RULES = mc.Rules(6, 6, 6)
BOARD = ["--height", "6", "--width", "6", "--mines", "6"]
WILD_BOTS = """
import os, subprocess, sys, time
from minecore.bots import simple
def start_a_child():
    child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(300)"])
    open(f"child-{child.pid}", "w").close()
    open(f"worker-{os.getpid()}", "w").close()
def stuck_in_c(view, rng):
    start_a_child()
    sum(range(10**12))
def dies_with_a_child(view, rng):
    start_a_child()
    os._exit(3)
nameless = lambda view, rng: stuck_in_c(view, rng)
def now_and_then(deed):
    return lambda view, rng: deed() if rng.random() < 0.012 else simple(view, rng)
raises = now_and_then(lambda: 1 / 0)
dies = now_and_then(lambda: os._exit(3))
leaves = now_and_then(lambda: os._exit(0))
hangs = now_and_then(lambda: sum(range(10**12)))
def waits(view, rng):
    open(f"worker-{os.getpid()}", "w").close()
    while not os.path.exists("go"):
        time.sleep(0.01)
    return simple(view, rng)
def prints(view, rng):
    print("thinking")
    os.write(1, b" deeply ")
    return simple(view, rng)
"""
# As with OpenMP, its import starts a thread that its turns wait for. A fork has no such thread.
THREADED_BOT = """
from concurrent.futures import ThreadPoolExecutor
from minecore.bots import simple
helpers = ThreadPoolExecutor(1)
helpers.submit(int).result()
def play(view, rng):
    return helpers.submit(simple, view, rng).result()
"""
BECOME_A_DAEMON = "import multiprocessing; multiprocessing.current_process().daemon = True"
SCRIPT = """
import functools, os
import minecore as mc
from minecore import bots

HOME = os.getpid()

@functools.cache
def strategy(depth):
    return strategy(depth - 1) if depth else bots.simple

def play(view, rng):
    assert os.getpid() != HOME
    return strategy(2)(view, rng)

print(bots.simulate(play, mc.Rules(6, 6, 6), 20, seed=0, jobs=2))
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "wild.py").write_text(WILD_BOTS)
    return tmp_path


@pytest.mark.parametrize(("bot", "jobs"), [("stuck_in_c", 2), ("nameless", 1)])
def test_the_limit_ends_a_bot_that_is_stuck_in_c(folder, bot, jobs):
    options = f"--games 9 --seed 5 --jobs {jobs} --think-limit 1 --bot wild:{bot}"
    done = run("simulate", *options.split(), cwd=folder, code=1)
    assert done.stderr == "Error: in the game with seed 5, the bot gave no move in 1 s\n"
    assert_all_end(folder, ["worker", "child"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_so_does_the_end_of_the_run(folder, name):
    options = ["--games", "1", "--think-limit", "inf", "--bot", "wild:stuck_in_c"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([MINECORE, "simulate", *options], cwd=folder, **streams) as process:
        wait_for(lambda: pids(folder, "worker"), seconds=90)
        os.kill(process.pid, getattr(signal, name))
        said = process.communicate(timeout=30)
    assert name == "SIGKILL" or said == ("", "Interrupted after 0 of 1 games.\n")
    assert_all_end(folder, ["worker", "child"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_run_that_is_suspended_blames_no_bot(folder):
    options = "--games 1 --seed 0 --think-limit 2 --bot wild:waits --json"
    command = [MINECORE, "simulate", *options.split()]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        wait_for(lambda: pids(folder, "worker"), seconds=90)
        everyone = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
        for each in everyone:
            each.suspend()
        time.sleep(2.5)
        (folder / "go").touch()
        for each in everyone:
            each.resume()
        found = json.loads(process.communicate(timeout=30)[0])
    assert (found["games"], found["errors"]) == (1, {})


def test_a_worker_is_no_fork_of_a_process_that_has_imported_the_bot(folder, monkeypatch):
    (folder / "threaded.py").write_text(THREADED_BOT)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.delitem(sys.modules, "threaded", raising=False)
    bot = importlib.import_module("threaded").play
    assert bots.simulate(bot, RULES, 1, seed=0, think_limit=5).errors == {}
    assert run("simulate", "--games", 1, "--bot", "threaded:play", cwd=folder).stdout


def test_a_setting_changed_since_the_import_reaches_the_workers(folder, monkeypatch):
    (folder / "tuned.py").write_text("DEPTH = 1\ndef play(view, rng): raise KeyError(DEPTH)")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.delitem(sys.modules, "tuned", raising=False)
    importlib.import_module("tuned").DEPTH = 7
    with pytest.raises(bots.BotError, match=r"KeyError: 7 .*tuned\.py, line 2"):
        bots.simulate("tuned:play", RULES, 1, seed=0)


def test_a_bot_that_cannot_be_pickled_stays_here():
    def locks(lock, view, rng):
        with lock:
            return bots.simple(view, rng)

    result = bots.simulate(partial(locks, threading.Lock()), RULES, 20, jobs=2)
    assert result == bots.simulate("simple", RULES, 20, seed=result.seed, jobs=1)


def test_a_bot_that_dies_as_it_loads(folder):
    (folder / "fatal.py").write_text("import os; os._exit(4)")
    said = run("simulate", "--games", 1, "--bot", "fatal:play", cwd=folder, code=1).stderr
    assert said.startswith("Error: cannot load the bot fatal:play") and "exit code 4" in said


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_a_bot_that_dies_leaves_no_child(folder):
    options = "--games 3 --jobs 2 --on-error lose --bot wild:dies_with_a_child"
    assert "lost 3 of its games" in run("simulate", *options.split(), cwd=folder).stderr
    assert_all_end(folder, ["worker", "child"])


def test_a_lost_worker_costs_only_the_game_that_it_was_playing(folder):
    def log_of(bot, *more):
        options = f"--games 40 --seed 0 --jobs 2 --on-error lose --bot wild:{bot} --log {bot}.jsonl"
        done = run("simulate", *options.split(), *BOARD, *more, cwd=folder)
        entries = list(map(json.loads, (folder / f"{bot}.jsonl").read_text().splitlines()))
        faulty = [entry for entry in entries if entry["error"]]
        assert f"with seed {faulty[0]['seed']}, {faulty[0]['error']}" in done.stderr
        return [e | {"bot": "", "error": bool(e["error"])} for e in entries], faulty[0]["error"]

    expected, error = log_of("raises")
    assert "ZeroDivisionError" in error and len(expected) == 40
    assert any(entry["error"] and entry["progress"] > 0.5 for entry in expected)
    for bot, cause in ("dies", "worker failed"), ("leaves", "worker failed"), ("hangs", "no move"):
        entries, error = log_of(bot, "--think-limit", 1.5)
        assert entries == expected and cause in error


def test_a_run_that_stops_keeps_the_games_before_the_fault(folder):
    options = "--games", 40, "--seed", 0, "--bot", "wild:dies", "--log", "log", *BOARD
    done = run("simulate", *options, cwd=folder, code=1)
    seeds = [json.loads(line)["seed"] for line in (folder / "log").read_text().splitlines()]
    assert seeds == list(range(len(seeds))) != [] and f"seed {len(seeds)}," in done.stderr


def test_what_a_bot_prints_goes_to_standard_error(folder):
    (folder / "loud.py").write_text("from wild import prints\nprint('loading')")
    done = run("simulate", "--games", 1, "--bot", "loud:prints", "--json", cwd=folder)
    assert json.loads(done.stdout)["games"] == 1
    assert set(done.stderr.split()) == {"loading", "thinking", "deeply"}


def test_a_thread_that_hangs_is_left_behind():
    turns = []

    def hangs_once(view, rng):
        turns.append(view)
        while len(turns) == 1 and view is turns[0]:
            time.sleep(0.01)
        return bots.simple(view, rng)

    rules = mc.LEVELS["classic-beginner"]
    result = bots.simulate(hangs_once, rules, 8, seed=0, think_limit=1.5, on_error="lose")
    assert result.errors == {0: "the bot gave no move in 1.5 s"}
    assert result.wins == bots.simulate("simple", rules, 7, seed=1, jobs=1).wins


def test_a_fault_in_this_process_keeps_its_cause():
    with pytest.raises(bots.BotError) as caught:
        bots.simulate(lambda view, rng: {}["oops"], RULES, 9, jobs=1)
    assert isinstance(caught.value.__cause__, KeyError)


def test_no_think_limit():
    expected = bots.simulate("simple", RULES, 20, seed=0, jobs=1)
    assert bots.simulate("simple", RULES, 20, seed=0, jobs=1, think_limit=None) == expected


def test_the_limit_is_on_one_turn():
    def slow(view, rng):
        time.sleep(0.1)
        return [mc.Move("reveal", next(cell for cell in view if view[cell] == "."))]

    board = mc.Board.from_layout("." * 16 + "/" + "*" * 16)
    (game,) = bots.play(slow, [board], start=(0, 0), think_limit=1)
    assert game.won and len(game.replay.moves) == 16


@pytest.mark.parametrize(
    ("name", "value"),
    [("think_limit", "9"), ("think_limit", float("nan")), ("on_error", "skip"), ("log", 3)],
)
def test_bad_arguments_are_named(name, value):
    with pytest.raises((TypeError, mc.InvalidValueError), match=name):
        bots.simulate("simple", RULES, 1, **{name: value})


def test_a_bot_from_a_script_plays_in_workers_that_do_not_run_the_script(tmp_path):
    expected, python = f"{bots.simulate('simple', RULES, 20, seed=0, jobs=1)}\n", [sys.executable]
    (tmp_path / "script.py").write_text(SCRIPT)
    assert run(tmp_path / "script.py", command=python).stdout == expected
    assert run("-", input=SCRIPT, command=python).stdout == expected


def test_an_executor_of_daemon_processes_keeps_the_limit(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    monkeypatch.chdir(folder)
    context = multiprocessing.get_context("spawn")
    with (
        ProcessPoolExecutor(1, context, exec, (BECOME_A_DAEMON,)) as executor,
        pytest.raises(bots.BotError, match="seed 5, the bot gave no move"),
    ):
        bots.simulate("wild:stuck_in_c", RULES, 1, seed=5, executor=executor, think_limit=1)
    assert_all_end(folder, ["worker", "child"])
