"""`simulate` and `compare`."""

import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

import click

import minecore as mc
from minecore.launcher import BoardOptions, board_options

from .cluster import SchedulerLostError, cluster
from .common import json_option, print_json, progress_bar, start_cell, start_option, tell

if TYPE_CHECKING:
    from minecore.bots import Bot, Comparison, Result

_Found = TypeVar("_Found", "Result", "Comparison")
_ERRORS_TOLD = 5


def _list_bots(ctx: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> None:
    """Gathers `--bot` and `--bot-command` in one argument, `players`, in the order typed."""
    players = ctx.params.setdefault("players", [])
    for text in texts:
        if option.name == "bot":
            players.append((text, text))
            continue
        from minecore import bots

        try:
            players.append((text, bots.command(text)))
        except mc.InvalidValueError as error:
            raise click.BadParameter(str(error)) from error


def _run_options(command: Callable[..., None]) -> Callable[..., None]:
    bot_option = partial(click.option, multiple=True, expose_value=False, callback=_list_bots)
    declared = [
        click.option(
            "--games", type=click.IntRange(1), required=True, metavar="N", help="How many."
        ),
        bot_option(
            "--bot", metavar="NAME", help="simple, safest, best, or package.module:callable."
        ),
        bot_option(
            "--bot-command", metavar="'CMD'", help="A program that plays, by lines of JSON."
        ),
        start_option("The first click; by default the usual best one."),
        click.option(
            "--jobs", type=click.IntRange(1), metavar="J", help="Processes; one a core by default."
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead."),
        click.option(
            "--think-limit",
            type=click.FloatRange(0, min_open=True),
            default=30.0,
            metavar="SECONDS",
            help="How long a bot may take for one turn; 30 by default.",
        ),
        click.option(
            "--on-error",
            type=click.Choice(["stop", "lose"], case_sensitive=False),
            default="stop",
            help="Whether a bot's fault stops the run, as by default, or loses that game.",
        ),
        click.option(
            "--log",
            "logs",
            multiple=True,
            metavar="FILE",
            help="Add a line of JSON for each game, and skip the games that it holds.",
        ),
        json_option,
    ]
    for option in reversed(declared):
        command = option(command)
    return command


@click.command()
@_run_options
@click.option("--show-lost", is_flag=True, help="Name the seeds of the lost games.")
@click.option("--save-lost", metavar="FOLDER", help="Save the lost games' replays here.")
@board_options(file=False)
def simulate(
    players: "list[tuple[str, Bot | str]]",
    logs: tuple[str, ...],
    show_lost: bool,
    save_lost: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Measure a bot's win rate, on the boards with seeds N, N + 1 and so on (N is 0 by default)."""
    from minecore import bots

    # As with any option, the last one holds. But there is no telling which of two kinds was meant.
    if len({type(bot) for _, bot in players}) > 1:
        raise click.UsageError("name one bot: --bot or --bot-command. `compare` takes two")
    if len(logs) > 1:
        raise click.UsageError("one bot has one --log")

    def report(result: "Result") -> None:
        _tell_errors("The bot", result.errors)
        if as_json:
            keys = ["games", "wins", "win_rate", "interval", "seconds"]
            keys += ["lost_seeds"] * show_lost
            keys += ["errors"] * (settings["on_error"] == "lose" or bool(result.errors))
            print_json({key: getattr(result, key) for key in keys})
            return
        if not result.games:
            return
        click.echo(f"The bot {result} in {result.seconds:.1f} s.")
        if show_lost:
            click.echo(f"Seeds of lost games: {' '.join(map(str, result.lost_seeds)) or 'none'}")

    bot = players[-1][1] if players else "best"
    measure = partial(bots.simulate, bot, keep_lost=show_lost, save_lost=save_lost)
    _run(measure, [bot], bots.Result(0, 0), report, logs, **settings)


@click.command()
@_run_options
@board_options(file=False)
def compare(
    players: "list[tuple[str, Bot | str]]", logs: tuple[str, ...], as_json: bool, **settings: Any
) -> None:
    """Play two bots on the same boards, and say whether one is stronger.

    Name each with --bot or --bot-command. Give one --log for both, or one for each.
    """
    from minecore import bots

    if len(players) != 2:
        raise click.UsageError(f"name two bots, with --bot or --bot-command, not {len(players)}")
    if len(logs) > 2:
        raise click.UsageError("give one --log for both bots, or one for each")
    (name_a, a), (name_b, b) = players

    def report(found: "Comparison") -> None:
        for letter, errors in zip("AB", found.errors, strict=True):
            _tell_errors(letter, errors)
        if as_json:
            keys = ["games", "wins", "only", "difference", "interval", "p_value"]
            keys += ["errors"] * (settings["on_error"] == "lose" or any(found.errors))
            print_json({key: getattr(found, key) for key in keys})
            return
        if not found.games:
            return
        for letter, name, wins, only in zip(
            "AB", (name_a, name_b), found.wins, found.only, strict=True
        ):
            result = bots.Result(found.games, wins)
            click.echo(mc.printable(f"{letter}, {name}, {result}; {only:,} that the other lost."))
        click.echo(f"A less B: {found}.")
        if found.p_value < 0.05:
            click.echo(f"{'A' if found.difference > 0 else 'B'} is stronger.")
        else:
            click.echo(
                "These games do not tell them apart: the exact test decides, and needs p < 0.05."
            )

    measure = partial(bots.compare, a, b)
    _run(measure, [a, b], bots.Comparison(0, (0, 0), (0, 0)), report, logs, **settings)


def _run(
    measure: Callable[..., _Found],
    players: "list[Bot | str]",
    so_far: _Found,
    report: Callable[[_Found], None],
    logs: tuple[str, ...],
    *,
    games: int,
    start: str | None,
    jobs: int | None,
    scheduler: str | None,
    think_limit: float,
    on_error: str,
    options: BoardOptions,
) -> None:
    """Measure and report. A run that is cut short reports the games that it finished."""
    if scheduler is not None and jobs is not None:
        raise click.UsageError("--jobs counts local processes, so it cannot go with --scheduler")
    if "-" in logs:
        raise click.BadParameter("a log is read too, so it must be a file", param_hint="--log")
    cell = start_cell(start, options.rules)
    # As with `python -m`, a bot's module may lie in the current folder.
    sys.path.append(os.getcwd())
    # Being told to end is an interruption too, so the workers are ended and the result is kept.
    for name in "SIGTERM", "SIGHUP":
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        with (
            _remarks_on_stderr(),
            cluster(scheduler, players) as executor,
            progress_bar(games, "Playing") as advance,
        ):

            def progress(found: _Found) -> None:
                nonlocal so_far
                before, so_far = so_far, found
                advance(found.games - before.games)

            measure(
                options.rules,
                games,
                seed=options.seed or 0,
                executor=executor,
                jobs=jobs,
                isolate=True,
                start=cell,
                no_guess=options.no_guess,
                grade=options.grade,
                fair=options.fair,
                think_limit=think_limit,
                on_error=on_error,
                log=logs[0] if len(logs) == 1 else logs or None,
                progress=progress,
            )
    except (KeyboardInterrupt, SchedulerLostError) as cause:
        tell(f"{str(cause) or 'Interrupted'} after {so_far.games:,} of {games:,} games.")
        report(so_far)
        sys.exit(1)
    report(so_far)


@contextmanager
def _remarks_on_stderr() -> Iterator[None]:
    """Keep standard output for the result, whatever a bot prints, and word warnings plainly."""
    with ExitStack() as stack:
        # Workers, a bot's children and its C code write to the descriptor itself.
        with suppress(OSError):
            kept = os.dup(1)
            stack.callback(os.close, kept)
            stack.callback(os.dup2, kept, 1)
            os.dup2(2, 1)
        stack.enter_context(redirect_stdout(sys.stderr))
        stack.enter_context(warnings.catch_warnings())
        warnings.showwarning = lambda message, *where, **more: tell(str(message))
        yield


def _tell_errors(who: str, errors: Mapping[int, str]) -> None:
    if errors:
        first = f"; the first {_ERRORS_TOLD}" if len(errors) > _ERRORS_TOLD else ""
        tell(f"{who} lost {len(errors):,} of its games by a fault{first}:")
    for seed, error in islice(errors.items(), _ERRORS_TOLD):
        tell(f"  with seed {seed}, {error}")


COMMANDS = [simulate, compare]
