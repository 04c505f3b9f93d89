"""One game of a session: its board, its moves, its time, and what it counts for.

All that belongs to one game is here, so that a new game can leave nothing behind. A round knows
nothing of threads, of storage or of the games that follow.

Mines may move while a game goes on, at the first reveal and in fair play. The history is then put
on the new layout, which fits all that was seen before, so that undo and the replay need one only.
"""

import enum
from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

import attrs

from minecore._core import (
    Board,
    Cell,
    Clicks,
    Event,
    Mode,
    Move,
    Replay,
    Rules,
    Status,
    apply,
    checked_time,
    is_movable,
    is_started,
    is_untouched,
    mine_rows,
    new_board,
    time_out,
    with_layout,
    with_marks_of,
)

from .clock import Clock, Stopwatch
from .dealer import Dealer, check_mode
from .history import History

# The moves of one step. They are asked for one by one, and may look at the latest board.
Moves = Callable[[Callable[[], Board]], Iterable[Move]]


class StepResult(NamedTuple):
    """What came of one step."""

    events: list[Event]
    changed: bool
    # Fair play had to leave a mine under a guess.
    too_hard: bool


class Pause(enum.Enum):
    """Why a game is paused."""

    ASKED = enum.auto()
    SLEEP = enum.auto()


@attrs.define(eq=False)
class Round:
    """A method that takes `now` is given the time played, which is read once for each step."""

    history: History
    dealer: Dealer
    watch: Stopwatch
    board: Board = attrs.field(init=False)
    start: Cell | None = None
    started: bool = False
    pause: Pause | None = None
    assisted: bool = False
    repeat: bool = False
    # Only a seed that was asked for can be that of another game.
    is_seed_chosen: bool = False
    clicks: Clicks = attrs.field(factory=Clicks)
    player: str = ""
    game_id: str = ""
    # Whether the data folder has yet to hear of a change. A signal can come between the two.
    is_unreported: bool = False

    def __attrs_post_init__(self) -> None:
        self._show_history()

    @classmethod
    def new(cls, rules: Rules, seed: int | None, mode: Mode, clock: Clock) -> Self:
        board = new_board(rules, seed)
        check_mode(mode, rules)
        seeded = board if mode.no_guess or is_movable(board) else None
        dealer, watch = Dealer(mode, seeded), Stopwatch(clock)
        return cls(History(board), dealer, watch, is_seed_chosen=seed is not None)

    @classmethod
    def of(cls, replay: Replay, clock: Clock, away: float = 0.0) -> Self:
        """The game of a replay, going on. If its clock was running, that ran on for `away`."""
        first, mode = replay.board, Mode.of(replay)
        check_mode(Mode(fair=mode.fair), first.rules)
        history = History.of(first, replay.moves)
        resumed = cls(
            history,
            Dealer(mode, new_board(first.rules, first.seed) if replay.from_seed else None),
            Stopwatch(clock),
            start=replay.start,
            started=replay.rewound or _has_begun(history),
            assisted=replay.assisted,
            repeat=replay.repeat,
            clicks=replay.clicks,
            player=replay.player,
            game_id=replay.game_id,
        )
        now = max([checked_time(replay.time), *(timed.time for timed in history.moves[-1:])])
        resumed.watch.stop_at(now)
        resumed.apply_limit(now)
        if resumed.clock_runs:
            # If that passes the limit, the loss is news, which the next tick or move must give.
            resumed.watch.stop_at(checked_time(now + away))
            resumed.watch.run()
        resumed.is_unreported = False
        return resumed

    def again(self, rules: Rules, clock: Clock) -> "Round":
        """A new round on the same layout, from the same set-up position if there was one."""
        first = self.history.first
        if self.dealer.seeded is not None and not self.started:
            # Nothing has fixed the layout yet, so the first click keeps its promise.
            following = Round.new(rules, first.seed, self.mode, clock)
            if not is_untouched(first):
                following.history = History(with_layout(first, mine_rows(following.board), rules))
                following._show_history()  # noqa: SLF001
        else:
            check_mode(Mode(fair=self.mode.fair), rules)
            laid = with_layout(first, mine_rows(first), rules)
            following = Round(History(laid), Dealer(self.mode), Stopwatch(clock), start=self.start)
        following.is_seed_chosen = self.is_seed_chosen
        following.repeat = self.repeat or self.started or self.assisted
        return following

    @property
    def mode(self) -> Mode:
        return self.dealer.mode

    @property
    def is_over(self) -> bool:
        return self.board.status is not Status.PLAYING

    @property
    def is_under_way(self) -> bool:
        """Whether the game is unfinished, and there is something of it to save."""
        return not self.is_over and (self.started or self.assisted or is_started(self.board))

    @property
    def clock_runs(self) -> bool:
        return self.started and not self.paused and not self.is_over

    @property
    def paused(self) -> bool:
        return self.pause is not None

    @property
    def start_cell(self) -> Cell | None:
        if self.dealer.deals_no_guess or is_started(self.board):
            return None
        # A file may name any cell, and the player takes this one for safe.
        return None if self.start in self.board.mines else self.start

    @property
    def time_left(self) -> float | None:
        limit = self.board.rules.time_limit
        return None if limit is None else limit - self.elapsed

    @property
    def elapsed(self) -> float:
        # A caller's clock may run backward, but the times of a game must not.
        reading = max([self.watch.read(), *(timed.time for timed in self.history.moves[-1:])])
        limit = self.board.rules.time_limit
        return reading if limit is None else min(reading, float(limit))

    def play(self, moves: Moves, now: float) -> StepResult:
        """Play one step. If the dealer raises an error, nothing has changed."""
        board, start, redrawn, too_hard = self.board, self.start, False, False
        events: list[Event] = []
        played: list[Move] = []
        for move in moves(lambda: board):  # noqa: B023
            laid = self.dealer.lay(board, move)
            after, happened = apply(laid.board, move)
            events += happened
            if after is not laid.board:
                played.append(move)
                redrawn, too_hard = redrawn or laid.redrawn, laid.too_hard
                if self.dealer.deals_no_guess and not is_started(board) and is_started(after):
                    start = move.cell
                board = after
        if played:
            self.start = start
            self._add_step(played, board, redrawn, now)
        return StepResult(events, bool(played), too_hard)

    def undo(self, now: float) -> None:
        self.history.undo()
        self.assisted = True
        self._after_change(now)

    def redo(self, now: float) -> None:
        self.history.redo(now)
        self._after_change(now)

    def set_pause(self, pause: Pause | None) -> None:
        self.pause = pause
        self._sync_watch(self.elapsed)

    def apply_limit(self, now: float) -> list[Event]:
        limit = self.board.rules.time_limit
        if limit is None or now < limit or self.is_over:
            return []
        self.is_unreported = True
        self.board, events = time_out(self.board)
        self._sync_watch(now)
        return events

    def replay(self, game_id: str = "") -> Replay:
        return Replay(
            self.history.first,
            self.history.moves,
            time=self.elapsed,
            clicks=self.clicks,
            start=self.start,
            **self.mode._asdict(),
            assisted=self.assisted,
            repeat=self.repeat,
            player=self.player,
            game_id=game_id or self.game_id,
            from_seed=self.dealer.seeded is not None,
            rewound=self.started and not _has_begun(self.history),
        )

    def _add_step(self, moves: list[Move], after: Board, redrawn: bool, now: float) -> None:
        is_first = not is_started(self.board) and is_started(after)
        if redrawn or (is_first and self.dealer.seeded is not None):
            self.history.take_layout_of(after)
        if redrawn:
            # Undo keeps these mines, so the seed has no more to say.
            self.dealer.seeded = None
        if is_first and self.start not in after.opened:
            # The promise of a no-guess board holds only from its own first cell.
            self.dealer.mode = Mode(fair=self.mode.fair)
        self.history.add(now, moves, after)
        self._after_change(now)

    def _after_change(self, now: float) -> None:
        self.is_unreported = True
        self._show_history()
        self.started |= is_started(self.board)
        self._sync_watch(now)

    def _show_history(self) -> None:
        """While nothing is open, the mines are the seed's, for the first reveal to deal from."""
        board, seeded = self.history.board, self.dealer.seeded
        self.board = board if seeded is None or is_started(board) else with_marks_of(seeded, board)

    def _sync_watch(self, now: float) -> None:
        if self.clock_runs:
            self.watch.run()
        else:
            self.watch.stop_at(now)


def _has_begun(history: History) -> bool:
    """Whether these moves start the clock. In a set-up position, any move does."""
    return bool(history.moves) and is_started(history.board)
