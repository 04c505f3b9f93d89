"""Past games, one by one."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import attrs

from minecore._core import Grade, InvalidValueError, Mode, brief, whole_number

from ._dates import local_time
from ._folder import data_folder, replay_path

if TYPE_CHECKING:
    from ._queries import Row

_MOST_ROWS = 2**62


@attrs.frozen(kw_only=True)
class PastGame:
    """A finished game. `finished` is an ISO 8601 time in UTC.

    `bbbv_per_second` counts the part of the 3BV that was done, and is `None` if no time passed.
    """

    finished: str
    level: str
    no_guess: bool
    grade: Grade | None
    fair: bool
    won: bool
    seconds: float
    bbbv_per_second: float | None
    assisted: bool
    repeat: bool
    _folder: Path = attrs.field(repr=False, eq=False)
    _game_id: str = attrs.field(repr=False)

    @property
    def path(self) -> Path | None:
        """The game's replay, if that is still there."""
        return replay_path(self._folder, self.finished, self._game_id)

    @property
    def title(self) -> str:
        """The kind of game, such as "expert, no-guess, hard"."""
        return Mode(self.no_guess, self.grade, self.fair).title(self.level)

    @property
    def local_time(self) -> str:
        """When the game ended, for a person to read."""
        return local_time(self.finished)


def history(
    *, folder: str | os.PathLike[str] | None = None, limit: int | None = None, offset: int = 0
) -> list[PastGame]:
    """Finished games, newest first: at most `limit` of them, after skipping `offset`."""
    from . import _queries
    from ._database import level_and_mode
    from ._pending import reading

    limit, offset = None if limit is None else _count(limit, "limit"), _count(offset, "offset")
    place = data_folder() if folder is None else Path(folder)
    with reading(place) as database:
        rows = () if database is None else _queries.newest_first(database, limit, offset)
        return [_game(place, row, *level_and_mode(row.stored_level, row.no_guess)) for row in rows]


def _count(number: int, name: str) -> int:
    if whole_number(number, name) < 0:
        raise InvalidValueError(f"{name} must be at least 0, not {brief(number)}")
    return min(int(number), _MOST_ROWS)


def _game(folder: Path, row: "Row", level: str, mode: Mode) -> PastGame:
    return PastGame(
        finished=row.finished,
        level=level,
        no_guess=mode.no_guess,
        grade=mode.grade,
        fair=mode.fair,
        won=bool(row.won),
        seconds=row.seconds,
        bbbv_per_second=row.bbbv / row.seconds if row.seconds > 0 else None,
        assisted=bool(row.assisted),
        repeat=bool(row.repeated),
        folder=folder,
        game_id=row.id,
    )
