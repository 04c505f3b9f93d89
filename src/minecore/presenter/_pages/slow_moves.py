"""Moves that wait, in order, while a board is dealt for one of them."""

from collections import deque
from collections.abc import Callable
from functools import partial

from minecore._core import LEVELS, Move

from .._desk import Sheet
from .._worker import Stop, in_words

# After this long, the search says how long it has run, and offers to stop.
_PATIENCE = 1.0


class SlowMoves:
    def __init__(self, sheet: Sheet, play: Callable[[Move, bool], None]) -> None:
        self._sheet, self._game, self._play = sheet, sheet.desk.game, play
        self._queue: deque[tuple[Move, bool]] = deque()
        # When the work for the first in the queue began, for as long as it runs.
        self._since: float | None = None
        self._prepared = False

    @property
    def waiting(self) -> bool:
        return bool(self._queue)

    @property
    def is_searching(self) -> bool:
        return self._seconds >= _PATIENCE

    @property
    def words(self) -> str:
        so_far = f" {self._seconds:.0f} s" if self.is_searching else ""
        if self._since is not None and self._game.no_guess:
            return f"Dealing a board that needs no guess...{so_far}"
        return so_far and f"Thinking...{so_far}"

    @property
    def _seconds(self) -> float:
        return 0 if self._since is None else self._sheet.desk.clock() - self._since

    def add(self, move: Move, by_key: bool) -> None:
        if self._game.paused:
            self._play(move, by_key)
        else:
            self._queue.append((move, by_key))
            self.go_on()

    def go_on(self) -> None:
        while self._queue and self._since is None and not self._game.paused:
            move = self._queue[0][0]
            if self._prepared or not self._game.is_slow(move):
                self._prepared = False
                self._play(*self._queue.popleft())
            else:
                self._prepare(move)

    def give_up(self) -> None:
        self._sheet.desk.worker.cancel(self._sheet, "deal")
        self._queue.clear()
        self._since, self._prepared = None, False

    def _prepare(self, move: Move) -> None:
        def done(_: None) -> None:
            self._since, self._prepared = None, True
            self.go_on()

        def failed(error: Exception) -> None:
            self.give_up()
            self._sheet.say(in_words(error))

        self._since, stop = self._sheet.desk.clock(), Stop()
        # A level is dealt in moments, so only a custom board's search needs a way to be stopped.
        progress = None if str(self._game.rules) in LEVELS else stop
        work = partial(self._game.prepare, move, progress=progress)
        self._sheet.later("deal", work, done, failed, stop)
