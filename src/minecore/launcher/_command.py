"""Errors as a user should see them."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
from click.exceptions import NoArgsIsHelpError

from minecore._core import MinecoreError, printable


class Command(click.Command):
    """A click command that turns a `MinecoreError` or `OSError` into one line and exit code 1."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows click would take a name such as b[1].txt for a pattern, and open another file.
        return super().main(*arguments, **{"windows_expand_args": False, **options})

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Help and the version are printed from here.
        with _as_one_line():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _as_one_line():
            result = super().invoke(ctx)
            if sys.stdout is not None:
                # Inside click's guard, so that a pipe closed early ends the command quietly.
                sys.stdout.flush()
        return result


@contextmanager
def _as_one_line() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        # click quotes the user's arguments as they are, terminal escapes and all.
        message = printable(error.format_message().replace("\n\t", " "))
        raise click.UsageError(message, error.ctx) from error
    except MinecoreError as error:
        raise click.ClickException(printable(str(error))) from error
    except OSError as error:
        _drop_unwritable_output()
        if _is_closed_pipe_on_windows(error):
            raise BrokenPipeError(errno.EPIPE, error.strerror) from error
        name = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(printable(f"{name}{error.strerror or error}")) from error


def _is_closed_pipe_on_windows(error: OSError) -> bool:
    return sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None


def _drop_unwritable_output() -> None:
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
