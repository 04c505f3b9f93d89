"""What outlives the program."""

from minecore._core import Event, Replay, Reset, ResetCause

from ..protocols import Saving
from ..round import Round
from ..state import SessionState


class SavingJob(SessionState, Saving):
    def replay(self) -> Replay:
        with self._turn:
            return self._round.replay(self._store.game_id)

    def save(self) -> None:
        with self._turn:
            if replay := self._unfinished():
                self._store.hand_over(replay)

    def saved_game(self) -> str | None:
        with self._turn:
            return self._store.describe_saved()

    def resume_saved(self) -> list[Event]:
        with self._turn:
            replay = self._store.claim_saved(self._unfinished())
            if replay is None:
                return []
            self._round, self._next_seed = Round.of(replay, self._clock), None
            self._tell_store()
            return [Reset(ResetCause.NEW_GAME)]

    def discard_saved(self) -> None:
        with self._turn:
            self._store.discard_saved()

    def take_notes(self) -> list[str]:
        with self._turn:
            notes, self._notes = self._notes, []
            return notes + self._store.take_notes()

    def _unfinished(self) -> Replay | None:
        """The game, if it is begun and still in play once the time limit has been applied."""
        current = self._round
        self._apply_limit(current.elapsed)
        if current.store_is_behind:
            self._tell_store()
        return current.replay() if current.is_under_way else None
