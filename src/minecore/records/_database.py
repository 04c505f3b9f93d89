"""The table of finished games, in SQLite."""

import functools
import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from minecore._core import Board, Grade, MinecoreError, Mode, Replay, Status, difficulty

FILE_NAME = "records.sqlite3"
_VERSION = 1
_SMALLEST_DATABASE = 512
_SCHEMA = (
    """CREATE TABLE games (
        id TEXT NOT NULL UNIQUE,
        finished TEXT NOT NULL,
        level TEXT NOT NULL,
        no_guess INTEGER NOT NULL,
        won INTEGER NOT NULL,
        seconds REAL NOT NULL,
        bbbv INTEGER NOT NULL,
        clicks INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        repeated INTEGER NOT NULL,
        layout TEXT NOT NULL,
        deal TEXT
    )""",
    "CREATE INDEX by_layout ON games (layout)",
    "CREATE INDEX by_deal ON games (deal)",
    "CREATE INDEX by_time ON games (level, no_guess, won, seconds)",
    f"PRAGMA user_version = {_VERSION}",
)
# A game that is lost, undone and then won stays one row, and whatever gave it another ending was
# help. The same ending can come twice, if a signal cuts in. A win is never rewritten.
_ADD = """
    INSERT INTO games VALUES (
        :id, :finished, :level, :no_guess, :won, :seconds, :bbbv, :clicks, :assisted,
        :repeated OR EXISTS (SELECT 1 FROM games WHERE layout = :layout OR deal = :deal),
        :layout, :deal
    )
    ON CONFLICT (id) DO UPDATE SET
        finished = :finished, won = :won, seconds = :seconds, bbbv = :bbbv, clicks = :clicks,
        assisted = assisted OR :assisted OR :won OR :seconds != seconds
    WHERE NOT won AND :finished >= finished
"""


class StorageError(MinecoreError):
    pass


class BusyError(StorageError):
    pass


@contextmanager
def connected(
    folder: Path, *, writing: bool, patience: float
) -> Iterator[sqlite3.Connection | None]:
    """One transaction. A reader gets `None` if there are no records yet."""
    path = folder / FILE_NAME
    try:
        size = path.stat().st_size if path.exists() else 0
        # SQLite would take such a stump for an empty database, and write over it.
        if 0 < size < _SMALLEST_DATABASE:
            raise sqlite3.DatabaseError("file is not a database")
        if not size and not writing:
            yield None
            return
        with closing(sqlite3.connect(path, timeout=patience, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield database if _has_table(database, create=writing) else None
            database.execute("COMMIT")
    except (sqlite3.Error, OSError, UnicodeError) as error:
        busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        kind = BusyError if busy else StorageError
        raise kind(f"cannot use the records in {path}: {error}") from error


def _has_table(database: sqlite3.Connection, *, create: bool) -> bool:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > _VERSION:
        raise sqlite3.DatabaseError("they come from a newer version of minecore; upgrade it")
    if version == _VERSION:
        return True
    if database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("the database belongs to another program")
    for statement in _SCHEMA if create else ():
        database.execute(statement)
    return create


def _stored_level(level: object, mode: Mode) -> str:
    """A grade and fair play go in the level's name, so that older releases keep them apart too."""
    return mode._replace(no_guess=False).title(level)


@functools.lru_cache
def level_and_mode(stored_level: object, no_guess: object) -> tuple[str, Mode]:
    level, *words = str(stored_level).split(", ")
    grade = next((each for each in Grade if str(each) in words), None)
    return level, Mode(bool(no_guess), grade, "fair" in words)


def add(
    database: sqlite3.Connection, game_id: str, finished: str, replay: Replay, end: Board
) -> None:
    rules, mode = end.rules, Mode.of(replay)
    size = f"{rules.height}x{rules.width}x{rules.mines}"
    deal = f"{size} {mode.grade or mode.no_guess} {end.seed}"
    row = {
        "id": game_id,
        "finished": finished,
        "level": _stored_level(rules, mode),
        "no_guess": replay.no_guess,
        "won": end.status is Status.WON,
        "seconds": replay.time,
        "bbbv": difficulty(end, since=replay.board).bbbv_solved,
        "clicks": sum(replay.clicks),
        "assisted": replay.assisted,
        "repeated": replay.repeat,
        "layout": hashlib.blake2b(end.layout().encode(), digest_size=12).hexdigest(),
        "deal": None if end.seed is None else deal,
    }
    database.execute(_ADD, row)
