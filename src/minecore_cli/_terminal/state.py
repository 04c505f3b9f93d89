"""What the terminal game remembers besides the game itself, and how input changes it."""

import enum
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import minecore as mc

from .cells import Line

if TYPE_CHECKING:
    from minecore.solver import Analysis, Hint

_BLAST_SECONDS = 0.7
_FEW_CELLS = 500


class Page(enum.Enum):
    BOARD = enum.auto()
    HELP = enum.auto()
    LEVELS = enum.auto()
    SAVED = enum.auto()


class State:
    def __init__(self, game: mc.Game) -> None:
        self.game = game
        self.mouse = mc.Mouse(left_chords=True)
        self.pointer: mc.Cell | None = None
        self.cursor = self._first_cell()
        # The first row and column on screen, and whether they follow the cursor.
        self.corner = 0, 0
        self.follows_cursor = True
        # The rows as last drawn, for these columns. Events say which must be drawn again.
        self.drawn_rows: dict[int, Line] = {}
        self.drawn_columns: range | None = None
        self.hint: Hint | None = None
        self.shows_odds = False
        self.no_guess = game.no_guess
        self.level_choice = self.help_offset = 0
        self._odds: Analysis | None = None
        self._blast: tuple[float, mc.Cell] | None = None
        self._paused_for_page = False
        self.saved = game.saved_game()
        self.page = Page.SAVED if self.saved and not game.board_chosen else Page.BOARD
        offer = f"A game is saved ({self.saved}): press c to resume it." if self.saved else ""
        self.message = " ".join(filter(None, [offer, self._start_advice(), *game.take_notes()]))

    def do(self, change: Callable[[], list[mc.Event]]) -> None:
        """Change the game, and answer what happened."""
        try:
            events = change()
        except mc.MinecoreError as error:
            self.message = _sentence(error)
            return
        for event in events:
            self._forget_rows(event)
            self._answer(event)
        self.message = " ".join(filter(None, [self.message, *self.game.take_notes()]))

    def _forget_rows(self, event: mc.Event) -> None:
        match event:
            case mc.Ignored():
                pass
            case mc.Marked(cell=(row, _)):
                self.drawn_rows.pop(row, None)
            case mc.Opened(cells=cells) if len(cells) <= _FEW_CELLS:
                for row, _ in cells:
                    self.drawn_rows.pop(row, None)
            case _:
                self.drawn_rows.clear()

    def _answer(self, event: mc.Event) -> None:
        game = self.game
        match event:
            case mc.Ignored(reason=mc.Reason.GAME_OVER):
                pass
            case mc.Ignored(reason=reason):
                self.message = _sentence(reason)
            case mc.Opened() | mc.Marked():
                self.message, self.hint = "", None
            case mc.Won():
                self.message = self._outcome()
            case mc.Lost(hit=hit):
                self._blast = time.monotonic(), min(hit, default=self.cursor)
                self.message, self.hint = self._outcome(), None
            case mc.Reset(cause=cause):
                self.hint = self._blast = None
                if cause is mc.ResetCause.NEW_GAME:
                    self.cursor, self.follows_cursor = self._first_cell(), True
                    self.shows_odds, self.pointer = False, None
                paused = "Paused. Press p to go on." if game.paused else ""
                self.message = paused or self._outcome() or self._start_advice()

    def _outcome(self) -> str:
        game = self.game
        if game.view.status is mc.Status.WON:
            return f"You win in {game.elapsed:.2f} s{', with help' if game.assisted else ''}!"
        why = game.explain_loss(name_cell=mc.cell_name)
        return (
            why and f"You lose{': you hit a mine' * (game.loss_cause is mc.LossCause.MINE)}. {why}"
        )

    def _first_cell(self) -> mc.Cell:
        return self.game.start_cell or (0, 0)

    def _start_advice(self) -> str:
        start = self.game.start_cell
        return "" if start is None else f"Open this board at {mc.cell_name(start)}."

    def move(self, rows: int, columns: int) -> None:
        self.cursor = self.game.view.nearest((self.cursor[0] + rows, self.cursor[1] + columns))
        self.follows_cursor = True

    def play(self, move: mc.Move | None) -> None:
        self.follows_cursor = True
        if move is not None:
            self.do(lambda: self.game.play(move))

    def open(self) -> None:
        self.play(self.mouse.open(self.cursor, self.game.view))

    def flag(self) -> None:
        self.play(self.mouse.mark(self.cursor, self.game.view))

    def question(self) -> None:
        marked = self.game.view[self.cursor] is mc.Tile.QUESTION
        self.play(mc.Move(mc.Action.UNFLAG if marked else mc.Action.QUESTION, self.cursor))

    def toggle_pause(self) -> None:
        self.do(self.game.resume if self.game.paused else self.game.pause)

    def ask_hint(self) -> None:
        try:
            self.hint = self.game.hint(name_cell=mc.cell_name)
        except mc.MinecoreError as error:
            self.message = _sentence(error)
        else:
            self.message, self.cursor = self.hint.reason, self.hint.move.cell
            self.follows_cursor = True

    def toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        if self.game.view.status is mc.Status.PLAYING:
            self.message = "Chances of a mine, in percent." if self.shows_odds else ""

    def odds(self) -> "Analysis | None":
        game = self.game
        if not self.shows_odds or game.paused or game.view.status is not mc.Status.PLAYING:
            return None
        if self._odds is None or self._odds.view != game.view:
            try:
                self._odds = game.analyze()
            except mc.MinecoreError as error:
                self.message, self.shows_odds = _sentence(error), False
                return None
            if not self._odds.exact:
                self.message = "This position is too hard to count: the chances are estimates."
        return self._odds

    def blast(self) -> tuple[mc.Cell, float] | None:
        """While the mines explode: where it began, and how far along it is, from 0 to 1."""
        if self._blast is None:
            return None
        progress = (time.monotonic() - self._blast[0]) / _BLAST_SECONDS
        return (self._blast[1], progress) if progress < 1 else None

    def show(self, page: Page) -> None:
        """Any page but the board hides it, so the clock stops meanwhile."""
        self.page, self.help_offset = page, 0
        if page is not Page.BOARD and not self.game.paused:
            self._paused_for_page = True
            self.do(self.game.pause)
        elif page is Page.BOARD and self._paused_for_page:
            self._paused_for_page = False
            self.do(self.game.resume)

    def start_level(self, choice: int) -> None:
        rules = list(mc.LEVELS.values())[choice]
        self.do(lambda: self.game.start(rules, no_guess=self.no_guess))
        self.show(Page.BOARD)

    def answer_offer(self, resume: bool) -> None:
        self.page, self.message = Page.BOARD, ""
        if resume:
            self.do(self.game.resume_saved)
        else:
            self.game.discard_saved()


def _sentence(cause: object) -> str:
    text = mc.printable(str(cause))
    return f"{text[:1].upper()}{text[1:]}."
