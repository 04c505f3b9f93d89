"""The table of past games, in SQLite: one row for each game that ended or was abandoned.

The games' files are the truth, and the table is an index of them. A game waits in `pending/` until
a transaction has entered it, and entering it twice changes nothing. So whatever is cut short is
finished by the next program that can write, an empty table is filled again from `replays/`, and a
reader that cannot write counts the waiting games in a copy of the table in memory.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from minecore._core import (
    Action,
    Board,
    MinecoreError,
    Mode,
    Replay,
    Status,
    difficulty,
    is_started,
)
from minecore._files import move_file

from ._game_files import PENDING, REPLAYS, game_files, game_id_of, read_game, time_of

# How many seconds to wait for a database that another program is using.
PATIENCE = 5.0
# A reader waits less for a turn to write, since it can do without.
_READER_PATIENCE = 0.25
_FILE_NAME = "records.sqlite3"
_IN_MEMORY = ":memory:"
_SMALLEST_DATABASE = 512

_VERSION = 2
_TABLE = """
    CREATE TABLE games (
        id TEXT NOT NULL UNIQUE,
        finished TEXT NOT NULL,     -- ISO 8601, in UTC
        level TEXT NOT NULL,
        no_guess INTEGER NOT NULL,
        grade TEXT NOT NULL,        -- or ''
        fair INTEGER NOT NULL,
        won INTEGER NOT NULL,
        abandoned INTEGER NOT NULL,
        seconds REAL NOT NULL,
        bbbv INTEGER NOT NULL,      -- the part of the 3BV that the player did
        clicks INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        repeated INTEGER NOT NULL,
        layout TEXT NOT NULL,       -- a hash of the mines
        deal TEXT                   -- the seed and what it was asked to deal, if there was one
    )
"""
_INDEXES = (
    "CREATE INDEX by_layout ON games (layout)",
    "CREATE INDEX by_deal ON games (deal)",
    "CREATE INDEX by_finish ON games (finished)",
    # It holds all that a summary counts, so that counting never visits the table.
    """CREATE INDEX by_kind ON games (
        level, no_guess, grade, fair, finished,
        won, abandoned, assisted, repeated, seconds, bbbv, clicks
    )""",
)
# By the version that is found, the statements that make the table of today.
_UPGRADES = {
    0: (_TABLE,),
    # Version 1 has the grade and fair play in the level's name: "expert, hard, fair".
    1: (
        "ALTER TABLE games RENAME TO old_games",
        _TABLE,
        """INSERT INTO games SELECT
            id, finished, substr(level, 1, instr(level || ',', ',') - 1), no_guess,
            replace(replace(substr(level, instr(level || ',', ',')), ', fair', ''), ', ', ''),
            level LIKE '%, fair', won, 0, seconds, bbbv, clicks, assisted, repeated, layout, deal
        FROM old_games ORDER BY rowid""",
        "DROP TABLE old_games",
    ),
}
# A game that is lost, undone and then won stays one row, and whatever gave it another ending was
# help. The same ending can come twice, if a signal cuts in. A win is never rewritten.
_ADD = """
    INSERT INTO games VALUES (
        :id, :finished, :level, :no_guess, :grade, :fair, :won, :abandoned, :seconds, :bbbv,
        :clicks, :assisted,
        :repeated OR EXISTS (SELECT 1 FROM games WHERE layout = :layout OR deal = :deal),
        :layout, :deal
    )
    ON CONFLICT (id) DO UPDATE SET
        finished = :finished, won = :won, abandoned = :abandoned, seconds = :seconds, bbbv = :bbbv,
        clicks = :clicks, assisted = assisted OR :assisted OR :won OR :seconds != seconds
    WHERE NOT won AND :finished >= finished
"""


class StorageError(MinecoreError):
    """The records cannot be used."""


class BusyError(StorageError):
    """They cannot be used just now, since another program is using them."""


class Entry(NamedTuple):
    """A game's file, with what it holds."""

    path: Path
    replay: Replay
    end: Board


def counts_if_left(replay: Replay) -> bool:
    """Whether to leave this unfinished game is to abandon it.

    It is, after help or after any move that followed the first click.
    """
    if replay.assisted:
        return True
    if is_started(replay.board):
        return bool(replay.moves)
    return any(timed.move.action is Action.REVEAL for timed in replay.moves[:-1])


def is_abandoned(replay: Replay, end: Board) -> bool:
    """Whether a game that is left with its board at `end` counts as abandoned."""
    return end.status is Status.PLAYING and counts_if_left(replay)


def deal_of(replay: Replay) -> str | None:
    """What games on one seed share, though different first clicks give them different layouts."""
    board, mode = replay.board, Mode.of(replay)
    size = f"{board.rules.height}x{board.rules.width}x{board.rules.mines}"
    return None if board.seed is None else f"{size} {mode.grade or mode.no_guess} {board.seed}"


def backlog(folder: Path) -> int:
    """How many files the next transaction will have to read."""
    places = (PENDING,) if _size(folder) else (PENDING, REPLAYS)
    return sum(len(game_files(folder / place)) for place in places)


@contextmanager
def writing(
    folder: Path, patience: float, known: Entry | None = None
) -> Iterator[sqlite3.Connection]:
    """The one transaction that upgrades the table and enters the pending games.

    A `known` game is not read again, which for a long one would hold up its last move.
    """
    with _connected(folder, patience, create=True) as database:
        database.execute("BEGIN IMMEDIATE")
        _upgrade(database, folder)
        entered = _enter(database, _games_in(folder / PENDING, known))
        yield database
        database.execute("COMMIT")
    for path in entered:
        (folder / REPLAYS).mkdir(exist_ok=True)
        with suppress(FileNotFoundError):
            move_file(path, folder / REPLAYS / path.name)


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """The table with every game in it, whether or not the folder can be written now."""
    if os.path.isfile(folder):
        raise StorageError(f"cannot use the records in {folder}: it is a file, not a folder")
    with _connected(folder, PATIENCE) as database:
        is_old = 0 < _version(database) < _VERSION
    if is_old or backlog(folder):
        with suppress(MinecoreError, OSError), writing(folder, _READER_PATIENCE):
            pass
    # In this order, a game that another program enters meanwhile is seen twice, and never missed.
    waiting = list(_games_in(folder / PENDING))
    with _connected(folder, PATIENCE) as stored, _opened(_IN_MEMORY, PATIENCE) as copy:
        stored.execute("BEGIN")
        is_behind = _version(stored) < _VERSION or bool(waiting)
        if is_behind:
            stored.backup(copy)
            stored.execute("COMMIT")
            _upgrade(copy, folder)
            _enter(copy, waiting)
        try:
            yield copy if is_behind else stored
        except (TypeError, ValueError) as error:
            raise sqlite3.DatabaseError("they are damaged") from error


@contextmanager
def _connected(
    folder: Path, patience: float, *, create: bool = False
) -> Iterator[sqlite3.Connection]:
    """Without `create`, a database that is not there is an empty one in memory."""
    path = folder / _FILE_NAME
    try:
        size = _size(folder)
        # SQLite would take such a stump for an empty database, and write over it.
        if 0 < size < _SMALLEST_DATABASE:
            raise sqlite3.DatabaseError("file is not a database")
        with _opened(path if size or create else _IN_MEMORY, patience) as database:
            yield database
    except (sqlite3.Error, OSError, UnicodeError) as error:
        trouble = f"cannot use the records in {path}: {error}"
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise BusyError(trouble) from error
        # SQLite raises this very class, and none of its subclasses, for a damaged file.
        if type(error) is sqlite3.DatabaseError:
            trouble += ". Move that file away, and they are rebuilt from the replays"
        raise StorageError(trouble) from error


def _opened(path: Path | str, patience: float) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=patience, isolation_level=None))


def _size(folder: Path) -> int:
    path = folder / _FILE_NAME
    return path.stat().st_size if path.exists() else 0


def _version(database: sqlite3.Connection) -> int:
    """0 for an empty database."""
    # One statement, so that another program cannot make the table between the two questions.
    version, has_tables = database.execute(
        "SELECT user_version, EXISTS (SELECT 1 FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version > _VERSION:
        raise sqlite3.NotSupportedError("they come from a newer version of minecore; upgrade it")
    if version < 0 or (has_tables and not version):
        raise sqlite3.DatabaseError("the database belongs to another program")
    return int(version)


def _upgrade(database: sqlite3.Connection, folder: Path) -> None:
    version = _version(database)
    if version < _VERSION:
        for statement in *_UPGRADES[version], *_INDEXES, f"PRAGMA user_version = {_VERSION}":
            database.execute(statement)
    if not version:
        _enter(database, _games_in(folder / REPLAYS))


def _games_in(place: Path, known: Entry | None = None) -> Iterator[Entry]:
    """Oldest first."""
    for path in game_files(place):
        if known and path == known.path:
            yield known
            continue
        # The name may not be ours, another program may have moved the file meanwhile, or a newer
        # one may have written it.
        with suppress(ValueError, OSError, MinecoreError):
            time_of(path)
            replay = read_game(path)
            yield Entry(path, replay, replay.board_at())


def _enter(database: sqlite3.Connection, games: Iterable[Entry]) -> list[Path]:
    """Returns the files that are dealt with."""
    entered = []
    for path, replay, end in games:
        mode = Mode.of(replay)
        if end.status is not Status.PLAYING or is_abandoned(replay, end):
            row = {
                "id": game_id_of(path),
                "finished": time_of(path),
                "level": str(end.rules),
                "no_guess": mode.no_guess,
                "grade": str(mode.grade or ""),
                "fair": mode.fair,
                "won": end.status is Status.WON,
                "abandoned": end.status is Status.PLAYING,
                "seconds": replay.time,
                "bbbv": difficulty(end, since=replay.board).bbbv_solved,
                "clicks": sum(replay.clicks),
                "assisted": replay.assisted,
                "repeated": replay.repeat,
                "layout": hashlib.blake2b(end.layout().encode(), digest_size=12).hexdigest(),
                "deal": deal_of(replay),
            }
            database.execute(_ADD, row)
        entered.append(path)
    return entered
