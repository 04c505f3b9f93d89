"""`generate`."""

import sys
from contextlib import nullcontext

import click

import minecore as mc
from minecore.launcher import BoardOptions, board_options
from minecore.solver import no_guess_board

from .._screen import is_terminal
from .common import progress_bar, start_cell, start_option, tell, working


@click.command()
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many boards.")
@start_option("The first click, which the mines then keep clear of.")
@board_options(file=False)
def generate(count: int, start: str | None, options: BoardOptions) -> None:
    """Print layouts, with a blank line between them.

    With --seed N, the boards are those of the seeds N, N + 1 and so on.
    """
    if options.fair:
        raise click.UsageError("--fair moves mines in play, so no layout has it; try --no-guess")
    rules = options.rules
    cell, note = start_cell(start, rules), ""
    if options.no_guess and cell is None:
        cell = rules.height // 2, rules.width // 2
        note = f"Open at {cell[0]},{cell[1]} (row, column from 0); --start chooses another cell."
    with progress_bar(count, "Dealing") as advance:
        for number in range(count):
            seed = None if options.seed is None else options.seed + number
            with working("Dealing") if count == 1 else nullcontext():
                layout = _deal(options, seed, cell).layout()
            if count > 1 and rules.height == 1:
                # Lone rows with gaps between them would be read as one board.
                layout = f"1 {rules.width}\n{layout}"
            if count > 1 and is_terminal(sys.stdout) and is_terminal(sys.stderr):
                click.echo("\r\x1b[K", nl=False, err=True)  # Wipe the bar from the shared line.
            click.echo(f"\n{layout}" if number else layout)
            advance(1)
    if note:
        tell(note)


def _deal(options: BoardOptions, seed: int | None, start: mc.Cell | None) -> mc.Board:
    if start is None:
        return mc.new_board(options.rules, seed)
    if not options.no_guess:
        return mc.reveal(mc.new_board(options.rules, seed), start)[0]
    try:
        return no_guess_board(options.rules, start, seed, grade=options.grade)
    except mc.InvalidValueError as error:
        raise click.UsageError(str(error)) from error
