"""One lesson of the course, which is done when its own cells are."""

from collections.abc import Callable
from functools import partial

from minecore._core import Action, Cell, Move, Opened, Status, View, counted
from minecore._roles import Role

from .._coach.judge import Right
from .._coach.lessons import LESSONS
from .._coach.telling import Slide, hint_slides, slides_of
from .._desk import Desk
from .exercise import ExerciseSheet


class LessonSheet(ExerciseSheet):
    def __init__(self, desk: Desk, number: int, go_on: Callable[[], object]) -> None:
        self._lesson = lesson = LESSONS[number]
        self.title = f"Lesson {number + 1} of {len(LESSONS)}: {lesson.title}"
        super().__init__(desk, lesson.board(), go_on)

    def task(self) -> tuple[str, dict[Cell, Role]]:
        ways = {
            name: f"{click}{key and f', or go there with the arrows and press {key}'}"
            for name, click, key in [
                ("open", "click", self.desk.key_for("select")),
                ("flag", "right-click", self.desk.key_for("flag")),
            ]
        }
        lesson, left = self._lesson, set(self._left_to_do())
        # A number whose work is done loses its ring.
        ringed = [cell for cell in lesson.cells("O") if self._has_work(cell, left)]
        marks = dict.fromkeys(ringed, Role.NUMBER) | dict.fromkeys(lesson.cells("gG"), Role.GROUP)
        return lesson.task.format(**ways), marks

    def is_done(self) -> bool:
        return self.view.status is Status.WON or not self._left_to_do()

    def keep_progress(self) -> str:
        self.desk.keep_progress(lambda old: {"lessons": sorted({*old.lessons, self._lesson.id})})
        return self._lesson.moral

    def hints(self) -> Callable[[], list[Slide]]:
        return partial(_proof_of_nearest, self.view, self._left_to_do())

    def refusal(self, move: Move, verdict: Right) -> str:
        opens = move.action is Action.REVEAL and isinstance(verdict.events[0], Opened)
        if self._lesson.chords and opens:
            return "That cell is safe, but try the chord."
        return super().refusal(move, verdict)

    def encouragement(self) -> str:
        return f"Right: {counted(len(self._left_to_do()), 'cell')} to go."

    def _has_work(self, number: Cell, left: set[Cell]) -> bool:
        near = set(self.view.neighbours(number))
        return bool(near & left) or near.isdisjoint(self._lesson.cells("sm"))

    def _left_to_do(self) -> list[Cell]:
        done = {*self.board.opened, *self.board.flags}
        return [cell for cell in self._lesson.cells("sm") if cell not in done]


def _proof_of_nearest(view: View, cells: list[Cell]) -> list[Slide]:
    """The shortest proof of any of these cells, so that a lesson's hint stays on its subject."""
    from minecore.solver._explaining import proof_of

    proofs = [(len(steps), cell, steps) for cell in cells if (steps := proof_of(view, cell))]
    if not proofs:
        return hint_slides(view)
    _, cell, steps = min(proofs, key=lambda proof: proof[:2])
    *slides, last = slides_of(steps)
    return [*slides, last._replace(target=cell)]
