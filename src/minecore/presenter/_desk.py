"""What all pages share: the game, the pile of open pages, the options and the worker."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import attrs

from minecore._core import Cell, cell_name
from minecore._session.protocols import Game

from ._scene import Scene, Sound
from ._storage.json_file import JsonFile
from ._storage.options import Options
from ._storage.progress import Progress
from ._worker import Job, Stop, Worker, in_words

_T = TypeVar("_T")
# The commands that apply now, by id.
Actions: TypeAlias = dict[str, Callable[..., object]]


def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def name_cell(cell: Cell) -> str:
    return unbroken(cell_name(cell))


def joined(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def when(applies: object, **actions: Callable[..., object]) -> Actions:
    return actions if applies else {}


class Sheet:
    """An open page. The game's is at the bottom of the pile, and the top one gets the input."""

    # Whether a front end may show it in a dialog, over the page below.
    is_dialog = False

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        # What has just happened. It stands in for the page's usual words until the next change.
        self.news = ""

    def actions(self) -> Actions:
        raise NotImplementedError

    def scene(self) -> Scene:
        raise NotImplementedError

    def move(self, rows: int, columns: int) -> None:
        """Answer an arrow key."""

    def tick(self) -> None:
        """Let time pass."""

    def say(self, news: str) -> None:
        self.news = news

    def close(self) -> None:
        self.desk.close(self)

    def later(
        self,
        kind: str,
        work: Callable[[], _T],
        done: Callable[[_T], object],
        failed: Callable[[Exception], object] | None = None,
        stop: Stop | None = None,
    ) -> None:
        """Do slow work elsewhere. It must look only at a snapshot that is taken now."""
        failed = failed or (lambda error: self.say(in_words(error)))
        self.desk.worker.submit(self, kind, Job(work, done, failed, stop or Stop()))


class Desk:
    def __init__(
        self,
        game: Game,
        *,
        folder: Path,
        settings: str | None,
        keys: Mapping[str, str],
        keyboard: bool,
        clock: Callable[[], float],
        executor: Executor,
    ) -> None:
        self.game, self.folder, self.clock = game, folder, clock
        self.keys, self.keyboard = keys, keyboard
        self.worker = Worker(executor)
        self.pile: list[Sheet] = []
        # Told on whichever page is on top, until the game or the page changes.
        self.notes: list[str] = []
        self.sounds: list[Sound] = []
        self.copied: str | None = None
        note = self.notes.append
        self._options_file = (
            JsonFile(folder / f"{settings}.json", Options, "settings", note) if settings else None
        )
        self._progress_file = JsonFile(folder / "player.json", Progress, "values", note)
        self.options = self._options_file.load() if self._options_file else Options()
        self.progress = self._progress_file.load()

    @property
    def top(self) -> Sheet:
        return self.pile[-1]

    @property
    def keeps_options(self) -> bool:
        return self._options_file is not None

    def open(self, sheet: Sheet) -> None:
        """Put a page on top, in place of a dialog or of an earlier page of its kind."""
        for other in self.pile[1:]:
            if other.is_dialog or type(other) is type(sheet):
                self.close(other)
        self.pile.append(sheet)
        self.notes.clear()

    def close(self, sheet: Sheet) -> None:
        """Take a page off the pile, with all that lies on it."""
        while sheet in self.pile:
            self.worker.cancel(self.pile.pop())

    def back_to(self, sheet: Sheet) -> None:
        while self.top is not sheet:
            self.close(self.top)

    def set_options(self, **values: Any) -> None:
        self.options = attrs.evolve(self.options, **values)
        if self._options_file:
            self._options_file.store(**values)

    def keep_progress(self, change: Callable[[Progress], dict[str, Any]]) -> None:
        """`change` gives new values from the old, which another program may have added to."""
        values = change(self._progress_file.load())
        self.progress = attrs.evolve(self.progress, **values)
        self._progress_file.store(**values)

    def sound(self, sound: Sound) -> None:
        if self.options.sound or sound == "silence":
            self.sounds.append(sound)

    def key_for(self, command: str) -> str:
        """The first key that the front end has for a command, or nothing."""
        return self.keys.get(command, "").partition(", ")[0]
