"""`simulate`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

import minecore as mc
from minecore.launcher import BoardOptions, board_options

from .common import json_option, print_json, progress_bar, start_cell, start_option, tell

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from minecore.bots import Result

_CONNECT_SECONDS = 10


@click.command()
@click.option("--games", type=click.IntRange(1), required=True, metavar="N", help="How many.")
@click.option(
    "--bot",
    default="best",
    metavar="NAME",
    help="simple, safest, best, or package.module:callable.",
)
@start_option("The first click; by default the usual best one.")
@click.option(
    "--jobs", type=click.IntRange(1), metavar="J", help="Processes; one a core by default."
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
@click.option("--show-lost", is_flag=True, help="Name the seeds of the lost games.")
@click.option("--save-lost", metavar="FOLDER", help="Save the lost games' replays here.")
@click.option(
    "--think-limit",
    type=click.FloatRange(0, min_open=True),
    default=30.0,
    metavar="SECONDS",
    help="Stop if the bot gives no move for this long; 30 by default.",
)
@json_option
@board_options(file=False)
def simulate(
    games: int,
    bot: str,
    start: str | None,
    jobs: int | None,
    scheduler: str | None,
    show_lost: bool,
    save_lost: str | None,
    think_limit: float,
    as_json: bool,
    options: BoardOptions,
) -> None:
    """Measure a bot's win rate, on the boards with seeds N, N + 1 and so on (N is 0 by default)."""
    from minecore import bots

    if scheduler is not None and jobs is not None:
        raise click.UsageError("--jobs counts local processes, so it cannot go with --scheduler")
    cell = start_cell(start, options.rules)
    # As with `python -m`, a bot's module may lie in the current folder.
    sys.path.append(os.getcwd())
    so_far = bots.Result(0, 0)
    try:
        with _cluster(scheduler) as executor, progress_bar(games, "Playing") as advance:

            def progress(result: "Result") -> None:
                nonlocal so_far
                before, so_far = so_far, result
                advance(result.games - before.games)

            bots.simulate(
                bot,
                options.rules,
                games,
                seed=options.seed or 0,
                executor=executor,
                jobs=jobs,
                start=cell,
                no_guess=options.no_guess,
                keep_lost=show_lost,
                save_lost=save_lost,
                think_limit=think_limit,
                progress=progress,
            )
    except KeyboardInterrupt:
        tell(f"Interrupted after {so_far.games:,} of {games:,} games.")
        _report(so_far, as_json, show_lost)
        sys.exit(1)
    _report(so_far, as_json, show_lost)


def _report(result: "Result", as_json: bool, show_lost: bool) -> None:
    if as_json:
        keys = ["games", "wins", "win_rate", "interval", "seconds", *["lost_seeds"] * show_lost]
        print_json({key: getattr(result, key) for key in keys})
        return
    click.echo(f"The bot {result} in {result.seconds:.1f} s.")
    if show_lost:
        click.echo(f"Seeds of lost games: {' '.join(map(str, result.lost_seeds)) or 'none'}")


@contextmanager
def _cluster(address: str | None) -> "Iterator[Executor | None]":
    if address is None:
        yield None
        return
    try:
        from distributed import Client
        from distributed.comm import resolve_address
    except ImportError:
        raise mc.MinecoreError(
            "--scheduler needs the extra minecore[dask]: run `pip install '.[dask]'` in "
            "minecore's source folder, or `pip install 'dask[distributed]'`"
        ) from None
    try:
        # A client that fails on a bad name would print a traceback of its own.
        resolve_address(address)
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise mc.MinecoreError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        if not client.nthreads():
            tell("The scheduler has no worker yet; waiting for one.")
        yield client.get_executor(pure=False)


COMMANDS = [simulate]
