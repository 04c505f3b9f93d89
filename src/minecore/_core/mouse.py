"""From button presses and releases to moves, as the classic game does it."""

import enum
from typing import NamedTuple, Protocol

import attrs

from .rules import Cell
from .transitions import Action, Move
from .view import Tile, View


class Button(enum.Enum):
    """A mouse button. `SHIFT_LEFT` is the left one with Shift held: its release chords."""

    LEFT = enum.auto()
    MIDDLE = enum.auto()
    RIGHT = enum.auto()
    SHIFT_LEFT = enum.auto()


class Clicks(NamedTuple):
    """Clicks as rankings count them, whether or not they changed anything."""

    left: int = 0
    right: int = 0
    double: int = 0


class _Shows(Protocol):
    def __getitem__(self, cell: Cell, /) -> int | Tile: ...


@attrs.frozen(kw_only=True)
class Mouse:
    """The state of the buttons. `press` and `release` return the next state and a move, if any.

    Their `cell` is the one under the pointer, or `None` off the board. With `question_marks`,
    a right click cycles flag, question mark, clear. With `left_chords`, a left click on a number
    chords. Without `chords`, nothing does.

    >>> view = View.from_text("1.", mines=1)
    >>> mouse, move = Mouse().press(Button.RIGHT, (0, 1), view)
    >>> move, mouse.clicks
    (Move(Action.FLAG, (0, 1)), Clicks(left=0, right=1, double=0))
    """

    question_marks: bool = False
    chords: bool = True
    left_chords: bool = False
    clicks: Clicks = attrs.field(factory=Clicks)
    _held: frozenset[Button] = frozenset()
    # The left button has had its effect, in a chord, and its release does nothing.
    _spent: bool = False
    # The right press marked nothing, so it is no click if it turns out to begin a chord.
    _idle: bool = False

    def press(self, button: Button, cell: Cell | None, view: _Shows) -> "tuple[Mouse, Move | None]":
        if button in self._held:
            return self, None
        held = self._held | {button}
        if button is Button.SHIFT_LEFT:
            held |= {Button.LEFT}
        if button is not Button.RIGHT or Button.LEFT in held:
            return attrs.evolve(self, held=held), None
        move = None if cell is None else self.mark(cell, view)
        clicks = self._counting(right=1)
        return attrs.evolve(self, held=held, idle=move is None, clicks=clicks), move

    def release(
        self, button: Button, cell: Cell | None, view: _Shows
    ) -> "tuple[Mouse, Move | None]":
        left = button in (Button.LEFT, Button.SHIFT_LEFT)
        after = attrs.evolve(
            self,
            held=self._held - ({Button.LEFT, Button.SHIFT_LEFT} if left else {button}),
            spent=self._spent and not left,
            idle=self._idle and button is not Button.RIGHT,
        )
        if button is Button.MIDDLE:
            return after._chord(cell)
        if {Button.LEFT, Button.RIGHT} <= self._held:
            clicks = self._counting(right=-self._idle)
            return attrs.evolve(after, spent=not left, idle=False, clicks=clicks)._chord(cell)
        if not left or Button.LEFT not in self._held or self._spent:
            return after, None
        if Button.SHIFT_LEFT in self._held:
            return after._chord(cell)
        move = None if cell is None else self.open(cell, view)
        return attrs.evolve(after, clicks=self._counting(left=1)), move

    def open(self, cell: Cell, view: _Shows) -> Move:
        """The move for a left click on `cell`, or for the key that stands for one."""
        chording = self.chords and self.left_chords and isinstance(view[cell], int)
        return Move(Action.CHORD if chording else Action.REVEAL, cell)

    def mark(self, cell: Cell, view: _Shows) -> Move | None:
        """The move for a right click on `cell`, or for the key that stands for one."""
        match view[cell]:
            case Tile.HIDDEN:
                return Move(Action.FLAG, cell)
            case Tile.FLAG if self.question_marks:
                return Move(Action.QUESTION, cell)
            case Tile.FLAG | Tile.QUESTION:
                return Move(Action.UNFLAG, cell)
        return None

    def sunk(self, cell: Cell | None, view: View) -> frozenset[Cell]:
        """The cells to draw pressed in while the pointer is on `cell`."""
        left = Button.LEFT in self._held and not self._spent
        if cell is None or not (left or Button.MIDDLE in self._held):
            return frozenset()
        if self._held != {Button.LEFT} or self.open(cell, view).action is Action.CHORD:
            cells = [cell, *view.neighbours(cell)] if self.chords else []
        else:
            cells = [cell]
        return frozenset(each for each in cells if view[each] in (Tile.HIDDEN, Tile.QUESTION))

    def _chord(self, cell: Cell | None) -> "tuple[Mouse, Move | None]":
        if cell is None or not self.chords:
            return self, None
        return attrs.evolve(self, clicks=self._counting(double=1)), Move(Action.CHORD, cell)

    def _counting(self, left: int = 0, right: int = 0, double: int = 0) -> Clicks:
        old = self.clicks
        return Clicks(old.left + left, old.right + right, old.double + double)


def is_held(mouse: Mouse, button: Button) -> bool:
    return button in mouse._held


def holding_both(mouse: Mouse) -> Mouse:
    """`mouse` with the left and right buttons down, and no click counted."""
    return attrs.evolve(mouse, held=mouse._held | {Button.LEFT, Button.RIGHT})


def with_right_click(mouse: Mouse) -> Mouse:
    """`mouse` with one more right click counted."""
    return attrs.evolve(mouse, clicks=mouse._counting(right=1))
