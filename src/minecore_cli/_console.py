"""The console game's driver."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import click

import minecore as mc

from ._minesweeper import Minesweeper, print_board
from ._prompts import ask, whole_number

_T = TypeVar("_T")

_AGAIN = 'Do you want to play again ("yes" or "no")? '
_HELP = """\
Select every cell that is no bomb. A number counts the bombs that touch it.
x is the row and y the column, from 1. The first letter of an answer is enough.
At any question you may also answer help or quit, and during a game, hint."""


class _Answered(Exception):
    """The answer was a request, so the question stands."""


class _Quit(Exception):
    pass


class ConsoleFrontend:
    """Turn by turn, at prompts."""

    def run(self, game: mc.Game) -> None:
        tally: Counter[str] = Counter()
        try:
            if not game.board_chosen:
                game.start(_ask_rules())
            while True:
                _play(game, tally)
                if _ask(_AGAIN, _one_of("yes", "no")) == "no":
                    break
                game.start(game.rules if game.board_chosen else _ask_rules())
        except _Quit:
            pass
        except (EOFError, KeyboardInterrupt):
            click.echo()
        finally:
            click.echo(f"Win: {tally['win']} Lose: {tally['lose']}")


def _ask_rules() -> mc.Rules:
    def size(question: str, rules: Callable[[int], mc.Rules]) -> mc.Rules:
        return _ask(question, lambda answer: rules(whole_number(answer)))

    height = size("Enter a height: ", lambda number: mc.Rules(number, 1, 0)).height
    width = size("Enter a length: ", lambda number: mc.Rules(height, number, 0)).width
    return size("Enter the number of bombs: ", lambda number: mc.Rules(height, width, number))


def _play(game: mc.Game, tally: Counter[str]) -> None:
    board = Minesweeper.on(game)
    board.print()
    if game.start_cell is not None:
        click.echo(
            f"This board is meant to be opened at {mc.cell_name(game.start_cell)}.", err=True
        )
    while board.checkStatus() == "in progress":
        if problem := _turn(game, board):
            _refuse(problem)
        else:
            board.print()
    tally[board.checkStatus()] += 1
    if board.checkStatus() == "win":
        click.echo("You win!")
    else:
        on_time = game.loss_cause is mc.LossCause.TIME
        click.echo("Time is up! You lose" if on_time else "Bomb! You lose")
        print_board(game.view, with_bombs=True)
        click.echo(game.explain_loss(name_cell=mc.cell_name), err=True)
    for note in game.take_notes():
        click.echo(note, err=True)


def _turn(game: mc.Game, board: Minesweeper) -> str | None:
    actions = {"select": board.select, "flag": board.flag, "unflag": board.unflag}
    act = board.selectFirst
    if game.started:
        action = _ask("select or flag or unflag? ", _one_of(*actions), game)
        act = actions[action]
    x = _ask("Select an x coordinate: ", whole_number, game)
    y = _ask("Select a y coordinate: ", whole_number, game)
    return act(x, y)


def _ask(question: str, read: Callable[[str], _T], game: mc.Game | None = None) -> _T:
    """With a `game`, a hint can be asked for too."""

    def read_or_serve(answer: str) -> _T:
        if answer in ("quit", "q", "exit"):
            raise _Quit
        if answer in ("help", "?"):
            click.echo(_HELP)
        elif game and answer in ("hint", "h"):
            click.echo(game.hint(name_cell=mc.cell_name).reason)
        else:
            return read(answer)
        raise _Answered

    while True:
        with suppress(_Answered):
            return ask(question, read_or_serve, _refuse)


def _one_of(*words: str) -> Callable[[str], str]:
    def read(answer: str) -> str:
        for word in words:
            if answer in (word, word[0]):
                return word
        raise ValueError(f"answer {' or '.join(words)}, not {answer[:30]!r}")

    return read


def _refuse(cause: str) -> None:
    click.echo("Invalid Input")
    click.echo(cause, err=True)
