"""Measuring two bots against each other."""

from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing

import attrs

from minecore._core import Cell, Grade, InvalidValueError, Rules, counted

from ._bot import Bot
from ._game import Outcome
from ._run import FilePath, OnError, Run
from ._statistics import mcnemar, paired_interval


@attrs.frozen
class Comparison:
    """Two bots on the same boards. `wins`, `only` and `errors` are pairs, the first bot's first.

    `only` counts the games that one won and the other lost. `errors` is as in `Result`.

    >>> found = Comparison(200, (120, 100), (30, 10))
    >>> found.difference, round(found.p_value, 4)
    (0.1, 0.0022)
    """

    games: int
    wins: tuple[int, int]
    only: tuple[int, int]
    errors: tuple[Mapping[int, str], Mapping[int, str]] = attrs.field(
        factory=lambda: ({}, {}), kw_only=True, repr=False, hash=False
    )

    @property
    def difference(self) -> float:
        """The first bot's win rate less the second's."""
        return (self.only[0] - self.only[1]) / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the difference: Tango's, which allows for the shared boards."""
        return paired_interval(*self.only, self.games)

    @property
    def p_value(self) -> float:
        """McNemar's exact test, two-sided: how often equal bots would differ this much."""
        return mcnemar(*self.only)

    def __str__(self) -> str:
        (low, high), p_value = self.interval, self.p_value
        return (
            f"{100 * self.difference:+.2f} points in {counted(self.games, 'game')} "
            f"(95% interval {100 * low:+.2f} to {100 * high:+.2f}), "
            f"p {'< 0.0001' if p_value < 0.0001 else f'= {p_value:.2g}'}"
        )


def compare(
    a: Bot | str,
    b: Bot | str,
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
    think_limit: float | None = 30.0,
    on_error: OnError = "stop",
    log: FilePath | tuple[FilePath, FilePath] | None = None,
    progress: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Play both bots on the same `games` boards. The options are those of `simulate`.

    `log` is one file for both bots, or a pair of files such as `simulate` wrote for each.

    >>> compare("safest", "simple", Rules(9, 9, 10), 20, no_guess=True, jobs=1).only[1]
    0
    """
    logs = [] if log is None else log if isinstance(log, tuple | list) else [log, log]
    if log is not None and len(logs) != 2:
        raise InvalidValueError(f"log must be one file or a pair, not {len(logs)} of them")
    run = Run(
        [a, b],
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
        logs=logs,
    )
    progress = progress or (lambda comparison: None)
    tally = _Tally()
    try:
        with closing(run.outcomes()) as batches:
            for batch in batches:
                for outcome in batch:
                    tally.add(outcome)
                progress(tally.comparison())
    finally:
        found = attrs.evolve(tally.comparison(), errors=tally.errors)
        progress(found)
    return found


class _Tally:
    """A board counts once both bots have played it."""

    def __init__(self) -> None:
        self.errors: tuple[dict[int, str], dict[int, str]] = {}, {}
        self._unpaired: dict[int, Outcome] = {}
        self._boards: Counter[tuple[bool, bool]] = Counter()

    def add(self, outcome: Outcome) -> None:
        seed = outcome.game.seed
        if (other := self._unpaired.pop(seed, None)) is None:
            self._unpaired[seed] = outcome
            return
        a, b = (other, outcome) if outcome.game.side else (outcome, other)
        self._boards[a.won, b.won] += 1
        for errors, fault in zip(self.errors, (a.fault, b.fault), strict=True):
            if fault:
                errors[seed] = str(fault)

    def comparison(self) -> Comparison:
        boards = self._boards
        both, only_a, only_b = boards[True, True], boards[True, False], boards[False, True]
        return Comparison(boards.total(), (both + only_a, both + only_b), (only_a, only_b))
