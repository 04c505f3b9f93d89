"""The game itself: input becomes moves, and events become words, marks and sounds."""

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
    View,
    is_standard,
    minutes,
    sentence,
)
from minecore._roles import Role

from .._coach.post_mortem import PostMortem, post_mortem
from .._coach.result import figures_of
from .._coach.telling import Slide, hint_slides
from .._commands import button
from .._desk import Actions, Desk, joined, name_cell, unbroken, when
from .._scene import Blast, Command, Figure, Page, Scene
from .._worker import in_words
from .board import PlayedSheet
from .slow_moves import SlowMoves
from .why import WhySheet

_BLAST_SECONDS = 1.0


class GameSheet(PlayedSheet):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._game = desk.game
        self._moves = SlowMoves(self, self._play_now)
        # Whether the pause is ours, for something that covers the board, and not the player's.
        self._paused_for_cover = False
        self._blast: tuple[float, Cell] | None = None
        self._figures: tuple[Figure, ...] = ()
        self._post_mortem: PostMortem | None = None
        self._why_is_awaited = self._is_a_repeat = False
        self._begin()

    @property
    def view(self) -> View:
        return self._game.view

    @property
    def mouse(self) -> Mouse:
        options = self.desk.options
        return attrs.evolve(super().mouse, question_marks=options.marks, chords=options.area_open)

    @property
    def _has_a_why(self) -> bool:
        return self._game.loss_cause is LossCause.MINE and is_standard(self._game.rules)

    def view_to_analyse(self) -> View:
        """Behind the level chooser or a pause, nothing is on screen: that is an empty grid."""
        return self._post_mortem.view if self._post_mortem else self.view

    def home(self) -> Cell:
        return self._game.start_cell or (0, 0)

    def consulted(self, view: View) -> None:
        self._game.note_help()

    def cover(self, covered: bool) -> None:
        """The one rule for the clock."""
        if covered and not self._game.paused and self.view.status is Status.PLAYING:
            self.let_go()
            self.change(self._game.pause)
            self._paused_for_cover = True
        elif not covered and self._paused_for_cover:
            self._paused_for_cover = False
            self.change(self._game.resume)

    def tick(self) -> None:
        self.change(self._game.tick)
        self._moves.go_on()

    def play(self, move: Move, *, by_key: bool) -> None:
        self._moves.add(move, by_key)

    def change(self, change: Callable[[], list[Event]], *, by_key: bool = False) -> bool:
        """Change the game, and answer what happened. False if it was refused."""
        try:
            events = change()
        except MinecoreError as error:
            self.desk.top.say(in_words(error))
            return False
        if happened := [event for event in events if not isinstance(event, Ignored)]:
            self._answer(happened[-1])
        match events:
            # A click that does nothing explains itself, but a key needs words.
            case [Ignored(reason=reason)] if by_key and reason is not Reason.GAME_OVER:
                self.say(sentence(reason))
        return True

    def actions(self) -> Actions:
        game, settled = self._game, not self._moves.waiting
        playing = self.view.status is Status.PLAYING
        in_play = playing and not game.paused
        return {
            **self.key_moves(),
            **when(playing, pause=self._toggle_pause),
            **when(game.can_undo and settled, undo=lambda: self.change(game.undo)),
            **when(game.can_redo and settled, redo=lambda: self.change(game.redo)),
            **when(
                in_play and settled and self.desk.options.open_remaining,
                open_remaining=lambda: self.change(game.open_remaining, by_key=True),
            ),
            **when(in_play, hint=self._hint, odds=lambda: self.advice.toggle_odds(self.view)),
            **when(self._has_a_why, why=self._show_why),
            **when(self.advice.hinting, back=self.advice.forget_hint),
            **when(not settled, back=self._moves.give_up),
        }

    def scene(self) -> Scene:
        game, limit = self._game, self._game.rules.time_limit
        scene = self.board_scene(Page.GAME, game.title, self.pressed(), self._marks())
        headline, lead = self._outcome()
        blast = self._blast_now()
        return attrs.evolve(
            scene,
            headline=headline,
            lead=lead,
            message=self._message(),
            figures=self._figures,
            buttons=self._buttons(),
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

    def _play_now(self, move: Move, by_key: bool) -> None:
        self.change(partial(self._game.play, move), by_key=by_key)

    def _answer(self, event: Event) -> None:
        if isinstance(event, Reset):
            self.desk.sound("silence")
            if event.cause in (ResetCause.PAUSE, ResetCause.RESUME):
                return
            if event.cause is ResetCause.NEW_GAME:
                self._begin()
        self.say("")
        self.desk.notes.clear()
        self.sound_of(event)
        self._blast = None
        if isinstance(event, Lost) and not self.desk.options.reduce_motion:
            middle = self.view.height // 2, self.view.width // 2
            self._blast = self.desk.clock(), min(event.hit, default=self.cursor or middle)
        self.advice.follow(self.view)
        self._sum_up()

    def _begin(self) -> None:
        self._moves.give_up()
        self._paused_for_cover = self.advice.shows_odds = False
        self.pointer, self.spotlight = None, self.home()
        self.cursor = self.cursor and self.home()

    def _sum_up(self) -> None:
        self.desk.worker.cancel(self, "figures", "post mortem")
        self._figures, self._post_mortem, self._why_is_awaited = (), None, False
        if self.view.status is Status.PLAYING:
            return
        replay = self._game.replay()
        self._is_a_repeat = replay.repeat
        self.later("figures", partial(figures_of, replay, self.desk.folder), self._show_figures)
        if self._has_a_why:
            self.later("post mortem", partial(post_mortem, replay), self._show_verdict)

    def _show_figures(self, figures: tuple[Figure, ...]) -> None:
        self._figures = figures

    def _show_verdict(self, found: PostMortem | None) -> None:
        self._post_mortem = found
        if self._why_is_awaited and self.desk.top is self:
            self._show_why()

    def _show_why(self) -> None:
        self._blast, self._why_is_awaited = None, self._post_mortem is None
        if found := self._post_mortem:
            self.desk.open(WhySheet(self.desk, found, lambda: self.change(self._game.undo)))

    def _toggle_pause(self) -> None:
        self.say("")
        self.change(self._game.resume if self._game.paused else self._game.pause)

    def _hint(self) -> None:
        if start := self._game.start_cell:
            self.advice.show([Slide("Open this board at the marked cell.", {}, start)])
        else:
            self.advice.step_on(self.view, partial(hint_slides, self.view, fair=self._game.fair))

    def _marks(self) -> dict[Cell, Role]:
        if start := self._game.start_cell:
            return {start: Role.MOVE}
        found = self._post_mortem
        return {found.safe: Role.SAFE} if found and found.safe else {}

    def _outcome(self) -> tuple[str, str]:
        """The headline, and the same as a sentence."""
        game = self._game
        if self.view.status is Status.WON:
            how = f"in {unbroken(f'{game.elapsed:.2f} s')}{', with help' * game.assisted}"
            return f"You won {how}", f"You win {how}!"
        if game.loss_cause is LossCause.TIME:
            return "Time ran out", "You lose. Time ran out."
        return ("You hit a mine", "You lose: you hit a mine.") if game.loss_cause else ("", "")

    def _message(self) -> str:
        if self._game.paused:
            key = self.desk.key_for("pause")
            return joined(self.news, "Paused.", key and f"Press {key} to go on.")
        start = self._game.start_cell
        advice = start and f"Open this board at the marked cell, {name_cell(start)}."
        verdict = self._post_mortem and self._post_mortem.verdict
        if self.view.status is Status.WON and self._is_a_repeat:
            verdict = "This board is a repeat, so it sets no record."
        return joined(self._moves.words or self.news or self.advice.words or verdict or advice)

    def _buttons(self) -> tuple[Command, ...]:
        level, undo = button("levels", "Level"), button("undo")
        if self._moves.is_searching:
            return level, button("back", "Stop")
        if self.view.status is Status.PLAYING:
            pause = button("pause", "Resume" if self._game.paused else "Pause")
            odds = button("odds", "Odds", on=self.advice.shows_odds)
            hint = button("hint", strong=self.advice.has_more)
            return level, pause, undo, button("redo"), hint, odds
        again, watch = button("restart", "Same board"), button("watch", "Replay")
        if self._game.loss_cause is LossCause.MINE:
            return button("why", strong=True), button("new"), again, level, undo, watch
        return button("new", strong=True), again, level, undo, watch

    def _blast_now(self) -> Blast | None:
        if self._blast is not None:
            progress = (self.desk.clock() - self._blast[0]) / _BLAST_SECONDS
            if progress < 1:
                return Blast(centre=self._blast[1], progress=progress)
        self._blast = None
        return None
