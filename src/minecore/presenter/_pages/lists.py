"""What every page with a list has: a row that the keys are on, and picking it."""

from minecore._core import whole_number

from .._desk import Actions, Desk, Sheet, when
from .._scene import Row


class ListSheet(Sheet):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        # Without `desk.keyboard`, none is until an arrow key is pressed.
        self.selected: int | None = 0 if desk.keyboard else None

    def rows(self) -> tuple[Row, ...]:
        raise NotImplementedError

    def picked(self, place: int) -> None:
        """Answer the choice of a row that is enabled."""

    def move(self, rows: int, columns: int) -> None:
        last = len(self.rows()) - 1
        wanted = 0 if self.selected is None else self.selected + rows + columns
        self.selected = max(min(wanted, last), 0)

    def actions(self) -> Actions:
        def pick_selected() -> None:
            self._pick(self.selected or 0)

        can_pick = any(row.enabled for row in self.rows())
        return when(can_pick, pick=self._pick, select=pick_selected, accept=pick_selected)

    def _pick(self, place: int) -> None:
        rows = self.rows()
        if 0 <= whole_number(place, "row") < len(rows) and rows[place].enabled:
            self.say("")
            self.picked(place)
