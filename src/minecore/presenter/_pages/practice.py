"""Practice: the list of lessons and puzzles, the page of each, and the way on to a real game.

An exercise is a small board with no clock, apart from the game. Every move is judged before it is
played, and one that is not proven is answered with a proof instead.
"""

from collections import deque
from collections.abc import Callable
from functools import partial

import attrs

from minecore._core import (
    Action,
    Board,
    Cell,
    Grade,
    Ignored,
    Move,
    Opened,
    Status,
    View,
    counted,
    sentence,
)
from minecore.formats import Reading
from minecore.pictures import Role
from minecore.solver import proof_of, puzzle

from .._coach.draft import Draft
from .._coach.judge import Right, Wrong, judge
from .._coach.lessons import LESSONS, Task
from .._coach.slides import Slide, hint_slides, slides_of
from .._commands import button
from .._scene import Page, Row, Scene
from .._settings import Progress
from .._wording import joined
from .base import Actions, Context, ListPage, when
from .board import PlayablePage

_PUZZLE_TASKS = {
    Grade.EASY: "One number at a time is enough.",
    Grade.MEDIUM: "It takes two numbers together.",
    Grade.HARD: "It takes three numbers at once, or the mine count.",
}
_GRADES = tuple(_PUZZLE_TASKS)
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
                cells=(f"{str(grade).title()} puzzles", _puzzles_solved(progress, grade)),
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

    def _open(self, exercise: "ExercisePage") -> None:
        self.context.back_to(self)
        self.context.open(exercise)


class ExercisePage(PlayablePage):
    title: str
    shares_a_game = False

    def __init__(self, context: Context, board: Board, go_on: Callable[[], object]) -> None:
        super().__init__(context)
        self._first, self._go_on = board, go_on
        self._moves: deque[Move] = deque()
        self.unaided = True
        self._restart()

    def task(self) -> tuple[str, dict[Cell, Role]]:
        """What to do, and the cells that those words speak of."""
        raise NotImplementedError

    def is_done(self) -> bool:
        raise NotImplementedError

    def keep_progress(self) -> str:
        """Store that it is done, and return some words on that."""
        raise NotImplementedError

    def hints(self) -> Callable[[], list[Slide]]:
        return partial(hint_slides, self.view)

    def good_guesses(self) -> list[Cell]:
        return []

    def refusal(self, move: Move, verdict: Right) -> str:
        """Why a move that is not wrong is still not played."""
        event = verdict.events[0]
        if move.cell in self.board.flags and move.cell not in verdict.board.flags:
            return "That flag is right, so it stays."
        return sentence(event.reason) if isinstance(event, Ignored) else ""

    def encouragement(self) -> str:
        """Words for a right move that is not the last."""
        return "Right."

    @property
    def view(self) -> View:
        return self._view

    def to_share(self) -> Reading:
        return Draft.of(self.view).reading

    def note_help(self) -> None:
        """The player did not choose this position, so it can tell nothing of the game in play."""
        self.unaided = False

    def play(self, *moves: Move, by_key: bool) -> None:
        if self._praise is None:
            is_idle = not self._moves
            self._moves += moves
            if is_idle:
                self._judge_next()

    def actions(self) -> Actions:
        done = self._praise is not None
        return {
            **super().actions(),
            **when(not done, hint=self._hint),
            **(dict.fromkeys(["select", "accept"], self._go_on) if done else {}),
            "restart": self._restart,
            "new": self._go_on,
        }

    def scene(self) -> Scene:
        done, wrong = self._praise is not None, self._wrong
        if self._praise is not None:
            headline, message, marks = "Well done", self._praise, {}
        elif wrong:
            headline, marks = wrong.headline, wrong.marks
            legend = "" if self.advice.is_past_first_step else wrong.legend
            message = joined(self.advice.words, legend)
        elif self.advice.hinting:
            headline, message, marks = self.title, self.advice.words, {}
        else:
            task, marks = self.task()
            headline, message = self.title, task
        return attrs.evolve(
            self.board_scene(Page.EXERCISE, "Practice", self.pressed(), marks),
            headline=headline,
            lead=f"{headline}.",
            message=joined(self.news, message),
            mood="won" if done else "tense" if wrong else "calm",
            tools=() if done else self.tools(),
            buttons=(
                self.advice.hint_button(),
                button("restart", "Start again"),
                button("new", "Next" if done else "Skip", strong=done),
                button("back"),
            ),
            shortcuts=() if done else (button("select"), button("flag")),
        )

    def _restart(self) -> None:
        self.context.worker.cancel(self)
        self._moves.clear()
        self._praise: str | None = None
        self._show(self._first)

    def _show(self, board: Board) -> None:
        self.say("")
        self.board, self._view = board, board.view()
        self._wrong: Wrong | None = None
        self.advice.follow(self._view)

    def _hint(self) -> None:
        if self._wrong and not self.advice.has_more:
            self._show(self.board)
        self.advice.step_on(self.hints())

    def _judge_next(self) -> None:
        if self._moves:
            work = partial(judge, self.board, self._moves[0], self.good_guesses())
            self.later("judge", work, self._judged)

    def _judged(self, verdict: Right | Wrong) -> None:
        move = self._moves.popleft()
        if isinstance(verdict, Wrong):
            self._moves.clear()
            self._wrong, self.unaided = verdict, False
            self.advice.show(verdict.slides)
        elif refusal := self.refusal(move, verdict):
            self._show(self.board)
            self.say(refusal)
        else:
            self._show(verdict.board)
            self.tell(verdict.events)
            self.say(self.encouragement())
        if self.is_done():
            self._moves.clear()
            self.say("")
            self._praise = self.keep_progress()
            self.context.sound("win")
        self._judge_next()


class LessonPage(ExercisePage):
    """One lesson of the course, which is done when its tasks are."""

    def __init__(self, context: Context, number: int, go_on: Callable[[], object]) -> None:
        self._lesson = lesson = LESSONS[number]
        self.title = f"Lesson {number + 1} of {len(LESSONS)}: {lesson.title}"
        super().__init__(context, lesson.board(), go_on)

    def task(self) -> tuple[str, dict[Cell, Role]]:
        def way(click: str, command: str) -> str:
            key = self.context.key_for(command)
            return f"{click}{key and f', or go there with the arrows and press {key}'}"

        task = self._task()
        opening, flagging = (
            ("tap", "hold your finger on it")
            if self.context.has_touch
            else ("click", "right-click, or click in flag mode")
        )
        text = task.text.format(open=way(opening, "select"), flag=way(flagging, "flag"))
        shaded = {cell: Role.GROUP for cell in task.cells("g") if cell not in self.board.opened}
        return text, dict.fromkeys(task.cells("O"), Role.NUMBER) | shaded

    def is_done(self) -> bool:
        return self.view.status is Status.WON or not self._left_to_do(*self._lesson.tasks)

    def keep_progress(self) -> str:
        id = self._lesson.id
        self.context.keep_progress(lambda old: {"lessons": sorted({*old.lessons, id})})
        return self._lesson.moral

    def hints(self) -> Callable[[], list[Slide]]:
        return partial(_shortest_proof, self.view, self._left_to_do(self._task()))

    def good_guesses(self) -> list[Cell]:
        return self._task().cells("s") if self._lesson.guesses else []

    def refusal(self, move: Move, verdict: Right) -> str:
        opens = move.action is Action.REVEAL and isinstance(verdict.events[0], Opened)
        if self._lesson.chords and opens:
            return "That cell is safe, but try the chord."
        to_flag = set(self._task().cells("m")) - set(self.board.flags)
        if to_flag and verdict.board.status is Status.WON:
            return "That is safe, and would win, but place the flags first."
        return super().refusal(move, verdict)

    def encouragement(self) -> str:
        return f"Right: {counted(len(self._left_to_do(*self._lesson.tasks)), 'cell')} to go."

    def _task(self) -> Task:
        return next(filter(self._left_to_do, self._lesson.tasks))

    def _left_to_do(self, *tasks: Task) -> list[Cell]:
        done = {*self.board.opened, *self.board.flags}
        cells = [cell for task in tasks for cell in task.cells("sm")]
        if self._lesson.guesses and not done.isdisjoint(cells):
            return []
        return [cell for cell in cells if cell not in done]


def _shortest_proof(view: View, cells: list[Cell]) -> list[Slide]:
    """Of any of these cells, so that a lesson's hint stays on its subject."""
    proofs = [(len(steps), cell, steps) for cell in cells if (steps := proof_of(view, cell))]
    if not proofs:
        return hint_slides(view)
    _, cell, steps = min(proofs, key=lambda proof: proof[:2])
    *slides, last = slides_of(steps)
    return [*slides, last._replace(target=cell)]


class PuzzlePage(ExercisePage):
    """One puzzle, which is solved by opening any cell that is proven safe."""

    def __init__(
        self, context: Context, grade: Grade, board: Board, go_on: Callable[[], object]
    ) -> None:
        self._grade, self.title = grade, f"{str(grade).title()} puzzle"
        self._opened_at_first, self._counted = len(board.opened), False
        super().__init__(context, board, go_on)

    def task(self) -> tuple[str, dict[Cell, Role]]:
        return f"Open one cell that is certainly safe. {_PUZZLE_TASKS[self._grade]}", {}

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
            self.context.keep_progress(one_more)
        tally = _puzzles_solved(self.context.progress, self._grade)
        return f"That cell was proven safe. {sentence(tally)}"


def _puzzles_solved(progress: Progress, grade: Grade) -> str:
    solved, clean = (counts.get(str(grade), 0) for counts in (progress.solved, progress.clean))
    return f"{solved:,} solved, {clean:,} with no hint or slip" if solved else ""
