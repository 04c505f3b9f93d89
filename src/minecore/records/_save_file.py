"""The file of one game in play, and the lock that says whose it is.

Whoever plays a game holds its lock, which the system frees when that program dies. The file gets
a new name at each write and each change of hands. So a program that let go of a game can tell
whether another has had it since: the name that it remembers is gone.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

import filelock

from minecore._files import move_file, write_file

from ._folder import LOCKS, SAVES, file_name, game_files, game_id_of, now

# A program that only looks holds a lock for a moment. Even on a busy computer, that is less than
# this many seconds.
_LONGEST_GLANCE = 5.0
_STALE_LOCK_SECONDS = 60


class SaveFile:
    """A new game's, which is not on disk yet, or else the one at `path`."""

    def __init__(self, folder: Path, path: Path | None = None, game_id: str = "") -> None:
        self._folder = folder
        self.path = path
        self.game_id = game_id_of(path) if path else game_id or os.urandom(8).hex()
        self._lock_path = folder / LOCKS / f"{self.game_id}.lock"
        self._lock: filelock.BaseFileLock | None = None

    def is_in_use(self) -> bool:
        """Whether a program is playing this game."""
        if not self._lock_path.exists():
            return False
        try:
            self._hold(patience=0)
        except filelock.Timeout:
            return True
        self.release()
        return False

    def take(self) -> bool:
        """Make the game ours, unless another program has had it since `path` was seen."""
        if self.path is None or self._lock is not None:
            return True
        try:
            self._wait_for_lock(self.path)
            self._rename()
        except OSError as error:
            self.release()
            if isinstance(error, FileNotFoundError | filelock.Timeout):
                return False
            raise
        return True

    def release(self) -> None:
        lock, self._lock = self._lock, None
        if lock is not None:
            lock.release()

    def write(self, data: bytes) -> None:
        """Write over the one file, so that no kill can leave two."""
        self._hold()
        path = self.path or self._save_path()
        _write(path, data)
        self.path = path
        self._rename()

    def end_in(self, place: str, data: bytes | None = None) -> Path:
        """Move the file out of the saves, with `data` as its last contents if that is given."""
        target = self._folder / place / file_name(now(), self.game_id)
        target.parent.mkdir(parents=True, exist_ok=True)
        if data is not None:
            _write(self.path or target, data)
        if self.path is not None:
            move_file(self.path, target)
        self._forget()
        return target

    def delete(self) -> None:
        if self.path is not None:
            self.path.unlink(missing_ok=True)
        self._forget()

    def _forget(self) -> None:
        self.path = None
        self.release()
        # With no save left to fight over, the lock's file can go.
        with suppress(OSError):
            self._lock_path.unlink()

    def _hold(self, patience: float = _LONGEST_GLANCE) -> None:
        if self._lock is None:
            self._lock_path.parent.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(self._lock_path, thread_local=False)
            lock.acquire(timeout=patience, poll_interval=0.005)
            self._lock = lock

    def _wait_for_lock(self, path: Path) -> None:
        """Outwait a program that only looks. One that takes the game renames `path` at once."""
        deadline = time.monotonic() + _LONGEST_GLANCE
        while self._lock is None:
            path.stat()
            try:
                self._hold(patience=0.01)
            except filelock.Timeout:
                if time.monotonic() > deadline:
                    raise

    def _rename(self) -> None:
        assert self.path is not None
        self.path = move_file(self.path, self._save_path())

    def _save_path(self) -> Path:
        # A coarse clock alone could give the same name twice.
        return self._folder / SAVES / file_name(now(), f"{os.urandom(4).hex()}_{self.game_id}")


def take_by_id(folder: Path, game_id: str) -> SaveFile | None:
    """The file of this game, on disk or not. `None` if another program goes on playing it."""
    # A program that is letting go of the game renames its file one last time.
    for _ in range(2):
        paths = (path for path in game_files(folder / SAVES) if game_id_of(path) == game_id)
        if (file := SaveFile(folder, next(paths, None), game_id)).take():
            return file
    return None


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, data)


def clear_stale_locks(folder: Path) -> None:
    """Remove the locks of games that have no save, which a kill can leave."""
    saved = set(map(game_id_of, game_files(folder / SAVES)))
    with suppress(OSError):
        for path in (folder / LOCKS).glob("*.lock"):
            is_old = time.time() - path.stat().st_mtime > _STALE_LOCK_SECONDS
            if is_old and path.stem not in saved and not SaveFile(folder, path).is_in_use():
                path.unlink(missing_ok=True)
