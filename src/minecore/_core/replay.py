"""A game as data: its layout and its timed moves. A save and a replay are the same thing."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import isqrt

import attrs

from .board import Board, fixed_board, unopened, without
from .errors import InvalidValueError, require, whole_number
from .masks import CellSet, spread
from .mouse import Clicks
from .rules import Cell
from .transitions import Action, Move, apply, reveal, time_out
from .view import View


@attrs.frozen
class TimedMove:
    """A move, and the clock's reading then. `joined` makes it one undo step with the last."""

    time: float
    move: Move
    joined: bool = attrs.field(default=False, kw_only=True)


def count_clicks(moves: Iterable[Move], before: tuple[int, int, int] = (0, 0, 0)) -> Clicks:
    left, right, double = before
    for move in moves:
        if move.action is Action.REVEAL:
            left += 1
        elif move.action is Action.CHORD:
            double += 1
        else:
            right += 1
    return Clicks(left, right, double)


def same_layout(board: Board) -> Board:
    """An unopened board with these very mines, which no first click moves."""
    return fixed_board(board._field.mines, board.rules.width, board.rules, board.seed)


def _as_tuple(moves: Iterable[TimedMove]) -> tuple[TimedMove, ...]:
    return tuple(moves)


@attrs.frozen(repr=False)
class Replay:
    """`moves` played on the unopened `board`, finished or not.

    `time` is the clock's last reading. `clicks` includes those that changed nothing. `start` is
    the cell where the board is meant to be opened, if it has one. `repeat` means that the player
    could have known the board.
    """

    board: Board
    moves: tuple[TimedMove, ...] = attrs.field(default=(), converter=_as_tuple)
    time: float = attrs.field(kw_only=True)
    clicks: Clicks = attrs.field(kw_only=True)
    start: Cell | None = attrs.field(default=None, kw_only=True)
    no_guess: bool = attrs.field(default=False, kw_only=True)
    assisted: bool = attrs.field(default=False, kw_only=True)
    repeat: bool = attrs.field(default=False, kw_only=True)
    player: str = attrs.field(default="", kw_only=True)
    _checkpoints: list[Board] = attrs.field(factory=list, init=False, eq=False)

    @time.default
    def _time_of_last_move(self) -> float:
        return self.moves[-1].time if self.moves else 0.0

    @clicks.default
    def _one_click_a_move(self) -> Clicks:
        return count_clicks(timed.move for timed in self.moves)

    def __attrs_post_init__(self) -> None:
        require(self.board, Board, "board")
        if self.board != unopened(self.board._field):
            raise InvalidValueError("a replay starts from an unopened, unmarked board")
        if self.board._field.movable:
            # Keep the layout as it was played, after the first click had moved its mines.
            played = next((each for each in self.boards() if each.opened), self.board)
            object.__setattr__(self, "board", same_layout(played))

    def boards(self) -> Iterator[Board]:
        """The board before any move, and after each. A loss on time shows in the last."""
        board = self.board
        for timed in self.moves:
            yield board
            board = apply(board, timed.move)[0]
        yield self._at_the_end(board)

    def board_at(self, step: int | None = None) -> Board:
        """The board after `step` moves, or after all of them."""
        step = self._checked(step)
        gap = isqrt(len(self.moves)) + 1
        if not self._checkpoints:
            self._checkpoints[:] = list(islice(self.boards(), 0, None, gap))
        board = self._checkpoints[step // gap]
        for timed in self.moves[step - step % gap : step]:
            board = apply(board, timed.move)[0]
        return self._at_the_end(board) if step == len(self.moves) else board

    def view_at(self, step: int | None = None) -> View:
        """What the player saw after `step` moves, or after all of them."""
        return self.board_at(step).view()

    def until(self, step: int) -> "Replay":
        """The game as it stood after `step` moves."""
        if self._checked(step) == len(self.moves):
            return self
        earlier = Replay(self.board, self.moves[:step])
        return attrs.evolve(self, moves=earlier.moves, time=earlier.time, clicks=earlier.clicks)

    def _checked(self, step: int | None) -> int:
        step = len(self.moves) if step is None else whole_number(step, "step")
        if not 0 <= step <= len(self.moves):
            raise InvalidValueError(f"step must be from 0 to {len(self.moves)}, not {step}")
        return step

    def _at_the_end(self, board: Board) -> Board:
        limit = board.rules.time_limit
        return time_out(board)[0] if limit is not None and self.time >= limit else board

    def __repr__(self) -> str:
        return f"<Replay of {self.board.rules}, {len(self.moves)} moves in {self.time:g} s>"


def moves_to(board: Board) -> list[Move]:
    """Moves that lead from the unopened layout to `board`, whose own history is unknown."""
    opened, fresh = board._opened, same_layout(board)
    # Flags must have held back any opening that is unfinished.
    dams = CellSet(without(spread(without(opened, fresh._field.stops)), opened))
    dam_cells = [cell for cell in dams if cell[1] < board.rules.width]
    moves = [Move(Action.FLAG, cell) for cell in dam_cells]
    so_far = Replay(fresh, [TimedMove(0, move) for move in moves]).board_at()
    for cell in board.opened:
        if cell not in so_far.opened:
            so_far = reveal(so_far, cell)[0]
            moves.append(Move(Action.REVEAL, cell))
    moves += [Move(Action.UNFLAG, cell) for cell in dam_cells]
    moves += [Move(Action.FLAG, cell) for cell in board.flags]
    moves += [Move(Action.QUESTION, cell) for cell in CellSet(board._marks.questions)]
    return moves + [Move(Action.REVEAL, cell) for cell in sorted(board._hit or ())[:1]]
