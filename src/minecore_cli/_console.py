"""The console game: turn by turn, at prompts.

`Minesweeper` is a small mutable face on a `Game`, in the coordinates and the words of the classic
programming exercise. `ConsoleFrontend` drives it with questions and answers.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeVar

import attrs
import click

import minecore as mc

from ._prompts import ask, whole_number
from ._screen import painted, painted_number

_T = TypeVar("_T")

_AGAIN = 'Do you want to play again ("yes" or "no")? '
_HELP = """\
Select every cell that is no bomb. A number counts the bombs that touch it.
x is the row and y the column, from 1. The first letter of an answer is enough.
At any question you may also answer help or quit, and during a game, hint."""
_STATUSES = {mc.Status.PLAYING: "in progress", mc.Status.WON: "win", mc.Status.LOST: "lose"}
# From the symbols of a view's text to ours: as the game ends, and with every bomb shown.
_AS_PLAYED = str.maketrans(".*X!", "--BF")
_WITH_BOMBS = str.maketrans(".*XF!", "-BBBF")


class Minesweeper:
    """A game in which coordinates start at 1: `x` is the row, and `y` the column."""

    __module__ = "minecore_cli"

    def __init__(self, height: int, width: int, bombs: int, *, seed: int | None = None) -> None:
        try:
            self._game: mc.Game = mc.Session(mc.Rules(height, width, bombs), seed=seed)
        except (TypeError, mc.InvalidValueError) as error:
            raise type(error)(str(error).replace("mines", "bombs")) from None

    @classmethod
    def on(cls, game: mc.Game) -> Self:
        """A face on a game that already exists."""
        face = cls.__new__(cls)
        face._game = game  # noqa: SLF001
        return face

    def print(self) -> None:
        """Print the board."""
        _print_board(self._game.view)

    def checkValid(self, x: int, y: int) -> bool:
        """Whether the cell is on the board and not yet revealed."""
        if self._off_board(x, y):
            return False
        shown = self._game.view[x - 1, y - 1]
        return isinstance(shown, mc.Tile) and shown not in (mc.Tile.BLANK, mc.Tile.HIT)

    def select(self, x: int, y: int) -> str | None:
        """Reveal a cell, or return why not. It never moves a bomb."""
        if not self._game.started and self.checkValid(x, y):
            self._fix_layout(x, y)
        return self._play(mc.Action.REVEAL, x, y)

    def selectFirst(self, x: int, y: int) -> str | None:
        """As `select`, but as the first reveal it moves a bomb that is in the way."""
        return self._play(mc.Action.REVEAL, x, y)

    def flag(self, x: int, y: int) -> str | None:
        """Flag a cell, or return why not."""
        return self._play(mc.Action.FLAG, x, y)

    def unflag(self, x: int, y: int) -> str | None:
        """Clear a flag, or return why not."""
        return self._play(mc.Action.UNFLAG, x, y)

    def checkStatus(self) -> str:
        """`"win"`, `"lose"` or `"in progress"`."""
        self._game.tick()
        return _STATUSES[self._game.view.status]

    def _getSolution(self) -> list[list[str]]:
        board = self._game.replay().board
        view, bombs = board.view(), set(board.mines)

        def symbol(cell: mc.Cell) -> str:
            return "B" if cell in bombs else str(len(bombs.intersection(view.neighbours(cell))))

        return [[symbol((x, y)) for y in range(view.width)] for x in range(view.height)]

    def _fix_layout(self, x: int, y: int) -> None:
        game = self._game
        if game.view[x - 1, y - 1] is not mc.Tile.FLAG:
            marks = [timed.move for timed in game.replay().moves]
            game.restart(rules=attrs.evolve(game.rules, first_click=mc.FirstClick.UNPROTECTED))
            game.play(*marks)

    def _off_board(self, x: int, y: int) -> str | None:
        mc.Move(mc.Action.REVEAL, (x, y))  # Refuses what is no whole number.
        rules = self._game.rules
        if 1 <= x <= rules.height and 1 <= y <= rules.width:
            return None
        return f"({x}, {y}) is off the board: x is 1 to {rules.height}, y is 1 to {rules.width}"

    def _play(self, action: mc.Action, x: int, y: int) -> str | None:
        if problem := self._off_board(x, y):
            return problem
        match self._game.play(mc.Move(action, (x - 1, y - 1))):
            case [mc.Ignored(reason=reason)]:
                return f"({x}, {y}): {reason}"
        return None


def _print_board(view: mc.View, *, with_bombs: bool = False) -> None:
    margin, gap = len(str(view.height)), len(str(view.width))
    styled = {symbol: painted_number(symbol) for symbol in "012345678-?_"}
    styled |= {"F": painted("F", "black", "yellow"), "B": painted("B", "bright_white", "red")}
    cells = str.maketrans({symbol: " " * gap + text for symbol, text in styled.items()})
    rows = str(view).translate(_WITH_BOMBS if with_bombs else _AS_PLAYED).split("\n")
    lines = [" " * margin + "".join(f" {y:{gap}}" for y in range(1, view.width + 1))]
    lines += [f"{x:{margin}}{row.translate(cells)}" for x, row in enumerate(rows, 1)]
    click.echo("\n".join(lines))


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
        if game.why_no_record:
            click.echo(game.why_no_record, err=True)
    else:
        on_time = game.loss_cause is mc.LossCause.TIME
        click.echo("Time is up! You lose" if on_time else "Bomb! You lose")
        _print_board(game.view, with_bombs=True)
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
            _give_hint(game)
        else:
            return read(answer)
        raise _Answered

    while True:
        with suppress(_Answered):
            return ask(question, read_or_serve, _refuse)


def _give_hint(game: mc.Game) -> None:
    was_assisted = game.assisted
    click.echo(game.hint(name_cell=mc.cell_name).reason)
    if game.assisted and not was_assisted:
        click.echo("This game is now assisted: it sets no record.", err=True)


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
