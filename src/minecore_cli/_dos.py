"""The DOS Edition."""

import attrs
import click

import minecore as mc

from ._prompts import ask, whole_number

_SYMBOLS = str.maketrans(".*F", "???")


class DosFrontend:
    """The DOS Edition: one mine in each column, and no numbers."""

    def run(self, game: mc.Game) -> None:
        if game.no_guess or game.fair:
            option = "--fair" if game.fair else "--no-guess"
            raise mc.MinecoreError(f"the DOS Edition is all guessing, so it has no {option}")
        if game.board_chosen:
            _adopt_board(game)
        click.echo("[Minesweeper - DOS Edition]")
        try:
            if not game.board_chosen:
                game.start(ask("What is the grid size? ", _rules, click.echo))
            _play(game)
        except (EOFError, KeyboardInterrupt):
            click.echo()


def _rules(answer: str) -> mc.Rules:
    return mc.dos_rules(whole_number(answer))


def _adopt_board(game: mc.Game) -> None:
    given = game.rules
    if not 2 <= given.height == given.width == given.mines:
        raise mc.MinecoreError(
            f"the DOS Edition needs a square board with one mine in each column, not {given}"
        )
    rules = attrs.evolve(mc.dos_rules(given.height), time_limit=given.time_limit)
    if rules != given:
        game.restart(rules=rules)


def _play(game: mc.Game) -> None:
    def coordinate(answer: str) -> int:
        number = whole_number(answer)
        if not 0 <= number < game.rules.width:
            raise ValueError(f"{number} is off the grid: pick from 0 to {game.rules.width - 1}")
        return number

    _print_grid(game.view)
    while game.view.status is mc.Status.PLAYING:
        column = ask("Enter your X coordinate: ", coordinate, click.echo)
        row = ask("Enter your Y coordinate: ", coordinate, click.echo)
        match game.play(mc.Move(mc.Action.REVEAL, (row, column))):
            case [mc.Ignored()]:
                click.echo("You have already picked that cell.")
            case _:
                _print_grid(game.view)
    if game.view.status is mc.Status.WON:
        click.echo("You win!")
    else:
        on_time = game.loss_cause is mc.LossCause.TIME
        click.echo("Sorry, time is up!" if on_time else "Sorry, you hit a mine!")


def _print_grid(view: mc.View) -> None:
    click.echo(str(view).translate(_SYMBOLS))
