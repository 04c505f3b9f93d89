"""A run: which games there are to play, in what batches, and where."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import islice, takewhile
from numbers import Real
from typing import Literal, TypeAlias

import attrs

from minecore._core import (
    Cell,
    Grade,
    InvalidValueError,
    Mode,
    Rules,
    as_grade,
    brief,
    checked_cell,
    is_standard,
    require,
    whole_number,
)
from minecore.solver._dealing import check_grade
from minecore.solver._guessing import usual_start

from ._bot import Bot, BotError
from ._game import Batches, Game, Job, Outcome
from ._log import Log
from ._players import Imported, find_bot, has_own_name, name_of
from ._pool import can_travel, play_in_processes, usable_cores
from ._threads import play_here, play_on

FilePath: TypeAlias = str | os.PathLike[str]
OnError: TypeAlias = Literal["stop", "lose"]
_Workers: TypeAlias = Callable[[Job, Iterator[list[Game]]], Batches]

# Long enough to pay for the sending, and short enough that little is lost with a worker.
_SECONDS_A_BATCH = 0.2
_MOST_GAMES_A_BATCH = 150


class Run:
    """Each bot plays the boards of the same seeds. The arguments are those of `simulate`."""

    def __init__(
        self,
        bots: Sequence[Bot | str],
        rules: Rules,
        games: int,
        *,
        seed: int,
        executor: Executor | None,
        jobs: int | None,
        isolate: bool,
        start: Cell | None,
        no_guess: bool,
        grade: Grade | str | None,
        fair: bool,
        think_limit: float | None,
        on_error: OnError,
        logs: Sequence[FilePath],
        keeps_replays: bool = False,
    ) -> None:
        require(rules, Rules, "rules")
        if on_error not in ("stop", "lose"):
            raise InvalidValueError(f"on_error must be stop or lose, not {brief(on_error)}")
        seed, games = whole_number(seed, "seed"), _above_zero(games, "games")
        self._seeds, self._games = range(seed, seed + games), games
        self._job = Job(
            bots=tuple(_loaded(bot, locally=executor is None) for bot in bots),
            rules=attrs.evolve(rules, time_limit=None),
            start=usual_start(rules) if start is None else checked_cell(start, rules),
            mode=_mode(rules, no_guess, grade, fair),
            think_limit=_seconds(think_limit),
            stops_at_fault=on_error == "stop",
            judges_guesses=bool(logs) and is_standard(rules),
            keeps_replays=keeps_replays,
        )
        self._workers = _workers_for(self._job, games, executor, jobs, isolate)
        self._names = [name_of(bot) for bot in bots]
        self._logs = self._logs_at(logs, bots)
        self._played, self._seconds = 0, 0.0

    def _logs_at(self, paths: Sequence[FilePath], bots: Sequence[Bot | str]) -> list[Log]:
        """Each bot has a path, and two may have the same."""
        sides_by_file: dict[str, tuple[FilePath, dict[str, int]]] = {}
        for side, (name, path) in enumerate(zip(self._names, paths, strict=False)):
            if not isinstance(path, str | os.PathLike):
                raise TypeError(f"log must be a path, not {brief(path)}")
            if not has_own_name(bots[side]):
                raise InvalidValueError(
                    f"a log knows a bot by its name, and other bots could share {name[:200]}: "
                    'give it one of its own, as in `bot.__name__ = "depth-2"` '
                    "(for a method, name its object)"
                )
            _, sides = sides_by_file.setdefault(os.path.realpath(path), (path, {}))
            if sides.setdefault(name, side) != side:
                raise InvalidValueError(f"both bots are named {name}, so each needs its own log")
        return [Log(path, sides, self._job) for path, sides in sides_by_file.values()]

    def outcomes(self) -> Batches:
        """What the logs hold, and then each batch. Batches come in the order of their seeds, so
        that even the fault that stops a run is always the same one."""
        held = {game: each for log in self._logs for game, each in log.resume(self._seeds).items()}
        if held:
            yield list(held.values())
        sides = range(len(self._names))
        games = (Game(seed, side) for seed in self._seeds for side in sides)
        left = self._games * len(sides) - len(held)
        batches = self._batches((game for game in games if game not in held), left)
        with closing(self._workers(self._job, batches)) as played:
            for batch in played:
                kept = list(takewhile(self._counts, batch))
                for log in self._logs:
                    log.add(kept)
                self._played += len(kept)
                self._seconds += sum(outcome.seconds for outcome in kept)
                yield kept
                if len(kept) < len(batch):
                    self._stop_at(batch[len(kept)])

    def _batches(self, games: Iterator[Game], left: int) -> Iterator[list[Game]]:
        """They start at one game, and grow as far as the bot turns out to be quick. They shrink
        again at the end, so that the workers finish together."""
        while True:
            size = self._played * _SECONDS_A_BATCH / self._seconds if self._seconds else 1
            size = max(1, min(size, self._played, left // 4, _MOST_GAMES_A_BATCH))
            if not (batch := list(islice(games, int(size)))):
                return
            left -= len(batch)
            yield batch

    def _counts(self, outcome: Outcome) -> bool:
        return not (outcome.fault and self._job.stops_at_fault)

    def _stop_at(self, outcome: Outcome) -> None:
        (seed, side), fault = outcome.game, outcome.fault
        assert fault
        who = f"the bot {self._names[side]}" if len(self._names) > 1 else "the bot"
        message = f"in the game with seed {seed}, {who} {fault.deed}"
        raise BotError(message, seed) from fault.__cause__


def _loaded(bot: Bot | str, *, locally: bool) -> Bot:
    if isinstance(bot, str):
        found = find_bot(bot)
        return Imported(bot) if locally and not can_travel(found) else found
    if not callable(bot):
        raise TypeError(f"bot must be callable or a name, not {brief(bot)}")
    return bot


def _mode(rules: Rules, no_guess: bool, grade: Grade | str | None, fair: bool) -> Mode:
    if fair and not is_standard(rules):
        raise InvalidValueError("fair play exists for standard Minesweeper only")
    if grade is None:
        return Mode(bool(no_guess), fair=bool(fair))
    check_grade(rules, grade)
    return Mode(True, as_grade(grade), bool(fair))


def _above_zero(value: int, name: str) -> int:
    if (value := whole_number(value, name)) <= 0:
        raise InvalidValueError(f"{name} must be above 0, not {brief(value)}")
    return value


def _seconds(think_limit: object) -> float:
    if think_limit is None:
        return math.inf
    if not isinstance(think_limit, Real):
        raise TypeError(f"think_limit must be seconds or None, not {brief(think_limit)}")
    if not float(think_limit) > 0:
        raise InvalidValueError(f"think_limit must be above 0, not {brief(think_limit)}")
    return float(think_limit)


def _workers_for(
    job: Job, games: int, executor: Executor | None, jobs: int | None, isolate: bool
) -> _Workers:
    count = usable_cores() if jobs is None else _above_zero(jobs, "jobs")
    if executor is not None:
        return partial(play_on, executor)
    if (jobs != 1 or isolate) and all(map(can_travel, job.bots)):
        return partial(play_in_processes, min(count, games * len(job.bots)))
    return play_here
