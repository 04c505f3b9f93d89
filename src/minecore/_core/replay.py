"""A game as data: its layout and its timed moves. A save and a replay are the same thing."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import isqrt

import attrs

from .board import (
    Board,
    fixed_board,
    is_movable,
    is_started,
    is_untouched,
    mine_rows,
    new_board,
    with_layout,
    without,
)
from .errors import InvalidValueError, require, whole_number
from .grades import Grade, as_grade
from .masks import CellSet, spread
from .mouse import Clicks
from .rules import Cell
from .transitions import Action, Move, apply, fast_forward, reveal, time_out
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


def _as_grade_or_none(grade: Grade | str | None) -> Grade | None:
    return None if grade is None else as_grade(grade)


@attrs.frozen(repr=False)
class Replay:
    """`moves` played on `board`, finished or not. The board is unopened, or a set-up position.

    The board's mines lie where they did at the end, after a first click or fair play moved any.
    `time` is the clock's last reading. `clicks` includes those that changed nothing. `start` is
    the cell where the board is meant to be opened, if it has one. `repeat` means that the player
    could have known the board.

    Three fields matter only to a game that goes on. With `from_seed`, a first reveal, even after
    undo, deals from the board's seed and so keeps its promise. `rewound` means that the clock
    runs although the moves that started it were taken back. `game_id` is the game's name in a
    data folder, if it is kept in one.

    >>> replay = Replay(Board.from_layout("..*."), [TimedMove(0, Move(Action.REVEAL, (0, 0)))])
    >>> str(replay.view_at(0)), str(replay.view_at())
    ('....', '01..')
    """

    board: Board
    moves: tuple[TimedMove, ...] = attrs.field(default=(), converter=_as_tuple)
    time: float = attrs.field(kw_only=True)
    clicks: Clicks = attrs.field(kw_only=True)
    start: Cell | None = attrs.field(default=None, kw_only=True)
    no_guess: bool = attrs.field(default=False, kw_only=True)
    grade: Grade | None = attrs.field(default=None, kw_only=True, converter=_as_grade_or_none)
    fair: bool = attrs.field(default=False, kw_only=True)
    assisted: bool = attrs.field(default=False, kw_only=True)
    repeat: bool = attrs.field(default=False, kw_only=True)
    player: str = attrs.field(default="", kw_only=True)
    from_seed: bool = attrs.field(default=False, kw_only=True, eq=False)
    rewound: bool = attrs.field(default=False, kw_only=True, eq=False)
    game_id: str = attrs.field(default="", kw_only=True, eq=False)
    _checkpoints: list[Board] = attrs.field(factory=list, init=False, eq=False)

    @time.default
    def _time_of_last_move(self) -> float:
        return self.moves[-1].time if self.moves else 0.0

    @clicks.default
    def _one_click_a_move(self) -> Clicks:
        return count_clicks(timed.move for timed in self.moves)

    def __attrs_post_init__(self) -> None:
        require(self.board, Board, "board")
        if is_movable(self.board):
            played = next((each for each in self.boards() if each.opened), self.board)
            object.__setattr__(self, "board", with_layout(self.board, mine_rows(played)))
            object.__setattr__(self, "from_seed", not is_started(self.board))
        elif self.from_seed:
            object.__setattr__(self, "from_seed", self._seed_can_deal())

    def _seed_can_deal(self) -> bool:
        """Before the first reveal the mines must be the seed's, or dealing would replace them."""
        board = self.board
        if board.seed is None or is_started(board):
            return False
        if self.rewound or any(
            timed.move.action is Action.REVEAL and timed.move.cell not in before.flags
            for timed, before in zip(self.moves, self.boards(), strict=False)
        ):
            return True
        return mine_rows(board) == mine_rows(new_board(board.rules, board.seed))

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
            starts = range(0, len(self.moves) - gap + 1, gap)
            stretches = (self.moves[start : start + gap] for start in starts)
            self._checkpoints[:] = list(accumulate(stretches, _after, initial=self.board))
        board = _after(self._checkpoints[step // gap], self.moves[step - step % gap : step])
        return self._at_the_end(board) if step == len(self.moves) else board

    def view_at(self, step: int | None = None) -> View:
        """What the player saw after `step` moves, or after all of them."""
        return self.board_at(step).view()

    def until(self, step: int) -> "Replay":
        """The game as it stood after `step` moves, with the mines where they lay at the end."""
        if self._checked(step) == len(self.moves):
            return self
        earlier = Replay(self.board, self.moves[:step])
        return attrs.evolve(
            self,
            moves=earlier.moves,
            time=earlier.time,
            clicks=earlier.clicks,
            from_seed=False,
            rewound=False,
        )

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


def _after(board: Board, moves: Iterable[TimedMove]) -> Board:
    return fast_forward(board, (timed.move for timed in moves))


def from_unopened(replay: Replay) -> Replay:
    """The game with moves in place of its set-up position, for a format that holds none."""
    if is_untouched(replay.board):
        return replay
    given = [TimedMove(0.0, move, joined=True) for move in moves_to(replay.board)]
    return attrs.evolve(replay, board=same_layout(replay.board), moves=(*given, *replay.moves))


def moves_to(board: Board) -> list[Move]:
    """Moves that lead from the unopened layout to `board`, whose own history is unknown."""
    opened, fresh = board._opened, same_layout(board)
    # Flags must have held back any opening that is unfinished.
    dams = CellSet(without(spread(without(opened, fresh._field.stops)), opened))
    dam_cells = [cell for cell in dams if cell[1] < board.rules.width]
    moves = [Move(Action.FLAG, cell) for cell in dam_cells]
    so_far = fast_forward(fresh, moves)
    for cell in board.opened:
        if cell not in so_far.opened:
            so_far = reveal(so_far, cell)[0]
            moves.append(Move(Action.REVEAL, cell))
    moves += [Move(Action.UNFLAG, cell) for cell in dam_cells]
    moves += [Move(Action.FLAG, cell) for cell in board.flags]
    moves += [Move(Action.QUESTION, cell) for cell in CellSet(board._marks.questions)]
    return moves + [Move(Action.REVEAL, cell) for cell in sorted(board._hit or ())[:1]]
