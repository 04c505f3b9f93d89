"""Turning the mouse events of a replay into a game, through our own mouse logic and core."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import attrs

from minecore._core import (
    Action,
    Board,
    Button,
    Cell,
    FormatError,
    Mouse,
    Move,
    Replay,
    Status,
    Tile,
    TimedMove,
    apply,
    holding_both,
    is_held,
    is_started,
    shown_in_play,
    with_right_click,
)

_PRESSES = {"lc": Button.LEFT, "rc": Button.RIGHT, "mc": Button.MIDDLE, "sc": Button.SHIFT_LEFT}
_RELEASES = {"lr": Button.LEFT, "rr": Button.RIGHT, "mr": Button.MIDDLE}
_TOGGLES = {"l": Button.LEFT, "r": Button.RIGHT, "m": Button.MIDDLE}
CODES = frozenset([*_PRESSES, *_RELEASES, *_TOGGLES, "mv", "cc", "pf", "mt"])


class MouseEvent(NamedTuple):
    time: float
    code: str
    x: int
    y: int


class _Player:
    def __init__(self, board: Board, mouse: Mouse) -> None:
        self.board, self.mouse = board, mouse

    def __getitem__(self, cell: Cell) -> int | Tile:
        return shown_in_play(self.board, cell)

    def move_for(self, code: str, cell: Cell | None) -> Move | None:
        mouse, move = self.mouse, None
        if code in _TOGGLES:
            code += "r" if is_held(mouse, _TOGGLES[code]) else "c"
        if code in _PRESSES:
            mouse, move = mouse.press(_PRESSES[code], cell, self)
        elif code in _RELEASES:
            mouse, move = mouse.release(_RELEASES[code], cell, self)
        elif code == "cc":
            mouse = holding_both(mouse)
        elif code == "mt":
            mouse = attrs.evolve(mouse, question_marks=not mouse.question_marks)
        elif code == "pf":
            mouse = with_right_click(mouse)
            move = None if cell is None else Move(Action.FLAG, cell)
        self.mouse = mouse
        return move


def play_events(
    board: Board, events: Iterable[MouseEvent], pixels: int, mouse: Mouse, player: str
) -> Replay:
    if pixels < 1:
        raise FormatError("a cell must be at least one pixel wide")
    height, width = board.rules.height, board.rules.width
    game = _Player(board, mouse)
    moves: list[tuple[float, Move]] = []
    began: float | None = None
    clock = latest = 0.0
    for time, code, x, y in events:
        if code != "mv":
            row, column = y // pixels, x // pixels
            on_board = 0 <= row < height and 0 <= column < width
            if move := game.move_for(code, (row, column) if on_board else None):
                game.board = apply(game.board, move)[0]
                if began is None and move.action is Action.REVEAL and is_started(game.board):
                    began = time
                # A file's time may step back, but ours never does.
                latest = max(latest, 0.0 if began is None else time - began)
                moves.append((latest, move))
        clock = 0.0 if began is None else max(round(time - began, 6), 0.0)
        if game.board.status is not Status.PLAYING:
            break
    timed = [TimedMove(min(round(time, 6), clock), move) for time, move in moves]
    return Replay(board, timed, time=clock, clicks=game.mouse.clicks, player=player.strip())


def with_fitting_marks(play: Callable[[Mouse], Replay], *endings: Status) -> Replay:
    """Play a log that does not say whether question marks were on.

    They are off, unless only with them on do the moves reach the first of `endings` that they can.
    """
    plain = play(Mouse())
    if plain.board_at().status is endings[0]:
        return plain
    both = plain, play(Mouse(question_marks=True))
    fitting = (each for end in endings for each in both if each.board_at().status is end)
    return next(fitting, plain)
