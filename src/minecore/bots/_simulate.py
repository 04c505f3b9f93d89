"""Measuring a bot's win rate."""

import time
import warnings
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path

import attrs

from minecore import formats
from minecore._core import Cell, Grade, Rules, counted

from ._bot import Bot
from ._game import Outcome
from ._run import FilePath, OnError, Run
from ._statistics import wilson_interval


@attrs.frozen
class Result:
    """The outcome of a run. Two are equal if their games went alike, however long they took.

    `errors` says what the bot did wrong in each game that a fault lost, by seed.

    >>> print(Result(100, 40))
    won 40 of 100: 40.00% (95% interval 30.94% to 49.80%)
    """

    games: int
    wins: int
    seconds: float = attrs.field(default=0.0, kw_only=True, eq=False)
    lost_seeds: tuple[int, ...] = attrs.field(default=(), kw_only=True, repr=False)
    errors: Mapping[int, str] = attrs.field(factory=dict, kw_only=True, repr=False, hash=False)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval of the win rate."""
        return wilson_interval(self.wins, self.games)

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"won {self.wins:,} of {self.games:,}: {self.win_rate:.2%} "
            f"(95% interval {low:.2%} to {high:.2%})"
        )


def simulate(
    bot: Bot | str,
    rules: Rules,
    games: int,
    *,
    seed: int = 0,
    executor: Executor | None = None,
    jobs: int | None = None,
    isolate: bool = False,
    start: Cell | None = None,
    no_guess: bool = False,
    grade: Grade | str | None = None,
    fair: bool = False,
    keep_lost: bool = False,
    save_lost: FilePath | None = None,
    think_limit: float | None = 30.0,
    on_error: OnError = "stop",
    log: FilePath | None = None,
    progress: Callable[[Result], object] | None = None,
) -> Result:
    """Play `games` games, on the boards with seeds `seed`, `seed + 1` and so on.

    `bot` is a callable, a built-in name or `"package.module:callable"`. Every game is opened at
    `start`, by default the usual best cell, and played without a time limit. `no_guess`, `grade`
    and `fair` are as for a `Session`.

    Work goes to `executor`, or else to `jobs` local processes, one a core by default. The result
    is the same in every case. A bot that cannot be pickled stays in this process, and so does
    any with `jobs=1`, unless `isolate` asks for a process that can be killed.

    A bot that misbehaves, or gives no move in `think_limit` seconds, raises `BotError`; with
    `on_error="lose"` it only loses that game. `log` is a file that gets a line for each game.
    The games that it already holds are counted, and not played again. With a log, an object, a
    closure or a lambda needs a `__name__` of its own.

    `keep_lost` fills the result's `lost_seeds`, and `save_lost` is a folder for those games'
    replays. `progress` gets the result so far after each batch, and once more with its
    `lost_seeds` and `errors` when the run ends or is interrupted.

    >>> simulate("safest", Rules(9, 9, 10), 20, no_guess=True, jobs=1).win_rate
    1.0
    """
    run = Run(
        [bot],
        rules,
        games,
        seed=seed,
        executor=executor,
        jobs=jobs,
        isolate=isolate,
        start=start,
        no_guess=no_guess,
        grade=grade,
        fair=fair,
        think_limit=think_limit,
        on_error=on_error,
        logs=[] if log is None else [log],
        keeps_replays=save_lost is not None,
    )
    if save_lost is not None:
        Path(save_lost).mkdir(parents=True, exist_ok=True)
    progress = progress or (lambda result: None)
    began = time.monotonic()
    result = Result(0, 0)
    lost_seeds: list[int] = []
    errors: dict[int, str] = {}
    unsaved = 0
    try:
        with closing(run.outcomes()) as batches:
            for batch in batches:
                losses = {outcome.game.seed: outcome for outcome in batch if not outcome.won}
                for lost_seed, loss in losses.items():
                    if save_lost is not None:
                        unsaved += not _save(loss, Path(save_lost, f"seed-{lost_seed}.minecore"))
                lost_seeds += losses if keep_lost else ()
                errors |= {at: str(loss.fault) for at, loss in losses.items() if loss.fault}
                played, wins = result.games + len(batch), result.wins + len(batch) - len(losses)
                result = Result(played, wins, seconds=time.monotonic() - began)
                progress(result)
    finally:
        # Only at the end, since a copy for every batch would take quadratic time.
        result = attrs.evolve(
            result, lost_seeds=tuple(sorted(lost_seeds)), errors=dict(sorted(errors.items()))
        )
        progress(result)
    if unsaved:
        warnings.warn(
            f"No replay was saved for {counted(unsaved, 'lost game')}. There is none of a game "
            "that the log already held (run without the log to get it), or in which the bot "
            "hung or lost its worker.",
            stacklevel=2,
        )
    return result


def _save(loss: Outcome, path: Path) -> bool:
    """Whether its replay is there now. An earlier run may have saved it."""
    if loss.replay is not None:
        formats.save(loss.replay, path)
    return path.exists()
