"""The `minecore` command.

A subcommand's module is imported only when it is called, so that starting a game or asking for
`--help` does not wait for the solver, the readers or the bots.
"""

import io
import pkgutil
import sys

import click

import minecore as mc
from minecore.launcher import BoardOptions, Command, board_options

# Each subcommand's module in `_commands` and its line in the help, under the help's headings.
_SUBCOMMANDS = {
    "Playing": {
        "play": ("play", "Play in any installed front end."),
        "practice": ("play", "Take the course, or solve puzzles."),
        "console": ("play", "Play turn by turn at prompts."),
        "dos": ("play", "Play the DOS Edition, which has no numbers."),
        "frontends": ("play", "List the installed front ends."),
        "stats": ("stats", "Show personal bests and win rates."),
        "history": ("stats", "List past games, newest first."),
    },
    "Boards and replays": {
        "solve": ("solve", "Find the safe cells in a typed position or a screenshot."),
        "review": ("review", "Show each guess in a replay, and whether a loss had to be."),
        "inspect": ("files", "Show the figures of a board or a replay."),
        "convert": ("files", "Write a board, a position or a replay in another format."),
        "generate": ("generate", "Deal boards, and print their layouts."),
    },
    "Bots": {
        "simulate": ("simulate", "Measure a bot's win rate."),
        "compare": ("simulate", "Say which of two bots is stronger."),
    },
}
_MODULES = {name: module for part in _SUBCOMMANDS.values() for name, (module, _) in part.items()}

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


class _LazyGroup(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _subcommand(cmd_name) if cmd_name in _MODULES else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, part in _SUBCOMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(f"{name:9}", line) for name, (_, line) in part.items()])


def _subcommand(name: str) -> click.Command:
    command: click.Command = pkgutil.resolve_name(f"minecore_cli._commands.{_MODULES[name]}:{name}")
    return command


@click.group(
    "minecore",
    cls=_LazyGroup,
    invoke_without_command=True,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(mc.__version__, message="minecore %(version)s")
@board_options()
def main(options: BoardOptions) -> None:
    """Minesweeper. With no command, play: full screen on a terminal, at prompts otherwise."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    command = click.get_current_context().invoked_subcommand
    if command is None:
        pkgutil.resolve_name("minecore_cli._commands.play:run")(None, options)
    elif options != BoardOptions():
        raise click.UsageError(f"board options go after the command: minecore {command} [OPTIONS]")
