import json
import os
import shlex
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import minecore as mc
from minecore import bots, wire
from support import MINECORE, position, reveal, run, wait_for
from support.programs import assert_all_end, first_hidden, pids, program

RULES = mc.Rules(4, 4, 3)
EXPERT = mc.LEVELS["classic-expert"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and process groups")


@pytest.fixture(params=["processes", "executor"])
def where(request):
    with ThreadPoolExecutor(2) as threads:
        yield {"jobs": 2} if request.param == "processes" else {"executor": threads}


def test_a_program_plays_as_a_function_does_and_starts_once_a_worker(tmp_path, where):
    result = bots.simulate(bots.command(program(tmp_path)), RULES, 200, keep_lost=True, **where)
    assert result == bots.simulate(
        first_hidden, RULES, 200, seed=result.seed, jobs=1, keep_lost=True
    )
    assert 0 < result.wins < 200
    assert 1 <= len(pids(tmp_path, "program")) <= 2
    assert pids(tmp_path, "ended")
    assert_all_end(tmp_path)


def test_what_a_program_reads_and_may_write(tmp_path, capfd):
    deed = r"""print("\x1b[2J" + line, end="", file=sys.stderr, flush=True)
sys.stdout.buffer.write(b"\r\n [ [0,2] ,[1, 1]] \r\n"); sys.stdout.flush(); input()"""
    bot = bots.command(program(tmp_path, deed, "always"))
    assert bot(position("1F./...", 2), Random()) == [reveal(0, 2), reveal(1, 1)]
    said = wait_for(lambda: capfd.readouterr().err)
    assert said == '\\x1b[2J{"rows": ["1F.", "..."], "mines": 2}\n'
    asked = json.loads(said.removeprefix("\\x1b[2J"))
    assert asked.items() <= wire.encode(position("1F./...", 2)).items()
    del bot
    assert_all_end(tmp_path)


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        ("sys.exit('out of credit')", "ended with exit code 1, after saying 'out of credit'"),
        ("while True: sys.stdout.write('[' * 9999)", "flooded its output"),
        ("while True: sys.stdout.write('\\n' * 9999)", "flooded its output"),
        ("os.write(1, b'[[1, 1]]\\n[[2, 2]]\\n')", "not one line of cells"),
        ("print('I would click \\x1b', flush=True)", r"wrote 'I would click \\x1b"),
        ("print('[' * 50000, flush=True)", "not one line of cells"),
        ("print([1, 2], flush=True)", "not one line of cells"),
        ("print([], flush=True)", "not one line of cells"),
        ("print([[1.5, 2]], flush=True)", "not one line of cells"),
        ("cell = 16, 0", "off the 16 x 30 board"),
        ("cell = 3, 3", "no progress"),
    ],
)
def test_a_bad_program_is_ended_and_reported_with_the_seed(tmp_path, deed, cause):
    bot = bots.command(program(tmp_path, deed, "always"))
    with pytest.raises(bots.BotError, match=f"seed 77, the bot .*{cause}") as caught:
        bots.simulate(bot, EXPERT, 50, seed=77, jobs=1)
    assert caught.value.seed == 77
    assert_all_end(tmp_path)


@posix
@pytest.mark.parametrize("deed", ["time.sleep(300)", "os._exit(0)"])
def test_a_program_that_hangs_or_dies_leaves_no_child(tmp_path, where, deed):
    bot = bots.command(program(tmp_path, f"child(); {deed}", "always"))
    limit, cause = (1.5, "1.5 s .does it flush") if "sleep" in deed else (None, "exit code 0")
    with pytest.raises(bots.BotError, match=f"seed 3, .*{cause}"):
        bots.simulate(bot, EXPERT, 1, seed=3, think_limit=limit, **where)
    assert_all_end(tmp_path)


@posix
def test_a_death_is_no_hang_though_a_child_holds_the_pipe(where):
    bot = bots.command(["sh", "-c", "sleep 300 & read line; exit 3"])
    with pytest.raises(bots.BotError, match="exit code 3"):
        bots.simulate(bot, EXPERT, 1, think_limit=20, **where)


@posix
def test_a_program_that_starts_as_the_run_stops_leaves_no_child(tmp_path):
    script = 'sleep 300 & : > "$0/child-$!"; read line; exec yes'
    with pytest.raises(bots.BotError, match="seed 0"):
        bots.simulate(bots.command(["sh", "-c", script, tmp_path]), EXPERT, 8, seed=0, jobs=3)
    assert_all_end(tmp_path, ["child"])


def test_one_that_never_reads_and_floods_its_errors(capfd):
    flood = "import os\nwhile True: os.write(2, b'x' * 999)"
    bot = bots.command([sys.executable, "-S", "-c", flood])
    with pytest.raises(bots.BotError, match=r"no move in 0\.3 s"):
        bots.simulate(bot, mc.Rules(500, 500, 60_000), 1, jobs=1, think_limit=0.3)
    assert len(capfd.readouterr().err) < 50_000


def test_a_fault_may_lose_only_its_game(tmp_path, where):
    def twin(view, rng):
        return [] if view[3, 3] != "." else first_hidden(view, rng)

    bot, log = bots.command(program(tmp_path, "sys.exit(4)")), tmp_path / "log"
    options = {"seed": 0, "on_error": "lose", "keep_lost": True}
    result = bots.simulate(bot, RULES, 40, log=log, **options, **where)
    expected = bots.simulate(twin, RULES, 40, jobs=1, **options)
    assert result.lost_seeds == expected.lost_seeds and result.wins and expected.errors
    assert result.errors == dict.fromkeys(expected.errors, "the bot ended with exit code 4")
    assert bots.simulate(bot, RULES, 40, log=log, resume=True, **options, **where) == result
    assert_all_end(tmp_path)


def test_a_program_that_cannot_start_stops_any_run(tmp_path, where):
    with pytest.raises(bots.BotError, match=r"cannot start the bot .*absent"):
        bots.simulate(bots.command([tmp_path / "absent"]), EXPERT, 5, on_error="lose", **where)


def test_on_windows_a_program_is_out_of_reach_of_ctrl_c(monkeypatch):
    def popen(argv, **options):
        raise OSError(0, f"flags {options['creationflags']}, {'process_group' in options}")

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    monkeypatch.setattr(subprocess, "Popen", popen)
    with monkeypatch.context() as patch, pytest.raises(bots.BotError, match="flags 512, False"):
        patch.setattr(sys, "platform", "win32")
        bots.command("bot.exe")(position("1./..", 1), Random())


def test_bad_commands():
    for line, cause in (" ", "empty"), ("perl 'bot.pl", "quotation"):
        assert cause in run("simulate", "--games", 1, "--bot-command", line, code=2).stderr
    with pytest.raises(TypeError, match="argv"):
        bots.command(["perl", 3])


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_run_that_is_ended_takes_its_programs_with_it(tmp_path, name):
    line = shlex.join(program(tmp_path, "child(); time.sleep(300)", "always"))
    command = MINECORE, "simulate", "--games", "9", "--jobs", "2", "--bot-command", line
    with subprocess.Popen(command) as process:
        wait_for(lambda: len(pids(tmp_path, "child")) == 2, seconds=90)
        os.kill(process.pid, getattr(signal, name))
        process.wait(30)
    assert_all_end(tmp_path)
