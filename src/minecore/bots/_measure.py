"""The three ways to take a run: game by game, as a win rate, and as a comparison of two bots."""

import time
import warnings
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path
from typing import Protocol, TypeVar

import attrs

from minecore._core import Board, Cell, GradeLike, InvalidValueError, RulesLike, counted

from ._bot import Bot
from ._names import name_of
from ._referee import GameReport
from ._results import Comparison, Played, Result
from ._run import FilePath, OnError, Run

_Summary = TypeVar("_Summary", covariant=True)
_PROGRESS_SECONDS = 0.1


def play(
    bot: Bot | str,
    boards: Iterable[Board],
    *,
    start: Cell | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    fair: bool = False,
    think_limit: float | None = 30.0,
    on_error: OnError = "stop",
    log: FilePath | None = None,
    resume: bool = False,
) -> Generator[Played, None, None]:
    """Yield the bot's game on each board, in order. The options are those of `simulate`.

    An unopened board is opened at `start`. By default that is the usual best cell or, on a fixed
    layout, the nearest one that gives what the rules promise. A board in mid-game is played on.
    `seed` is only that of the bot's random generator, and 0 by default.

    >>> boards = [Board.from_layout("...*"), Board.from_layout(".*..")]
    >>> [(game.won, game.guesses) for game in play("safest", boards, start=(0, 0), jobs=1)]
    [(True, 0), (True, 0)]
    """
    run = Run(
        [bot],
        None,
        None,
        boards=boards,
        seed=seed,
        start=start,
        no_guess=False,
        grade=None,
        fair=fair,
        executor=executor,
        jobs=jobs,
        think_limit=think_limit,
        on_error=on_error,
        logs=[] if log is None else [log],
        resume=resume,
    )

    # Apart, so that bad arguments are refused at the call, and not at the first game.
    def games() -> Generator[Played, None, None]:
        with closing(run.rounds()) as rounds:
            for (game,) in rounds:
                yield Played(game.won, game.progress, game.error, game.transcript, game.guesses)

    return games()


def simulate(
    bot: Bot | str,
    rules: RulesLike | None = None,
    games: int | None = None,
    *,
    boards: Iterable[Board] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    start: Cell | None = None,
    no_guess: bool = False,
    grade: GradeLike | None = None,
    fair: bool = False,
    keep_lost: bool = False,
    save_lost: FilePath | None = None,
    think_limit: float | None = 30.0,
    on_error: OnError = "stop",
    log: FilePath | None = None,
    resume: bool = False,
    progress: Callable[[Result], object] | None = None,
) -> Result:
    """Play `games` games, on the boards with seeds `seed`, `seed + 1` and so on.

    `bot` is a callable, a built-in name or `"package.module:callable"`. The seed is random by
    default, and the result names it. Every game is opened at `start`, by default the usual best
    cell, and played without a time limit. `no_guess`, `grade` and `fair` are as for a `Session`.
    With `boards` in place of `rules`, the games are those of `play`, and each goes by its board's
    place, from 0, and not by a seed.

    The games are played in `jobs` worker processes, one a core by default, or in workers that the
    tasks of an `executor` start. The result is the same in every case. A callable stays in this
    process with `jobs=1`, if it cannot be pickled, or if it is a closure and `jobs` is not given.

    A bot that misbehaves, or gives no move in `think_limit` seconds, raises `BotError`; with
    `on_error="lose"` it only loses that game.

    `log` is a file that gets a line for each game. If it holds games already it is refused, unless
    `resume` asks to count them and to start at their seed. With a log, an object, a closure or a
    lambda needs a `__name__` of its own.

    `keep_lost` fills the result's `lost_seeds`, and `save_lost` is a folder for those games'
    replays. `progress` gets the result so far now and then, and once more with its `lost_seeds`
    and `errors` when the run ends or is interrupted.

    >>> simulate("safest", "beginner", 20, no_guess=True, jobs=1).win_rate
    1.0
    """
    run = Run(
        [bot],
        rules,
        games,
        boards=boards,
        seed=seed,
        start=start,
        no_guess=no_guess,
        grade=grade,
        fair=fair,
        executor=executor,
        jobs=jobs,
        think_limit=think_limit,
        on_error=on_error,
        logs=[] if log is None else [log],
        resume=resume,
    )
    lost_games = None
    if save_lost is not None:
        lost_games = _LostGames(save_lost, name_of(bot), "seed" if boards is None else "board")
    result = _fold(run, _WinCount(run, keep_lost, lost_games), progress)
    if lost_games and lost_games.unsaved:
        warnings.warn(
            f"No replay was saved for {counted(lost_games.unsaved, 'lost game')} that the log "
            "already held. Run without the log to get them.",
            stacklevel=2,
        )
    return result


def compare(
    a: Bot | str,
    b: Bot | str,
    rules: RulesLike | None = None,
    games: int | None = None,
    *,
    boards: Iterable[Board] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    start: Cell | None = None,
    no_guess: bool = False,
    grade: GradeLike | None = None,
    fair: bool = False,
    think_limit: float | None = 30.0,
    on_error: OnError = "stop",
    log: FilePath | tuple[FilePath, FilePath] | None = None,
    resume: bool = False,
    progress: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Play both bots on the same boards. The options are those of `simulate`.

    `log` is one file for both bots, or a pair of files such as `simulate` wrote for each.

    >>> compare("safest", "simple", "beginner", 20, no_guess=True, jobs=1).only[1]
    0
    """
    logs = [] if log is None else log if isinstance(log, tuple | list) else [log, log]
    if log is not None and len(logs) != 2:
        raise InvalidValueError(f"log must be one file or a pair, not {len(logs)} of them")
    run = Run(
        [a, b],
        rules,
        games,
        boards=boards,
        seed=seed,
        start=start,
        no_guess=no_guess,
        grade=grade,
        fair=fair,
        executor=executor,
        jobs=jobs,
        think_limit=think_limit,
        on_error=on_error,
        logs=logs,
        resume=resume,
    )
    return _fold(run, _PairCount(run), progress)


class _Tally(Protocol[_Summary]):
    def add(self, reports: tuple[GameReport, ...], /) -> None: ...

    def so_far(self) -> _Summary:
        """The counts alone: a copy of the lists at every report would take quadratic time."""

    def in_full(self) -> _Summary: ...


def _fold(
    run: Run, tally: _Tally[_Summary], progress: Callable[[_Summary], object] | None
) -> _Summary:
    next_report = time.monotonic()
    try:
        with closing(run.rounds()) as rounds:
            for reports in rounds:
                tally.add(reports)
                if progress and time.monotonic() >= next_report:
                    progress(tally.so_far())
                    next_report = time.monotonic() + _PROGRESS_SECONDS
    finally:
        summary = tally.in_full()
        if progress:
            progress(summary)
    return summary


class _LostGames:
    """A folder of replays, each of which names the bot as its player."""

    def __init__(self, folder: FilePath, bot: str, prefix: str) -> None:
        self._folder, self._bot, self._prefix = Path(folder), bot, prefix
        self._folder.mkdir(parents=True, exist_ok=True)
        self.unsaved = 0

    def save(self, number: int, loss: GameReport) -> None:
        # Only here, since every worker would wait for it as it starts.
        from minecore import formats

        path = self._folder / f"{self._prefix}-{number}.minecore"
        if loss.transcript:
            formats.save(attrs.evolve(loss.transcript.replay(), player=self._bot), path)
        elif not path.exists():
            self.unsaved += 1


class _WinCount:
    def __init__(self, run: Run, keep_lost: bool, lost_games: _LostGames | None) -> None:
        self._run, self._keep_lost, self._lost_games = run, keep_lost, lost_games
        self._began = time.monotonic()
        self._games: Counter[bool] = Counter()
        self._resumed = 0
        self._lost: list[int] = []
        self._errors: dict[int, str] = {}

    def add(self, reports: tuple[GameReport, ...]) -> None:
        (game,) = reports
        number = self._run.number_of(game)
        if not game.won and self._lost_games:
            self._lost_games.save(number, game)
        if not game.won and self._keep_lost:
            self._lost.append(number)
        if game.error:
            self._errors[number] = game.error
        self._games[game.won] += 1
        self._resumed += game.is_from_log

    def so_far(self) -> Result:
        games, wins = self._games.total(), self._games[True]
        seconds = time.monotonic() - self._began
        return Result(games, wins, seed=self._run.seed, resumed=self._resumed, seconds=seconds)

    def in_full(self) -> Result:
        lost_seeds = tuple(self._lost) if self._keep_lost else None
        return attrs.evolve(self.so_far(), lost_seeds=lost_seeds, errors=self._errors)


class _PairCount:
    def __init__(self, run: Run) -> None:
        self._run = run
        # By whether each bot won.
        self._boards: Counter[tuple[bool, bool]] = Counter()
        self._resumed = 0
        self._errors: tuple[dict[int, str], dict[int, str]] = {}, {}

    def add(self, reports: tuple[GameReport, ...]) -> None:
        a, b = reports
        for errors, game in zip(self._errors, reports, strict=True):
            if game.error:
                errors[self._run.number_of(game)] = game.error
        self._boards[a.won, b.won] += 1
        self._resumed += a.is_from_log or b.is_from_log

    def so_far(self) -> Comparison:
        boards = self._boards
        both, only = boards[True, True], (boards[True, False], boards[False, True])
        wins = both + only[0], both + only[1]
        return Comparison(boards.total(), wins, only, seed=self._run.seed, resumed=self._resumed)

    def in_full(self) -> Comparison:
        return attrs.evolve(self.so_far(), errors=self._errors)
