import json
import os
import shlex
import subprocess
import sys
from contextlib import ExitStack

import pytest

import minecore as mc
from minecore import bots
from support import MINECORE, run, wait_for
from support.programs import assert_all_end, pids, program

pytest.importorskip("distributed")

RULES = mc.Rules(4, 4, 3)
BOARD = ["--height", "4", "--width", "4", "--mines", "3"]
# It plays only once the test has had its chance to kill a worker.
WAITING_BOT = """
import os, time
from minecore.bots import simple
def play(view, rng):
    open(f"busy-{os.getppid()}", "w").close()
    while not os.path.exists("go"):
        time.sleep(0.01)
    return simple(view, rng)
def stuck(view, rng):
    open(f"stuck-{os.getpid()}", "w").close()
    sum(range(10**12))
"""


class Cluster:
    """A scheduler and two workers, on this machine alone."""

    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack
        (folder / "waiting.py").write_text(WAITING_BOT)
        note = folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", 0, "--scheduler-file", note)
        wait_for(lambda: note.exists() and note.read_text().strip().endswith("}"), seconds=90)
        self.address = json.loads(note.read_text())["address"]
        worker = "worker", self.address, "--nthreads", 1, "--no-nanny"
        self.workers = {each.pid: each for each in (self._dask(*worker), self._dask(*worker))}

    def _dask(self, *arguments):
        quiet = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        return self._start(sys.executable, "-m", "dask", *arguments, *quiet)

    def simulate(self, *options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        options = *options, *BOARD, "--json", "--scheduler", self.address
        return self._start(MINECORE, "simulate", *options, **streams)

    def _start(self, *command, **streams):
        environment = os.environ | dict.fromkeys(["PYTHONPATH", "TMPDIR"], str(self.folder))
        process = subprocess.Popen(map(str, command), cwd=self.folder, env=environment, **streams)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(tmp_path, stack)


def test_a_cluster_plays_as_local_processes_do_until_its_scheduler_dies(cluster):
    """One test in five parts, since a cluster is slow to start."""
    survives_a_killed_worker(cluster)
    compares_a_faulty_program(cluster)
    ends_a_bot_that_is_stuck_in_c(cluster)
    names_a_bot_that_it_cannot_import(cluster)
    names_a_lost_scheduler(cluster)


def survives_a_killed_worker(cluster):
    options = "--games", 30, "--bot", "waiting:play", "--show-lost", "--think-limit", "inf"
    client = cluster.simulate(*options)
    busy = wait_for(lambda: pids(cluster.folder, "busy"), seconds=90)
    cluster.workers[busy[0]].kill()
    (cluster.folder / "go").touch()
    found = json.loads(client.communicate(timeout=120)[0])
    local = bots.simulate("simple", RULES, 30, seed=found["seed"], jobs=1, keep_lost=True)
    assert (found["wins"], found["lost_seeds"]) == (local.wins, list(local.lost_seeds))


def compares_a_faulty_program(cluster):
    argv = program(cluster.folder, "child(); print('pass', flush=True)")
    options = "--bot-command", shlex.join(argv), "--bot", "simple", "--on-error", "lose", *BOARD
    done = run(
        "compare", *options, "--games", 30, "--seed", 0, "--json", "--scheduler", cluster.address
    )
    assert_all_end(cluster.folder)
    found = json.loads(done.stdout)
    local = bots.compare(bots.command(argv), "simple", RULES, 30, seed=0, jobs=1, on_error="lose")
    assert (found["wins"], found["only"]) == (list(local.wins), list(local.only))
    assert list(map(int, found["errors"][0])) == list(local.errors[0]) != []


def ends_a_bot_that_is_stuck_in_c(cluster):
    options = "--games 2 --seed 0 --bot waiting:stuck --think-limit 0.5 --on-error lose"
    found = json.loads(cluster.simulate(*options.split()).communicate(timeout=120)[0])
    assert found["errors"] == dict.fromkeys("01", "the bot gave no move in 0.5 s")
    assert_all_end(cluster.folder, ["stuck"])


def names_a_bot_that_it_cannot_import(cluster):
    (private := cluster.folder / "private").mkdir()
    (private / "only_here.py").write_text(WAITING_BOT)
    options = "--games", 1, "--bot", "only_here:play", "--scheduler", cluster.address
    said = run("simulate", *options, cwd=private, code=1).stderr
    assert said.startswith("Error: cannot load the bot only_here:play: ")
    assert "No module named 'only_here'" in said


def names_a_lost_scheduler(cluster):
    log = cluster.folder / "log"
    client = cluster.simulate("--games", 9_999_999, "--bot", "simple", "--log", log)
    wait_for(lambda: log.exists() and log.stat().st_size, seconds=90)
    cluster.scheduler.kill()
    result, errors = client.communicate(timeout=90)
    games = len(log.read_text().splitlines())
    lost = f"Lost the Dask scheduler at {cluster.address} after {games:,} of 9,999,999 games.\n"
    assert (errors, client.returncode, json.loads(result)["games"]) == (lost, 1, games)


def test_a_malformed_scheduler_address_is_one_line():
    done = run("simulate", "--games", 1, "--scheduler", "tcp://127.0.0.1:port", code=1)
    assert done.stderr.startswith("Error: cannot reach a Dask scheduler")
