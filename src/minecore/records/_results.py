"""What the table of games says: the history, and the records of each kind of game.

A repeat is in the history, and counts for nothing else. Every other game counts towards the win
rate, and an abandoned one as not won. Only a win without help sets a record or adds to a streak.
Only a game that is not won ends a streak.
"""

import os
import sqlite3
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from minecore._core import LEVELS, Grade, Mode, as_grade, heading, printable

from ._game_files import PENDING, REPLAYS, file_name

_OF_KIND = "(level, no_guess, grade, fair) = (?, ?, ?, ?)"
# A win by the first click has no time to compare.
_SETS_RECORDS = "won AND NOT assisted AND NOT repeated AND seconds > 0"
_TOTALS = f"""
    SELECT level, no_guess, grade, fair,
        sum(NOT repeated), sum(won AND NOT repeated), sum(abandoned AND NOT repeated),
        sum(assisted AND NOT repeated), sum(repeated),
        max(CASE WHEN {_SETS_RECORDS} THEN bbbv / seconds END),
        max(CASE WHEN {_SETS_RECORDS} THEN 1.0 * bbbv / max(clicks, 1) END)
    FROM games GROUP BY level, no_guess, grade, fair
"""
_STREAK_GAMES = f"""
    SELECT won FROM games WHERE {_OF_KIND} AND NOT repeated AND NOT (won AND assisted)
    ORDER BY finished
"""
_WINS = f"""
    SELECT CAST(id AS TEXT), CAST(finished AS TEXT), seconds, bbbv, clicks FROM games
    WHERE rowid IN (SELECT rowid FROM games WHERE {_OF_KIND} AND {_SETS_RECORDS} ORDER BY {{}})
"""
_FASTEST = _WINS.format("seconds, finished LIMIT 10") + "ORDER BY seconds, finished"
_LATEST = _WINS.format("finished DESC LIMIT 100") + "ORDER BY finished"
_HISTORY = """
    SELECT CAST(id AS TEXT), CAST(finished AS TEXT), level, no_guess, grade, fair,
        won, abandoned, assisted, repeated, seconds, bbbv
    FROM games ORDER BY finished DESC, rowid DESC LIMIT ? OFFSET ?
"""


@attrs.frozen(kw_only=True)
class PastGame:
    """A game that was won, lost or `abandoned`. `finished` is an ISO 8601 time in UTC.

    `bbbv_per_second` counts the part of the 3BV that was done, and is `None` if no time passed.
    """

    finished: str
    level: str
    no_guess: bool
    grade: Grade | None
    fair: bool
    won: bool
    abandoned: bool
    seconds: float
    bbbv_per_second: float | None
    assisted: bool
    repeat: bool
    _folder: Path = attrs.field(repr=False, eq=False)
    _game_id: str = attrs.field(repr=False)

    @property
    def path(self) -> Path | None:
        """The game's replay, if that is still there."""
        return _replay_path(self._folder, self.finished, self._game_id)

    @property
    def title(self) -> str:
        """The kind of game, such as "expert, no-guess, hard"."""
        return Mode(self.no_guess, self.grade, self.fair).title(self.level)

    @property
    def heading(self) -> str:
        """The title with the level written as a name, such as "Classic Expert, fair"."""
        return heading(self.title)

    @property
    def outcome(self) -> str:
        """How it went, such as "won" or "abandoned, assisted, repeat"."""
        ending = "won" if self.won else "abandoned" if self.abandoned else "lost"
        return ending + ", assisted" * self.assisted + ", repeat" * self.repeat

    @property
    def local_time(self) -> str:
        """When the game ended, for a person to read."""
        return _local_time(self.finished)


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
        return _local_time(self.finished)


@attrs.frozen(kw_only=True)
class Summary:
    """All games of one level, with no-guess play, each grade and fair play apart.

    `games` are those on new boards, and `wins`, `abandoned` and `assisted` count among them.
    `repeats` are the others. The rest is about wins without help: `streak` counts them since the
    last lost or abandoned game, `best` holds the ten fastest, and `recent` the last hundred,
    oldest first.
    """

    level: str
    no_guess: bool
    grade: Grade | None
    fair: bool
    games: int
    wins: int
    abandoned: int
    assisted: int
    repeats: int
    streak: int
    best_streak: int
    best_bbbv_per_second: float | None
    best_efficiency: float | None
    best: tuple[Win, ...]
    recent: tuple[Win, ...] = attrs.field(repr=False)

    @property
    def title(self) -> str:
        """The kind of game, such as "classic-expert, no-guess, hard"."""
        return Mode(self.no_guess, self.grade, self.fair).title(self.level)

    @property
    def heading(self) -> str:
        """The title to put above the figures, such as "Classic Expert, no-guess, hard"."""
        return heading(self.title)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0


def past_games(
    database: sqlite3.Connection, folder: Path, limit: int, offset: int
) -> list[PastGame]:
    """Newest first."""
    rows = database.execute(_HISTORY, (limit, offset))
    return [
        PastGame(
            finished=finished,
            **_kind_fields(*kind),
            won=bool(won),
            abandoned=bool(abandoned),
            seconds=seconds,
            bbbv_per_second=bbbv / seconds if seconds > 0 else None,
            assisted=bool(assisted),
            repeat=bool(repeated),
            folder=folder,
            game_id=game_id,
        )
        for game_id, finished, *kind, won, abandoned, assisted, repeated, seconds, bbbv in rows
    ]


def summaries_of(database: sqlite3.Connection, folder: Path) -> list[Summary]:
    """The easiest kind first. SQLite does most of the counting, while other threads run."""
    found = []
    for totals in database.execute(_TOTALS).fetchall():
        *kind, games, wins, abandoned, assisted, repeats, best_rate, best_efficiency = totals
        outcomes = groupby(database.execute(_STREAK_GAMES, kind))
        streaks = [0, *(len(list(run)) if won else 0 for (won,), run in outcomes)]
        summary = Summary(
            **_kind_fields(*kind),
            games=games,
            wins=wins,
            abandoned=abandoned,
            assisted=assisted,
            repeats=repeats,
            streak=streaks[-1],
            best_streak=max(streaks),
            best_bbbv_per_second=best_rate,
            best_efficiency=best_efficiency,
            best=tuple(_win(folder, *row) for row in database.execute(_FASTEST, kind)),
            recent=tuple(_win(folder, *row) for row in database.execute(_LATEST, kind)),
        )
        found.append(summary)
    return sorted(found, key=_easiest_first)


class Verdict(NamedTuple):
    """What the table holds against a game. It can know more than the game itself does."""

    repeat: bool = False
    assisted: bool = False


def verdict_on(database: sqlite3.Connection, game_id: str) -> Verdict:
    query = "SELECT repeated, assisted FROM games WHERE id = ?"
    return Verdict(*map(bool, database.execute(query, (game_id,)).fetchone() or ()))


def is_personal_best(database: sqlite3.Connection, game_id: str) -> bool:
    own = f"SELECT level, no_guess, grade, fair, seconds, id FROM games WHERE {_SETS_RECORDS}"
    row = database.execute(f"{own} AND id = ?", (game_id,)).fetchone()
    rivals = f"{own} AND {_OF_KIND} AND seconds <= ? AND id != ?"
    return row is not None and not database.execute(rivals, row).fetchone()


def _kind_fields(level: object, no_guess: int, grade: str, fair: int) -> dict[str, Any]:
    mode = Mode(bool(no_guess), as_grade(grade) if grade else None, bool(fair))
    return {"level": str(level), **mode._asdict()}


def _win(folder: Path, game_id: str, finished: str, seconds: float, bbbv: int, clicks: int) -> Win:
    return Win(
        finished=finished,
        seconds=seconds,
        bbbv=bbbv,
        bbbv_per_second=bbbv / seconds,
        efficiency=bbbv / max(clicks, 1),
        path=_replay_path(folder, finished, game_id),
    )


def _easiest_first(summary: Summary) -> tuple[object, ...]:
    place = [*LEVELS, summary.level].index(summary.level)
    grade = [None, *Grade].index(summary.grade)
    return place, summary.level, summary.fair, summary.no_guess, grade


def _replay_path(folder: Path, finished: str, game_id: str) -> Path | None:
    """The file of a game in the table, unless the player has taken it away."""
    name = file_name(finished, game_id)
    paths = (folder.joinpath(place, name) for place in (PENDING, REPLAYS))
    return next((path for path in paths if path.name == name and os.path.isfile(path)), None)


def _local_time(finished: str) -> str:
    """An ISO 8601 time as "2026-12-25 09:56", in the local zone."""
    try:
        return datetime.fromisoformat(finished).astimezone().isoformat(" ", "minutes")[:16]
    except (ValueError, OverflowError, OSError):
        return printable(finished[:16])
