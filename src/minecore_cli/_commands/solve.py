"""`solve`."""

from typing import TYPE_CHECKING

import click

import minecore as mc

from .._screen import painted, painted_number
from .common import json_option, print_json

if TYPE_CHECKING:
    from minecore.solver import Analysis


@click.command()
@click.argument("file")
@click.option("--mines", type=click.IntRange(0), metavar="M", help="The board's total of mines.")
@json_option
def solve(file: str, mines: int | None, as_json: bool) -> None:
    """Analyse a position.

    FILE is a .mine position, a save or a replay; or, with --mines, text with one line a row:
    0-8 for an open cell, . for a hidden one, F for a flag. - is standard input.
    """
    from minecore import formats, solver

    view = formats.load_position(file, mines)
    analysis = solver.analyze(view)
    playing = view.status is mc.Status.PLAYING and len(analysis.mines) < len(analysis.probability)
    if as_json:
        chance = analysis.probability.get
        print_json(
            {
                "safe": list(analysis.safe),
                "mines": list(analysis.mines),
                "best": solver.best_move(view).cell if playing else None,
                "exact": analysis.exact,
                "probabilities": [
                    [chance((row, column)) for column in range(view.width)]
                    for row in range(view.height)
                ],
            }
        )
        return
    margin = len(str(view.height - 1))
    click.echo(" " * margin + "".join(f"{column:5}" for column in range(view.width)))
    for row in range(view.height):
        cells = "".join(_cell(analysis, (row, column)) for column in range(view.width))
        click.echo(f"{row:{margin}}{cells}")
    click.echo(
        f"\nProven safe: {len(analysis.safe)}. Proven mines: {len(analysis.mines)}. "
        "Percentages are chances of a mine; cells are (row, column)."
    )
    if not analysis.exact:
        click.echo("This position is too hard to count exactly, so the chances are estimates.")
    click.echo(solver.hint(view).reason if playing else "There is no move left to make.")


def _cell(analysis: "Analysis", cell: mc.Cell) -> str:
    if cell not in analysis.probability:
        return "    " + painted_number(str(analysis.view[cell]))
    match analysis.percent(cell):
        case 0:
            return " " + painted("safe", "black", "cyan")
        case 100:
            return " " + painted("mine", "bright_white", "red")
        case percent:
            return " " + painted(f"{percent:3}%", "black", (230, 229, 222, 216, 210)[percent // 20])


COMMANDS = [solve]
