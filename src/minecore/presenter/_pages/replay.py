"""Watching a game, ours or another program's, with its guesses marked."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial

import attrs

from minecore._core import (
    Cell,
    Replay,
    Status,
    View,
    heading,
    is_standard,
    minutes,
    new_board,
    printable,
)
from minecore.pictures import Role
from minecore.review import Guess, review

from .._coach.slides import hint_slides
from .._commands import button
from .._scene import Moment, Page, Scene, Slider
from .._wording import joined, name_cell
from .._worker import Stop
from .base import Actions, Context, when
from .board import BoardPage

_SPEEDS = 1, 2, 4, 8, 0.25, 0.5
_LONGEST_NAME = 60


class ReplayPage(BoardPage):
    """`in_play` says that the replay is of the game in play, which is still unfinished."""

    def __init__(
        self,
        context: Context,
        replay: Replay,
        play_on: Callable[[Replay], object],
        *,
        in_play: bool,
    ) -> None:
        super().__init__(context)
        self.is_the_game = in_play
        self._replay, self._play_on = replay, play_on
        self._times = [timed.time for timed in replay.moves]
        self._step, self._view, self._seconds = 0, replay.board.view(), 0.0
        self._speed = 0
        # While it plays: when the position was last advanced.
        self._advanced: float | None = None
        # Each guess under the step before it, which shows the position that the player faced.
        self._guesses: dict[int, Guess] = {}
        self._moments: tuple[tuple[int, Moment], ...] = ()
        self._saves_are_assisted = False
        self.cursor = None
        # The game in play is left unreviewed, so that opening it by mistake is no help.
        if not in_play:
            self.later("review", replay.view_at, self._review)

    @property
    def view(self) -> View:
        return self._view

    @property
    def is_fair(self) -> bool:
        return self._replay.fair

    def note_help(self) -> None:
        super().note_help()
        if not self._saves_are_assisted:
            self._saves_are_assisted = True
            self.context.note_help_for_saves()

    @property
    def _faced(self) -> View:
        """The position as its player faced it: before the first click, the mines could move."""
        is_unopened = self._replay.from_seed and len(self._view.hidden) == len(self._view)
        return new_board(self._view.rules, 0).view() if is_unopened else self._view

    def to_share(self) -> Replay:
        return self._replay

    def move(self, rows: int, columns: int) -> None:
        self._seek(self._step + rows + columns)

    def tick(self) -> None:
        if self._advanced is None:
            return
        before, self._advanced = self._advanced, self.context.clock()
        self._seconds += (self._advanced - before) * _SPEEDS[self._speed]
        # The last step brings the outcome, which a loss on time reaches only at the very end.
        step = min(bisect_right(self._times, self._seconds), len(self._times) - 1)
        if self._seconds >= self._replay.time:
            self._seek(len(self._times))
        elif step > self._step:
            self._show(step)

    def actions(self) -> Actions:
        step, view = self._step, self._view
        earlier = [at for at in self._guesses if at < step]
        later = [at for at in self._guesses if at > step]
        return {
            **self.advice.actions(),
            "select": self._toggle_playing,
            "pause": self._toggle_playing,
            "speed": self._change_speed,
            "flag": self._change_speed,
            "seek": self._seek,
            "odds": lambda: self.advice.toggle_odds(self._faced),
            **when(step > 0, previous=lambda: self._seek(step - 1)),
            **when(step < len(self._times), next=lambda: self._seek(step + 1)),
            **when(earlier, previous_guess=lambda: self._seek(earlier[-1])),
            **when(later, next_guess=lambda: self._seek(later[0])),
            **when(
                view.status is Status.PLAYING,
                hint=self._hint,
                accept=lambda: self._play_on(self._replay.until(step)),
            ),
        }

    def scene(self) -> Scene:
        step, steps, playing = self._step, len(self._times), self._advanced is not None
        guess = None if playing else self._guesses.get(step)
        player = printable(self._replay.player)[:_LONGEST_NAME]
        where = f"Replay{player and f' of {player}'}: move {step} of {steps}."
        told = guess and f"The next move is marked. {guess.describe(name_cell=name_cell)}"
        title = f"Replay of {heading(str(self._view.rules))}"
        return attrs.evolve(
            self.board_scene(Page.REPLAY, title, self._marks(guess)),
            message=self.news or joined(where, self.advice.words or told or self._tally()),
            tools=(
                button("previous_guess"),
                button("next_guess"),
                self.advice.hint_button(),
                *self.advice.back_button(),
                self.advice.odds_button(),
            ),
            buttons=(
                button("previous", "«"),
                button("pause", "Pause" if playing else "Play", strong=True),
                button("next", "»"),
                button("speed", f"{_SPEEDS[self._speed]}×"),
                button("accept", "Play on from here"),
                button("back", "Close"),
            ),
            seconds=self._seconds,
            clock=minutes(self._seconds),
            rulers=guess is not None,
            slider=Slider(step=step, steps=steps, moments=self._moments),
            busy=playing,
        )

    def _marks(self, guess: Guess | None) -> dict[Cell, Role]:
        if guess is not None:
            better = {} if guess.forced or self.advice.hinting else {guess.best: Role.SAFE}
            marks = {**better, guess.cell: Role.MOVE}
            if guess.lost:
                mistake = guess.wrong_flag or guess.cell
                marks[mistake] = Role.FAULT | better.get(mistake, Role.FAULT)
            return marks
        shows_move = self._step and not self.advice.hinting
        return {self._replay.moves[self._step - 1].move.cell: Role.MOVE} if shows_move else {}

    def _tally(self) -> str:
        if self.is_the_game and not self._step and not self.context.game.assisted:
            return "This game is still in play: to step through it makes it assisted."
        if self._step or not self._guesses:
            return ""
        forced = sum(guess.forced for guess in self._guesses.values())
        return f"Guesses: {forced} forced, {len(self._guesses) - forced} needless."

    def _review(self, last: View) -> None:
        # Whoever opens a game that was saved halfway most likely wants to go on with it.
        if last.status is Status.PLAYING and not self._step:
            self._seek(len(self._times))
        if is_standard(last.rules):
            stop = Stop()
            work = partial(review, self._replay, progress=stop)
            self.later("review", work, self._reviewed, stop=stop)

    def _reviewed(self, guesses: list[Guess]) -> None:
        self._guesses = {guess.step - 1: guess for guess in guesses}
        self._moments = tuple(
            (step, "loss" if guess.lost else "forced" if guess.forced else "needless")
            for step, guess in self._guesses.items()
        )

    def _hint(self) -> None:
        self._advanced = None
        guess = self._guesses.get(self._step)
        near = guess.cell if guess else None
        self.advice.step_on(partial(hint_slides, self._faced, near, fair=self.is_fair))

    def _toggle_playing(self) -> None:
        if self._advanced is None and self._step == len(self._times):
            self._seek(0)
        self._advanced = self.context.clock() if self._advanced is None else None

    def _change_speed(self) -> None:
        self._speed = (self._speed + 1) % len(_SPEEDS)

    def _seek(self, step: int) -> None:
        self._advanced = None
        self._show(min(max(step, 0), len(self._times)))
        if self._step == len(self._times):
            self._seconds = self._replay.time
        else:
            self._seconds = self._times[self._step - 1] if self._step else 0.0
        if guess := self._guesses.get(self._step):
            self.spotlight = guess.cell

    def _show(self, step: int) -> None:
        self.say("")
        self._step, self._view = step, self._replay.view_at(step)
        self.spotlight = self._replay.moves[step - 1].move.cell if step else None
        # With the clock stopped, even the bare position is help.
        if self.is_the_game and step:
            self.context.game.note_help()
        self.advice.follow(self._faced)
