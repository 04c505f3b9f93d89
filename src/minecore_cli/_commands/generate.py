"""`generate`."""

import sys

import click

import minecore as mc
from minecore.launcher import BoardOptions, board_options

from .common import progress_bar, start_cell, start_option, tell


@click.command()
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many boards.")
@start_option("The first click, which the mines then keep clear of.")
@board_options(file=False)
def generate(count: int, start: str | None, options: BoardOptions) -> None:
    """Print layouts, with a blank line between them.

    With --seed N, the boards are those of the seeds N, N + 1 and so on.
    """
    rules = options.rules
    cell = start_cell(start, rules)
    if options.no_guess and cell is None:
        cell = rules.height // 2, rules.width // 2
        tell(f"Open at {cell[0]},{cell[1]} (row, column from 0); --start chooses another cell.")
    with progress_bar(count, "Dealing") as advance:
        for number in range(count):
            seed = None if options.seed is None else options.seed + number
            layout = _deal(rules, seed, cell, options.no_guess).layout()
            if count > 1 and sys.stdout.isatty() and sys.stderr.isatty():
                click.echo("\r\x1b[K", nl=False, err=True)  # Wipe the bar from the shared line.
            click.echo(f"\n{layout}" if number else layout)
            advance(1)


def _deal(rules: mc.Rules, seed: int | None, start: mc.Cell | None, no_guess: bool) -> mc.Board:
    if start is None:
        return mc.new_board(rules, seed)
    if no_guess:
        from minecore.solver import no_guess_board

        return no_guess_board(rules, start, seed)
    return mc.reveal(mc.new_board(rules, seed), start)[0]


COMMANDS = [generate]
