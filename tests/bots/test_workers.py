import json
import os
import signal
import subprocess
import sys
import time

import pytest

import minecore as mc
from minecore import bots
from support import MINECORE, run, wait_for
from support.programs import assert_all_end, pids

RULES = mc.Rules(6, 6, 6)
BOARD = ["--height", "6", "--width", "6", "--mines", "6"]
WILD_BOTS = """
import os, subprocess, sys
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
def prints(view, rng):
    print("thinking")
    os.write(1, b" deeply ")
    return simple(view, rng)
"""
SCRIPT = """
import multiprocessing
import minecore as mc
from minecore import bots
if {guard}:
    multiprocessing.set_start_method("spawn", force=True)
    try:
        print(bots.simulate("simple", mc.Rules(6, 6, 6), 20, jobs=2))
    except bots.BotError as error:
        print(error)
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
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_so_does_ctrl_c(folder, name):
    options = ["--games", "1", "--think-limit", "inf", "--bot", "wild:stuck_in_c"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([MINECORE, "simulate", *options], cwd=folder, **streams) as process:
        wait_for(lambda: pids(folder, "worker"), seconds=90)
        os.kill(process.pid, getattr(signal, name))
        assert process.communicate(timeout=30) == ("", "Interrupted after 0 of 1 games.\n")
    assert_all_end(folder, ["worker", "child"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_a_bot_that_dies_leaves_no_child(folder):
    options = "--games 3 --jobs 2 --on-error lose --bot wild:dies_with_a_child"
    assert "lost 3 of its games" in run("simulate", *options.split(), cwd=folder).stderr
    assert_all_end(folder, ["worker", "child"])


def test_a_lost_worker_costs_only_the_game_that_it_was_playing(folder):
    def log_of(bot, *more):
        options = f"--games 40 --jobs 2 --on-error lose --bot wild:{bot} --log {bot}.jsonl"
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
    options = "--games", 40, "--bot", "wild:dies", "--log", "log", *BOARD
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
    result = bots.simulate(hangs_once, rules, 8, think_limit=1.5, on_error="lose", keep_lost=True)
    assert result.errors == {0: "the bot gave no move in 1.5 s"}
    assert result.wins == bots.simulate("simple", rules, 7, seed=1, jobs=1).wins


def test_a_fault_in_this_process_keeps_its_cause():
    with pytest.raises(bots.BotError) as caught:
        bots.simulate(lambda view, rng: {}["oops"], RULES, 9)
    assert isinstance(caught.value.__cause__, KeyError)


def test_no_think_limit():
    expected = bots.simulate("simple", RULES, 20, jobs=1)
    for jobs in 1, 2:
        assert bots.simulate("simple", RULES, 20, jobs=jobs, think_limit=None) == expected


@pytest.mark.parametrize(
    ("name", "value"),
    [("think_limit", "9"), ("think_limit", float("nan")), ("on_error", "skip"), ("log", 3)],
)
def test_bad_arguments_are_named(name, value):
    with pytest.raises((TypeError, mc.InvalidValueError), match=name):
        bots.simulate("simple", RULES, 1, **{name: value})


def test_more_jobs_than_windows_lets_the_standard_pool_have(monkeypatch):
    monkeypatch.setattr("concurrent.futures.process._MAX_WINDOWS_WORKERS", 1)
    monkeypatch.setattr("concurrent.futures.process.sys", type("sys", (), {"platform": "win32"}))
    assert bots.simulate("simple", RULES, 9, jobs=3).games == 9


def test_where_workers_import_the_main_script(tmp_path):
    guarded, python = SCRIPT.format(guard='__name__ == "__main__"'), [sys.executable]
    assert "jobs=1" in run("-", input=guarded, command=python).stdout
    (tmp_path / "guarded.py").write_text(guarded)
    expected = bots.simulate("simple", RULES, 20, jobs=1)
    assert run(tmp_path / "guarded.py", command=python).stdout.strip() == str(expected)
    (tmp_path / "bare.py").write_text(SCRIPT.format(guard=True))
    done = subprocess.run([*python, tmp_path / "bare.py"], capture_output=True, timeout=120)
    assert b"guard; or pass jobs=1" in done.stdout
