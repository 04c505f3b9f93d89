"""The presenter's face: input goes to the page on top, and a scene comes back."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Self

import attrs

from minecore._core import Button, Cell, Grade, InvalidValueError, as_cell, as_grade, brief, require
from minecore._session.protocols import Game
from minecore.records import data_folder

from ._changes import changed_cells
from ._commands import TABLE, TAKE_A_VALUE
from ._desk import Actions, Desk, Sheet, joined, when
from ._exchange import Exchange
from ._pages.board import BoardSheet
from ._pages.forms import FormSheet
from ._pages.game import GameSheet
from ._pages.help import HelpSheet
from ._pages.levels import LevelsSheet, OfferSheet, invitation
from ._pages.practice import PracticeSheet
from ._pages.records import HistorySheet, RecordsSheet
from ._scene import Command, Scene
from ._starting import Starter
from ._worker import Threads


class Presenter:
    """Turns a front end's input into changes of `game`, and gives it a `Scene` to draw.

    `keys` says, by command id, which keys the front end binds, such as "F2, N". `controls` holds
    any further sections for the help page. Options are kept under the name `settings`, or not at
    all without one. A `keyboard` front end always shows a cursor, and starts on a board, where
    others start by asking for a level. `folder` is the data folder. Slow work goes to `executor`,
    which must run it in this process. Call the presenter itself from one thread only.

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
        clock: Callable[[], float] = time.monotonic,
        executor: Executor | None = None,
    ) -> None:
        require(game, Game, "game")
        self._desk = desk = Desk(
            game,
            folder=data_folder() if folder is None else Path(folder),
            settings=settings,
            keys={_known(id): names for id, names in (keys or {}).items()},
            keyboard=keyboard,
            clock=clock,
            executor=executor or Threads(),
        )
        self._controls = controls or {}
        self._game_sheet = GameSheet(desk)
        desk.pile.append(self._game_sheet)
        troubles = desk.notes.copy()
        self._starter = Starter(desk, self._game_sheet)
        self._exchange = Exchange(desk, self._starter)
        self._hidden = self._closed = False
        self._last: Scene | None = None
        with self._input():
            self._greet()
            desk.notes[:] = troubles

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def run(self, command: str, value: object = None) -> None:
        """Carry out a command, if it applies now.

        A button gives its own `value`. `pick` takes a row's index and `seek` a step. `open` and
        `save` take a path, `paste` text or a picture's bytes, `watch` a `Replay`, and `practice` a
        `Grade`; these five also work without.
        """
        with self._input():
            if action := self._actions().get(_known(command)):
                action(value) if command in TAKE_A_VALUE else action()

    def move(self, rows: int, columns: int) -> None:
        """An arrow key: it moves the cursor, the selection or a replay."""
        with self._input():
            self._desk.top.move(rows, columns)

    def point(self, cell: Cell | None) -> None:
        """The pointer is over this cell, or over none."""
        if isinstance(sheet := self._desk.top, BoardSheet):
            # The scene that was pointed at may have shown a larger board.
            on_board = cell is not None and sheet.view.nearest(cell) == as_cell(cell)
            sheet.pointer = as_cell(cell) if on_board else None

    def press(self, button: Button) -> None:
        """A mouse button goes down where the pointer is."""
        with self._input():
            if isinstance(sheet := self._desk.top, BoardSheet):
                sheet.press(button)

    def release(self, button: Button) -> None:
        """A mouse button comes up where the pointer is."""
        with self._input():
            if isinstance(sheet := self._desk.top, BoardSheet):
                sheet.release(button)

    def fill(self, name: str, text: str) -> None:
        """A field of the form now holds this text."""
        require(text, str, "text")
        if isinstance(sheet := self._desk.top, FormSheet):
            sheet.fill(name, text)

    def hide(self, hidden: bool) -> None:
        """Say whether the board is out of sight: minimised, or behind the system's dialog."""
        with self._input():
            self._hidden = hidden

    def tick(self) -> None:
        """Call it a few times a second, and at every frame while the scene is `busy`."""
        with self._input():
            for sheet in {self._game_sheet: None, self._desk.top: None}:
                sheet.tick()

    def scene(self) -> Scene:
        """What to show now. Draw every scene, since each tells only what is new."""
        desk, actions = self._desk, self._actions()
        scene = self._scene_of(desk.top, actions)
        behind = self._scene_of(desk.pile[-2], {}) if desk.top.is_dialog else None
        scene = attrs.evolve(
            scene,
            message=scene.message if behind else joined(scene.message, *desk.notes),
            commands=_table(frozenset(actions), frozenset(self._starter.switches().items())),
            behind=behind,
            changed=changed_cells(self._last, scene),
            sounds=tuple(desk.sounds),
            copied=desk.copied,
            busy=scene.busy or desk.worker.busy,
            closed=self._closed,
        )
        self._last, desk.sounds, desk.copied = scene, [], None
        return scene

    def close(self) -> None:
        """Drop all slow work, and keep the game for the next start."""
        self._closed = True
        for sheet in self._desk.pile:
            self._desk.worker.cancel(sheet)
        self._desk.game.save()

    @contextmanager
    def _input(self) -> Iterator[None]:
        yield
        desk = self._desk
        self._cover()
        desk.worker.deliver()
        self._cover()
        desk.notes += [note for note in desk.game.take_notes() if note not in desk.notes]

    def _cover(self) -> None:
        self._game_sheet.cover(self._hidden or self._desk.top is not self._game_sheet)

    def _scene_of(self, sheet: Sheet, actions: Actions) -> Scene:
        def enabled(buttons: tuple[Command, ...]) -> tuple[Command, ...]:
            return tuple(
                each if each.id in actions else attrs.evolve(each, enabled=False)
                for each in buttons
            )

        scene, options = sheet.scene(), self._desk.options
        return attrs.evolve(
            scene,
            buttons=enabled(scene.buttons),
            tools=enabled(scene.tools),
            theme=options.theme,
            zoom=options.zoom,
        )

    def _actions(self) -> Actions:
        desk, open_file = self._desk, self._exchange.open_file
        return {
            **self._starter.actions(),
            **self._exchange.actions(),
            "levels": lambda: desk.open(LevelsSheet(desk, self._starter.start)),
            "practice": self._practise,
            "history": lambda: desk.open(HistorySheet(desk, open_file)),
            "records": lambda: desk.open(RecordsSheet(desk, open_file)),
            "help": lambda: desk.open(HelpSheet(desk, self._controls)),
            "quit": self._quit,
            **when(desk.top is not self._game_sheet, back=desk.top.close),
            **desk.top.actions(),
        }

    def _greet(self) -> None:
        desk, game = self._desk, self._desk.game
        if not game.board_chosen and not desk.keyboard:
            desk.open(LevelsSheet(desk, self._starter.start, first=True))
        elif not (saved := game.saved_game()):
            desk.top.say("" if game.board_chosen else invitation(desk))
        elif game.board_chosen:
            key = desk.key_for("resume_saved")
            desk.top.say(f"A game is saved ({saved}){key and f': press {key} to resume it'}.")
        else:
            desk.open(OfferSheet(desk, saved, self._starter.resume_saved))

    def _practise(self, grade: Grade | None) -> None:
        self._desk.open(sheet := PracticeSheet(self._desk))
        if grade is not None:
            sheet.deal(as_grade(grade))

    def _quit(self) -> None:
        self._closed = True


def _known(command: str) -> str:
    if command not in TABLE:
        raise InvalidValueError(f"there is no command {brief(command)}")
    return command


@lru_cache(maxsize=16)
def _table(apply: frozenset[str], switches: frozenset[tuple[str, bool]]) -> tuple[Command, ...]:
    on = dict(switches)
    return tuple(
        attrs.evolve(each, enabled=id in apply, on=on.get(id)) for id, each in TABLE.items()
    )
