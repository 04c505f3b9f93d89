"""Playing: input becomes moves, and events become a scene and sounds."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import attrs

import minecore as mc

from ._scene import Action, Blast, Choice, Scene
from ._settings import Settings
from ._sound import Sound
from ._worker import Worker

if TYPE_CHECKING:
    from minecore.solver import Analysis, Hint

_BLAST_SECONDS = 1.0
_JOBS = "hint", "odds", "verdict", "deal"


class Play:
    def __init__(self, game: mc.Game, settings: Settings, sound: Sound, worker: Worker) -> None:
        self.game, self._settings, self._sound, self._worker = game, settings, sound, worker
        self._mouse = mc.Mouse()
        self.pointer: mc.Cell | None = None
        self.cursor: mc.Cell | None = None
        # A cell that the window should scroll to.
        self.spotlight = game.start_cell
        self.notes: list[str] = []
        self._message = ""
        self._hint: Hint | None = None
        self._shows_odds = False
        self._odds: Analysis | None = None
        self._blast: tuple[float, mc.Cell | None] | None = None
        # Moves made while a no-guess board is being dealt.
        self._held_back: list[mc.Move] = []

    @property
    def mouse(self) -> mc.Mouse:
        options = self._settings
        return attrs.evolve(
            self._mouse, question_marks=options.marks, chords=options.area_open, left_chords=True
        )

    @property
    def animating(self) -> bool:
        return self._blast is not None

    def press(self, button: mc.Button) -> None:
        self.cursor = None
        self._mouse, move = self.mouse.press(button, self.pointer, self.game.view)
        self._play(move)

    def release(self, button: mc.Button) -> None:
        self._mouse, move = self.mouse.release(button, self.pointer, self.game.view)
        self._play(move)

    def forget_buttons(self) -> None:
        self._mouse, self.pointer = mc.Mouse(), None

    def move_cursor(self, rows: int, columns: int) -> mc.Cell:
        row, column = self.cursor or self.game.start_cell or (0, 0)
        self.cursor = self.spotlight = self.game.view.nearest((row + rows, column + columns))
        return self.cursor

    def open_at_cursor(self) -> None:
        self._play(self.mouse.open(self.move_cursor(0, 0), self.game.view))

    def mark_at_cursor(self) -> None:
        self._play(self.mouse.mark(self.move_cursor(0, 0), self.game.view))

    def start(self, rules: mc.Rules | None = None) -> None:
        rules = self._with_options(rules or self.game.rules)
        no_guess = self._settings.no_guess and rules.numbers
        self.do(lambda: self.game.start(rules, no_guess=no_guess))

    def apply_opening_option(self) -> None:
        rules = self._with_options(self.game.rules)
        if not self.game.started and rules != self.game.rules:
            self.do(lambda: self.game.restart(rules=rules))

    def open_remaining(self) -> None:
        if self._settings.open_remaining:
            self.do(self.game.open_remaining)

    def toggle_pause(self) -> None:
        self.do(self.game.resume if self.game.paused else self.game.pause)

    def ask_hint(self) -> None:
        def show(hint: "Hint") -> None:
            self._hint, self._message, self.spotlight = hint, hint.reason, hint.move.cell
            self.cursor = self.cursor and hint.move.cell

        if self._in_play():
            self._message = "Thinking..."
            self._worker.submit(
                "hint", lambda: self.game.hint(name_cell=mc.cell_name), show, self.say
            )

    def toggle_odds(self) -> None:
        self._shows_odds = not self._shows_odds
        self._odds = None
        self._update_odds()

    def tick(self) -> None:
        self.do(self.game.tick)

    def say(self, message: str) -> None:
        self._message = message

    def do(self, change: Callable[[], list[mc.Event]]) -> None:
        """Change the game, and answer what happened."""
        try:
            events = [event for event in change() if not isinstance(event, mc.Ignored)]
        except mc.MinecoreError as error:
            self.say(mc.printable(str(error)))
            return
        if events:
            self._worker.cancel("hint", "verdict")
            self._message, self._hint, self._odds, self.notes = "", None, None, []
            self._answer(events[-1])
            self._update_odds()
        self.notes += self.game.take_notes()

    def scene(self, choose_level: Action, watch: Action) -> Scene:
        game, view = self.game, self.game.view
        playing = view.status is mc.Status.PLAYING
        new, level = (
            Choice("New game", self.start, strong=not playing),
            Choice("Level", choose_level),
        )
        undo = Choice("Undo", lambda: self.do(game.undo), game.can_undo)
        if playing:
            choices: tuple[Choice, ...] = (
                level,
                Choice("Resume" if game.paused else "Pause", self.toggle_pause),
                undo,
                Choice("Redo", lambda: self.do(game.redo), game.can_redo),
                Choice("Hint", self.ask_hint, not game.paused),
                Choice("Odds", self.toggle_odds, not game.paused, self._shows_odds),
            )
        else:
            again = Choice("Same board", lambda: self.do(game.restart))
            choices = new, again, level, undo, Choice("Replay", watch)
        advice = "Chances of a mine, in percent." if self._odds else ""
        advice = "Open this board at the marked cell." if game.start_cell else advice
        return Scene(
            view=view,
            title=game.title,
            seconds=game.elapsed,
            warning=game.time_is_short,
            paused=game.paused,
            headline=self._headline(),
            message=" ".join(filter(None, [self._message or advice, *self.notes])),
            choices=choices,
            odds=self._odds,
            rings=self._rings(),
            sunk=self._mouse_sunk() if playing else frozenset(),
            blast=self._blast_now(),
            rulers=self._hint is not None or game.loss_cause is mc.LossCause.MINE,
        )

    def _mouse_sunk(self) -> frozenset[mc.Cell]:
        return frozenset() if self.game.paused else self.mouse.sunk(self.pointer, self.game.view)

    def _play(self, move: mc.Move | None) -> None:
        game = self.game
        if move is None:
            return
        if self._held_back:
            self._held_back.append(move)
        elif game.is_slow(move):
            self._deal(move)
        else:
            self.do(lambda: game.play(move))

    def _deal(self, move: mc.Move) -> None:
        def dealt(_: None) -> None:
            moves, self._held_back, self._message = self._held_back, [], ""
            for each in moves:
                self.do(partial(self.game.play, each))

        def failed(cause: str) -> None:
            self._held_back = []
            self.say(cause)

        self._held_back, self._message = [move], "Dealing a board that needs no guess..."
        self._worker.submit("deal", lambda: self.game.prepare(move), dealt, failed)

    def _answer(self, event: mc.Event) -> None:
        match event:
            case mc.Opened(cells=cells) if len(cells) > 8:
                self._cue("opening")
            case mc.Marked(tile=mc.Tile.FLAG):
                self._cue("flag")
            case mc.Won():
                self._cue("win")
            case mc.Lost(hit=hit):
                self._cue("explosion")
                if not self._settings.reduce_motion:
                    self._blast = time.monotonic(), min(hit, default=None)
            case mc.Reset(cause=cause):
                self._sound.stop()
                self._blast = None
                if cause is mc.ResetCause.NEW_GAME:
                    self._worker.cancel(*_JOBS)
                    self._held_back, self._shows_odds = [], False
                    self.spotlight, self.pointer = self.game.start_cell, None
                    self.cursor = self.cursor and (self.game.start_cell or (0, 0))
        if self.game.loss_cause is mc.LossCause.MINE:
            self._worker.submit(
                "verdict",
                lambda: self.game.explain_loss(name_cell=mc.cell_name),
                self.say,
                self.say,
            )

    def _cue(self, cue: str) -> None:
        if self._settings.sound:
            self._sound.play(cue)

    def _update_odds(self) -> None:
        def show(analysis: "Analysis") -> None:
            self._odds = analysis
            if not analysis.exact:
                self.say("This position is too hard to count, so the chances are estimates.")

        def failed(cause: str) -> None:
            self._shows_odds = False
            self.say(cause)

        self._worker.cancel("odds")
        if self._shows_odds and self._in_play():
            self._worker.submit("odds", self.game.analyze, show, failed)

    def _in_play(self) -> bool:
        return self.game.view.status is mc.Status.PLAYING and not self.game.paused

    def _with_options(self, rules: mc.Rules) -> mc.Rules:
        if rules.one_mine_per_column:
            return rules
        promise = mc.FirstClick.OPENING if self._settings.opening_move else mc.FirstClick.SAFE
        return attrs.evolve(rules, first_click=promise)

    def _headline(self) -> str:
        game = self.game
        if game.view.status is mc.Status.WON:
            return f"You won in {game.elapsed:.2f} s{', with help' * game.assisted}"
        if game.view.status is mc.Status.LOST:
            return "Time ran out" if game.loss_cause is mc.LossCause.TIME else "You hit a mine"
        return ""

    def _rings(self) -> dict[mc.Cell, str]:
        rings = dict.fromkeys(self._hint.cells if self._hint else (), "reason")
        if self.cursor:
            rings[self.cursor] = "cursor"
        if target := self._hint.move.cell if self._hint else self.game.start_cell:
            rings[target] = "target"
        return rings

    def _blast_now(self) -> Blast | None:
        if self._blast is not None:
            progress = (time.monotonic() - self._blast[0]) / _BLAST_SECONDS
            if progress < 1:
                return Blast(self._blast[1], progress)
        self._blast = None
        return None
