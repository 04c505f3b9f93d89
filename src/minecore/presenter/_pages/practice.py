"""The list of lessons and puzzles, and the way from each to the next, and on to a game."""

from collections.abc import Callable
from functools import partial

from minecore._core import Board, Grade
from minecore.solver import puzzle

from .._coach.lessons import LESSONS
from .._commands import button
from .._scene import Page, Row, Scene
from .base import Context, ListPage
from .exercise import PUZZLE_TASKS, ExercisePage, LessonPage, PuzzlePage, puzzles_solved

_GRADES = tuple(PUZZLE_TASKS)
# The rows are the lessons, then the puzzles, then this one.
_EASY_GAME = len(LESSONS) + len(_GRADES)


class PracticePage(ListPage):
    def __init__(self, context: Context, start_easy_game: Callable[[], object]) -> None:
        super().__init__(context)
        self._start_easy_game = start_easy_game
        to_do = (n for n, each in enumerate(LESSONS) if each.id not in context.progress.lessons)
        self.selected = next(to_do, len(LESSONS))

    def rows(self) -> tuple[Row, ...]:
        progress = self.context.progress
        lessons = [
            Row(cells=(each.title, "done" * (each.id in progress.lessons)), section="The course")
            for each in LESSONS
        ]
        puzzles = [
            Row(
                cells=(f"{str(grade).title()} puzzles", puzzles_solved(progress, grade)),
                section="Puzzles",
            )
            for grade in _GRADES
        ]
        game = Row(cells=("An easy game", "no time limit, and no guess"), section="A real game")
        return *lessons, *puzzles, game

    def picked(self, place: int) -> None:
        self.selected = place
        self.context.worker.cancel(self, "puzzle")
        if place == _EASY_GAME:
            self._start_easy_game()
        elif place >= len(LESSONS):
            self.deal(_GRADES[place - len(LESSONS)])
        else:
            self._open(LessonPage(self.context, place, partial(self._after_lesson, place)))

    def deal(self, grade: Grade) -> None:
        def dealt(board: Board) -> None:
            self.say("")
            self._open(PuzzlePage(self.context, grade, board, partial(self.deal, grade)))

        if grade in _GRADES:
            self.selected = len(LESSONS) + _GRADES.index(grade)
        self.context.top.say("Finding a puzzle...")
        self.later("puzzle", partial(puzzle, grade), dealt)

    def scene(self) -> Scene:
        to_game = self.selected == _EASY_GAME
        return Scene(
            page=Page.PRACTICE,
            title="Practice",
            headline="Practice",
            lead="Practice.",
            message=self.news
            or "Lessons and puzzles have no clock, and do not count in your records. If you have "
            "never played, start at the top.",
            rows=self.rows(),
            selected=self.selected,
            buttons=(
                button("accept", "Play an easy game" if to_game else "Start", strong=True),
                button("back"),
            ),
        )

    def _after_lesson(self, place: int) -> None:
        if place + 1 < len(LESSONS):
            self.picked(place + 1)
            return
        self.context.back_to(self)
        self.selected = _EASY_GAME
        self.say(
            "That was the last lesson. Now play a real game: an easy one has no time limit, and "
            "one number at a time always shows the next move."
        )

    def _open(self, exercise: ExercisePage) -> None:
        self.context.back_to(self)
        self.context.open(exercise)
