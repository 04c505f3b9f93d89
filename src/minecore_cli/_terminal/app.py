"""Joining the state and the screen to prompt_toolkit."""

import asyncio
import os
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

import minecore as mc

from .cells import Look
from .keys import press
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
    *("home", "end", "pageup", "pagedown", "escape", "c-m", "c-j", "c-c", "c-d", "<sigint>"),
]


class _Control(UIControl):
    def __init__(self, state: State) -> None:
        self._state, self._look = state, Look()
        self._screen: Screen | None = None
        self._last_button = mc.Button.LEFT

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        screen = self._screen = Screen(self._state, self._look, width, height)

        def line(number: int) -> StyleAndTextTuples:
            # Filled to the edge, or a click past its end would count as one on its last cell.
            used = sum(len(text) for _, text in screen.lines[number])
            return [*screen.lines[number], ("", " " * (width - used))]

        x, y = screen.cursor or (0, 0)
        cursor = Point(x if x < width else 0, y if y < len(screen.lines) else 0)
        return UIContent(line, len(screen.lines), cursor, show_cursor=screen.cursor is not None)

    def mouse_handler(self, mouse_event: MouseEvent) -> Any:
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
    app: Application[None] = Application(
        Layout(Window(_Control(state))),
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
