"""The presenter's face: input goes to the page on top, and a scene comes back."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from typing import Self

import attrs

from minecore._core import Button, Cell, GradeLike, as_cell, as_grade, heading, require
from minecore._session import Game
from minecore.records import DataFolder

from ._commands import COMMANDS, DIRECTIONS, KeyBindings, arguments, button
from ._menu import GameMenu
from ._pages.base import Actions, BasePage, Context, ListPage, Outbox, when
from ._pages.board import BoardPage
from ._pages.forms import FormPage
from ._pages.game import GamePage
from ._pages.help import HelpPage
from ._pages.history import HistoryPage
from ._pages.levels import LevelsPage, OfferPage, invitation
from ._pages.practice import PracticePage
from ._scene import Command, Scene, changed_cells
from ._sharing import Sharing
from ._wording import joined, with_times_unbroken
from ._worker import DaemonThreads

# How far an arrow key goes with Shift.
_JUMP = 5
# In a form, any other key is typing.
_FORM_KEYS = "enter", "esc", "up", "down"
_AT_THE_CURSOR = "select", "accept", "flag", "question", "write"
_NOW_ASSISTED = "This game is now assisted: it sets no record."


class Presenter:
    """Turns a front end's input into changes of `game`, and gives it a `Scene` to draw.

    `keys` says, by command id, which keys the front end binds, such as "F2, N"; `KEYS` has the
    usual ones. `controls` holds any further sections for the help page. Options are kept under the
    name `settings`, or not at all without one. A `keyboard` front end always shows a cursor, and
    starts on a board, where others start by asking for a level. `folder` is the data folder, if not
    the game's. Without `paths`, files come and go as `File`s only. Slow work goes to `executor`,
    which must run it in this process. Call the presenter itself from one thread at a time.

    >>> import minecore as mc
    >>> game = mc.Session.from_board(mc.Board.from_layout("*..."))
    >>> with Presenter(game) as presenter:
    ...     presenter.move(0, 3)
    ...     presenter.run("select")
    ...     print(presenter.scene().view, presenter.scene().mood)
    F100 won
    """

    def __init__(
        self,
        game: Game,
        *,
        keys: Mapping[str, str] | None = None,
        controls: Mapping[str, Mapping[str, str]] | None = None,
        settings: str | None = None,
        keyboard: bool = False,
        folder: str | os.PathLike[str] | None = None,
        paths: bool = True,
        clock: Callable[[], float] = time.monotonic,
        executor: Executor | None = None,
    ) -> None:
        require(game, Game, "game")
        self._context = context = Context(
            game,
            folder=game.folder if folder is None else DataFolder(folder),
            settings=settings,
            keys=KeyBindings(keys or {}),
            keyboard=keyboard,
            clock=clock,
            executor=executor or DaemonThreads(),
        )
        self._controls, self._paths = controls or {}, paths
        self._game_page = GamePage(context)
        context.pages.append(self._game_page)
        self._menu = GameMenu(context, self._game_page)
        self._sharing = Sharing(context, self._menu, paths=paths)
        self._hidden = self._closed = False
        self._was_assisted = game.assisted
        self._last: Scene | None = None
        self._last_announced = ""
        # The whole table as it was last given, and the state that it was made for.
        self._table: tuple[object, tuple[Command, ...]] = None, ()
        with self._input():
            self._greet()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def run(self, command: str, value: object = None) -> None:
        """Carry out a command, if it applies now. A button or a key gives its own `value`."""
        values = arguments(command, value)
        with self._input():
            if action := self._actions().get(command):
                self._context.help_notice = ""
                action(*values)

    def command_for(self, key: str, *, cursor_in_sight: bool = True) -> Command | None:
        """What a key, such as "H", "Ctrl+S" or "Shift+Up", means on the page that is open.

        If the cursor has been scrolled out of sight, a key that would act there only shows it.
        """
        require(key, str, "key")
        page, bound_to = self._context.top, self._context.keys.bound_to
        plain = key[len("Shift+") :] if key.casefold().startswith("shift+") else key
        if isinstance(page, FormPage) and plain.casefold() not in _FORM_KEYS:
            return None
        ids, own = bound_to(key) or bound_to(plain), page.actions()
        if plain != key and (directions := [id for id in ids if id in DIRECTIONS]):
            return button(directions[0], value=_JUMP)
        # The page's own commands come first, and then those that apply everywhere.
        ids = [id for id in ids if id in own] or [id for id in ids if id in self._actions()]
        id = next((id for id in ids if own.get(id)), ids[0] if ids else None)
        command = page.typed(plain) or (button(id) if id else None)
        has_cursor = isinstance(page, BoardPage) and page.cursor is not None
        if command and command.id in _AT_THE_CURSOR and has_cursor and not cursor_in_sight:
            return button("up", value=0)
        return command

    def move(self, rows: int, columns: int) -> None:
        """An arrow key: it moves the cursor, the selection or a replay."""
        with self._input():
            self._context.top.move(rows, columns)

    def point(self, cell: Cell | None) -> None:
        """The pointer is over this cell, or over none."""
        if isinstance(page := self._context.top, BoardPage):
            # The scene that was pointed at may have shown a larger board.
            on_board = cell is not None and page.view.nearest(cell) == as_cell(cell)
            page.pointer = as_cell(cell) if on_board else None

    def press(self, button: Button) -> None:
        """A mouse button goes down where the pointer is."""
        with self._input():
            if isinstance(page := self._context.top, BoardPage):
                self._context.help_notice = ""
                page.press(button)

    def release(self, button: Button) -> None:
        """A mouse button comes up where the pointer is."""
        with self._input():
            if isinstance(page := self._context.top, BoardPage):
                page.release(button)

    def fill(self, name: str, text: str) -> None:
        """A field of the form now holds this text."""
        require(text, str, "text")
        if isinstance(page := self._context.top, FormPage):
            page.fill(name, text)

    def hide(self, hidden: bool) -> None:
        """Say whether the board is out of sight: minimised, or behind the system's dialog."""
        with self._input():
            self._hidden = hidden

    def follow_system(
        self, *, dark: bool = False, reduce_motion: bool = False, touch: bool = False
    ) -> None:
        """Say what the system prefers. The theme follows it until the player chooses another.

        With `touch`, the words speak of taps and long presses, and name no keys.
        """
        self._context.has_touch = bool(touch)
        self._context.system_theme = "dark" if dark else "light"
        self._context.system_reduces_motion = bool(reduce_motion)

    def tick(self) -> None:
        """Call it a few times a second, and at every frame while the scene is `busy`."""
        with self._input():
            for page in dict.fromkeys([self._game_page, self._context.top]):
                page.tick()

    def scene(self) -> Scene:
        """What to show now. Draw every scene, since each tells only what is new."""
        self._game_page.catch_up()
        context, actions = self._context, self._actions()
        scene = self._scene_of(context.top, actions)
        behind = self._scene_of(context.pages[-2], {}) if context.top.is_dialog else None
        told = (
            scene.message if behind else joined(context.help_notice, scene.message, *context.notes)
        )
        if context.folder and not self._paths:
            told = told.replace(os.path.join(context.folder.path, ""), "")
            told = told.replace(os.fspath(context.folder.path), "the data folder")
        scene = attrs.evolve(scene, message=told, busy=scene.busy or context.worker.busy)
        outbox, context.outbox = context.outbox, Outbox()
        file_name, file_kinds = self._sharing.save_as()
        self._last = attrs.evolve(
            scene,
            commands=self._commands(actions),
            behind=behind,
            file_name=file_name,
            file_kinds=file_kinds,
            changed=changed_cells(self._last, scene),
            sounds=tuple(outbox.sounds),
            copied=outbox.copied,
            download=outbox.download,
            announcement=joined(*outbox.announcements, self._new_words(scene)),
            closed=self._closed,
        )
        return self._last

    def close(self) -> None:
        """Drop all slow work, and keep the game for the next start."""
        self._closed = True
        for page in self._context.pages:
            self._context.worker.cancel(page)
        self._context.game.save()

    @contextmanager
    def _input(self) -> Iterator[None]:
        """After any input, apply the two rules, and hand over the slow work that is done."""
        context, game = self._context, self._context.game
        self._game_page.catch_up()
        yield
        self._cover()
        context.worker.deliver()
        self._cover()
        notes = game.take_notes() + (context.folder.take_notes() if context.folder else [])
        context.notes = list(dict.fromkeys([*context.notes, *map(with_times_unbroken, notes)]))
        if game.assisted != self._was_assisted:
            self._was_assisted = game.assisted
            context.help_notice = _NOW_ASSISTED if game.assisted else ""

    def _cover(self) -> None:
        self._game_page.cover(self._hidden or self._context.top is not self._game_page)

    def _actions(self) -> Actions:
        context, top = self._context, self._context.top
        history = partial(HistoryPage, context, self._sharing.watch_file)
        return {
            **self._menu.actions(),
            **self._sharing.actions(),
            **{id: partial(self._step, *direction) for id, direction in DIRECTIONS.items()},
            "levels": lambda: context.open(LevelsPage(context, self._menu.start)),
            "practice": self._practise,
            "history": lambda: context.open(history(records=False)),
            "records": lambda: context.open(history(records=True)),
            "help": lambda: context.open(HelpPage(context, self._controls)),
            "quit": self._quit,
            **when(top is not self._game_page, back=top.close),
            **{id: action for id, action in top.actions().items() if action},
        }

    def _scene_of(self, page: BasePage, actions: Actions) -> Scene:
        context, scene = self._context, page.scene()

        def filled_in(buttons: tuple[Command, ...]) -> tuple[Command, ...]:
            return tuple(
                attrs.evolve(
                    each,
                    keys=each.keys or context.keys[each.id],
                    enabled=bool(actions.get(each.id)),
                )
                for each in buttons
            )

        return attrs.evolve(
            scene,
            buttons=filled_in(scene.buttons),
            tools=filled_in(scene.tools),
            shortcuts=filled_in(scene.shortcuts),
            theme=context.theme,
            zoom=self._menu.zoom,
            reduce_motion=context.reduces_motion,
        )

    def _commands(self, actions: Actions) -> tuple[Command, ...]:
        """The whole table. It is the same object until it changes, so menus need not compare it."""
        enabled, on = {id for id, action in actions.items() if action}, self._menu.switches()
        if self._table[0] != (enabled, on):
            keys = self._context.keys
            table = tuple(
                attrs.evolve(each, keys=keys[id], enabled=id in enabled, on=on.get(id))
                for id, each in COMMANDS.items()
            )
            self._table = (enabled, on), table
        return self._table[1]

    def _new_words(self, scene: Scene) -> str:
        """The page's words for a screen reader, once they have changed and settled."""
        if scene.busy or scene.words == self._last_announced:
            return ""
        self._last_announced = scene.words
        return self._context.top.spoken(scene)

    def _greet(self) -> None:
        context, game = self._context, self._context.game
        if not game.board_chosen and not context.keyboard:
            context.open(LevelsPage(context, self._menu.start, first=True))
        elif not (saved := game.saved_game()):
            context.top.say("" if game.board_chosen else invitation(context))
        elif game.board_chosen:
            key, self._game_page.offers_saved_game = context.key_for("resume_saved"), True
            how = key and f": press {key} to resume it"
            context.top.say(f"A game is saved ({heading(saved)}){how}.")
        else:
            context.open(OfferPage(context, saved, self._menu.resume_saved))

    def _step(self, rows: int, columns: int, times: int | None) -> None:
        top, times = self._context.top, 1 if times is None else times
        # A front end that is made for the keyboard draws cards as a plain list.
        across = top.across if isinstance(top, ListPage) and not self._context.keyboard else 1
        top.move(rows * across * times, columns * times)

    def _practise(self, grade: GradeLike | None) -> None:
        wanted = None if grade is None else as_grade(grade)
        self._context.open(page := PracticePage(self._context, self._menu.start_easy_game))
        if wanted is not None:
            page.deal(wanted)

    def _quit(self) -> None:
        self._closed = True
