"""A game's file, from its first save until it leaves the saves.

A game in play is one file in `saves/`. When the game ends or is left, that file moves to
`pending/`, and once the database has it, to `replays/`. Each step is one rename, so a kill at any
moment leaves the game whole and in one place. A file's name is a time and the game's id.

Whoever plays a game holds its lock, which the system frees when that program dies. The file gets a
new name at each write and each change of hands. So a program that let go of a game can tell whether
another has had it since: the name that it remembers is gone.
"""

import atexit
import enum
import os
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from queue import Empty, SimpleQueue

import filelock

from minecore import formats
from minecore._core import MinecoreError, Replay
from minecore._files import clear_drafts, move_file, write_file

SAVES, PENDING, REPLAYS, LOCKS = "saves", "pending", "replays", "locks"

# Seconds from the start of one autosave to the next, unless a slow one would leave no rest.
_INTERVAL, _LEAST_REST = 1.0, 0.25
_PATIENCE_AT_EXIT = 10.0
# A program that only looks holds a lock for a moment. Even on a busy computer, that is less than
# this many seconds.
_LONGEST_GLANCE = 5.0
_STALE_LOCK_SECONDS = 60


def game_files(place: Path) -> list[Path]:
    """Oldest first, since a name begins with its time."""
    try:
        return sorted(place.glob("[!.]*.minecore"))
    except OSError:
        return []


def file_name(time: str, game_id: str) -> str:
    """Such as `20261225T085636.582281Z_78652878b6e7c1d9.minecore`."""
    stamp = time.removesuffix("+00:00").replace("-", "").replace(":", "")
    return f"{stamp}Z_{game_id}.minecore"


def game_id_of(path: Path) -> str:
    return path.stem.rpartition("_")[2]


def time_of(path: Path) -> str:
    return datetime.fromisoformat(path.stem.rpartition("_")[0]).isoformat(timespec="microseconds")


def read_game(path: Path) -> Replay:
    replay = formats.load(path).replay
    if replay is None:
        raise MinecoreError(f"{path} holds no game")
    return replay


def in_background(work: Callable[[], object], *, daemon: bool) -> threading.Thread:
    """The program waits for the work at its end, unless that is a `daemon`."""
    thread = threading.Thread(target=work, name="minecore data folder", daemon=daemon)
    thread.start()
    return thread


class _Order(enum.Enum):
    SAVE = enum.auto()
    SAVE_AND_LET_GO = enum.auto()


class SaveFile:
    """The file at `path`, or else that of a new game, which is not on disk yet.

    Trouble is raised as an `OSError` or a `MinecoreError`.
    """

    def __init__(self, folder: Path, path: Path | None = None, game_id: str = "") -> None:
        self.path = path
        self.game_id = game_id_of(path) if path else game_id or os.urandom(8).hex()
        # Whether the player has saved or resumed the game, so that it is never thrown away.
        self.is_wanted = path is not None
        # Held for every change on disk, since the autosave runs beside the session's calls.
        self.busy = threading.RLock()
        self._folder = folder
        self._lock_path = folder / LOCKS / f"{self.game_id}.lock"
        self._lock: filelock.BaseFileLock | None = None
        # The way to the autosave, while one runs. Of all the ways to wake a thread, only this kind
        # of queue is safe inside a finalizer.
        self._orders: SimpleQueue[_Order] | None = None
        self._written = b""
        self._encoder = formats.ReplayEncoder()

    # Whose game it is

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
        with self.busy:
            try:
                self._wait_for_lock(self.path)
                self.path = move_file(self.path, self._new_path())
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

    def _hold(self, patience: float = _LONGEST_GLANCE) -> None:
        if self._lock is None:
            self._lock_path.parent.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(self._lock_path, thread_local=False)
            try:
                lock.acquire(timeout=patience, poll_interval=0.005)
            except NotImplementedError as error:
                raise OSError(f"the file system of {self._folder} has no locks") from error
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

    # What is on disk

    def write(self, replay: Replay) -> None:
        """Write over the one file, so that no kill can leave two."""
        with self.busy:
            data = self._encoder.encode(replay)
            if self.take() and (data != self._written or self.path is None):
                self._hold()
                path = self.path or self._new_path()
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(path, data)
                self.path, self._written = path, data
                self.path = move_file(path, self._new_path())

    def move_to_pending(self, replay: Replay | None = None) -> Path:
        """End the save, with `replay` as the file's last contents if that is given."""
        with self.busy:
            target = self._folder / PENDING / file_name(_now(), self.game_id)
            target.parent.mkdir(parents=True, exist_ok=True)
            if replay is not None:
                write_file(self.path or target, self._encoder.encode(replay))
            if self.path is not None:
                move_file(self.path, target)
            self._forget()
            return target

    def delete(self) -> None:
        with self.busy:
            if self.path is not None:
                self.path.unlink(missing_ok=True)
            self._forget()

    def _forget(self) -> None:
        self.path = None
        self.release()
        # With no save left to fight over, the lock's file can go.
        with suppress(OSError):
            self._lock_path.unlink()

    def _new_path(self) -> Path:
        # A coarse clock alone could give the same name twice.
        return self._folder / SAVES / file_name(_now(), f"{os.urandom(4).hex()}_{self.game_id}")

    # The autosave

    def keep_saving(
        self, snapshot: Callable[[], Replay], owner: object, failed: Callable[[Exception], None]
    ) -> None:
        """Write `snapshot()` every second, so that no way of dying costs more than two.

        If `owner` is dropped or the program ends, the game is written once more and let go. Of a
        run of failures, `failed` hears the first.
        """
        if self._orders is not None:
            return
        orders = self._orders = SimpleQueue()
        finalizer = weakref.finalize(owner, orders.put, _Order.SAVE_AND_LET_GO)

        def run() -> None:
            try:
                self._autosave(orders, snapshot, failed)
            finally:
                finalizer.detach()

        _autosaves[self] = in_background(run, daemon=True)

    def save_soon(self, order: _Order = _Order.SAVE) -> None:
        if (orders := self._orders) is not None:
            orders.put(order)

    def stop_saving(self) -> None:
        """This does not wait for a write that has begun, but none begins after it."""
        orders, self._orders = self._orders, None
        _autosaves.pop(self, None)
        if orders is not None:
            orders.put(_Order.SAVE)

    def _autosave(
        self,
        orders: SimpleQueue[_Order],
        snapshot: Callable[[], Replay],
        failed: Callable[[Exception], None],
    ) -> None:
        rest, is_failing = _INTERVAL, False
        while (order := _next_order(orders, rest)) and self._orders is orders:
            due = time.monotonic() + _INTERVAL
            # This waits for the session, which may be waiting for `busy`. So it comes first.
            replay = snapshot()
            with self.busy:
                if self._orders is not orders:
                    return
                try:
                    self.write(replay)
                    is_failing = False
                except (MinecoreError, OSError) as error:
                    if not is_failing:
                        failed(error)
                    is_failing = True
                if order is _Order.SAVE_AND_LET_GO:
                    self.release()
                    self.stop_saving()
            rest = max(due - time.monotonic(), _LEAST_REST)


# The thread of each game that this program keeps saving.
_autosaves: dict[SaveFile, threading.Thread] = {}


def _next_order(orders: SimpleQueue[_Order], rest: float) -> _Order:
    """One save serves all the orders that are waiting."""
    order = _Order.SAVE
    with suppress(Empty):
        order = orders.get(timeout=rest)
        while order is _Order.SAVE:
            order = orders.get_nowait()
    return order


@atexit.register
def _let_go(game_id: str | None = None) -> None:
    """Make this program's sessions hand over one game, or all."""
    for file, thread in list(_autosaves.items()):
        if game_id in (None, file.game_id):
            file.save_soon(_Order.SAVE_AND_LET_GO)
            thread.join(_PATIENCE_AT_EXIT)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def last_ending(folder: Path, game_id: str) -> Replay | None:
    """This game as it last left the saves, if it ever has."""
    pattern = f"*_{game_id}.minecore"
    paths = [path for place in (PENDING, REPLAYS) for path in (folder / place).glob(pattern)]
    with suppress(MinecoreError, OSError):
        return read_game(max(paths, key=lambda path: path.name)) if paths else None
    return None


def take_over(folder: Path, game_id: str) -> SaveFile | None:
    """The file of this game, on disk or not. `None` if another program goes on playing it."""
    _let_go(game_id)
    # A program that is letting go of the game renames its file one last time.
    for _ in range(2):
        paths = (path for path in game_files(folder / SAVES) if game_id_of(path) == game_id)
        if (file := SaveFile(folder, next(paths, None), game_id)).take():
            return file
    return None


def clear_leftovers(folder: Path) -> None:
    """Remove what a kill can leave: half-written files, and locks of games that have no save."""
    for place in folder, folder / SAVES, folder / PENDING:
        clear_drafts(place, ".*.tmp")
    saved = set(map(game_id_of, game_files(folder / SAVES)))
    with suppress(OSError):
        for path in (folder / LOCKS).glob("*.lock"):
            is_old = time.time() - path.stat().st_mtime > _STALE_LOCK_SECONDS
            if is_old and path.stem not in saved and not SaveFile(folder, path).is_in_use():
                path.unlink(missing_ok=True)
