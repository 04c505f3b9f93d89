"""The full-screen game.

`keys` turns keys into the presenter's commands. `screen` and `board` lay a scene out as `lines`.
`app` joins them to prompt_toolkit, which is loaded only when a game starts.
"""

import minecore as mc

from .._screen import can_fill_screen


class TerminalFrontend:
    """Full screen in a terminal, with keys or the mouse."""

    def __init__(self, *, first: tuple[str, object] | None = None) -> None:
        """`first` is a command of the presenter's to start with, and its value."""
        self._first = first

    def run(self, game: mc.Game) -> None:
        if not can_fill_screen():
            raise mc.MinecoreError(
                "the full-screen game needs a terminal for input and output; "
                "`minecore console` works without one"
            )
        from .app import play

        play(game, self._first)
