"""The game itself: input becomes moves, and events become words, marks and sounds.

Once it is lost, Show me why lays the position before the fatal move over it.
"""

from collections import deque
from collections.abc import Callable
from functools import partial

import attrs

from minecore._core import (
    Cell,
    Event,
    Ignored,
    LossCause,
    Lost,
    MinecoreError,
    Mouse,
    Move,
    Reason,
    Reset,
    ResetCause,
    Status,
    Tile,
    View,
    heading,
    is_standard,
    minutes,
    sentence,
)
from minecore.pictures import Role

from .._coach.result import LossReport, figures_of, loss_report
from .._coach.slides import Slide, hint_slides
from .._commands import button
from .._scene import Blast, Command, Figure, Page, Scene
from .._wording import error_words, in_seconds, joined, name_cell, speak_with_marks
from .._worker import Stop
from .base import Actions, Context, when
from .board import BoardPage, PlayablePage

_BLAST_SECONDS = 1.0
# After this many seconds, a search for a board says how long it has run, and offers to stop.
_PATIENCE = 1.0


class GamePage(PlayablePage):
    is_the_game = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._game = context.game
        self._position = self._game.view
        self._queue = _MoveQueue(self)
        # Whether the pause is ours, for something that covers the board, and not the player's.
        self._paused_for_cover = False
        # When the explosion began, and where.
        self._blast: tuple[float, Cell] | None = None
        self._figures: tuple[Figure, ...] = ()
        self._loss: LossReport | None = None
        self._why_is_awaited = False
        # Whether there is a button for the saved game. It goes with the first move.
        self.offers_saved_game = False
        self._begin()
        self._sum_up()

    @property
    def view(self) -> View:
        return self._game.view

    @property
    def position(self) -> View:
        return self._position

    @property
    def is_fair(self) -> bool:
        return self._game.fair

    @property
    def mouse(self) -> Mouse:
        options = self.context.options
        return attrs.evolve(super().mouse, question_marks=options.marks, chords=options.area_open)

    @property
    def _has_a_why(self) -> bool:
        return self._game.loss_cause is LossCause.MINE and is_standard(self._game.rules)

    def view_to_analyse(self) -> View:
        """Behind the level chooser or a pause, nothing is on screen: that is an empty grid."""
        return self._loss.view if self._loss else self.view

    def home(self) -> Cell:
        return self._game.start_cell or (0, 0)

    def cover(self, covered: bool) -> None:
        """Pause while something covers the board. The player's own pause outlasts that."""
        if covered and not self._game.paused and self.view.status is Status.PLAYING:
            self.let_go()
            self.change(self._game.pause)
            self._paused_for_cover = True
        elif not covered and self._paused_for_cover:
            self._paused_for_cover = False
            self.change(self._game.resume)

    def catch_up(self) -> None:
        """Notice what other code has done to the game, as in a notebook."""
        view, old = self.view, self._position
        if view is old or (self._game.paused and view.rules == old.rules):
            return
        if view == old:
            self._position = view
            return
        if view.rules != old.rules or not self._game.started:
            self._begin()
        self._follow()

    def tick(self) -> None:
        self.change(self._game.tick)
        self._queue.go_on()

    def play(self, *moves: Move, by_key: bool) -> None:
        self._queue.add(moves, by_key)

    def change(self, change: Callable[[], list[Event]], *, by_key: bool = False) -> bool:
        """Change the game, and answer what happened. False if it was refused."""
        try:
            events = change()
        except MinecoreError as error:
            self.context.top.say(error_words(error))
            return False
        happened: list[Event] = [event for event in events if not isinstance(event, Ignored)]
        if happened:
            self._answer(happened)
        match events:
            # A click that does nothing explains itself to the eye, but a key needs words.
            case [Ignored(reason=reason)] if by_key and reason is not Reason.GAME_OVER:
                self.say(sentence(reason))
            case [Ignored()]:
                self.tell(events)
        return True

    def actions(self) -> Actions:
        game, advice, settled = self._game, self.advice, not self._queue.waiting
        playing = self.view.status is Status.PLAYING
        in_play = playing and not game.paused
        stop = advice.forget_hint if settled else self._queue.give_up
        return {
            **super().actions(),
            **when(playing, pause=self._toggle_pause),
            **when(game.can_undo and settled, undo=lambda: self.change(game.undo)),
            **when(game.can_redo and settled, redo=lambda: self.change(game.redo)),
            **when(
                in_play and settled and self.context.options.open_remaining,
                open_remaining=lambda: self.change(game.open_remaining, by_key=True),
            ),
            **when(in_play, hint=self._hint, odds=lambda: advice.toggle_odds(self.view)),
            **when(self._has_a_why, why=self._show_why),
            **when(advice.hinting or not settled, back=stop),
        }

    def scene(self) -> Scene:
        game, limit = self._game, self._game.rules.time_limit
        scene = self.board_scene(Page.GAME, heading(game.title), self.pressed(), self._marks())
        playing = self.view.status is Status.PLAYING
        headline, lead = self._outcome()
        blast = self._blast_now()
        resume = [button("resume_saved", "Resume saved", strong=True)] * self.offers_saved_game
        shortcuts = button("select"), button("flag"), button("new", "New")
        return attrs.evolve(
            scene,
            live=True,
            headline=headline,
            lead=lead,
            message=self._message(),
            tip=self._tip() if playing else "",
            figures=self._figures,
            buttons=self._buttons(),
            tools=(*self.tools(), *resume) if playing else (),
            shortcuts=shortcuts if playing else (),
            seconds=game.elapsed,
            clock=minutes(game.elapsed) + (f"/{minutes(limit)}" if limit else ""),
            warning=game.time_is_short,
            paused=game.paused,
            marks={} if game.paused else scene.marks,
            odds={} if game.paused else scene.odds,
            rulers=game.loss_cause is LossCause.MINE,
            blast=blast,
            busy=blast is not None,
        )

    def _answer(self, events: list[Event]) -> None:
        last = events[-1]
        if isinstance(last, Reset):
            self.context.sound("silence")
            if last.cause in (ResetCause.PAUSE, ResetCause.RESUME):
                return
            if last.cause is ResetCause.NEW_GAME:
                self._begin()
            self.context.outbox.announcements.append(self._reset_words(last.cause))
        self._follow()
        self.tell(events)
        if isinstance(last, Lost) and not self.context.reduces_motion:
            middle = self.view.height // 2, self.view.width // 2
            self._blast = self.context.clock(), min(last.hit, default=self.cursor or middle)

    def _reset_words(self, cause: ResetCause) -> str:
        rules = self._game.rules
        what = "Playing on" if self._game.started else "New game"
        board = f"{what}: {rules.height} rows, {rules.width} columns, {rules.mines} mines."
        return {ResetCause.UNDO: "Undone.", ResetCause.REDO: "Redone."}.get(cause, board)

    def _begin(self) -> None:
        self._queue.give_up()
        self._paused_for_cover = self.advice.shows_odds = self.flag_mode = False
        self.pointer, self.spotlight = None, self.home()
        self.cursor = self.cursor and self.home()

    def _follow(self) -> None:
        """The position has changed, so all that was said of it goes."""
        self._position, self._blast, self.offers_saved_game = self.view, None, False
        self.say("")
        self.context.notes.clear()
        self.advice.follow(self._position)
        self._sum_up()

    def _sum_up(self) -> None:
        self.context.worker.cancel(self, "figures", "loss")
        self._figures, self._loss, self._why_is_awaited = (), None, False
        if self.view.status is Status.PLAYING:
            return
        replay, sets_records = self._game.replay(), not self._game.why_no_record
        work = partial(figures_of, replay, self.context.summaries, sets_records=sets_records)
        self.later("figures", work, self._show_figures)
        if self._has_a_why:
            self.later("loss", partial(loss_report, replay), self._show_verdict)

    def _show_figures(self, figures: tuple[Figure, ...]) -> None:
        self._figures = figures

    def _show_verdict(self, loss: LossReport | None) -> None:
        self._loss = loss
        if self._why_is_awaited and self.context.top is self:
            self._show_why()

    def _show_why(self) -> None:
        self._blast, self._why_is_awaited = None, self._loss is None
        if self._loss:
            undo = partial(self.change, self._game.undo)
            self.context.open(WhyPage(self.context, self._loss, undo))

    def _toggle_pause(self) -> None:
        self.say("")
        self.change(self._game.resume if self._game.paused else self._game.pause)

    def _hint(self) -> None:
        if start := self._game.start_cell:
            self.advice.show([Slide("Open this board at the marked cell.", {}, start)])
        else:
            self.advice.step_on(partial(hint_slides, self.view, fair=self.is_fair))

    def _marks(self) -> dict[Cell, Role]:
        if start := self._game.start_cell:
            return {start: Role.MOVE}
        safe = self._loss and self._loss.safe
        # A tick over a wrong flag would read as if the flag were right.
        return {safe: Role.SAFE} if safe and self.view[safe] is not Tile.WRONG_FLAG else {}

    def _outcome(self) -> tuple[str, str]:
        """The headline, and the same as a sentence."""
        game = self._game
        if self.view.status is Status.WON:
            how = f"in {in_seconds(game.elapsed)}{', with help' * game.assisted}"
            return f"You won {how}", f"You win {how}!"
        if game.loss_cause is LossCause.TIME:
            return "Time ran out", "You lose. Time ran out."
        return ("You hit a mine", "You lose: you hit a mine.") if game.loss_cause else ("", "")

    def _message(self) -> str:
        if self._game.paused:
            # Behind a dialog the key is the dialog's, and the game goes on by itself.
            key = "" if self._paused_for_cover else self.context.key_for("pause")
            return joined(self.news, "Paused.", key and f"Press {key} to go on.")
        start = self._game.start_cell
        opening = f"Open this board at the marked cell, {name_cell(start)}." if start else ""
        verdict = self._loss.verdict if self._loss else self._game.why_no_record
        return self._queue.words or self.news or self.advice.words or verdict or opening

    def _tip(self) -> str:
        touch = self.context.has_touch
        if self.flag_mode:
            return (
                f"Flag mode: a {'tap' if touch else 'click'} plants a flag. On a number, it chords."
            )
        if touch:
            return "Tap to open a cell. Hold to plant a flag."
        return "Left click opens a cell. Right click plants a flag."

    def _buttons(self) -> tuple[Command, ...]:
        level, undo, advice = button("levels", "Level"), button("undo"), self.advice
        if self._queue.is_searching:
            return level, button("back", "Stop")
        if self.view.status is Status.PLAYING:
            pause = button("pause", "Resume" if self._game.paused else "Pause")
            return level, pause, undo, button("redo"), advice.hint_button(), advice.odds_button()
        again, watch = button("restart", "Same board"), button("watch", "Replay")
        if self._game.loss_cause is LossCause.MINE:
            return button("why", strong=True), button("new"), again, level, undo, watch
        return button("new", strong=True), again, level, undo, watch

    def _blast_now(self) -> Blast | None:
        if self._blast is not None:
            progress = (self.context.clock() - self._blast[0]) / _BLAST_SECONDS
            if progress < 1:
                return Blast(centre=self._blast[1], progress=progress)
        self._blast = None
        return None


class _MoveQueue:
    """Moves wait here, in order, while a no-guess board is dealt or a fair guess is judged."""

    def __init__(self, page: GamePage) -> None:
        self._page, self._game = page, page.context.game
        # The moves of each step, and whether a key made it.
        self._steps: deque[tuple[tuple[Move, ...], bool]] = deque()
        # When the work for the first step began, for as long as it runs.
        self._since: float | None = None
        self._prepared = False

    @property
    def waiting(self) -> bool:
        return bool(self._steps)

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
        return 0 if self._since is None else self._page.context.clock() - self._since

    def add(self, moves: tuple[Move, ...], by_key: bool) -> None:
        if self._game.paused:
            self._play(moves, by_key)
        else:
            self._steps.append((moves, by_key))
            self.go_on()

    def go_on(self) -> None:
        while self._steps and self._since is None and not self._game.paused:
            move = self._steps[0][0][0]
            if self._prepared or not self._game.is_slow(move):
                self._prepared = False
                self._play(*self._steps.popleft())
            else:
                self._prepare(move)

    def give_up(self) -> None:
        self._page.context.worker.cancel(self._page, "deal")
        self._steps.clear()
        self._since, self._prepared = None, False

    def _play(self, moves: tuple[Move, ...], by_key: bool) -> None:
        self._page.change(partial(self._game.play, *moves), by_key=by_key)

    def _prepare(self, move: Move) -> None:
        def done(_: None) -> None:
            self._since, self._prepared = None, True
            self.go_on()

        def failed(error: Exception) -> None:
            self.give_up()
            self._page.say(error_words(error))

        self._since, stop = self._page.context.clock(), Stop()
        work = partial(self._game.prepare, move, progress=stop)
        self._page.later("deal", work, done, failed, stop)


class WhyPage(BoardPage):
    """The position before the fatal move, with what could have been known there."""

    def __init__(self, context: Context, loss: LossReport, undo: Callable[[], object]) -> None:
        super().__init__(context)
        self._loss, self._undo = loss, undo
        self.cursor = None
        self.advice.show(loss.slides)

    @property
    def view(self) -> View:
        return self._loss.view

    def actions(self) -> Actions:
        return {
            **self.advice.actions(),
            "hint": self._step_on,
            "why": self._step_on,
            "select": self._step_on,
            "odds": lambda: self.advice.toggle_odds(self.view),
            "accept": self._try_again,
            "undo": self._try_again,
        }

    def scene(self) -> Scene:
        loss, advice = self._loss, self.advice
        legend = "" if advice.is_past_first_step else loss.legend
        return attrs.evolve(
            self.board_scene(Page.WHY, "Before the fatal move", loss.marks),
            headline=loss.headline,
            lead=f"{loss.headline}.",
            message=joined(self.news or advice.words or loss.verdict, legend),
            tools=advice.back_button(),
            buttons=(
                *[advice.hint_button("From the start")] * (len(loss.slides) > 1),
                advice.odds_button(),
                button("undo", "Try again", strong=not advice.has_more),
                button("new"),
                button("back"),
            ),
        )

    def spoken(self, scene: Scene) -> str:
        """The verdict names the cells that the legend only points at."""
        words = scene.words.replace(self._loss.legend, self._loss.verdict)
        return speak_with_marks(words, self.view, self.advice.marks)

    def _step_on(self) -> None:
        self.advice.step_on(self._loss.slides.copy)

    def _try_again(self) -> None:
        self.close()
        self._undo()
