"""What the parts of a session share."""

import threading
from functools import partial
from typing import NamedTuple

import attrs

from minecore._core import Board, Event, FirstClick, Mode, Replay, Rules, View

from .round import Round
from .stopwatch import Clock
from .store import Store


class Launch(NamedTuple):
    """What a session is told at its start about the games that follow."""

    mode: Mode
    seed: int | None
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


class _Turn:
    """A lock that a thread may take twice, and that lets a session be copied or pickled."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *error: object) -> None:
        self._lock.release()

    def __reduce__(self) -> tuple[object, ...]:
        return _Turn, ()


class SessionState:
    def __init__(self, first: Round, clock: Clock, store: Store, launch: Launch) -> None:
        self._round = first
        self._clock = clock
        self._store = store
        self._launch = launch
        self._turn = _Turn()
        # What `start` uses for whatever it is not told.
        self._next_mode = launch.mode
        self._next_seed = launch.seed
        self._notes: list[str] = []
        self._last_view: tuple[Board, View] | None = None

    def _apply_limit(self, now: float) -> list[Event]:
        if events := self._round.apply_limit(now):
            self._tell_store()
        return events

    def _tell_store(self, *, at_once: bool = False) -> None:
        """Call this after each change to the game."""
        current = self._round
        if not self._store.take_back():
            current.repeat = True
        if current.is_over:
            self._store.finish(current.replay(), current.board)
        elif current.is_under_way:
            # This must not refer to the session, or the autosave would keep that alive for ever.
            self._store.keep(partial(_snapshot, current, self._turn), at_once=at_once)
        current.store_is_behind = False


def _snapshot(current: Round, turn: _Turn) -> Replay:
    with turn:
        return current.replay()
