"""A game as data: its layout and its timed moves. A save and a replay are the same thing.

A replay holds the mines where they lay at the end, and those fit every earlier view too. So playing
it back needs neither the seed nor the solver, though a first click or fair play may have moved
mines on the way. Any `Replay` can be built, but only a sound one, which somebody could have played,
is written to a file or read from one: see `check_replay`.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import isqrt
from numbers import Real
from typing import Any, NamedTuple, Self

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
    with_marks_of,
)
from .errors import InvalidValueError, brief, counted, require, whole_number
from .masks import CellSet, spread, without
from .mouse import Clicks
from .rules import Cell, Grade, GradeLike, as_grade, checked_cell
from .transitions import Action, Move, apply, fast_forward, reveal, time_out
from .view import Status, View

_LONGEST_TIME = 1e12
_MOST_CLICKS = 10**12


@attrs.frozen
class TimedMove:
    """A move, and the clock's reading then. `joined` makes it one undo step with the last."""

    time: float
    move: Move = attrs.field(validator=lambda _, __, move: require(move, Move, "move"))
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


def _timed_moves(moves: Iterable[TimedMove]) -> tuple[TimedMove, ...]:
    moves = tuple(moves)
    # One of each type stands for all, since a long game is made into a replay every second.
    for sample in dict(zip(map(type, moves), moves, strict=True)).values():
        require(sample, TimedMove, "each of moves")
    return moves


def _as_grade_or_none(grade: GradeLike | None) -> Grade | None:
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
    moves: tuple[TimedMove, ...] = attrs.field(default=(), converter=_timed_moves)
    time: float = attrs.field(kw_only=True)
    clicks: Clicks = attrs.field(kw_only=True)
    start: Cell | None = attrs.field(default=None, kw_only=True)
    no_guess: bool = attrs.field(default=False, kw_only=True)
    grade: Grade | None = attrs.field(default=None, kw_only=True, converter=_as_grade_or_none)
    fair: bool = attrs.field(default=False, kw_only=True)
    assisted: bool = attrs.field(default=False, kw_only=True)
    repeat: bool = attrs.field(default=False, kw_only=True)
    player: str = attrs.field(default="", kw_only=True)
    from_seed: bool = attrs.field(default=False, kw_only=True)
    rewound: bool = attrs.field(default=False, kw_only=True)
    game_id: str = attrs.field(default="", kw_only=True)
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
        if self._has_revealed():
            return True
        return mine_rows(board) == mine_rows(new_board(board.rules, board.seed))

    def _has_revealed(self) -> bool:
        return self.rewound or any(
            timed.move.action is Action.REVEAL and timed.move.cell not in before.flags
            for timed, before in zip(self.moves, self.boards(), strict=False)
        )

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
        moves = counted(len(self.moves), "move")
        return f"<Replay of {self.board.rules}, {moves} in {round(self.time, 2):g} s>"

    def _repr_svg_(self) -> str | None:
        """A notebook shows what the player saw last, and no hidden mine."""
        return self.view_at()._repr_svg_()


def _after(board: Board, moves: Iterable[TimedMove]) -> Board:
    return fast_forward(board, (timed.move for timed in moves))


def starting_board(replay: Replay) -> Board:
    """The board to play from. If the first reveal is still to come, that keeps its promise."""
    board = replay.board
    if replay.from_seed and not replay._has_revealed():
        return with_marks_of(new_board(board.rules, board.seed), board)
    return board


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


def check_replay(replay: Replay) -> None:
    """Raise an error that names the first thing wrong with `replay`, if anything is."""
    rules = replay.board.rules
    require(replay.player, str, "player")
    require(replay.game_id, str, "game_id")
    if replay.start is not None:
        checked_cell(replay.start, rules)
    counts = [whole_number(count, "a click count") for count in replay.clicks]
    if len(counts) != 3 or not all(0 <= count < _MOST_CLICKS for count in counts):
        raise InvalidValueError(f"the click counts {brief(tuple(counts))} are impossible")
    latest = 0.0
    for step, timed in enumerate(replay.moves, 1):
        checked_cell(timed.move.cell, rules)
        if (time := checked_time(timed.time)) < latest:
            raise InvalidValueError(f"the times of the moves run backward, at move {step}")
        latest = time
    if checked_time(replay.time) < latest:
        raise InvalidValueError("the times of the moves run past the game's own time")

    def is_over(step: int) -> bool:
        late = replay.moves[step].time >= (rules.time_limit or _LONGEST_TIME)
        return late or replay.board_at(step).status is not Status.PLAYING

    steps = range(len(replay.moves))
    if steps and is_over(steps[-1]):
        first = bisect_left(steps, True, key=is_over)
        raise InvalidValueError(f"move {first + 1} comes after the end of the game")


def checked_time(value: Any) -> float:
    is_number = isinstance(value, float | int | Real) and not isinstance(value, bool)
    if not is_number or not 0 <= value < _LONGEST_TIME:
        raise InvalidValueError(f"{brief(value)} is no time")
    return float(value)


class Mode(NamedTuple):
    """What a player asks of the mines, beyond the rules. Each mode has records of its own."""

    no_guess: bool = False
    # Only a no-guess board has a grade.
    grade: Grade | None = None
    fair: bool = False

    @classmethod
    def of(cls, replay: Replay) -> Self:
        return cls(replay.no_guess, replay.grade if replay.no_guess else None, replay.fair)

    def changed(self, no_guess: bool | None, grade: GradeLike | None, fair: bool | None) -> "Mode":
        """With whatever is given. A grade implies no-guess, and `no_guess` alone clears it."""
        for name, switch in ("no_guess", no_guess), ("fair", fair):
            if switch not in (None, False, True):
                raise TypeError(f"{name} must be True or False, not {brief(switch)}")
        fair = self.fair if fair is None else bool(fair)
        if grade is None:
            kept = self if no_guess is None else Mode(bool(no_guess))
            return kept._replace(fair=fair)
        if no_guess is False:
            raise InvalidValueError("a grade is for no-guess boards, so no_guess cannot be False")
        return Mode(True, as_grade(grade), fair)

    def title(self, level: object) -> str:
        """Such as "expert, no-guess, hard"."""
        words = level, self.no_guess and "no-guess", self.grade, self.fair and "fair"
        return ", ".join(str(word) for word in words if word)


def heading(title: str) -> str:
    """A game's title with the level written as a name, and not as it is typed.

    >>> [heading(title) for title in ("classic-expert, no-guess", "dos-5", "5x8 with 6")]
    ['Classic Expert, no-guess', 'DOS 5', '5x8 with 6']
    """
    level, comma, rest = title.partition(",")
    if level[:1].isalpha():
        level = level.replace("-", " ").title().replace("Dos ", "DOS ")
    return level + comma + rest
