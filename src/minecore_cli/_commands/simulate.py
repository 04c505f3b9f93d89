"""`simulate` and `compare`: measuring bots, on this machine or on a Dask cluster."""

import logging
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import attrs
import click

import minecore as mc
from minecore import bots, formats
from minecore.launcher import BoardOptions, board_options

from .common import (
    force_option,
    json_option,
    print_json,
    progress_bar,
    start_cell,
    start_option,
    tell,
)

_Summary = TypeVar("_Summary", bots.Result, bots.Comparison)
# Each as it was typed, and as the library takes it.
_Players: TypeAlias = list[tuple[str, bots.Bot | str]]

_ERRORS_TOLD = 5
_CONNECT_SECONDS = 10
_RESULT_KEYS = "games", "wins", "win_rate", "interval", "seconds", "lost_seeds"
_COMPARISON_KEYS = "games", "wins", "only", "difference", "interval", "p_value"
_SHARED_KEYS = "seed", "resumed", "errors"


def _list_bots(ctx: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> None:
    """Gathers `--bot` and `--bot-command` in one argument, `players`, in the order typed."""
    players = ctx.params.setdefault("players", [])
    try:
        players += [(text, text if option.name == "bot" else bots.command(text)) for text in texts]
    except mc.InvalidValueError as error:
        raise click.BadParameter(str(error)) from error


def _run_options(command: Callable[..., None]) -> Callable[..., None]:
    bot_option = partial(click.option, multiple=True, expose_value=False, callback=_list_bots)
    declared = [
        click.option(
            "--games", type=click.IntRange(1), metavar="N", help="How many. Optional with --boards."
        ),
        bot_option(
            "--bot", metavar="NAME", help="simple, safest, best, or package.module:callable."
        ),
        bot_option(
            "--bot-command", metavar="'CMD'", help="A program that plays, by lines of JSON."
        ),
        click.option("--boards", "file", metavar="FILE", help="Play the boards in this file."),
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
            "--log", "logs", multiple=True, metavar="FILE", help="Add a line of JSON for each game."
        ),
        click.option("--resume", is_flag=True, help="Count the games in the log, and go on."),
        json_option,
    ]
    for option in reversed(declared):
        command = option(command)
    return command


@click.command()
@_run_options
@click.option("--show-lost", is_flag=True, help="Name the seeds of the lost games.")
@click.option("--save-lost", metavar="FOLDER", help="Save the lost games' replays here.")
@force_option
@board_options(file=False)
def simulate(
    players: _Players,
    show_lost: bool,
    save_lost: str | None,
    force: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Measure a bot's win rate.

    The boards are those of the seeds N, N + 1 and so on, where N is random unless --seed gives it.
    """
    run = _RunOptions(**settings)
    # As with any option, the last one holds. But there is no telling which of two kinds was meant.
    if len({type(bot) for _, bot in players}) > 1:
        raise click.UsageError("name one bot: --bot or --bot-command. `compare` takes two")
    if len(run.logs) > 1:
        raise click.UsageError("one bot has one --log")
    bot = players[-1][1] if players else "best"
    if save_lost is not None and not force:
        _refuse_other_replays(Path(save_lost), bots.name_of(bot) if run.resume else None)

    def report(result: bots.Result) -> None:
        run.tell_errors("The bot", result.errors)
        if as_json:
            print_json({key: getattr(result, key) for key in _RESULT_KEYS + _SHARED_KEYS})
        elif result.games:
            click.echo(f"The bot {result} in {result.seconds:.1f} s.")
            if result.lost_seeds is not None:
                heading = "Seeds of lost games" if run.file is None else "Lost boards, from 0"
                click.echo(f"{heading}: {' '.join(map(str, result.lost_seeds)) or 'none'}")
            run.echo_origin(result)

    run.measure(partial(bots.simulate, bot, keep_lost=show_lost, save_lost=save_lost), report)


def _refuse_other_replays(folder: Path, resumed_bot: str | None) -> None:
    """A run that resumes may add to its own bot's replays. Those of 1.1 name no player."""
    for path in (*folder.glob("seed-*.minecore"), *folder.glob("board-*.minecore")):
        replay = formats.load(path).replay if resumed_bot else None
        if replay is None or replay.player not in (resumed_bot, ""):
            raise mc.MinecoreError(
                f"{folder} holds the games of another run, such as {path.name}: "
                "name another folder, or --force lets this run replace them"
            )


@click.command()
@_run_options
@board_options(file=False)
def compare(players: _Players, as_json: bool, **settings: Any) -> None:
    """Play two bots on the same boards, and say whether one is stronger.

    Name each with --bot or --bot-command. Give one --log for both, or one for each.
    """
    run = _RunOptions(**settings)
    if len(players) != 2:
        raise click.UsageError(f"name two bots, with --bot or --bot-command, not {len(players)}")
    if len(run.logs) > 2:
        raise click.UsageError("give one --log for both bots, or one for each")
    (name_a, a), (name_b, b) = players

    def report(found: bots.Comparison) -> None:
        for letter, errors in zip("AB", found.errors, strict=True):
            run.tell_errors(letter, errors)
        if as_json:
            print_json({key: getattr(found, key) for key in _COMPARISON_KEYS + _SHARED_KEYS})
        elif found.games:
            _echo_comparison(found, (name_a, name_b))
            run.echo_origin(found)

    run.measure(partial(bots.compare, a, b), report)


def _echo_comparison(found: bots.Comparison, names: tuple[str, str]) -> None:
    for letter, name, wins, only in zip("AB", names, found.wins, found.only, strict=True):
        result = bots.Result(found.games, wins)
        click.echo(mc.printable(f"{letter}, {name}, {result}; {only:,} that the other lost."))
    click.echo(f"A less B: {found}.")
    if found.p_value < 0.05:
        click.echo(f"{'A' if found.difference > 0 else 'B'} is stronger.")
    else:
        click.echo(
            "These games do not tell them apart: the exact test decides, and needs p < 0.05."
        )


@attrs.frozen(kw_only=True)
class _RunOptions:
    """The options that both commands take, and what both do with them."""

    games: int | None
    file: str | None
    start: str | None
    jobs: int | None
    scheduler: str | None
    think_limit: float
    on_error: str
    logs: tuple[str, ...]
    resume: bool
    options: BoardOptions

    def __attrs_post_init__(self) -> None:
        options = self.options
        if self.games is None and self.file is None:
            raise click.UsageError("say how many games with --games N, or name --boards FILE")
        if self.file is not None and (options.size or options.first_click or options.no_guess):
            raise click.UsageError(
                "--boards gives the boards, so it cannot go with an option that deals them"
            )
        if self.scheduler is not None and self.jobs is not None:
            raise click.UsageError(
                "--jobs counts local processes, so it cannot go with --scheduler"
            )
        if "-" in self.logs:
            raise click.BadParameter("a log is read too, so it must be a file", param_hint="--log")
        if self.resume and not self.logs:
            raise click.UsageError("--resume needs the --log to go on from")

    def measure(self, measure: Callable[..., _Summary], report: Callable[[_Summary], None]) -> None:
        """Measure and report. A run that is cut short reports the games that it finished."""
        which_games = self._which_games()
        games = which_games["games"]
        # As with `python -m`, a bot's module may lie in the current folder.
        sys.path.append(os.getcwd())
        bots.interrupt_on_termination()
        so_far: _Summary | None = None
        try:
            with (
                _remarks_on_stderr(),
                _cluster(self.scheduler) as executor,
                progress_bar(games, "Playing") as advance,
            ):

                def progress(summary: _Summary) -> None:
                    nonlocal so_far
                    before, so_far = so_far, summary
                    advance(summary.games - (before.games if before else 0))

                summary = measure(
                    **which_games,
                    seed=self.options.seed,
                    fair=self.options.fair,
                    executor=executor,
                    jobs=self.jobs,
                    think_limit=self.think_limit,
                    on_error=self.on_error,
                    log=self.logs[0] if len(self.logs) == 1 else self.logs or None,
                    resume=self.resume,
                    progress=progress,
                )
        except (KeyboardInterrupt, bots.ExecutorError) as cause:
            done = so_far.games if so_far else 0
            tell(f"{str(cause) or 'Interrupted'} after {done:,} of {games:,} games.")
            if so_far:
                report(so_far)
            sys.exit(1)
        report(summary)

    def _which_games(self) -> dict[str, Any]:
        options = self.options
        if self.file is None:
            start = start_cell(self.start, options.rules)
            mode = {"no_guess": options.no_guess, "grade": options.grade}
            return {"rules": options.rules, "games": self.games, "start": start, **mode}
        boards, named_start = _read_boards(self.file)
        if (games := self.games or len(boards)) > len(boards):
            raise click.UsageError(f"--games is {games:,}, but {self.file} has {len(boards):,}")
        start = start_cell(self.start, boards[0].rules) or named_start
        return {"boards": boards, "games": games, "start": start}

    def tell_errors(self, who: str, errors: Mapping[int, str]) -> None:
        if errors:
            first = f"; the first {_ERRORS_TOLD}" if len(errors) > _ERRORS_TOLD else ""
            tell(f"{who} lost {len(errors):,} of its games by a fault{first}:")
        for number, error in islice(errors.items(), _ERRORS_TOLD):
            tell(f"  {'with seed' if self.file is None else 'on board'} {number}, {error}")

    def echo_origin(self, summary: bots.Result | bots.Comparison) -> None:
        if summary.resumed:
            click.echo(f"The log gave {summary.resumed:,} of these games.")
        if self.options.seed is None and self.file is None:
            click.echo(f"To play these boards again, add --seed {summary.seed}")


def _read_boards(file: str) -> tuple[Sequence[mc.Board], mc.Cell | None]:
    document = formats.load(file)
    if not document.boards:
        raise mc.MinecoreError(
            f"{file}: this is a position without its mines, so no bot can play it"
        )
    for note in document.notes:
        # That one is for the commands that take a single board.
        if not note.endswith("the first is used"):
            tell(f"{file}: {note}")
    return document.boards, document.start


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


@contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import resolve_address
    except ImportError:
        raise mc.MinecoreError(
            "--scheduler needs the extra minecore[dask]: run `pip install '.[dask]'` in "
            "minecore's source folder, or `pip install 'dask[distributed]'`"
        ) from None
    # Dask logs a traceback for each failure that it also raises.
    logging.disable()
    try:
        resolve_address(address)
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        if not client.nthreads():
            tell("The scheduler has no worker yet; waiting for one.")
    except (OSError, ValueError) as error:
        raise mc.MinecoreError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    try:
        yield client.get_executor(pure=False)
    except bots.ExecutorError as error:
        # The client's own status cannot tell, since it learns of a lost scheduler only later.
        cause = error.__cause__
        if isinstance(cause, ImportError) or "deserialization of the task graph" in str(cause):
            raise mc.MinecoreError(
                "this version of minecore must be installed for the scheduler and for every worker"
            ) from error
        lost = "the workers of " if isinstance(cause, KilledWorker) else ""
        raise bots.ExecutorError(f"Lost {lost}the Dask scheduler at {address}") from error
    finally:
        # With no scheduler to say goodbye to, this can fail, and must not cost the result.
        with suppress(Exception):
            client.close(timeout=_CONNECT_SECONDS)
