"""One game on disk, from its first autosave until it ends, is left or is handed over."""

import threading
from collections.abc import Callable
from pathlib import Path

from minecore._core import MinecoreError, Replay, TimedMove
from minecore.formats._bytes import check_length
from minecore.formats._native import move_line, write_game

from ._autosave import Autosave
from ._folder import PENDING, REPLAYS
from ._notes import Notes
from ._save_file import SaveFile

_NOT_SAVED = "This game could not be saved"


class KeptGame:
    """The session calls this under its own lock, so only the autosave runs beside those calls."""

    def __init__(self, file: SaveFile, notes: Notes) -> None:
        self.game_id = file.game_id
        self._file = file
        self._notes = notes
        self._disk = threading.RLock()
        self._autosave: Autosave | None = None
        self._encoder = _Encoder()
        self._written = b""
        self._is_failing = False
        # A game that the player saved or resumed is never thrown away.
        self._is_wanted = file.path is not None

    def take_back(self) -> bool:
        """End a hand-over. False if another program has resumed the game."""
        if self._autosave is not None:
            return True
        with self._notes.on_failure(_NOT_SAVED), self._disk:
            return self._file.take()
        return False

    def keep(self, snapshot: Callable[[], Replay], owner: object, *, at_once: bool) -> None:
        if self._autosave is None:
            self._autosave = Autosave(
                self.game_id, lambda run: self._save(snapshot(), run), self._close, owner
            )
        if at_once:
            self._autosave.hurry()

    def hand_over(self, replay: Replay) -> None:
        if self.take_back():
            self._stop_autosave()
            self._is_wanted = True
            with self._disk:
                with self._notes.on_failure(_NOT_SAVED):
                    self._file.write(self._encoder.encode(replay))
                self._file.release()

    def finish(self, replay: Replay) -> Path:
        self._stop_autosave()
        with self._disk:
            return self._file.end_in(PENDING, self._encoder.encode(replay))

    def leave(self) -> None:
        """The player goes on to another game, and should not wait for a write to this one."""
        self._stop_autosave()
        if self._disk.acquire(blocking=False):
            try:
                self._put_away()
            finally:
                self._disk.release()
        else:
            threading.Thread(target=self._put_away, name="minecore put away").start()

    def _put_away(self) -> None:
        with self._notes.on_failure("A saved game could not be put away"), self._disk:
            try:
                if self._file.take() and self._is_wanted and self._file.path:
                    self._file.end_in(REPLAYS)
                elif not self._is_wanted:
                    self._file.delete()
            finally:
                self._file.release()

    def _stop_autosave(self) -> None:
        if self._autosave is not None:
            self._autosave.stop()
        self._autosave = None

    def _save(self, replay: Replay, run: Autosave) -> None:
        with self._disk:
            if run.stopped:
                return
            try:
                data = self._encoder.encode(replay)
                if data != self._written or self._file.path is None:
                    self._file.write(data)
                self._written, self._is_failing = data, False
            except (MinecoreError, OSError) as error:
                if not self._is_failing:
                    self._notes.add(_NOT_SAVED, error)
                self._is_failing = True

    def _close(self, run: Autosave) -> None:
        with self._disk:
            if not run.stopped:
                self._autosave = None
                self._file.release()


class _Encoder:
    """Keeps the text of each move, since a long game is written again and again."""

    def __init__(self) -> None:
        self._moves: tuple[TimedMove, ...] = ()
        self._lines: list[str] = []

    def encode(self, replay: Replay) -> bytes:
        # Moves come and go at the end only, so all that lie before a shared one are shared too.
        shared = min(len(self._moves), len(replay.moves))
        while shared and self._moves[shared - 1] is not replay.moves[shared - 1]:
            shared -= 1
        lines = [*self._lines[:shared], *map(move_line, replay.moves[shared:])]
        self._moves, self._lines = replay.moves, lines
        data = write_game(replay, lines)
        check_length(len(data))
        return data
