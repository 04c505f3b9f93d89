"""The commands that start a front end."""

import click

import minecore as mc
from minecore import launcher
from minecore.launcher import BoardOptions, board_options

from .._screen import can_fill_screen
from .._terminal import TerminalFrontend


def run(name: str | None, options: BoardOptions) -> None:
    default = "terminal" if can_fill_screen() else "console"
    launcher.launch(default if name is None else name, options.session())


@click.command()
@click.option("--ui", metavar="NAME", help="A front end that `minecore frontends` lists.")
@board_options()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="web: the port to use.")
@click.option("--no-browser", is_flag=True, help="web: only print the page's address.")
@click.option("--lan", is_flag=True, help="web: let a phone on the same network play.")
def play(
    ui: str | None, port: int | None, no_browser: bool, lan: bool, options: BoardOptions
) -> None:
    """Play in any installed front end."""
    if port is None and not no_browser and not lan:
        run(ui, options)
    elif ui is not None and ui.strip().lower() == "web":
        launcher.launch(ui, options.session(), port=port or 0, browser=not no_browser, lan=lan)
    else:
        raise click.UsageError("--port, --no-browser and --lan go with --ui web")


@click.command()
@board_options()
def console(options: BoardOptions) -> None:
    """Play turn by turn at prompts."""
    run("console", options)


@click.command()
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same board.")
@click.option("--board", metavar="FILE", help="Play a square board with one mine in each column.")
def dos(seed: int | None, board: str | None) -> None:
    """Play the DOS Edition: one mine in each column, and no numbers."""
    run("dos", BoardOptions(seed=seed, file=board))


@click.command()
@click.option(
    "--grade",
    type=click.Choice(["easy", "medium", "hard"], case_sensitive=False),
    help="Go straight to puzzles of this grade.",
)
def practice(grade: str | None) -> None:
    """Take the course, or solve puzzles."""
    if not can_fill_screen():
        raise mc.MinecoreError("practice needs a terminal; the window, `minecore-tk`, has it too")
    launcher.launch(TerminalFrontend(first=("practice", grade)), BoardOptions().session())


@click.command()
def frontends() -> None:
    """List the installed front ends."""
    found = launcher.frontends()
    names = max((len(each.name) for each in found), default=0)
    makers = max((len(each.distribution) for each in found), default=0)
    for each in found:
        about = each.summary if each.error is None else f"BROKEN: {each.error}"
        click.echo(mc.printable(f"{each.name:{names}}  {each.distribution:{makers}}  {about}"))
