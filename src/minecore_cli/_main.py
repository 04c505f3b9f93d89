"""The `minecore` command. Its subcommands import what they need only when they run."""

import io
import sys

import click

import minecore as mc
from minecore.launcher import BoardOptions, Command, board_options

from ._commands import files, generate, play, review, simulate, solve, stats

_EXAMPLES = """\b
Examples:
  minecore                              play
  minecore --level expert --no-guess    play a board that needs no guess
  minecore play --ui tk                 play in a window
  minecore solve position.txt --mines 10
  minecore generate --level classic-expert --count 3 --seed 1
  minecore review game.avf
  minecore simulate --games 1000 --level classic-expert
"""


class _Group(Command, click.Group):
    pass


@click.group(
    "minecore",
    cls=_Group,
    invoke_without_command=True,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(mc.__version__, message="minecore %(version)s")
@board_options()
def main(options: BoardOptions) -> None:
    """Minesweeper. With no command, play: full screen on a terminal, at prompts otherwise."""
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would read piped answers in its own code page, and garble a byte-order mark.
            stream.reconfigure(encoding="utf-8" if stream is sys.stdin else None, errors=errors)
    command = click.get_current_context().invoked_subcommand
    if command is None:
        play.run(None, options)
    elif options != BoardOptions():
        raise click.UsageError(f"board options go after the command: minecore {command} [OPTIONS]")


for _module in play, solve, generate, files, review, stats, simulate:
    for _command in _module.COMMANDS:
        main.add_command(_command)
