"""Keeping one session's games in the data folder. No failure here may stop a game.

A finished game is first written to `pending/`, then entered in the database, then moved to
`replays/`. Whatever is cut short stays pending, and is entered by the next program that can.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from minecore import formats
from minecore._core.board import Board
from minecore._core.errors import MinecoreError, printable
from minecore._core.replay import Replay
from minecore._core.view import Status

from ._database import add, connected, is_personal_best

_STAMP = "%Y%m%dT%H%M%S.%fZ"
_PATIENCE_IN_PLAY = 0.5


class Keeper:
    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._folder = Path(folder)
        self._notes: dict[str, None] = {}
        self._game = os.urandom(8).hex()
        self._recorded_win = False
        # The current game's save, and the save that is on offer.
        self._save: Path | None = None
        self._offer: tuple[Path, Replay] | None = None
        self._unreadable: set[Path] = set()

    def take_notes(self) -> list[str]:
        notes, self._notes = self._notes, {}
        return list(notes)

    def next_game(self) -> None:
        if self._save is not None:
            self._archive(self._save)
        self._game, self._save, self._recorded_win = os.urandom(8).hex(), None, False

    def finish(self, replay: Replay, end: Board) -> None:
        with self._noting("This game could not be kept"):
            path = self._write("pending", replay)
            self._replace_save(None)
            with self._noting("This game is kept, but is not in your records yet"):
                known = {path: (replay, end)}
                is_best = enter_pending(self._folder, _PATIENCE_IN_PLAY, known, self._game)
                if is_best and not self._recorded_win:
                    kind = f"{end.rules}{', no-guess' if replay.no_guess else ''}"
                    self._notes[f"New personal best for {kind}: {replay.time:.2f} s!"] = None
                self._recorded_win |= end.status is Status.WON

    def suspend(self, replay: Replay) -> None:
        with self._noting("This game could not be saved"):
            self._replace_save(self._write("saves", replay))

    def describe_saved(self) -> str | None:
        self._offer = next(self._saves(), None)
        if self._offer is None:
            return None
        replay = self._offer[1]
        minutes, seconds = divmod(int(replay.time), 60)
        return f"{replay.board.rules}, {minutes}:{seconds:02} played"

    def claim_saved(self, current: Replay | None) -> Replay | None:
        """Take the offered game. The `current` one, if it is in play, is saved in its turn."""
        offer = self._take_offer()
        if offer is None:
            return None
        if current is not None:
            self.suspend(current)
            self._save = None
        self.next_game()
        self._save, replay = offer
        self._game = self._save.stem.rpartition("_")[2]
        return replay

    def discard_saved(self) -> None:
        if offer := self._take_offer():
            self._archive(offer[0])

    def _take_offer(self) -> tuple[Path, Replay] | None:
        offer, self._offer = self._offer or next(self._saves(), None), None
        return offer

    def _saves(self) -> Iterator[tuple[Path, Replay]]:
        """Newest first. One that cannot be read is left alone, with a note."""
        for path in reversed(_files(self._folder / "saves")):
            if path != self._save and path not in self._unreadable:
                replay = None
                with self._noting("A saved game cannot be opened"):
                    replay = formats.load(path).replay
                if replay is None:
                    self._unreadable.add(path)
                else:
                    yield path, replay

    def _write(self, place: str, replay: Replay) -> Path:
        (self._folder / place).mkdir(parents=True, exist_ok=True)
        path = self._folder / place / f"{datetime.now(UTC):{_STAMP}}_{self._game}.minecore"
        formats.save(replay, path)
        return path

    def _replace_save(self, new: Path | None) -> None:
        old, self._save = self._save, new
        if old is not None and old != new:
            old.unlink(missing_ok=True)

    def _archive(self, path: Path) -> None:
        with self._noting("A saved game could not be put away"):
            _move_to_replays(path)

    @contextmanager
    def _noting(self, trouble: str) -> Iterator[None]:
        try:
            yield
        except (MinecoreError, OSError) as error:
            self._notes[printable(f"{trouble}: {error}")] = None


def enter_pending(
    folder: Path,
    patience: float,
    known: Mapping[Path, tuple[Replay, Board]] | None = None,
    game: str = "",
) -> bool:
    """Enter the pending games in the database. True if `game` is then a personal best."""
    paths = _files(folder / "pending")
    if not paths and not game:
        return False
    entered = []
    with connected(folder, writing=True, patience=patience) as database:
        assert database is not None
        for path in paths:
            # Another program may have entered it meanwhile, or a newer one have written it.
            with suppress(MinecoreError, OSError, ValueError):
                replay, end = (known or {}).get(path) or _read(path)
                stamp, _, name = path.stem.rpartition("_")
                finished = datetime.fromisoformat(stamp).isoformat(timespec="microseconds")
                add(database, name, finished, replay, end)
                entered.append(path)
        is_best = is_personal_best(database, game)
    for path in entered:
        _move_to_replays(path)
    return is_best


def _read(path: Path) -> tuple[Replay, Board]:
    replay = formats.load(path).replay
    if replay is None:
        raise MinecoreError("no game")
    return replay, replay.board_at()


def _files(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("[!.]*.minecore"))
    except OSError:
        return []


def _move_to_replays(path: Path) -> None:
    replays = path.parent.with_name("replays")
    replays.mkdir(exist_ok=True)
    with suppress(FileNotFoundError):
        path.replace(replays / path.name)
