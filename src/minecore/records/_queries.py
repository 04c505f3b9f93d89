"""The questions put to the table of games. SQLite does the counting, while other threads run."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from minecore._core import Mode

from ._database import level_and_mode

_CLEAN_WIN = "won = 1 AND NOT assisted AND NOT repeated"
_SETS_RECORDS = f"{_CLEAN_WIN} AND seconds > 0"
_ROWS = """
    SELECT CAST(id AS TEXT), CAST(finished AS TEXT), level, no_guess, won, seconds, bbbv, clicks,
        assisted, repeated
    FROM games
"""
# SQLite promises no order within a group. So each game gives its row's number, with a sign that
# says whether it was a clean win.
_TOTALS = f"""
    SELECT level, no_guess, group_concat(CASE WHEN {_CLEAN_WIN} THEN rowid ELSE -rowid END),
        sum(won), sum(assisted), sum(repeated),
        max(CASE WHEN {_SETS_RECORDS} THEN bbbv / seconds END),
        max(CASE WHEN {_SETS_RECORDS} THEN 1.0 * bbbv / max(clicks, 1) END)
    FROM games GROUP BY level, no_guess
"""
_RECORD_ROWS = f"{_ROWS} WHERE level = ? AND no_guess = ? AND {_SETS_RECORDS}"
_FASTEST = f"{_RECORD_ROWS} ORDER BY seconds, finished LIMIT 10"
_LATEST = f"{_RECORD_ROWS} ORDER BY rowid DESC LIMIT 100"


class Row(NamedTuple):
    id: str
    finished: str
    stored_level: str
    no_guess: int
    won: int
    seconds: float
    bbbv: int
    clicks: int
    assisted: int
    repeated: int


class Totals(NamedTuple):
    """All games of one level and mode."""

    level: str
    mode: Mode
    # For each game, oldest first, whether it was won without help on a new board.
    clean_wins: list[bool]
    fastest: list[Row]
    latest: list[Row]
    wins: int
    assisted: int
    repeats: int
    best_bbbv_per_second: float | None
    best_efficiency: float | None


def totals(database: sqlite3.Connection, variants: bool) -> Iterator[Totals]:
    for stored_level, no_guess, signed_rows, *figures in database.execute(_TOTALS).fetchall():
        level, mode = level_and_mode(stored_level, no_guess)
        if variants or not (mode.grade or mode.fair):
            clean_wins = [row > 0 for row in sorted(map(int, signed_rows.split(",")), key=abs)]
            fastest, latest = (
                list(map(Row._make, database.execute(query, (stored_level, no_guess))))
                for query in (_FASTEST, _LATEST)
            )
            yield Totals(level, mode, clean_wins, fastest, latest[::-1], *figures)


def newest_first(database: sqlite3.Connection, limit: int | None, offset: int) -> Iterator[Row]:
    query = f"{_ROWS} ORDER BY finished DESC, rowid DESC LIMIT ? OFFSET ?"
    return map(Row._make, database.execute(query, (-1 if limit is None else limit, offset)))


def is_personal_best(database: sqlite3.Connection, game_id: str) -> bool:
    own = f"SELECT level, no_guess, seconds, id FROM games WHERE id = ? AND {_SETS_RECORDS}"
    row = database.execute(own, (game_id,)).fetchone()
    rivals = f"{_RECORD_ROWS} AND seconds <= ? AND id != ?"
    return row is not None and not database.execute(rivals, row).fetchone()
