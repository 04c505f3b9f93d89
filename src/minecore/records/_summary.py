"""The records of each level."""

import os
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import attrs

from minecore._core import LEVELS, Grade, Mode

from ._dates import local_time
from ._folder import data_folder, replay_path

if TYPE_CHECKING:
    from ._queries import Row, Totals


@attrs.frozen(kw_only=True)
class Win:
    """A win without help on a new board.

    `finished` is an ISO 8601 time in UTC, and `path` the game's replay, if that is still there.
    """

    finished: str
    seconds: float
    bbbv: int
    bbbv_per_second: float
    efficiency: float
    path: Path | None = attrs.field(default=None, eq=False)

    @property
    def local_time(self) -> str:
        """When the game ended, for a person to read."""
        return local_time(self.finished)


@attrs.frozen(kw_only=True)
class Summary:
    """All games of one level, with no-guess play, each grade and fair play apart.

    `games` and `wins` count everything, `assisted` and `repeats` included. The rest is about wins
    without help on new boards: a streak is an unbroken run of those, `best` holds the ten fastest,
    and `recent` the last hundred, oldest first.
    """

    level: str
    no_guess: bool
    games: int
    wins: int
    assisted: int
    repeats: int
    streak: int
    best_streak: int
    best_bbbv_per_second: float | None
    best_efficiency: float | None
    best: tuple[Win, ...]
    recent: tuple[Win, ...] = attrs.field(repr=False)
    grade: Grade | None = None
    fair: bool = False

    @property
    def title(self) -> str:
        """The kind of game, such as "expert, no-guess, hard"."""
        return Mode(self.no_guess, self.grade, self.fair).title(self.level)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0


def summaries(
    *, folder: str | os.PathLike[str] | None = None, variants: bool = False
) -> list[Summary]:
    """A summary for each level played, from `folder` or else the user's data folder.

    Games with a grade or with fair play are left out, unless `variants` is true.
    """
    from . import _queries
    from ._pending import reading

    place = data_folder() if folder is None else Path(folder)
    with reading(place) as database:
        if database is None:
            return []
        found = [_summary(place, totals) for totals in _queries.totals(database, variants)]
    return sorted(found, key=_easiest_first)


def _summary(folder: Path, totals: "Totals") -> Summary:
    runs = [len(list(run)) if clean else 0 for clean, run in groupby(totals.clean_wins)]
    return Summary(
        level=totals.level,
        **totals.mode._asdict(),
        games=len(totals.clean_wins),
        wins=totals.wins,
        assisted=totals.assisted,
        repeats=totals.repeats,
        streak=runs[-1],
        best_streak=max(runs),
        best_bbbv_per_second=totals.best_bbbv_per_second,
        best_efficiency=totals.best_efficiency,
        best=tuple(_win(folder, row) for row in totals.fastest),
        recent=tuple(_win(folder, row) for row in totals.latest),
    )


def _win(folder: Path, row: "Row") -> Win:
    return Win(
        finished=row.finished,
        seconds=row.seconds,
        bbbv=row.bbbv,
        bbbv_per_second=row.bbbv / row.seconds,
        efficiency=row.bbbv / max(row.clicks, 1),
        path=replay_path(folder, row.finished, row.id),
    )


def _easiest_first(summary: Summary) -> tuple[object, ...]:
    place = [*LEVELS, summary.level].index(summary.level)
    grade = [None, *Grade].index(summary.grade)
    return place, summary.level, summary.fair, summary.no_guess, grade
