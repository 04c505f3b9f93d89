"""The one implementation of `Game`, whose members are documented there.

A session plays one round after another. Three things are its own work:

- Calls from several threads take turns. The solver thinks outside a turn, on a view that cannot
  change, so a slow hint holds up no move.
- The time limit is applied before whatever could outrun it, so a late move never wins.
- The data folder, if there is one, hears of every change to the round.
"""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import attrs

import minecore
from minecore._core import (
    Action,
    Board,
    Cell,
    CellSet,
    Event,
    FirstClick,
    Grade,
    GradeLike,
    Ignored,
    InvalidValueError,
    LossCause,
    Mode,
    Move,
    Reason,
    Replay,
    Reset,
    ResetCause,
    Rules,
    RulesLike,
    Status,
    Tile,
    TimedMove,
    View,
    as_rules,
    brief,
    checked_cell,
    count_clicks,
    covered_view,
    full_row,
    hit_cells,
    is_started,
    opened_rows,
    require,
    shown_in_play,
)

from .clock import Clock, as_clock
from .dealer import Progress
from .game import Game
from .round import Moves, Pause, Round

if TYPE_CHECKING:
    import minecore.records
    import minecore.review
    import minecore.solver
    from minecore.records import DataFolder
    from minecore.solver import Analysis, Hint

_Path: TypeAlias = str | os.PathLike[str]

_WARNING_SECONDS = 10
_TOO_HARD = "This position was too hard to count, so fair play left the mines where they were."


@attrs.define
class NextGames:
    """What a session does for the games that follow, unless `start` says otherwise."""

    mode: Mode
    # It serves only until the player has had a chance to learn its board.
    seed: int | None
    # From the command line. These two outweigh the rules of every game.
    first_click: FirstClick | None = None
    time_limit: float | None = None
    board_chosen: bool = True

    def adjusted(self, rules: Rules) -> Rules:
        if self.first_click is None and self.time_limit is None:
            return rules
        return attrs.evolve(
            rules,
            first_click=self.first_click or rules.first_click,
            time_limit=self.time_limit or rules.time_limit,
        )


class Session(Game):
    """A `Game` that also shows its `board` and its timed `moves`.

    `rules` may be a level's name. `clock` returns seconds; without one, the system's is used, less
    the time that the computer sleeps. With a `folder`, the game in play, past games and records are
    kept there; without one, nothing is stored.

    >>> game = Session("classic-beginner", seed=1, fair=True)
    >>> events = game.play(Move("reveal", (4, 4)))
    >>> game.title, game.started
    ('classic-beginner, fair', True)
    """

    def __init__(
        self,
        rules: RulesLike,
        *,
        seed: int | None = None,
        no_guess: bool = False,
        grade: GradeLike | None = None,
        fair: bool = False,
        clock: Clock | None = None,
        folder: _Path | None = None,
    ) -> None:
        clock = as_clock(clock)
        mode = Mode().changed(no_guess or None, grade, fair)
        self._set_up(Round.new(as_rules(rules), seed, mode, clock), clock, folder)
        self._check_seed_is_new()

    @classmethod
    def from_board(
        cls, board: Board, *, clock: Clock | None = None, folder: _Path | None = None
    ) -> Self:
        """A session that starts from `board`, opened or not. Undo and restart stop there."""
        require(board, Board, "board")
        return cls.from_replay(Replay(board, repeat=is_started(board)), clock=clock, folder=folder)

    @classmethod
    def from_replay(
        cls,
        replay: Replay,
        *,
        away: float = 0.0,
        clock: Clock | None = None,
        folder: _Path | None = None,
    ) -> Self:
        """The same game going on, with its own `repeat` and `assisted`.

        A clock that was running ran on for `away` seconds, as between a server's requests. If that
        passes the limit, the next `tick` or `play` gives the `Lost` event.

        In a `folder` it keeps its one save, which its next move takes over, and its one record.
        A finished game is not recorded again.
        """
        require(replay, Replay, "replay")
        if not isinstance(away, int | float) or isinstance(away, bool):
            raise TypeError(f"away must be a number of seconds, not {brief(away)}")
        if not 0 <= away < float("inf"):
            raise InvalidValueError(f"away must be at least 0 and finite, not {brief(away)}")
        clock = as_clock(clock)
        session = cls.__new__(cls)
        session._set_up(Round.of(replay, clock, away), clock, folder)  # noqa: SLF001
        return session

    def _set_up(self, first: Round, clock: Clock, folder: _Path | None) -> None:
        self._round = first
        self._clock = clock
        self._folder: DataFolder | None = None
        if folder is not None:
            self._folder = minecore.records.DataFolder(folder, first.game_id)
        is_known = first.history.moves or first.is_under_way
        self._next = NextGames(first.mode, None if is_known else first.board.seed)
        self._turn = threading.RLock()
        self._notes: list[str] = []
        self._last_view: tuple[Board, View] | None = None

    def __repr__(self) -> str:
        return f"<Session of {self.title}: {self.board.status}, {self.elapsed:.1f} s>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_turn": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _turn=threading.RLock())

    # What there is to show

    @property
    def board(self) -> Board:
        """The whole state, mines included."""
        return self._round.board

    @property
    def moves(self) -> tuple[TimedMove, ...]:
        """The moves that changed the board and have not been taken back."""
        with self._turn:
            return tuple(self._round.history.moves)

    @property
    def view(self) -> View:
        current, last = self._round, self._last_view
        board = current.board
        if last is None or last[0] is not board:
            last = self._last_view = board, board.view()
        return covered_view(last[1]) if current.paused else last[1]

    @property
    def rules(self) -> Rules:
        return self._round.board.rules

    @property
    def seed(self) -> int | None:
        return self._round.board.seed

    @property
    def title(self) -> str:
        current = self._round
        return current.mode.title(current.board.rules) + ", assisted" * current.assisted

    @property
    def no_guess(self) -> bool:
        return self._round.mode.no_guess

    @property
    def grade(self) -> Grade | None:
        return self._round.mode.grade

    @property
    def fair(self) -> bool:
        return self._round.mode.fair

    @property
    def start_cell(self) -> Cell | None:
        return self._round.start_cell

    @property
    def loss_cause(self) -> LossCause | None:
        hit = hit_cells(self._round.board)
        return None if hit is None else LossCause.MINE if hit else LossCause.TIME

    def _repr_svg_(self) -> str | None:
        """A notebook shows what the player sees, and no hidden mine."""
        return self.view._repr_svg_()

    # The clock

    @property
    def started(self) -> bool:
        return self._round.started

    @property
    def paused(self) -> bool:
        return self._round.paused

    @property
    def elapsed(self) -> float:
        return self._round.elapsed

    @property
    def time_left(self) -> float | None:
        return self._round.time_left

    @property
    def time_is_short(self) -> bool:
        current = self._round
        left = current.time_left
        if left is None or not current.started:
            return False
        return left <= (0 if current.is_over else _WARNING_SECONDS)

    def tick(self) -> list[Event]:
        with self._turn:
            current = self._round
            events = self._apply_limit(current.elapsed)
            if current.watch.has_slept() and current.clock_runs and self.rules.time_limit:
                current.set_pause(Pause.SLEEP)
                return [Reset(ResetCause.PAUSE)]
            return events

    def pause(self) -> list[Event]:
        with self._turn:
            current = self._round
            events, was_paused = self._apply_limit(current.elapsed), current.paused
            if current.is_over:
                return events
            current.set_pause(Pause.ASKED)
            return [] if was_paused else [Reset(ResetCause.PAUSE)]

    def resume(self) -> list[Event]:
        with self._turn:
            if not self._round.paused:
                return []
            self._round.set_pause(None)
            return [Reset(ResetCause.RESUME)]

    def _apply_limit(self, now: float) -> list[Event]:
        if events := self._round.apply_limit(now):
            self._report()
        return events

    # Moves, and taking them back

    @property
    def can_undo(self) -> bool:
        return bool(self._round.history.moves) and not self.paused and self.time_left != 0

    @property
    def can_redo(self) -> bool:
        return bool(self._round.history.undone) and not self.paused and self.time_left != 0

    def play(self, *moves: Move) -> list[Event]:
        with self._turn:
            for move in moves:
                _check(move, self.board)
            return self._step(lambda _: moves, clicked=moves)

    def open_remaining(self) -> list[Event]:
        with self._turn:
            if self.board.view().mines_left:
                return self._apply_limit(self.elapsed) or [Ignored(None, Reason.COUNTER_NOT_ZERO)]
            # However many cells open, the player has clicked once.
            return self._step(_reveal_the_rest, clicked=[Move(Action.REVEAL, (0, 0))])

    def is_slow(self, move: Move) -> bool:
        current = self._round
        _check(move, board := current.board)
        return not current.paused and current.dealer.is_slow(board, move)

    def prepare(self, move: Move, *, progress: Progress = None) -> None:
        current = self._round
        _check(move, board := current.board)
        current.dealer.lay(board, move, progress)

    def undo(self) -> list[Event]:
        with self._turn:
            now = self.elapsed
            if (events := self._apply_limit(now)) or not self.can_undo:
                return events
            self._round.undo(now)
            self._report(at_once=True)
            return [Reset(ResetCause.UNDO)]

    def redo(self) -> list[Event]:
        with self._turn:
            now = self.elapsed
            if (events := self._apply_limit(now)) or not self.can_redo:
                return events
            self._round.redo(now)
            self._report()
            return [Reset(ResetCause.REDO)]

    def _step(self, moves: Moves, clicked: Iterable[Move]) -> list[Event]:
        current = self._round
        now = current.elapsed
        if events := self._apply_limit(now):
            return events
        # A player who moves is awake, so any sleep before this needs no pause.
        current.watch.has_slept()
        if current.pause is Pause.SLEEP:
            # Not every front end has a way to resume.
            return self.resume()
        if current.paused:
            return [Ignored(move.cell, Reason.PAUSED) for move in moves(lambda: current.board)]
        was_over = current.is_over
        events, changed, too_hard = current.play(moves, now)
        if not was_over:
            current.clicks = count_clicks(clicked, current.clicks)
        if too_hard:
            self._notes.append(_TOO_HARD)
        if changed:
            self._report()
        return events

    # The next game

    @property
    def board_chosen(self) -> bool:
        return self._next.board_chosen

    @property
    def would_be_abandoned(self) -> bool:
        with self._turn:
            is_kept = self._folder is not None and self._round.is_under_way
            return is_kept and minecore.records.counts_if_left(self._round.replay())

    def start(
        self,
        rules: RulesLike,
        seed: int | None = None,
        *,
        no_guess: bool | None = None,
        grade: GradeLike | None = None,
        fair: bool | None = None,
    ) -> list[Event]:
        with self._turn:
            rules = self._next.adjusted(as_rules(rules))
            mode = self._next.mode.changed(no_guess, grade, fair)
            seed = self._next.seed if seed is None else seed
            events = self._go_on_to(Round.new(rules, seed, mode, self._clock))
            self._next.mode = mode
            self._check_seed_is_new()
            return events

    def restart(self, *, rules: RulesLike | None = None) -> list[Event]:
        with self._turn:
            rules = self.rules if rules is None else self._next.adjusted(as_rules(rules))
            return self._go_on_to(self._round.again(rules, self._clock))

    def load(self, replay: Replay) -> list[Event]:
        require(replay, Replay, "replay")
        following = Round.of(attrs.evolve(replay, repeat=True, game_id=""), self._clock)
        with self._turn:
            return self._go_on_to(following)

    def _go_on_to(self, following: Round) -> list[Event]:
        if self._folder is not None:
            self._catch_up()
            self._folder.leave(self.replay(), self.board)
        self._round = following
        return [Reset(ResetCause.NEW_GAME)]

    def _check_seed_is_new(self) -> None:
        """The records know the boards of past games, but not those of saved ones.

        This is asked again at a win, since another window may have taken up the seed meanwhile.
        """
        current, folder = self._round, self._folder
        if folder is not None and current.is_seed_chosen and not current.repeat:
            current.repeat = folder.has_save_on_board_of(self.replay())

    # The solver's opinion

    @property
    def assisted(self) -> bool:
        return self._round.assisted

    @property
    def why_no_record(self) -> str:
        with self._turn:
            if self.board.status is not Status.WON:
                return ""
            repeat, assisted = (False, False) if self._folder is None else self._folder.verdict
            if repeat or self._round.repeat:
                return "This board is a repeat, so the win sets no record."
            if assisted or self.assisted:
                return "This game had help, so the win sets no record."
            return "" if self.elapsed else "This win took no time, so it sets no record."

    def hint(self, *, name_cell: Callable[[Cell], str] = str) -> "Hint":
        with self._turn:
            view, start, fair = self._view_for_help(), self.start_cell, self.fair
            is_undealt = self._round.dealer.deals_no_guess and not is_started(self.board)
        if is_undealt:
            start = minecore.solver.usual_start(view.rules)
            reason = f"A no-guess board opens anywhere, and {name_cell(start)} is a good place."
        elif start is not None:
            reason = f"This board is meant to be opened at {name_cell(start)}."
        else:
            return minecore.solver.hint(view, name_cell=name_cell, fair=fair)
        return minecore.solver.Hint(Move(Action.REVEAL, start), frozenset(), reason)

    def analyze(self) -> "Analysis":
        with self._turn:
            view = self._view_for_help()
        return minecore.solver.analyze(view)

    def note_help(self, *, mines_shown: bool = False) -> None:
        with self._turn:
            current = self._round
            tells_something = mines_shown or is_started(current.board)
            if tells_something and not current.is_over and not current.assisted:
                current.assisted = True
                # Or a kill in the next second would wipe the mark out.
                self._report(at_once=True)

    def explain_loss(self, *, name_cell: Callable[[Cell], str] = str) -> str:
        with self._turn:
            history, hit = self._round.history, hit_cells(self.board)
            if not hit:
                return "" if hit is None else "Time ran out."
            if not history.moves:
                return "A mine was hit."
            before, moves = history.before_last_step(), history.last_step()
            fair, start = self.fair, self._round.start
        return minecore.review.explain_loss(before, moves, name_cell, fair=fair, start=start)

    def _view_for_help(self) -> View:
        if self.paused:
            raise InvalidValueError("the game is paused")
        self.note_help()
        return self.view

    # What outlives the program

    @property
    def folder(self) -> "DataFolder | None":
        return self._folder

    def replay(self) -> Replay:
        with self._turn:
            return self._round.replay("" if self._folder is None else self._folder.game_id)

    def save(self) -> None:
        with self._turn:
            self._catch_up()
            if self._folder is not None and self._round.is_under_way:
                self._folder.hand_over(self.replay())

    def saved_game(self) -> str | None:
        with self._turn:
            return None if self._folder is None else self._folder.offer()

    def resume_saved(self) -> list[Event]:
        with self._turn:
            if self._folder is None:
                return []
            self._catch_up()
            replay = self._folder.resume(self.replay() if self._round.is_under_way else None)
            if replay is None:
                return []
            self._round = Round.of(replay, self._clock)
            self._report()
            return [Reset(ResetCause.NEW_GAME)]

    def discard_saved(self) -> None:
        with self._turn:
            if self._folder is not None:
                self._folder.decline()

    def take_notes(self) -> list[str]:
        with self._turn:
            notes, self._notes = self._notes, []
            return notes if self._folder is None else notes + self._folder.take_notes()

    def _report(self, *, at_once: bool = False) -> None:
        """Call this after each change to the round."""
        current, folder = self._round, self._folder
        self._next.seed = None
        if folder is not None:
            if not folder.take_back():
                current.repeat = True
            if current.board.status is Status.WON:
                self._check_seed_is_new()
            if current.is_over:
                folder.finish(self.replay(), current.board)
            elif current.is_under_way:
                # This must not refer to the session, or the autosave would keep that alive.
                folder.keep(partial(_snapshot, current, self._turn), self, at_once=at_once)
        current.is_unreported = False

    def _catch_up(self) -> None:
        """Before a game is put aside: its time may be up, or Ctrl-C may have cut a report short."""
        self._apply_limit(self.elapsed)
        if self._round.is_unreported:
            self._report()


def set_next_games(session: Session, next_games: NextGames) -> None:
    """For the launcher, whose options hold for every game of a run."""
    session._next = next_games  # noqa: SLF001


def _snapshot(current: Round, turn: "threading.RLock", game_id: str) -> Replay:
    with turn:
        return current.replay(game_id)


def _check(move: Move, board: Board) -> None:
    require(move, Move, "move")
    checked_cell(move.cell, board.rules)


def _reveal_the_rest(latest: Callable[[], Board]) -> Iterator[Move]:
    full = full_row(latest().rules.width)
    for cell in CellSet([full ^ row for row in opened_rows(latest())]):
        if latest().status is not Status.PLAYING:
            return
        if shown_in_play(latest(), cell) in (Tile.HIDDEN, Tile.QUESTION):
            yield Move(Action.REVEAL, cell)
