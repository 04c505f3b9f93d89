"""The records of each level."""

import heapq
import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import attrs

from minecore._core.errors import MinecoreError
from minecore._core.rules import LEVELS

from ._folder import data_folder

_BEST_KEPT = 10
_RECENT_KEPT = 100
_PATIENCE = 5.0


@attrs.frozen(kw_only=True)
class Win:
    """A win without help on a new board. `finished` is an ISO 8601 time in UTC."""

    finished: str
    seconds: float
    bbbv: int
    bbbv_per_second: float
    efficiency: float


@attrs.frozen(kw_only=True)
class Summary:
    """All games of one level, with no-guess play apart.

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

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0


class _Row(NamedTuple):
    seconds: float
    finished: str
    bbbv: int
    clicks: int
    won: int
    assisted: int
    repeated: int
    sets_records: int


def summaries(*, folder: str | os.PathLike[str] | None = None) -> list[Summary]:
    """A summary for each level played, from `folder` or else the user's data folder."""
    from ._database import FILE_NAME, SETS_RECORDS, StorageError, connected
    from ._keeper import enter_pending

    place = data_folder() if folder is None else Path(folder)
    with suppress(MinecoreError, OSError):
        enter_pending(place, _PATIENCE)
    games: defaultdict[tuple[str, bool], list[_Row]] = defaultdict(list)
    columns = f"level, no_guess, {', '.join(_Row._fields[:-1])}, {SETS_RECORDS}"
    with connected(place, writing=False, patience=_PATIENCE) as database:
        for row in (
            database.execute(f"SELECT {columns} FROM games ORDER BY rowid") if database else ()
        ):
            games[str(row[0]), bool(row[1])].append(_Row._make(row[2:]))
    order = {name: place for place, name in enumerate(LEVELS)}
    keys = sorted(games, key=lambda key: (order.get(key[0], len(order)), key))
    try:
        return [_summary(*key, games[key]) for key in keys]
    except TypeError as error:
        raise StorageError(f"the records in {place / FILE_NAME} are damaged") from error


def _summary(level: str, no_guess: bool, rows: list[_Row]) -> Summary:
    streak = best_streak = 0
    for row in rows:
        streak = streak + 1 if row.won and not row.assisted and not row.repeated else 0
        best_streak = max(best_streak, streak)
    wins = [row for row in rows if row.sets_records]
    return Summary(
        level=level,
        no_guess=no_guess,
        games=len(rows),
        wins=sum([row.won for row in rows]),
        assisted=sum([row.assisted for row in rows]),
        repeats=sum([row.repeated for row in rows]),
        streak=streak,
        best_streak=best_streak,
        best_bbbv_per_second=max([row.bbbv / row.seconds for row in wins], default=None),
        best_efficiency=max([row.bbbv / max(row.clicks, 1) for row in wins], default=None),
        best=tuple(map(_win, heapq.nsmallest(_BEST_KEPT, wins))),
        recent=tuple(map(_win, wins[-_RECENT_KEPT:])),
    )


def _win(row: _Row) -> Win:
    return Win(
        finished=str(row.finished),
        seconds=row.seconds,
        bbbv=row.bbbv,
        bbbv_per_second=row.bbbv / row.seconds,
        efficiency=row.bbbv / max(row.clicks, 1),
    )
