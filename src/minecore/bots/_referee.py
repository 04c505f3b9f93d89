"""Playing games with a bot that is not trusted to behave.

The referee deals, makes the first click, and then asks the bot for moves until the game is over.
The bot gets a view and a random generator, and can work out the mines from neither.

A bot may hang, or take its process down. So the referee keeps a `Journal` as it goes, which
another process can read: there a supervisor sees how long a turn lasts, and finds the moves of a
game that will never end.
"""

import ctypes
import hashlib
import traceback
from array import array
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from itertools import product
from random import Random
from typing import NamedTuple

import attrs

from minecore._core import (
    PLAYING,
    Action,
    Board,
    Cell,
    FirstClick,
    Grade,
    MinecoreError,
    Move,
    Replay,
    Rules,
    Status,
    TimedMove,
    View,
    apply,
    brief,
    cells_risked,
    cells_to_go,
    generator,
    is_movable,
    is_standard,
    is_started,
    neighbours,
    new_board,
    with_layout,
)
from minecore.solver import no_guess_board, redraw_if_forced, safe_rows, usual_start

from ._bot import Bot, Fault
from ._program import Program

_MOST_TURNS_UNCHANGED = 100
# Replays of bots run at this pace, since real times would differ from run to run.
_SECONDS_A_MOVE = 0.1
# A seed below this can be found by trying each in turn, so there is no hiding it.
_SECRET_SEEDS = 1_000_000
_ACTIONS = tuple(Action)
_JOURNAL_MOVES = 250_000


@attrs.frozen(kw_only=True)
class Conditions:
    """What all the games of a run share. There are no `rules` if the boards are given, and no
    `start` if each is opened at the usual cell."""

    rules: Rules | None
    start: Cell | None
    no_guess: bool
    grade: Grade | None
    fair: bool
    think_limit: float
    stops_at_fault: bool
    counts_guesses: bool


class Assignment(NamedTuple):
    """A game to play: on `board`, or else on the one that the seed deals."""

    seed: int
    board: Board | None = None


class Guesses(NamedTuple):
    made: int
    needless: int


class Transcript(NamedTuple):
    """A game's moves, each as one number. It is far cheaper than a `Replay` to make and to send."""

    board: Board
    codes: bytes
    no_guess: bool
    grade: Grade | None
    fair: bool

    def moves(self) -> Iterator[Move]:
        return _decoded(array("I", self.codes), self.board.rules.width)

    def replay(self) -> Replay:
        moves = [TimedMove(round(n * _SECONDS_A_MOVE, 3), m) for n, m in enumerate(self.moves())]
        no_guess, grade, fair = self.no_guess, self.grade, self.fair
        return Replay(self.board, moves, no_guess=no_guess, grade=grade, fair=fair, assisted=True)

    def guesses(self) -> Guesses | None:
        """The guesses that `review` would find, counted far more cheaply. A proof stays true, so
        most moves need no new look at the position."""
        if not is_standard(self.board.rules):
            return None
        board, made, needless = self.board, 0, 0
        safe: Sequence[int] = (0,) * board.rules.height
        for move in self.moves():
            cells = cells_risked(board, move)
            if not _are_all_in(safe, cells) and is_started(board):
                safe = safe_rows(board.view(), cells)
                if not _are_all_in(safe, cells):
                    made += 1
                    needless += any(safe)
            board, _ = apply(board, move)
        return Guesses(made, needless)


def _are_all_in(rows: Sequence[int], cells: Iterable[Cell]) -> bool:
    return all(rows[row] >> column & 1 for row, column in cells)


def _encoded(move: Move, width: int) -> int:
    row, column = move.cell
    return (row * width + column) * len(_ACTIONS) + _ACTIONS.index(move.action)


def _decoded(codes: Iterable[int], width: int) -> Iterator[Move]:
    for code in codes:
        index, action = divmod(code, len(_ACTIONS))
        yield Move(_ACTIONS[action], divmod(index, width))


class GameReport(NamedTuple):
    """How a game went."""

    seed: int
    won: bool
    progress: float
    fault: Fault | None
    guesses: Guesses | None
    transcript: Transcript | None

    @property
    def error(self) -> str | None:
        return str(self.fault) if self.fault else None

    @property
    def is_from_log(self) -> bool:
        return self.transcript is None


class Journal(ctypes.Structure):
    """How far a batch of games has come. It can lie in memory that two processes share."""

    _fields_ = (
        # The game's place in its batch.
        ("place", ctypes.c_int64),
        # It goes up when the bot is asked and when it answers, so it is odd while the bot thinks.
        ("turn", ctypes.c_int64),
        # Set by the supervisor, for a referee that it cannot kill.
        ("is_called_off", ctypes.c_bool),
        ("length", ctypes.c_int64),
        # The game's moves so far, or the first of them.
        ("codes", ctypes.c_uint * _JOURNAL_MOVES),
    )

    def begin(self, place: int) -> None:
        self.length, self.place = 0, place

    def catch_up(self, codes: Sequence[int]) -> None:
        start, end = self.length, min(len(codes), _JOURNAL_MOVES)
        self.codes[start:end] = codes[start:end]
        self.length = end


class Referee:
    def __init__(self, conditions: Conditions, bot: Bot, journal: Journal) -> None:
        self._conditions, self._bot, self._journal = conditions, bot, journal

    def play(self, games: Sequence[Assignment]) -> list[GameReport]:
        """The games in order, up to a fault that stops the run."""
        reports = []
        for place, game in enumerate(games):
            self._journal.begin(place)
            in_play, fault = _GameInPlay(self._conditions, game), None
            try:
                self._play_out(in_play, _generator_for(game.seed))
            except Fault as caught:
                fault = caught
                # What a program writes next might answer an old question.
                self.end_program(grace=0.0)
            reports.append(in_play.report(fault))
            if fault and self._conditions.stops_at_fault:
                break
        return reports

    def end_program(self, grace: float) -> None:
        if isinstance(self._bot, Program):
            self._bot.end(grace)

    def _play_out(self, game: "_GameInPlay", rng: Random) -> None:
        rules = game.board.rules
        # Marking cells one at a time is allowed, but only for so long.
        most_turns_unopened = 100 + 2 * rules.height * rules.width
        unchanged = unopened = 0
        while (before := game.board).status is Status.PLAYING:
            self._journal.catch_up(game.codes)
            for move in self._ask(before.view(), rng):
                game.play(move)
            unchanged = unchanged + 1 if game.board is before else 0
            unopened = unopened + 1 if cells_to_go(game.board) == cells_to_go(before) else 0
            if unchanged >= _MOST_TURNS_UNCHANGED or unopened > most_turns_unopened:
                raise Fault(f"made no progress: it opened nothing in {unopened} turns")

    def _ask(self, view: View, rng: Random) -> Sequence[Move]:
        if self._journal.is_called_off:
            raise CancelledError
        self._journal.turn += 1
        try:
            moves = self._bot(view, rng)
        except (Exception, SystemExit) as error:
            if isinstance(error, Fault) or isinstance(self._bot, Program):
                raise
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{frame.filename}, line {frame.lineno}"
            raise Fault(f"raised {type(error).__name__}: {error} ({where})") from error
        finally:
            self._journal.turn += 1
        if not isinstance(moves, Sequence) or not moves:
            raise Fault(f"returned {brief(moves)}, not a non-empty sequence of moves")
        return moves


def forfeit(
    conditions: Conditions, game: Assignment, codes: Iterable[int], fault: Fault
) -> GameReport:
    """The report of a game that its referee could not finish, from the journal's moves."""
    in_play = _GameInPlay(conditions, game)
    for move in _decoded(codes, in_play.board.rules.width):
        in_play.play(move)
    return in_play.report(fault)


def _generator_for(seed: int) -> Random:
    """A whole-number seed can be read back from a generator's state, and it gives the mines."""
    if abs(seed) < _SECRET_SEEDS:
        return generator(seed, PLAYING)
    # The state gives away the bytes that seed it too, so they must not lead back to the seed.
    return Random(hashlib.sha256(f"{seed:x}".encode()).digest())


class _GameInPlay:
    """A board, dealt and opened, and the moves that have changed it."""

    def __init__(self, conditions: Conditions, game: Assignment) -> None:
        self._conditions, self._seed = conditions, game.seed
        self.board = self._dealt = game.board or _deal(conditions, game.seed)
        self._width = self.board.rules.width
        self.codes: list[int] = []
        if not is_started(self.board):
            start = conditions.start or _first_click(self.board)
            self.play(Move(Action.REVEAL, start))

    def play(self, move: Move) -> None:
        before = self.board
        try:
            after = apply(before, move)[0]
        except (MinecoreError, TypeError) as error:
            raise Fault(f"made a bad move: {error}") from None
        if after is before:
            return
        is_redrawn = self._conditions.fair and after.status is Status.LOST
        if is_redrawn and (mines := redraw_if_forced(before, move).mines) is not None:
            self._dealt = with_layout(self._dealt, mines)
            after = apply(with_layout(before, mines), move)[0]
        self.board = after
        self.codes.append(_encoded(move, self._width))

    def report(self, fault: Fault | None) -> GameReport:
        board, conditions = self.board, self._conditions
        safe_cells = board.rules.height * board.rules.width - board.rules.mines
        codes = array("I", self.codes).tobytes()
        transcript = Transcript(
            self._dealt, codes, conditions.no_guess, conditions.grade, conditions.fair
        )
        return GameReport(
            seed=self._seed,
            won=board.status is Status.WON and not fault,
            progress=len(board.opened) / safe_cells,
            fault=fault,
            guesses=transcript.guesses() if conditions.counts_guesses else None,
            transcript=transcript,
        )


def _deal(conditions: Conditions, seed: int) -> Board:
    rules = conditions.rules
    assert rules
    if not conditions.no_guess:
        return new_board(rules, seed)
    start = conditions.start or usual_start(rules)
    return no_guess_board(rules, start, seed, grade=conditions.grade)


def _first_click(board: Board) -> Cell:
    """The usual cell. No click moves the mines of a fixed layout, so there it is the nearest cell
    that gives what the rules promise, and no game is lost before the bot has moved."""
    rules = board.rules
    row, column = usual_start(rules)
    if is_movable(board) or rules.first_click is FirstClick.UNPROTECTED:
        return row, column
    mines = board.mines

    def unfitness(cell: Cell) -> tuple[bool, bool, int]:
        wants_opening = rules.first_click is FirstClick.OPENING
        is_number = wants_opening and not mines.isdisjoint(neighbours(cell, rules))
        return cell in mines, is_number, abs(cell[0] - row) + abs(cell[1] - column)

    if not any(unfitness((row, column))):
        return row, column
    return min(product(range(rules.height), range(rules.width)), key=unfitness)
