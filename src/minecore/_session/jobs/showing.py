"""What there is to show."""

from minecore._core import Cell, Grade, LossCause, Rules, View, covered_view, hit_cells

from ..protocols import Showing
from ..state import SessionState


class ShowingJob(SessionState, Showing):
    @property
    def view(self) -> View:
        current, last = self._round, self._last_view
        board = current.board
        if last is None or last[0] is not board:
            last = self._last_view = board, board.view()
        return covered_view(last[1]) if current.paused else last[1]

    @property
    def rules(self) -> Rules:
        return self._round.board.rules

    @property
    def seed(self) -> int | None:
        return self._round.board.seed

    @property
    def title(self) -> str:
        current = self._round
        return current.mode.title(current.board.rules) + ", assisted" * current.assisted

    @property
    def no_guess(self) -> bool:
        return self._round.mode.no_guess

    @property
    def grade(self) -> Grade | None:
        return self._round.mode.grade

    @property
    def fair(self) -> bool:
        return self._round.mode.fair

    @property
    def start_cell(self) -> Cell | None:
        return self._round.start_cell

    @property
    def loss_cause(self) -> LossCause | None:
        hit = hit_cells(self._round.board)
        return None if hit is None else LossCause.MINE if hit else LossCause.TIME
