"""The data folder, and the one object through which a program uses it.

A session tells its `DataFolder` what becomes of the game in play: it goes on, is handed over, ends
or is left. The presenter asks the same object for the records and the settings. Other programs may
be using the folder at the same time, and any of them may be killed at any moment.

No trouble with storage stops a game: it becomes a note for the player. Nor does a move wait for a
disk or a database that is busy: that work goes on in the background.
"""

import os
import re
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import attrs
import platformdirs

from minecore._core import (
    Board,
    InvalidValueError,
    MinecoreError,
    Mode,
    Replay,
    Status,
    brief,
    heading,
    minutes,
    printable,
    whole_number,
)

from ._database import (
    PATIENCE,
    BusyError,
    Entry,
    backlog,
    counts_if_left,
    deal_of,
    is_abandoned,
    reading,
    writing,
)
from ._game_files import (
    SAVES,
    SaveFile,
    clear_leftovers,
    game_files,
    game_id_of,
    in_background,
    last_ending,
    read_game,
    take_over,
)
from ._results import (
    PastGame,
    Summary,
    Verdict,
    is_personal_best,
    past_games,
    summaries_of,
    verdict_on,
)
from ._settings import NewerSettingsError, Settings, read_settings, write_settings

_NOT_SAVED = "This game could not be saved"
_NOT_OPENED = "A saved game cannot be opened"
_NOT_ENTERED = "This game is kept, but is not in your records yet"
# More games than this would take too long to enter while the player waits.
_FEW_GAMES = 5
# How many seconds a new game waits for a write of the last one.
_SHORT_WAIT = 0.2
_MOST_ROWS = 2**62

# The threads that put away a game which this program left while its disk was busy.
_putting_away: weakref.WeakSet[threading.Thread] = weakref.WeakSet()


def data_folder() -> Path:
    """`MINECORE_HOME`, or else the platform's usual place. It need not exist yet."""
    if home := os.environ.get("MINECORE_HOME"):
        return Path(os.path.expanduser(home))
    return platformdirs.user_data_path("minecore", appauthor=False)


def history(
    *, folder: str | os.PathLike[str] | None = None, limit: int | None = None, offset: int = 0
) -> list[PastGame]:
    """Finished and abandoned games, newest first: at most `limit`, after skipping `offset`."""
    place = data_folder() if folder is None else folder
    return DataFolder(place).history(limit=limit, offset=offset)


def summaries(*, folder: str | os.PathLike[str] | None = None) -> list[Summary]:
    """A summary for each kind of game played, from `folder` or else the user's data folder."""
    return DataFolder(data_folder() if folder is None else folder).summaries()


class _Offer(NamedTuple):
    path: Path
    replay: Replay


class DataFolder:
    """Saves, past games, records and settings. It goes wherever a path does.

    It follows one game at a time, whose session calls it from one thread at a time. Any thread may
    ask for records, settings and notes. With a `game_id`, the first game is a restored one, which
    the folder may know already.
    """

    def __init__(self, path: str | os.PathLike[str], game_id: str = "") -> None:
        # Absolute, since the program may change its working folder while a game goes on.
        self.path = Path(path).absolute()
        # Just to look at a restored game takes nothing: its next move takes over its save. The id
        # comes from a file and goes into the names of files, so only one like ours will do.
        self._is_restored = bool(re.fullmatch("[0-9a-f]{16}", game_id))
        self._file = SaveFile(self.path, game_id=game_id if self._is_restored else "")
        self._offer: _Offer | None = None
        self._unreadable: set[Path] = set()
        self._verdicts: dict[str, Verdict] = {}
        # By subject, so that a trouble that comes again is told once.
        self._notes: dict[str, str] = {}
        clear_leftovers(self.path)

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    __str__ = __fspath__

    def __repr__(self) -> str:
        return f"DataFolder({os.fspath(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        # A copy of a session plays a game of its own.
        return DataFolder, (self.path,)

    def take_notes(self) -> list[str]:
        """News for the player, each given once."""
        return [note for subject in list(self._notes) if (note := self._notes.pop(subject, ""))]

    # Records and settings

    def history(self, *, limit: int | None = None, offset: int = 0) -> list[PastGame]:
        limit = _MOST_ROWS if limit is None else _row_count(limit, "limit")
        offset = _row_count(offset, "offset")
        _wait_for_left_games()
        with reading(self.path) as database:
            return past_games(database, self.path, limit, offset)

    def summaries(self) -> list[Summary]:
        _wait_for_left_games()
        with reading(self.path) as database:
            return summaries_of(database, self.path)

    def settings(self, name: str, kind: type[Settings]) -> Settings:
        """What the file `name`.json holds, as an attrs class whose fields all have defaults."""
        path = self.path / f"{name}.json"
        try:
            return read_settings(path, kind)
        except NewerSettingsError:
            trouble = "is from a newer minecore"
        except (OSError, ValueError):
            trouble = "is damaged"
        self._notes[name] = printable(f"The file {path} {trouble}, so the default settings apply.")
        return kind()

    def change_settings(self, name: str, kind: type[Settings], /, **values: object) -> None:
        path = self.path / f"{name}.json"
        try:
            write_settings(path, kind, values)
        except OSError as error:
            self._note(f"The file {path} cannot be written", f"{error.strerror}.")

    # The game in play

    @property
    def game_id(self) -> str:
        return self._file.game_id

    @property
    def verdict(self) -> Verdict:
        """What the records held against the game that has ended, on entering it."""
        return self._verdicts.get(self.game_id, Verdict())

    def has_save_on_board_of(self, replay: Replay) -> bool:
        """Whether the player knows this seed's board from another game that is not over yet."""
        for path in game_files(self.path / SAVES):
            if game_id_of(path) == self.game_id:
                continue
            with suppress(MinecoreError, OSError, ValueError):
                saved = read_game(path)
                if deal_of(saved) == deal_of(replay) and counts_if_left(saved):
                    return True
        return False

    def take_back(self) -> bool:
        """End any hand-over. If the game is no longer ours, go on with a copy and say False.

        Another program may have it, or it may have been abandoned before it was restored.
        """
        is_ours = self._take()
        if not is_ours:
            self._follow(SaveFile(self.path))
        return is_ours

    def keep(self, snapshot: Callable[[str], Replay], owner: object, *, at_once: bool) -> None:
        """Keep saving the game while `owner` lives. Another thread calls `snapshot(game_id)`."""
        file = self._file
        file.keep_saving(partial(snapshot, file.game_id), owner, partial(self._note, _NOT_SAVED))
        if at_once:
            file.save_soon()

    def hand_over(self, replay: Replay) -> None:
        """Save the game, and let others resume it."""
        if self._take():
            file = self._file
            file.stop_saving()
            file.is_wanted = True
            with self._on_failure(_NOT_SAVED):
                file.write(replay)
            file.release()

    def finish(self, replay: Replay, end: Board) -> None:
        """Put a game that is won or lost in the records."""
        self._file.stop_saving()
        # One that was left on this board must be entered first, to make this one a repeat.
        _wait_for_left_games()
        with self._on_failure("This game could not be kept"):
            self._enter(Entry(self._file.move_to_pending(replay), replay, end))

    def leave(self, replay: Replay, end: Board) -> None:
        """Go on to a new game. The old one is abandoned, if it is unfinished and counts."""
        counts = is_abandoned(replay, end)
        is_ours = not self._is_restored or (counts and self._take())
        file = self._file
        self._follow(SaveFile(self.path))
        if not is_ours:
            return

        def put_away() -> None:
            with self._on_failure("The game that you left could not be kept"), file.busy:
                try:
                    if not file.take():
                        return
                    if counts or (end.status is Status.PLAYING and file.is_wanted):
                        self._enter(Entry(file.move_to_pending(replay), replay, end))
                    else:
                        file.delete()
                finally:
                    file.release()

        if file.busy.acquire(timeout=_SHORT_WAIT):
            file.busy.release()
            put_away()
        else:
            _putting_away.add(in_background(put_away, daemon=False))

    def _take(self) -> bool:
        with self._on_failure(_NOT_SAVED):
            if not self._is_restored:
                return self._file.take()
            file = take_over(self.path, self.game_id)
            if file and (file.path or not self._was_abandoned()):
                self._follow(file)
                return True
        return False

    def _was_abandoned(self) -> bool:
        left = last_ending(self.path, self.game_id)
        return left is not None and is_abandoned(left, left.board_at())

    def _follow(self, file: SaveFile) -> None:
        self._file.stop_saving()
        self._file, self._is_restored = file, False

    def _enter(self, entry: Entry) -> None:
        """Enter a pending game at once if that needs no waiting, and else in the background."""
        game_id, replay = game_id_of(entry.path), entry.replay

        def enter(patience: float) -> None:
            with writing(self.path, patience, entry) as database:
                self._verdicts[game_id] = verdict_on(database, game_id)
                # A win that is undone and played again is no news.
                is_best = not replay.assisted and is_personal_best(database, game_id)
            if is_best:
                kind = heading(Mode.of(replay).title(replay.board.rules))
                self._note(f"New personal best for {kind}", f"{replay.time:.2f} s!")

        def enter_later() -> None:
            with self._on_failure(_NOT_ENTERED):
                enter(PATIENCE)

        with self._on_failure(_NOT_ENTERED):
            with suppress(BusyError):
                if backlog(self.path) <= _FEW_GAMES:
                    enter(patience=0)
                    return
            in_background(enter_later, daemon=True)

    # Games that no program is playing

    def offer(self) -> str | None:
        """Describe the newest of them. It is the one that `resume` and `decline` then take."""
        self._offer = next(self._offers(), None)
        if self._offer is None:
            return None
        replay = self._offer.replay
        return f"{replay.board.rules}, {minutes(replay.time)} played"

    def resume(self, current: Replay | None) -> Replay | None:
        """Follow the offered game. The `current` one, if it is under way, is handed over."""
        claimed = self._claim()
        if claimed is None:
            return None
        if current is not None:
            self.hand_over(current)
        file, replay = claimed
        self._follow(file)
        return replay

    def decline(self) -> None:
        """Move the offered game to the replays. It is abandoned, if it counts."""
        if claimed := self._claim():
            with self._on_failure("A saved game could not be put away"):
                self._end_save(*claimed)

    def note_help_for_saves(self, game_id: str | None = None) -> bool:
        """Make the saved games assisted, or only that one. True if that is news for any."""
        offers = [each for each in self._offers() if game_id in (None, game_id_of(each.path))]
        if all(replay.assisted for _, replay in offers):
            return False
        # A file that is written becomes the newest, so the oldest goes first.
        for path, replay in reversed(offers):
            file = SaveFile(self.path, path)
            with self._on_failure(_NOT_SAVED):
                if file.take():
                    file.write(attrs.evolve(replay, assisted=True))
            file.release()
        self._offer = None
        return True

    def _claim(self) -> tuple[SaveFile, Replay] | None:
        """Take the game that was offered, or else the newest that is free."""
        offered, self._offer = self._offer, None
        for path, replay in [offered] if offered else self._offers():
            file = SaveFile(self.path, path)
            with self._on_failure(_NOT_OPENED):
                if file.take():
                    return file, replay
                if offered:
                    self._note("That game is no longer saved", "another program has taken it")
        return None

    def _offers(self) -> Iterator[_Offer]:
        """Newest first."""
        for path in reversed(game_files(self.path / SAVES)):
            if game_id_of(path) == self.game_id or path in self._unreadable:
                continue
            try:
                offer = self._look_at(path)
            except FileNotFoundError:
                continue
            except (MinecoreError, OSError) as error:
                self._note(_NOT_OPENED, error)
                self._unreadable.add(path)
                continue
            if offer:
                yield offer

    def _look_at(self, path: Path) -> _Offer | None:
        file = SaveFile(self.path, path)
        if file.is_in_use():
            return None
        if self._offer and self._offer.path == path:
            return self._offer
        replay = read_game(path)
        if replay.board_at().status is Status.PLAYING:
            return _Offer(path, replay)
        # Its program died as the game ended, or never saw the time run out.
        if file.take():
            self._end_save(file, replay)
        return None

    def _end_save(self, file: SaveFile, replay: Replay) -> None:
        try:
            self._enter(Entry(file.move_to_pending(), replay, replay.board_at()))
        finally:
            file.release()

    def _note(self, subject: str, detail: object) -> None:
        self._notes[subject] = printable(f"{subject}: {detail}")

    @contextmanager
    def _on_failure(self, subject: str) -> Iterator[None]:
        try:
            yield
        except (MinecoreError, OSError) as error:
            self._note(subject, error)


def _wait_for_left_games() -> None:
    for thread in list(_putting_away):
        thread.join(PATIENCE)


def _row_count(number: int, name: str) -> int:
    if whole_number(number, name) < 0:
        raise InvalidValueError(f"{name} must be at least 0, not {brief(number)}")
    return min(int(number), _MOST_ROWS)
