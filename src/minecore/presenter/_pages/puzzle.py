"""One puzzle, which is solved by opening any cell that is proven safe."""

from collections.abc import Callable

from minecore._core import Board, Cell, Grade, sentence
from minecore._roles import Role

from .._desk import Desk
from .._storage.progress import Progress
from .exercise import ExerciseSheet

PUZZLE_TASKS = {
    Grade.EASY: "One number at a time is enough.",
    Grade.MEDIUM: "It takes two numbers together.",
    Grade.HARD: "It takes three numbers at once, or the mine count.",
}


class PuzzleSheet(ExerciseSheet):
    def __init__(self, desk: Desk, grade: Grade, board: Board, go_on: Callable[[], object]) -> None:
        self._grade, self.title = grade, f"{str(grade).title()} puzzle"
        self._opened_at_first, self._counted = len(board.opened), False
        super().__init__(desk, board, go_on)

    def task(self) -> tuple[str, dict[Cell, Role]]:
        return f"Open one cell that is certainly safe. {PUZZLE_TASKS[self._grade]}", {}

    def is_done(self) -> bool:
        return len(self.board.opened) > self._opened_at_first

    def keep_progress(self) -> str:
        name = str(self._grade)

        def one_more(old: Progress) -> dict[str, object]:
            return {
                "solved": old.solved | {name: old.solved.get(name, 0) + 1},
                "clean": old.clean | {name: old.clean.get(name, 0) + self.unaided},
            }

        if not self._counted:
            self._counted = True
            self.desk.keep_progress(one_more)
        return f"That cell was proven safe. {sentence(tally(self.desk.progress, self._grade))}"


def tally(progress: Progress, grade: Grade) -> str:
    solved, clean = (counts.get(str(grade), 0) for counts in (progress.solved, progress.clean))
    return f"{solved:,} solved, {clean:,} with no hint or slip" if solved else ""
