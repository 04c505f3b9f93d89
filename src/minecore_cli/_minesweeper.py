"""The console game's board: a small mutable face on a `Game`."""

from typing import Self

import attrs
import click

import minecore as mc

from ._screen import painted, painted_number

_STATUSES = {mc.Status.PLAYING: "in progress", mc.Status.WON: "win", mc.Status.LOST: "lose"}
# From the symbols of a view's text to ours: as the game ends, and with every bomb shown.
_AS_PLAYED = str.maketrans(".*X!", "--BF")
_WITH_BOMBS = str.maketrans(".*XF!", "-BBBF")


class Minesweeper:
    """A game in which coordinates start at 1: `x` is the row, and `y` the column."""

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
        print_board(self._game.view)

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


def print_board(view: mc.View, *, with_bombs: bool = False) -> None:
    margin, gap = len(str(view.height)), len(str(view.width))
    styled = {symbol: painted_number(symbol) for symbol in "012345678-?_"}
    styled |= {"F": painted("F", "black", "yellow"), "B": painted("B", "bright_white", "red")}
    cells = str.maketrans({symbol: " " * gap + text for symbol, text in styled.items()})
    rows = str(view).translate(_WITH_BOMBS if with_bombs else _AS_PLAYED).split("\n")
    lines = [" " * margin + "".join(f" {y:{gap}}" for y in range(1, view.width + 1))]
    lines += [f"{x:{margin}}{row.translate(cells)}" for x, row in enumerate(rows, 1)]
    click.echo("\n".join(lines))
