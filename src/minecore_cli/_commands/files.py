"""`inspect` and `convert`."""

from typing import TYPE_CHECKING

import click

import minecore as mc

from .common import json_option, print_json
from .reading import about, hidden_option, how_it_was_read, is_same_file, mines_option, working_on

if TYPE_CHECKING:
    from minecore.formats import Document, Reading

_LABELS = {
    "bbbv": "3BV",
    "bbbv_solved": "3BV solved",
    "bbbv_per_second": "3BV/s",
    "time": "time (s)",
    "left": "left clicks",
    "right": "right clicks",
    "double": "chords",
}
_PICTURES = "png", "svg", "gif"
_THEMES = "light", "dark", "classic"
_FORMATS = "minecore", "text", "mbf", "tatham", "rawvf", "mine", *_PICTURES


@click.command()
@click.argument("file")
@json_option
def inspect(file: str, as_json: bool) -> None:
    """Show the figures of a board or a replay. FILE may be - for standard input."""
    from minecore import formats

    with working_on(file, "Reading") as notes:
        document = formats.load(file)
        notes += about(file, document.notes)
        figures = document.figures()
    if as_json:
        print_json(figures)
        return
    for key, value in figures.items():
        if key != "layout" and value not in (None, ""):
            shown = round(value, 3) if isinstance(value, float) else value
            click.echo(mc.printable(f"{_LABELS.get(key, key):13}{shown}"))


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@click.option(
    "--to",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="The format to write, if OUT's extension does not say.",
)
@click.option("--position", is_flag=True, help="Write only what the player sees, and no mines.")
@mines_option
@hidden_option
@click.option("--theme", type=click.Choice(_THEMES), default="light", help="A picture's theme.")
@click.option(
    "--cell-size",
    type=click.IntRange(3, 512),
    metavar="PIXELS",
    help="The size of a picture's cells.",
)
def convert(
    source: str,
    target: str,
    to: str | None,
    position: bool,
    mines: int | None,
    hidden: str | None,
    theme: str,
    cell_size: int | None,
) -> None:
    """Convert a board, a position or a replay, and say what is dropped. IN and OUT may be -.

    OUT may be a picture: .png or .svg of a position, or an animated .gif of a replay.
    --mines and --hidden are for a typed position or a screenshot, and imply --position.
    """
    from minecore import formats

    try:
        format = to or formats.format_for(target)
    except mc.InvalidValueError as error:
        raise click.UsageError(mc.printable(f"{error}; or name the format with --to")) from error
    with working_on(source, "Converting") as notes:
        item: Document | Reading
        if position or mines is not None or hidden is not None:
            item = formats.load_reading(source, mines, hidden=hidden)
        else:
            item = formats.load_any(source)
        if isinstance(item, formats.Reading):
            notes += how_it_was_read(source, item)
        elif format != "text" or len(item.boards) < 2:
            notes += about(source, item.notes)
        losses = formats.dropped(item, format)
        if is_same_file(source, target) and (losses or isinstance(item, formats.Reading)):
            lost = losses[0] if losses else "all but the position"
            raise mc.MinecoreError(f"writing over {source} itself would lose {lost} for good")
        formats.save(item, target, format=format, theme=theme, cell_size=cell_size)
        if format == "mine" and isinstance(item, formats.Document) and item.board:
            notes.append("The file holds the mines. --position leaves them out.")
        if losses and format not in _PICTURES:
            notes.append(f"Dropped, since {format} cannot hold it: {'; '.join(losses)}.")


COMMANDS = [inspect, convert]
