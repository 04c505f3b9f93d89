"""A session's store in the data folder. Its members are documented on the Protocol `Store`."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from minecore._core import Board, MinecoreError, Mode, Replay, Status, minutes

from ._autosave import close_autosave_of
from ._database import BusyError
from ._folder import PENDING, SAVES, game_files, game_id_of
from ._kept_game import KeptGame
from ._notes import Notes
from ._pending import PATIENCE, clear_leftovers, entering, read_game
from ._queries import is_personal_best
from ._save_file import SaveFile, clear_stale_locks, take_by_id

_NOT_ENTERED = "This game is kept, but is not in your records yet"
_NOT_OPENED = "A saved game cannot be opened"
# More pending games than this would take too long to enter while the player waits.
_FEW_GAMES = 5


class _Offer(NamedTuple):
    path: Path
    replay: Replay


class Keeper:
    def __init__(self, folder: str | os.PathLike[str], game_id: str = "") -> None:
        # Absolute, since the program may change its working folder while a game goes on.
        self._folder = Path(folder).absolute()
        self._notes = Notes()
        # The name comes from a file, and goes into the names of files.
        known = game_id if re.fullmatch("[0-9a-f]{16}", game_id) else ""
        self._game = KeptGame(SaveFile(self._folder, game_id=known), self._notes)
        # A restored game, until it has taken over its save. Just to look at it takes nothing.
        self._restored = self._game if known else None
        self._offer: _Offer | None = None
        self._unreadable: set[Path] = set()
        clear_leftovers(self._folder)
        clear_stale_locks(self._folder)

    def __reduce__(self) -> tuple[object, ...]:
        # A copy of a session plays a game of its own.
        return Keeper, (self._folder,)

    @property
    def game_id(self) -> str:
        return self._game.game_id

    def take_notes(self) -> list[str]:
        return self._notes.take()

    def take_back(self) -> bool:
        is_ours = self._take_over() if self._game is self._restored else self._game.take_back()
        if not is_ours:
            self._game = self._new_game()
        return is_ours

    def keep(self, snapshot: Callable[[], Replay], *, at_once: bool = False) -> None:
        self._game.keep(snapshot, self, at_once=at_once)

    def hand_over(self, replay: Replay) -> None:
        if self._game is not self._restored or self._take_over():
            self._game.hand_over(replay)

    def leave(self) -> None:
        if self._game is not self._restored:
            self._game.leave()
        self._game = self._new_game()

    def finish(self, replay: Replay, end: Board) -> None:
        with self._notes.on_failure("This game could not be kept"):
            self._record(self._game.finish(replay), replay, end)

    def describe_saved(self) -> str | None:
        self._offer = next(self._offers(), None)
        if self._offer is None:
            return None
        replay = self._offer.replay
        return f"{replay.board.rules}, {minutes(replay.time)} played"

    def claim_saved(self, current: Replay | None) -> Replay | None:
        claim = self._claim()
        if claim is None:
            return None
        if current is None:
            self.leave()
        else:
            self.hand_over(current)
        file, replay = claim
        self._game = KeptGame(file, self._notes)
        return replay

    def discard_saved(self) -> None:
        if claim := self._claim():
            KeptGame(claim[0], self._notes).leave()

    def _new_game(self) -> KeptGame:
        return KeptGame(SaveFile(self._folder), self._notes)

    def _take_over(self) -> bool:
        close_autosave_of(self.game_id)
        with self._notes.on_failure(_NOT_OPENED):
            if file := take_by_id(self._folder, self.game_id):
                self._game = KeptGame(file, self._notes)
                return True
        return False

    def _claim(self) -> tuple[SaveFile, Replay] | None:
        """Take the game that was offered, or else the newest that is free."""
        offered, self._offer = self._offer, None
        for path, replay in [offered] if offered else self._offers():
            file = SaveFile(self._folder, path)
            with self._notes.on_failure(_NOT_OPENED):
                if file.take():
                    return file, replay
                if offered:
                    self._notes.add("That game is no longer saved", "another program has taken it")
        return None

    def _offers(self) -> Iterator[_Offer]:
        """The saves that no program is playing, newest first."""
        for path in reversed(game_files(self._folder / SAVES)):
            if game_id_of(path) == self._game.game_id or path in self._unreadable:
                continue
            try:
                offer = self._look_at(path)
            except FileNotFoundError:
                continue
            except (MinecoreError, OSError) as error:
                self._notes.add(_NOT_OPENED, error)
                self._unreadable.add(path)
                continue
            if offer:
                yield offer

    def _look_at(self, path: Path) -> _Offer | None:
        file = SaveFile(self._folder, path)
        if file.is_in_use():
            return None
        if self._offer and self._offer.path == path:
            return self._offer
        replay, end = read_game(path)
        if end.status is Status.PLAYING:
            return _Offer(path, replay)
        # Its program died as the game ended, or never saw the time run out.
        if file.take():
            self._record(file.end_in(PENDING), replay, end)
        return None

    def _record(self, path: Path, replay: Replay, end: Board) -> None:
        """Enter a pending game at once if that needs no waiting, and else in the background."""

        def enter(patience: float) -> None:
            with entering(self._folder, patience, {path: (replay, end)}) as database:
                # A win that is undone and played again is no news.
                is_best = not replay.assisted and is_personal_best(database, game_id_of(path))
            if is_best:
                kind = Mode.of(replay).title(end.rules)
                self._notes.add(f"New personal best for {kind}", f"{replay.time:.2f} s!")

        def enter_later() -> None:
            with self._notes.on_failure(_NOT_ENTERED):
                enter(PATIENCE)

        with self._notes.on_failure(_NOT_ENTERED):
            with suppress(BusyError):
                if len(game_files(self._folder / PENDING)) <= _FEW_GAMES:
                    return enter(patience=0)
            threading.Thread(target=enter_later, name="minecore records", daemon=True).start()
        return None
