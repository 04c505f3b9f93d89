"""The `minecore-tk` command."""

import click

import minecore as mc
from minecore.launcher import BoardOptions, Command, board_options, launch

from ._frontend import TkFrontend


@click.command("minecore-tk", cls=Command, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("replay", required=False)
@click.version_option(mc.__version__, message="minecore-tk %(version)s")
@board_options()
def main(replay: str | None, options: BoardOptions) -> None:
    """Play Minesweeper in a window, or watch the file REPLAY there."""
    watched = None
    if replay is not None:
        from minecore import formats

        watched = formats.load(replay).replay
        if watched is None:
            raise mc.MinecoreError(f"{replay}: there are no moves to watch; --board plays a board")
    launch(TkFrontend(watched), options.session())
