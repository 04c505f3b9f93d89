"""How the `minecore` command starts, and how it reports what goes wrong."""

import sys

import pytest

import minecore_cli
from support import run

# A real Ctrl-C cannot be timed, so this one comes as the named module starts to load.
INTERRUPTED_AT = """
import signal, sys
from importlib.metadata import entry_points
module, sys.argv = sys.argv[1], ["minecore", "stats"]
class Interrupt:
    def find_spec(self, name, path, target=None):
        if name == module:
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Interrupt())
entry_points(group="console_scripts")["minecore"].load()()
"""


@pytest.mark.parametrize("module", ["click", "attrs", "minecore.launcher", "sqlite3"])
def test_ctrl_c_while_the_command_loads_ends_it_quietly(module):
    done = run("-c", INTERRUPTED_AT, module, command=(sys.executable,), code=1)
    assert done.stdout == "" and done.stderr.strip() in ("", "Aborted!")


@pytest.mark.parametrize(
    "arguments",
    [
        ["inspect", "a", "b{}"],
        ["inspect", "{}"],
        ["stats", "--{}"],
        ["--{}"],
        ["{}"],
        ["--level", "{}"],
        ["--seed", "{}"],
        ["play", "--ui", "{}"],
    ],
)
def test_a_terminal_escape_in_an_argument_is_spelled_out(arguments):
    given = [each.format("\x1b]0;title\x07") for each in arguments]
    done = run(*given, code=1 if arguments == ["inspect", "{}"] else 2)
    assert r"\x1b]0;title\x07" in done.stderr
    assert not {"\x1b", "\x07"} & set(done.stderr)


def test_the_help_gives_each_command_a_whole_sentence():
    lines = {line.split()[0]: line for line in run("--help").stdout.splitlines() if line.strip()}
    for name in minecore_cli.main.list_commands(None):
        assert lines[name].endswith(".") and not lines[name].endswith("..."), name
