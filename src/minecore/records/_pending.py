"""Entering finished games in the records.

A finished game is first written to `pending/`, then entered in the database, then moved to
`replays/`. Whatever is cut short stays pending, and is entered by the next program that can.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from minecore._core import Board, MinecoreError, Replay, Status
from minecore._files import clear_drafts, move_file

from ._database import FILE_NAME, StorageError, add, connected
from ._folder import PENDING, REPLAYS, SAVES, game_files, game_id_of, time_of

# How many seconds to wait for a database that another program is using.
PATIENCE = 5.0


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection | None]:
    """The records, with the pending games entered if that can be done."""
    clear_leftovers(folder)
    if game_files(folder / PENDING):
        with suppress(MinecoreError, OSError), entering(folder, PATIENCE):
            pass
    with connected(folder, writing=False, patience=PATIENCE) as database:
        try:
            yield database
        except (TypeError, ValueError) as error:
            raise StorageError(f"the records in {folder / FILE_NAME} are damaged") from error


@contextmanager
def entering(
    folder: Path, patience: float, known: Mapping[Path, tuple[Replay, Board]] | None = None
) -> Iterator[sqlite3.Connection]:
    """The transaction that enters the pending games. Those that are `known` need not be read."""
    entered = []
    with connected(folder, writing=True, patience=patience) as database:
        assert database is not None
        for path in game_files(folder / PENDING):
            # Another program may have moved it meanwhile, or a newer one have written it.
            with suppress(MinecoreError, OSError, ValueError):
                replay, end = (known or {}).get(path) or read_game(path)
                if end.status is not Status.PLAYING:
                    add(database, game_id_of(path), time_of(path), replay, end)
                entered.append(path)
        yield database
    for path in entered:
        (folder / REPLAYS).mkdir(exist_ok=True)
        with suppress(FileNotFoundError):
            move_file(path, folder / REPLAYS / path.name)


def read_game(path: Path) -> tuple[Replay, Board]:
    """A file's replay, and the board at its end."""
    from minecore import formats

    replay = formats.load(path).replay
    if replay is None:
        raise MinecoreError(f"{path} holds no game")
    return replay, replay.board_at()


def clear_leftovers(folder: Path) -> None:
    """Remove the half-written files of programs that were killed."""
    for place in folder, folder / SAVES, folder / PENDING:
        clear_drafts(place, ".*.tmp")
