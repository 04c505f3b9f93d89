"""`solve`."""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

import minecore as mc

from .._screen import painted, painted_number
from .common import json_option, tell
from .reading import (
    hidden_option,
    how_it_was_read,
    is_same_file,
    mines_option,
    showing_if_impossible,
    working_on,
)

if TYPE_CHECKING:
    from minecore.solver import Analysis, Proven

_PICTURES = ".png", ".svg", ".gif"


@click.command()
@click.argument("file")
@mines_option
@hidden_option
@click.option("--picture", metavar="FILE", help="Also draw the chances, as .png or .svg.")
@json_option
def solve(
    file: str, mines: int | None, hidden: str | None, picture: str | None, as_json: bool
) -> None:
    """Analyse a position.

    FILE is a screenshot, a .mine position, a save, a replay, or text with one line a row: 0-8 for
    an open cell, and . or nearly any other symbol for the rest. - is standard input. Text and
    screenshots need --mines for the chances; without it you get what the numbers alone prove.
    """
    if picture is not None:
        _check_picture(picture, file)
    from minecore import formats, solver

    with working_on(file, "Solving") as notes:
        reading = formats.load_reading(file, mines, hidden=hidden)
        notes += how_it_was_read(file, reading)
        rows = reading.rows
        # A doubtful reading is refused by `view`, and so is one without a total.
        if reading.mines is None and not reading.doubtful and picture is None:
            with showing_if_impossible(file, reading, notes):
                proven = solver.prove(rows)
            report = _proofs_as_json(rows, proven) if as_json else _proofs(rows, proven)
        else:
            with showing_if_impossible(file, reading, notes):
                analysis = solver.analyze(reading.view())
            report = _chances_as_json(rows, analysis) if as_json else _chances(rows, analysis)
            if picture is not None:
                formats.save(analysis, picture)
    click.echo(report)
    if reading.mines is None:
        tell("This is what the numbers alone prove. Chances need the total of mines: --mines M.")


def _check_picture(picture: str, file: str) -> None:
    if not picture.lower().endswith(_PICTURES):
        raise click.BadParameter("its name must end in .png or .svg", param_hint="--picture")
    if is_same_file(file, picture):
        raise click.BadParameter("it would be drawn over FILE itself", param_hint="--picture")


def _has_a_move(analysis: "Analysis") -> bool:
    is_playing = analysis.view.status is mc.Status.PLAYING
    return is_playing and len(analysis.mines) < len(analysis.probability)


def _chances_as_json(rows: Sequence[str], analysis: "Analysis") -> str:
    from minecore.solver import best_move

    view, chance = analysis.view, analysis.probability.get
    best = best_move(view).cell if _has_a_move(analysis) else None
    chances = [
        [chance((row, column)) for column in range(view.width)] for row in range(view.height)
    ]
    return _json(rows, analysis, best, chances)


def _proofs_as_json(rows: Sequence[str], proven: "Proven") -> str:
    return _json(rows, proven, next(iter(proven.safe), None), None)


def _json(
    rows: Sequence[str], found: "Analysis | Proven", best: mc.Cell | None, chances: object
) -> str:
    import json

    return json.dumps(
        {
            "safe": list(found.safe),
            "mines": list(found.mines),
            "best": best,
            "exact": found.exact,
            "probabilities": chances,
            "position": rows,
        }
    )


def _chances(rows: Sequence[str], analysis: "Analysis") -> str:
    from minecore.solver import hint

    def percent(cell: mc.Cell) -> int | None:
        return analysis.percent(cell) if cell in analysis.probability else None

    lines = [
        _table(rows, percent),
        f"{_counts(analysis)} Percentages are chances of a mine; cells are (row, column).",
    ]
    if not analysis.exact:
        lines.append("This position is too hard to count exactly, so the chances are estimates.")
    is_over = not _has_a_move(analysis)
    lines.append("There is no move left to make." if is_over else hint(analysis.view).reason)
    return "\n".join(lines)


def _proofs(rows: Sequence[str], proven: "Proven") -> str:
    percents = dict.fromkeys(proven.safe, 0) | dict.fromkeys(proven.mines, 100)
    lines = [_table(rows, percents.get), f"{_counts(proven)} Cells are (row, column)."]
    if not proven.exact:
        lines.append("This position is too hard to count exactly, so some proofs may be missing.")
    return "\n".join(lines)


def _counts(found: "Analysis | Proven") -> str:
    return f"Proven safe: {len(found.safe)}. Proven mines: {len(found.mines)}."


def _table(rows: Sequence[str], percent: Callable[[mc.Cell], int | None]) -> str:
    margin, drawn = len(str(len(rows) - 1)), functools.cache(_cell)
    lines = [" " * margin + "".join(f"{column:5}" for column in range(len(rows[0])))]
    for row, symbols in enumerate(rows):
        cells = (drawn(symbol, percent((row, column))) for column, symbol in enumerate(symbols))
        lines.append(f"{row:{margin}}{''.join(cells)}")
    return "".join(f"{line}\n" for line in lines)


def _cell(symbol: str, percent: int | None) -> str:
    match percent:
        case None:
            return "    " + painted_number(symbol)
        case 0:
            return " " + painted("safe", "black", "cyan")
        case 100:
            return " " + painted("mine", "bright_white", "red")
        case _:
            return " " + painted(f"{percent:3}%", "black", (230, 229, 222, 216, 210)[percent // 20])


COMMANDS = [solve]
