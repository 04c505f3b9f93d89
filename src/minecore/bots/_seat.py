"""A worker's place in a run: it plays batches of games, and keeps the bots' programs running."""

import copy
from collections.abc import Iterator, Sequence

from ._command import GRACE_SECONDS, Command
from ._game import Game, Job, Outcome, Watch, play


class Seat:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.closed = False
        self._bots = [copy.copy(bot) if isinstance(bot, Command) else bot for bot in job.bots]

    def play(self, games: Sequence[Game], watch: Watch) -> Iterator[Outcome]:
        """The games in order, up to a fault that stops the run, or until the seat is closed."""
        for place, game in enumerate(games):
            watch.place, bot = place, self._bots[game.side]
            outcome = play(self.job, bot, game, watch)
            if self.closed:
                return
            if outcome.fault and isinstance(bot, Command):
                # What it writes next might answer an old question.
                bot.close(0.0)
                self._bots[game.side] = copy.copy(bot)
            yield outcome
            if outcome.fault and self.job.stops_at_fault:
                return

    def close(self, grace: float = GRACE_SECONDS) -> None:
        self.closed = True
        for bot in self._bots:
            if isinstance(bot, Command):
                bot.close(grace)
