"""The `minecore-web` command."""

import click

import minecore as mc
from minecore.launcher import BoardOptions, Command, board_options, launch

from ._frontend import WebFrontend


@click.command(
    "minecore-web", cls=Command, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="Listen on this port, and not on any free one.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
@click.option("--lan", is_flag=True, help="Let a phone on the same network in, by a QR code.")
@click.version_option(mc.__version__, message="minecore-web %(version)s")
@board_options()
def main(port: int, no_browser: bool, lan: bool, options: BoardOptions) -> None:
    """Play Minesweeper in a browser."""
    launch(WebFrontend(port=port, browser=not no_browser, lan=lan), options.session())
