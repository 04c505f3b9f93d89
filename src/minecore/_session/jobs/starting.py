"""The next game."""

import attrs

from minecore._core import Event, Grade, Replay, Reset, ResetCause, Rules, require

from ..protocols import Starting
from ..round import Round
from ..state import SessionState


class StartingJob(SessionState, Starting):
    @property
    def board_chosen(self) -> bool:
        return self._launch.board_chosen

    def start(
        self,
        rules: Rules,
        seed: int | None = None,
        *,
        no_guess: bool | None = None,
        grade: Grade | None = None,
        fair: bool | None = None,
    ) -> list[Event]:
        require(rules, Rules, "rules")
        with self._turn:
            mode = self._next_mode.changed(no_guess, grade, fair)
            seed = self._next_seed if seed is None else seed
            following = Round.new(self._launch.adjusted(rules), seed, mode, self._clock)
            self._next_mode = mode
            return self._begin(following)

    def restart(self, *, rules: Rules | None = None) -> list[Event]:
        with self._turn:
            if rules is None:
                return self._begin(self._round.again(self._round.board.rules, self._clock))
            require(rules, Rules, "rules")
            return self._begin(self._round.again(self._launch.adjusted(rules), self._clock))

    def load(self, replay: Replay) -> list[Event]:
        require(replay, Replay, "replay")
        following = Round.of(attrs.evolve(replay, repeat=True), self._clock)
        with self._turn:
            return self._begin(following)

    def _begin(self, following: Round) -> list[Event]:
        self._store.leave()
        self._round = following
        return [Reset(ResetCause.NEW_GAME)]
