"""Joining the state and the screen to prompt_toolkit."""

import asyncio
import os
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.application import get_app
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen as ToolkitScreen
from prompt_toolkit.layout.screen import WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

import minecore as mc

from .cells import Look
from .keys import press
from .painter import Painter
from .screen import Screen, clock_text
from .state import Page, State

_TICK_SECONDS = 0.1
_FRAME_SECONDS = 0.04
_WHEEL_ROWS = 3
_BUTTONS = {
    MouseButton.LEFT: mc.Button.LEFT,
    MouseButton.MIDDLE: mc.Button.MIDDLE,
    MouseButton.RIGHT: mc.Button.RIGHT,
}
_NAMED_KEYS = [
    *("up", "down", "left", "right", "s-up", "s-down", "s-left", "s-right"),
    *("home", "end", "pageup", "pagedown", "escape", "c-m", "c-j", "c-c", "c-d", "c-r", "<sigint>"),
]


class _Display(Window):
    """Takes the whole terminal and its mouse, and leaves the drawing to a `Painter`."""

    def __init__(self, state: State) -> None:
        super().__init__(FormattedTextControl(focusable=True))
        self._state, self._look, self._painter = state, Look(), Painter()
        self._screen: Screen | None = None
        self._last_button = mc.Button.LEFT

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
        last, self._screen = self._screen, Screen(self._state, self._look, width, height)
        resized = last is None or (last.width, len(last.lines)) != (width, height)
        if resized or get_app().renderer.last_rendered_screen is None:
            self._painter.forget()

    def paint(self, app: Application[None]) -> None:
        if self._screen is not None and not app.is_done:
            self._painter.paint(app, self._screen)

    def _on_mouse(self, mouse_event: MouseEvent) -> Any:
        state, kind = self._state, mouse_event.event_type
        if self._screen is None or state.page is not Page.BOARD:
            return NotImplemented
        if kind in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            state.move(_WHEEL_ROWS if kind is MouseEventType.SCROLL_DOWN else -_WHEEL_ROWS, 0)
            return None
        cell, rules = self._screen.cell_at(*mouse_event.position), state.game.rules
        # Keys in the same burst may have started a smaller game since that screen was drawn.
        state.pointer = cell if cell and cell[0] < rules.height and cell[1] < rules.width else None
        if kind is MouseEventType.MOUSE_MOVE:
            return None if mouse_event.button in _BUTTONS else NotImplemented
        # Older terminals do not say which button was released.
        button = self._last_button = _BUTTONS.get(mouse_event.button, self._last_button)
        change = state.mouse.press if kind is MouseEventType.MOUSE_DOWN else state.mouse.release
        state.mouse, move = change(button, state.pointer, state.game.view)
        state.play(move)
        state.cursor, state.follows_cursor = state.pointer or state.cursor, False
        return None


def _bindings(state: State) -> KeyBindings:
    bindings = KeyBindings()

    def act(event: KeyPressEvent, keys: list[str]) -> None:
        if not event.app.is_done and not all(press(state, key) for key in keys):
            event.app.exit()

    def typed(event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        act(event, [key.value if isinstance(key, Keys) else key])

    for name in (*_NAMED_KEYS, Keys.Any):
        bindings.add(name, eager=name == "escape")(typed)

    @bindings.add(Keys.BracketedPaste)
    def pasted(event: KeyPressEvent) -> None:
        act(event, list(event.data.replace("\r\n", " ").replace("\r", " ").replace("\n", " ")))

    @bindings.add("c-z")
    def suspend(event: KeyPressEvent) -> None:
        state.do(state.game.pause)
        event.app.suspend_to_background()

    return bindings


async def _keep_time(state: State, app: Application[None]) -> None:
    shown = None
    while True:
        await asyncio.sleep(_FRAME_SECONDS if state.blast() else _TICK_SECONDS)
        state.do(state.game.tick)
        now = clock_text(state.game), state.blast(), state.message
        if now != shown:
            shown = now
            app.invalidate()


def play(game: mc.Game) -> None:
    state = State(game)
    display = _Display(state)
    app: Application[None] = Application(
        Layout(display),
        after_render=display.paint,
        key_bindings=_bindings(state),
        full_screen=True,
        mouse_support=True,
        color_depth=ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else None,
    )
    app.ttimeoutlen = 0.1

    def fail(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # Leave through the application, which restores the terminal, and raise from there.
        if app.is_running and not app.is_done:
            app.exit(exception=context.get("exception") or RuntimeError(context["message"]))

    def begin() -> None:
        asyncio.get_running_loop().set_exception_handler(fail)
        app.create_background_task(_keep_time(state, app))

    try:
        app.run(pre_run=begin, set_exception_handler=False)
    except (EOFError, KeyboardInterrupt):
        return
