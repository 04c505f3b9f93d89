"""What several commands share."""

import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

import minecore as mc

from .._screen import is_terminal

_PATIENCE = 2.0
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
force_option = click.option("--force", is_flag=True, help="Replace a file that exists already.")


def refuse_to_replace(path: str | os.PathLike[str], *, force: bool) -> None:
    """Call it before any work. Writing to "-", a pipe or a device replaces nothing."""
    if not force and path != "-" and os.path.isfile(path):
        raise mc.MinecoreError(f"{os.fspath(path)} exists already: --force replaces it")


def start_option(help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--start", metavar="R,C", help=f"{help} Rows and columns count from 0.")


def start_cell(text: str | None, rules: mc.Rules) -> mc.Cell | None:
    if text is None:
        return None
    try:
        row, column = map(int, text.strip(" ()[]").replace(",", " ").split())
    except ValueError:
        problem = f"{text[:40]!r} is not a row and a column, such as 3,3"
    else:
        if 0 <= row < rules.height and 0 <= column < rules.width:
            return row, column
        problem = f"({row}, {column}) is off the {rules.height} x {rules.width} board"
    raise click.BadParameter(problem, param_hint="--start")


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def tell(note: str) -> None:
    click.echo(mc.printable(note), err=True)


@contextmanager
def progress_bar(length: int, label: str) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with each advance. The bar shows on a terminal only."""
    hidden = length < 2 or not is_terminal(sys.stderr)
    with click.progressbar(
        length=length, label=label, file=sys.stderr, hidden=hidden, show_pos=True
    ) as bar:
        yield bar.update


@contextmanager
def working(label: str) -> Iterator[None]:
    """Count the seconds on a terminal once the work inside has taken two. Print only after it."""
    if not is_terminal(sys.stderr):
        yield
        return
    began, done = time.monotonic(), threading.Event()

    def count() -> None:
        line = ""
        while not done.wait(0.5 if line else _PATIENCE):
            line = f"{label}... {time.monotonic() - began:.0f} s (Ctrl-C stops it)"
            click.echo(f"\r{line}", nl=False, err=True)
        if line:
            click.echo(f"\r{' ' * len(line)}\r", nl=False, err=True)

    counter = threading.Thread(target=count, daemon=True)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
