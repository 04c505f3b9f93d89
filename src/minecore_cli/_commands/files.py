"""`inspect` and `convert`."""

import os
from typing import TYPE_CHECKING

import click

import minecore as mc

from .common import json_option, print_json, tell

if TYPE_CHECKING:
    from minecore.formats import Document

_LABELS = {
    "bbbv": "3BV",
    "bbbv_solved": "3BV solved",
    "bbbv_per_second": "3BV/s",
    "time": "time (s)",
    "left": "left clicks",
    "right": "right clicks",
    "double": "chords",
}


def _load(file: str, *, with_notes: bool = True) -> "Document":
    from minecore import formats

    document = formats.load(file)
    for note in document.notes if with_notes else ():
        tell(f"{file}: {note}")
    return document


@click.command()
@click.argument("file")
@json_option
def inspect(file: str, as_json: bool) -> None:
    """Show the figures of a board or a replay. FILE may be - for standard input."""
    figures = _load(file).figures()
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
    type=click.Choice(["minecore", "text", "mbf", "tatham", "rawvf"], case_sensitive=False),
    help="The format to write, if OUT's extension does not say.",
)
def convert(source: str, target: str, to: str | None) -> None:
    """Convert a board or a replay, and say what is dropped. IN and OUT may be -."""
    from minecore import formats

    try:
        format = to or formats.format_for(target)
    except mc.InvalidValueError as error:
        raise click.UsageError(mc.printable(f"{error}; or name the format with --to")) from error
    document = _load(source, with_notes=format != "text")
    losses = formats.dropped(document, format)
    files = "-" not in (source, target) and os.path.exists(target)
    if losses and files and os.path.samefile(source, target):
        raise mc.MinecoreError(f"writing over {source} itself would lose {losses[0]} for good")
    formats.save(document, target, format=format)
    if losses:
        tell(f"Dropped, since {format} cannot hold it: {'; '.join(losses)}.")


COMMANDS = [inspect, convert]
