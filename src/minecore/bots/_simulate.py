"""Measuring a bot's win rate."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from math import sqrt
from pathlib import Path

import attrs

from minecore import formats
from minecore._core.errors import InvalidValueError, brief, require, whole_number
from minecore._core.rules import Cell, Rules, checked_cell
from minecore.solver._guessing import usual_start

from ._play import Bot, Job
from ._players import find_bot
from ._workers import Outcomes, can_travel, run_here, run_in_processes, run_on, usable_cores

_Z_95 = 1.959963984540054
_CELLS_A_BATCH = 12_000


@attrs.frozen
class Result:
    """The outcome of a run. Two are equal if their games went alike, however long they took."""

    games: int
    wins: int
    seconds: float = attrs.field(default=0.0, kw_only=True, eq=False)
    lost_seeds: tuple[int, ...] = attrs.field(default=(), kw_only=True, repr=False)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval of the win rate."""
        if not self.games:
            return 0.0, 1.0
        square = _Z_95**2
        centre = (self.wins + square / 2) / (self.games + square)
        spread = _Z_95 * sqrt(self.wins * (1 - self.win_rate) + square / 4) / (self.games + square)
        low = centre - spread if self.wins else 0.0
        return low, centre + spread if self.wins < self.games else 1.0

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
    start: Cell | None = None,
    no_guess: bool = False,
    keep_lost: bool = False,
    save_lost: str | os.PathLike[str] | None = None,
    think_limit: float = 30.0,
    progress: Callable[[Result], object] | None = None,
) -> Result:
    """Play `games` games, on the boards with seeds `seed`, `seed + 1` and so on.

    `bot` is a callable, a built-in name or `"package.module:callable"`. Every game is opened at
    `start`, by default the usual best cell, and played without a time limit.

    Work goes to `executor`, or else to `jobs` local processes (one a core by default; 1 stays in
    this process, as does a bot that cannot be pickled). The result is the same in every case.

    `keep_lost` fills the result's `lost_seeds`, and `save_lost` is a folder for those games'
    replays. `progress` gets the result so far after each batch, and once more with its
    `lost_seeds` when the run ends or is interrupted. A bot that misbehaves, or gives no move in
    `think_limit` seconds, raises `BotError`.
    """
    require(rules, Rules, "rules")
    bot = find_bot(bot) if isinstance(bot, str) else bot
    if not callable(bot):
        raise TypeError(f"bot must be callable or a name, not {brief(bot)}")
    jobs = usable_cores() if jobs is None else whole_number(jobs, "jobs")
    games, seed = whole_number(games, "games"), whole_number(seed, "seed")
    for name, value in ("games", games), ("jobs", jobs), ("think_limit", think_limit):
        if not value > 0:
            raise InvalidValueError(f"{name} must be above 0, not {brief(value)}")
    start = usual_start(rules) if start is None else checked_cell(start, rules)
    if save_lost is not None:
        Path(save_lost).mkdir(parents=True, exist_ok=True)
    untimed = attrs.evolve(rules, time_limit=None)
    job = Job(bot, untimed, start, no_guess, think_limit, with_replays=save_lost is not None)

    size = max(1, min(_CELLS_A_BATCH // (rules.height * rules.width), games // 32))
    batches = (range(at, min(at + size, seed + games)) for at in range(seed, seed + games, size))
    if executor is not None:
        outcomes = run_on(executor, job, batches)
    elif min(jobs, games) > 1 and can_travel(bot):
        outcomes = run_in_processes(job, batches, min(jobs, games))
    else:
        outcomes = run_here(job, batches)

    with closing(outcomes):
        return _tally(outcomes, keep_lost, save_lost, progress or (lambda result: None))


def _tally(
    outcomes: Outcomes,
    keep_lost: bool,
    save_lost: str | os.PathLike[str] | None,
    progress: Callable[[Result], object],
) -> Result:
    began = time.monotonic()
    result = Result(0, 0)
    lost_seeds: list[int] = []
    try:
        for seeds, losses in outcomes:
            for seed, replay in losses:
                if replay is not None and save_lost is not None:
                    formats.save(replay, Path(save_lost, f"seed-{seed}.minecore"))
            lost_seeds += [seed for seed, _ in losses if keep_lost]
            games, wins = result.games + len(seeds), result.wins + len(seeds) - len(losses)
            result = Result(games, wins, seconds=time.monotonic() - began)
            progress(result)
    finally:
        # Only now, since a copy for every batch would take quadratic time.
        result = attrs.evolve(result, lost_seeds=tuple(lost_seeds))
        progress(result)
    return result
