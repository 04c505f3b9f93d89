"""Joining the presenter to prompt_toolkit, which owns the terminal's modes, keys and mouse.

Each key or click goes to the presenter at once, and its scene is kept. The screen is laid out and
written only when prompt_toolkit redraws, so a burst of keys costs one drawing.
"""

import asyncio
import base64
import os
from contextlib import suppress
from itertools import count
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen as ToolkitScreen
from prompt_toolkit.layout.screen import WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

import minecore as mc
from minecore.presenter import Presenter

from .board import BoardLines
from .keys import CONTROLS, KEYS, KEYS_OF_PLAY, NAMES, Keyboard
from .lines import LineWriter
from .screen import Screen

_FRAME_SECONDS = 0.03
_FRAMES_A_TICK = 4
_WHEEL_ROWS = 3
_BUTTONS = {
    MouseButton.LEFT: mc.Button.LEFT,
    MouseButton.MIDDLE: mc.Button.MIDDLE,
    MouseButton.RIGHT: mc.Button.RIGHT,
}


class _Display(Window):
    """Takes the whole terminal and its mouse, and leaves the writing to a `LineWriter`."""

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(FormattedTextControl(focusable=True))
        self._app: Application[None] = Application(
            Layout(self),
            after_render=self._write,
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=True,
            color_depth=ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else None,
        )
        self._app.ttimeoutlen = 0.1
        self._presenter, self._keyboard = presenter, Keyboard(presenter)
        self._board, self._writer = (
            BoardLines(),
            LineWriter(self._app.output, self._app.color_depth),
        )
        self._screen: Screen | None = None
        self._last_button = mc.Button.LEFT
        self._scene = presenter.scene()
        self._board.take_news(self._scene)

    def run(self) -> None:
        app = self._app

        def fail(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
            # Leave through the application, which restores the terminal, and raise from there.
            if app.is_running and not app.is_done:
                app.exit(exception=context.get("exception") or RuntimeError(context["message"]))

        def begin() -> None:
            asyncio.get_running_loop().set_exception_handler(fail)
            app.create_background_task(self._keep_time())

        with suppress(EOFError, KeyboardInterrupt):
            app.run(pre_run=begin, set_exception_handler=False)

    def write_to_screen(
        self,
        screen: ToolkitScreen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        screen.show_cursor = False
        screen.visible_windows_to_write_positions[self] = write_position
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._on_mouse)
        last = self._screen
        self._screen = Screen(self._scene, self._board, width, height, last.scroll if last else 0)
        resized = last is None or (last.width, len(last.lines)) != (width, height)
        if resized or self._app.renderer.last_rendered_screen is None:
            self._writer.forget()

    def _write(self, app: Application[None]) -> None:
        screen, output = self._screen, app.output
        if screen is None or app.is_done:
            return
        output.hide_cursor()
        self._writer.write(screen.lines, screen.width)
        if screen.cursor is not None:
            # Screen readers follow it even while it is hidden. Shown, it would cover a cell.
            output.cursor_goto(screen.cursor[1] + 1, screen.cursor[0] + 1)
            if self._scene.fields:
                output.show_cursor()
        output.flush()

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for name in (*NAMES, Keys.Any):
            bindings.add(name, eager=name == "escape")(self._on_key)
        bindings.add(Keys.BracketedPaste)(self._on_paste)
        bindings.add("c-z")(self._on_suspend)
        return bindings

    async def _keep_time(self) -> None:
        """Tick, and redraw only if that has changed something."""
        for frame in count(1):
            await asyncio.sleep(_FRAME_SECONDS)
            if (old := self._scene).busy or not frame % _FRAMES_A_TICK:
                self._presenter.tick()
                self._take_scene()
                new = self._scene
                same_words = (old.clock, old.words) == (new.clock, new.words)
                if old.busy or new.changed != set() or not same_words:
                    self._app.invalidate()

    def _take_scene(self) -> None:
        scene = self._scene = self._presenter.scene()
        self._board.take_news(scene)
        app = self._app
        if scene.copied is not None:
            # Most terminals put this on the clipboard. For the others, the code is on screen.
            app.output.write_raw(f"\x1b]52;c;{base64.b64encode(scene.copied.encode()).decode()}\a")
        if scene.closed and not app.is_done:
            app.exit()

    def _press(self, keys: list[str]) -> None:
        for key in keys:
            if not self._scene.closed:
                in_sight = not self._board.hides(self._scene.cursor)
                self._keyboard.press(key, self._scene, cursor_in_sight=in_sight)
                self._take_scene()

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        self._press([key.value if isinstance(key, Keys) else key])

    def _on_paste(self, event: KeyPressEvent) -> None:
        text, scene = event.data, self._scene
        if scene.fields and len(text.strip().splitlines()) == 1:
            self._keyboard.type(text.strip(), scene)
        elif scene.live and text.strip() and set(text) <= KEYS_OF_PLAY:
            self._press(list(text.replace("\r\n", " ").replace("\r", " ").replace("\n", " ")))
        else:
            self._presenter.run("paste", text)
        self._take_scene()

    def _on_suspend(self, event: KeyPressEvent) -> None:
        # It stays paused after `fg`, until the player is ready.
        if self._scene.live and not self._scene.paused:
            self._presenter.run("pause")
            self._take_scene()
        event.app.suspend_to_background()

    def _on_mouse(self, mouse_event: MouseEvent) -> Any:
        presenter, kind, (x, y) = self._presenter, mouse_event.event_type, mouse_event.position
        targets = self._screen.targets if self._screen else []
        target = next((each for each in targets if each.y == y and x in each.columns), None)
        presenter.point(self._board.cell_at(x, y))
        if kind in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            presenter.move(_WHEEL_ROWS if kind is MouseEventType.SCROLL_DOWN else -_WHEEL_ROWS, 0)
        elif kind is MouseEventType.MOUSE_MOVE:
            if mouse_event.button not in _BUTTONS:
                return NotImplemented
        elif kind is MouseEventType.MOUSE_DOWN and target:
            presenter.run(target.command, target.value)
        else:
            # Older terminals do not say which button was released.
            button = self._last_button = _BUTTONS.get(mouse_event.button, self._last_button)
            (presenter.press if kind is MouseEventType.MOUSE_DOWN else presenter.release)(button)
        self._take_scene()
        return None


def play(game: mc.Game, first: tuple[str, object] | None) -> None:
    """Fill the terminal until the player quits. `first` is a command and its value."""
    with Presenter(game, keys=KEYS, controls=CONTROLS, keyboard=True) as presenter:
        if first:
            presenter.run(*first)
        _Display(presenter).run()
