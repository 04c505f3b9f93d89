"""The list of lessons and puzzles, and the way from each to the next."""

from functools import partial

from minecore._core import Board, Grade

from .._coach.lessons import LESSONS
from .._commands import button
from .._desk import Desk
from .._scene import Page, Row, Scene
from .exercise import ExerciseSheet
from .lesson import LessonSheet
from .lists import ListSheet
from .puzzle import PUZZLE_TASKS, PuzzleSheet, tally

_GRADES = tuple(PUZZLE_TASKS)


class PracticeSheet(ListSheet):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        done = [lesson.id in desk.progress.lessons for lesson in LESSONS]
        self.selected = [*done, False].index(False)

    def rows(self) -> tuple[Row, ...]:
        progress = self.desk.progress
        lessons = [
            Row(cells=(each.title, "done" * (each.id in progress.lessons)), section="The course")
            for each in LESSONS
        ]
        puzzles = [
            Row(cells=(f"{str(grade).title()} puzzles", tally(progress, grade)), section="Puzzles")
            for grade in _GRADES
        ]
        return *lessons, *puzzles

    def picked(self, place: int) -> None:
        self.selected = place
        if place >= len(LESSONS):
            self.deal(_GRADES[place - len(LESSONS)])
        else:
            self.desk.worker.cancel(self, "puzzle")
            self._open(LessonSheet(self.desk, place, partial(self._after_lesson, place)))

    def deal(self, grade: Grade) -> None:
        def dealt(board: Board) -> None:
            self.say("")
            self._open(PuzzleSheet(self.desk, grade, board, partial(self.deal, grade)))

        self.selected = len(LESSONS) + _GRADES.index(grade)
        self.desk.top.say("Finding a puzzle...")
        self.later("puzzle", partial(_puzzle, grade), dealt)

    def scene(self) -> Scene:
        return Scene(
            page=Page.PRACTICE,
            title="practice",
            headline="Practice",
            lead="Practice.",
            message=self.news
            or "There is no clock here, and nothing counts in your records. If you have never "
            "played, start at the top.",
            rows=self.rows(),
            selected=self.selected,
            buttons=(button("accept", "Start", strong=True), button("back")),
        )

    def _after_lesson(self, place: int) -> None:
        if place + 1 < len(LESSONS):
            self.picked(place + 1)
        else:
            self.desk.back_to(self)
            self.selected = len(LESSONS)
            done = all(lesson.id in self.desk.progress.lessons for lesson in LESSONS)
            self.say("That was the course. Try some puzzles, or go back and play a game." * done)

    def _open(self, exercise: ExerciseSheet) -> None:
        self.desk.back_to(self)
        self.desk.open(exercise)


def _puzzle(grade: Grade) -> Board:
    from minecore.solver import puzzle

    return puzzle(grade)
