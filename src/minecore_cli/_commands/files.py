"""`inspect` and `convert`."""

import click

import minecore as mc
from minecore import formats, pictures, solver
from minecore.formats import Document, Reading

from .common import force_option, json_option, print_json, refuse_to_replace
from .reading import (
    about,
    how_it_was_read,
    is_same_file,
    position_options,
    showing_if_refused,
    working_on,
)

# Every key of `Document.figures()`, with its label. A layout is too long for a line.
_FIGURES = {
    **{key: key for key in ("format", "width", "height", "mines")},
    "bbbv": "3BV",
    **{key: key for key in ("openings", "islands", "outcome")},
    "time": "time (s)",
    "left": "left clicks",
    "right": "right clicks",
    "double": "chords",
    "bbbv_solved": "3BV solved",
    "bbbv_per_second": "3BV/s",
    "efficiency": "efficiency",
    "player": "player",
    "layout": None,
}
_PICTURES = "png", "svg", "gif"


@click.command()
@click.argument("file")
@json_option
def inspect(file: str, as_json: bool) -> None:
    """Show the figures of a board, a position or a replay. FILE may be - for standard input."""
    with working_on(file, "Reading") as notes:
        document = formats.load(file)
        notes += about(file, *document.notes)
        if (reading := document.reading) and reading.open_sides:
            notes += about(file, f"the board may go on at the {', '.join(reading.open_sides)}")
        if reading and not document.board and not reading.doubtful:
            # A layout with a wrong number in it must not pass for a position.
            with showing_if_refused(file, reading, notes):
                solver.prove(reading.rows, open_sides=reading.open_sides)
        figures = dict.fromkeys(_FIGURES) | document.figures()
    if as_json:
        print_json(figures)
        return
    for key, label in _FIGURES.items():
        if label and (value := figures[key]) not in (None, ""):
            shown = round(value, 3) if isinstance(value, float) else value
            click.echo(mc.printable(f"{label:13}{shown}"))


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@click.option(
    "--to",
    type=click.Choice([*formats.WRITABLE, *_PICTURES], case_sensitive=False),
    help="The format to write, if OUT's extension does not say.",
)
@click.option("--position", is_flag=True, help="Write only what the player sees, and no mines.")
@position_options
@click.option(
    "--theme", type=click.Choice(list(pictures.THEMES)), default="light", help="A picture's theme."
)
@click.option(
    "--cell-size",
    type=click.IntRange(3, 512),
    metavar="PIXELS",
    help="The size of a picture's cells.",
)
@force_option
def convert(
    source: str,
    target: str,
    to: str | None,
    position: bool,
    mines: int | None,
    hidden: str | None,
    whole: bool | None,
    theme: str,
    cell_size: int | None,
    force: bool,
) -> None:
    """Convert a board, a position or a replay, and say what is dropped. IN and OUT may be -.

    OUT may be a picture: .png or .svg of a position, or an animated .gif of a replay.
    --mines, --hidden, --whole and --part are as for solve, and imply --position.
    """
    try:
        format = to or formats.format_for(target)
    except mc.InvalidValueError as error:
        raise click.UsageError(mc.printable(f"{error}; or name the format with --to")) from error
    refuse_to_replace(target, force=force)
    with working_on(source, "Converting") as notes:
        item: Document | Reading
        if position or (mines, hidden, whole) != (None, None, None):
            item = formats.load_reading(source, mines, hidden=hidden, whole=whole)
        else:
            item = formats.load(source)
            item = item.reading if item.reading and not item.board else item
        if isinstance(item, Reading):
            notes += how_it_was_read(source, item)
        elif len(item.boards) < 2 or format not in ("text", "minecore"):
            notes += about(source, *item.notes)
        losses = formats.dropped(item, format)
        if is_same_file(source, target) and (losses or isinstance(item, Reading)):
            lost = losses[0] if losses else "all but the position"
            raise mc.MinecoreError(f"writing over {source} itself would lose {lost} for good")
        formats.save(item, target, format=format, theme=theme, cell_size=cell_size)
        if format == "mine" and isinstance(item, Document) and item.board:
            notes.append("The file holds the mines. --position leaves them out.")
        if losses and format not in _PICTURES:
            notes.append(f"Dropped, since {format} cannot hold it: {'; '.join(losses)}.")
