"""The console game's driver."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

import click

import minecore as mc

from ._minesweeper import Minesweeper, print_board
from ._prompts import ask, whole_number

_T = TypeVar("_T")


class _WantsHint(Exception):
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
                if _choose('Do you want to play again ("yes" or "no")? ', "yes", "no") == "no":
                    break
                game.start(game.rules if game.board_chosen else _ask_rules())
        except (EOFError, KeyboardInterrupt):
            click.echo()
        finally:
            click.echo(f"Win: {tally['win']} Lose: {tally['lose']}")


def _ask_rules() -> mc.Rules:
    def size(question: str, rules: Callable[[int], mc.Rules]) -> mc.Rules:
        return ask(question, lambda answer: rules(whole_number(answer)), _refuse)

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
        action = _ask_in_play(game, "select or flag or unflag? ", _one_of(*actions))
        act = actions[action]
    x = _ask_in_play(game, "Select an x coordinate: ", whole_number)
    y = _ask_in_play(game, "Select a y coordinate: ", whole_number)
    return act(x, y)


def _ask_in_play(game: mc.Game, question: str, read: Callable[[str], _T]) -> _T:
    def read_or_hint(answer: str) -> _T:
        if answer in ("hint", "h"):
            click.echo(game.hint(name_cell=mc.cell_name).reason)
            raise _WantsHint
        return read(answer)

    while True:
        try:
            return ask(question, read_or_hint, _refuse)
        except _WantsHint:
            continue


def _choose(question: str, *words: str) -> str:
    return ask(question, _one_of(*words), _refuse)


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
