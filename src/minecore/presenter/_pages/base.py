"""What every page is, and the context that the open pages share.

The open pages are a stack, with the game's at the bottom. The one on top gets the input, and is the
one that is shown. A page answers two questions, afresh each time: `actions`, what each of its
commands would do now, and `scene`, what it looks like.
"""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TypeAlias, TypeVar

import attrs

from minecore._session import Game
from minecore.records import DataFolder, Summary

from .._commands import KeyBindings
from .._scene import Command, File, Row, Scene, Sound
from .._settings import Options, Progress
from .._wording import error_words
from .._worker import Request, Stop, Worker

_T = TypeVar("_T")
# What each command does, by id. It is `None` for one that belongs here but does not apply now.
Actions: TypeAlias = dict[str, Callable[..., object] | None]
_PROGRESS_FILE = "player"


def when(applies: object, **actions: Callable[..., object]) -> Actions:
    return {id: action if applies else None for id, action in actions.items()}


@attrs.define
class Outbox:
    """The news for the next scene."""

    sounds: list[Sound] = attrs.Factory(list)
    announcements: list[str] = attrs.Factory(list)
    copied: str | None = None
    download: File | None = None


class Context:
    """The game, the stack of open pages, the player's settings, and the worker for slow work."""

    def __init__(
        self,
        game: Game,
        *,
        folder: DataFolder | None,
        settings: str | None,
        keys: KeyBindings,
        keyboard: bool,
        clock: Callable[[], float],
        executor: Executor,
    ) -> None:
        self.game, self.folder, self.clock = game, folder, clock
        self.settings, self.keys, self.keyboard = settings, keys, keyboard
        self.worker = Worker(executor)
        self.pages: list[BasePage] = []
        # Told on whichever page is on top, until the game or the page changes.
        self.notes: list[str] = []
        # Told first, until the player's next command or click.
        self.help_notice = ""
        self.outbox = Outbox()
        self.system_theme, self.system_reduces_motion = "light", False
        self.has_touch = False
        self.options = folder.settings(settings, Options) if folder and settings else Options()
        self.progress = folder.settings(_PROGRESS_FILE, Progress) if folder else Progress()

    @property
    def top(self) -> "BasePage":
        return self.pages[-1]

    @property
    def theme(self) -> str:
        chosen = (name for name in ("dark", "classic", "light") if getattr(self.options, name))
        return next(chosen, self.system_theme)

    @property
    def reduces_motion(self) -> bool:
        return self.options.reduce_motion or self.system_reduces_motion

    def key_for(self, command: str) -> str:
        """The key to name in a sentence, if there is one and the player has keys."""
        return "" if self.has_touch else self.keys.first(command)

    def open(self, page: "BasePage") -> None:
        """Put a page on top, in place of a dialog or of an earlier page of its kind."""
        for other in self.pages[1:]:
            if other.is_dialog or type(other) is type(page):
                other.close()
        self.pages.append(page)
        self.notes.clear()

    def back_to(self, page: "BasePage") -> None:
        while self.top is not page:
            self.top.close()

    def set_options(self, **values: Any) -> None:
        self.options = attrs.evolve(self.options, **values)
        if self.folder and self.settings:
            self.folder.change_settings(self.settings, Options, **values)

    def keep_progress(self, change: Callable[[Progress], dict[str, Any]]) -> None:
        """`change` gives new values from the old, which another program may have added to."""
        folder = self.folder
        values = change(folder.settings(_PROGRESS_FILE, Progress) if folder else self.progress)
        self.progress = attrs.evolve(self.progress, **values)
        if folder:
            folder.change_settings(_PROGRESS_FILE, Progress, **values)

    def note_help_for_saves(self, game_id: str | None = None) -> None:
        """A game that waits to be resumed is unfinished too, so help counts for it."""
        if self.game.folder and self.game.folder.note_help_for_saves(game_id):
            self.help_notice = "Your saved game is now assisted: it sets no record."

    def summaries(self) -> list[Summary]:
        """The records of each kind of game. This is slow work."""
        return self.folder.summaries() if self.folder else []

    def sound(self, sound: Sound) -> None:
        if self.options.sound or sound == "silence":
            self.outbox.sounds.append(sound)


class BasePage:
    # Whether a front end may show it in a dialog, over the page below.
    is_dialog = False

    def __init__(self, context: Context) -> None:
        self.context = context
        # What has just happened. It stands in for the page's usual words until the next change.
        self.news = ""

    def actions(self) -> Actions:
        raise NotImplementedError

    def scene(self) -> Scene:
        raise NotImplementedError

    def spoken(self, scene: Scene) -> str:
        """The scene's words, for someone who cannot see it."""
        return scene.words

    def typed(self, key: str) -> Command | None:
        """The command for a key that stands for itself here, such as a digit."""
        return None

    def move(self, rows: int, columns: int) -> None:
        """Answer an arrow key."""

    def tick(self) -> None:
        """Let time pass."""

    def say(self, news: str) -> None:
        self.news = news

    def close(self) -> None:
        """Take this page off the stack, with all that lie on it."""
        while self in self.context.pages:
            self.context.worker.cancel(self.context.pages.pop())

    def later(
        self,
        kind: str,
        work: Callable[[], _T],
        done: Callable[[_T], object],
        failed: Callable[[Exception], object] | None = None,
        stop: Stop | None = None,
    ) -> None:
        """Do slow work elsewhere. It must look only at a snapshot that is taken now."""
        failed = failed or (lambda error: self.say(error_words(error)))
        self.context.worker.submit(self, kind, Request(work, done, failed, stop or Stop()))


class ListPage(BasePage):
    """A page of rows, one of which the keys are on."""

    # How many rows stand side by side, where they are drawn as cards.
    across = 1

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # Unless the front end is made for the keyboard, none is until an arrow key is pressed.
        self.selected: int | None = 0 if context.keyboard else None

    def rows(self) -> tuple[Row, ...]:
        raise NotImplementedError

    def picked(self, place: int) -> None:
        """Answer the choice of a row that is enabled."""

    def move(self, rows: int, columns: int) -> None:
        last = len(self.rows()) - 1
        wanted = 0 if self.selected is None else self.selected + rows + columns
        self.selected = max(min(wanted, last), 0)

    def actions(self) -> Actions:
        def pick_selected() -> None:
            self._pick(self.selected or 0)

        can_pick = any(row.enabled for row in self.rows())
        return when(can_pick, pick=self._pick, select=pick_selected, accept=pick_selected)

    def _pick(self, place: int) -> None:
        rows = self.rows()
        if 0 <= place < len(rows) and rows[place].enabled:
            self.say("")
            self.picked(place)
