"""The window as a front end, and the command that starts it."""

import click

import minecore as mc
from minecore import formats, launcher


class TkFrontend:
    """A window, with the mouse, sound and animation."""

    def __init__(self, replay: mc.Replay | None = None) -> None:
        """It opens on `replay`, if there is one to watch."""
        self._replay = replay

    def run(self, game: mc.Game) -> None:
        try:
            import tkinter  # noqa: F401
        except ImportError as error:
            raise mc.MinecoreError(
                "the window needs tkinter: install python3-tk (Debian, Ubuntu), "
                "python3-tkinter (Fedora) or python-tk (Homebrew), or run `minecore` in a terminal"
            ) from error
        from ._window import play

        play(game, self._replay)


@click.command(
    "minecore-tk", cls=launcher.Command, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.argument("replay", required=False)
@click.version_option(mc.__version__, message="minecore-tk %(version)s")
@launcher.board_options()
def main(replay: str | None, options: launcher.BoardOptions) -> None:
    """Play Minesweeper in a window, or watch the file REPLAY there."""
    watched = None if replay is None else formats.load(replay).replay
    if replay is not None and watched is None:
        raise mc.MinecoreError(f"{replay}: there are no moves to watch; --board plays a board")
    launcher.launch(TkFrontend(watched), options.session())
