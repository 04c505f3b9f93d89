"""Errors as a user should see them."""

import os
import sys
from typing import Any

import click

from minecore._core.errors import MinecoreError, printable


class Command(click.Command):
    """A click command that turns a `MinecoreError` or `OSError` into one line and exit code 1."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            if sys.stdout is not None:
                # Inside click's guard, so that a pipe closed early ends the command quietly.
                sys.stdout.flush()
        except BrokenPipeError:
            raise
        except MinecoreError as error:
            raise click.ClickException(printable(str(error))) from error
        except OSError as error:
            name = f"{error.filename}: " if error.filename else ""
            _drop_unwritable_output()
            raise click.ClickException(printable(f"{name}{error.strerror or error}")) from error
        return result


def _drop_unwritable_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
