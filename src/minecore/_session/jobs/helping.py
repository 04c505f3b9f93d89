"""The solver's opinion. A call takes its turn only to look at the game, and thinks afterwards."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from minecore._core import Action, Cell, InvalidValueError, Move, View, hit_cells, is_started

from ..protocols import Helping
from ..state import SessionState

if TYPE_CHECKING:
    from minecore.solver import Analysis, Hint


class HelpingJob(SessionState, Helping):
    @property
    def assisted(self) -> bool:
        return self._round.assisted

    def hint(self, *, name_cell: Callable[[Cell], str] = str) -> "Hint":
        from minecore.solver import Hint, hint

        with self._turn:
            view, start = self._view_for_help(), self._round.start_cell
        if start is None:
            return hint(view, name_cell=name_cell)
        reason = f"This board is meant to be opened at {name_cell(start)}."
        return Hint(Move(Action.REVEAL, start), frozenset(), reason)

    def analyze(self) -> "Analysis":
        from minecore.solver import analyze

        with self._turn:
            view = self._view_for_help()
        return analyze(view)

    def note_help(self) -> None:
        with self._turn:
            current = self._round
            if is_started(current.board) and not current.is_over and not current.assisted:
                current.assisted = True
                # Or a kill in the next second would wipe the mark out.
                self._tell_store(at_once=True)

    def explain_loss(self, *, name_cell: Callable[[Cell], str] = str) -> str:
        from minecore.review._reviewer import explain_loss

        with self._turn:
            history, hit = self._round.history, hit_cells(self._round.board)
            if not hit:
                return "" if hit is None else "Time ran out."
            if not history.moves:
                return "A mine was hit."
            before, moves = history.before_last_step(), history.last_step()
            fair = self._round.mode.fair
        return explain_loss(before, moves, name_cell, fair=fair)

    def _view_for_help(self) -> View:
        if self._round.paused:
            raise InvalidValueError("the game is paused")
        self.note_help()
        return self._round.board.view()
