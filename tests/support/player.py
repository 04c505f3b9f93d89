"""A player at a presenter, with no toolkit, on a clock and an executor that the test controls."""

from concurrent.futures import Executor, Future

import minecore as mc
from minecore.presenter import Presenter
from minecore.records import data_folder

from . import Clock, safe_cells


class Turns(Executor):
    """Works at once, or while `held` only when told to."""

    def __init__(self):
        self.held, self.jobs = False, []

    def submit(self, work, /):
        self.jobs.append((work, future := Future()))
        if not self.held:
            self.finish()
        return future

    def finish(self):
        self.held = False
        while self.jobs:
            work, future = self.jobs.pop(0)
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)


class Player:
    """`board` is a layout with / between its rows, a level's name, or rules."""

    def __init__(self, board="classic-beginner", *, seed=1, fair=False, stored=False, **options):
        self.clock, self.executor = Clock(), Turns()
        common = {"clock": self.clock, "folder": data_folder() if stored else None}
        if isinstance(board, str) and "*" in board:
            laid = mc.Board.from_layout(board.replace("/", "\n"))
            self.game = mc.Session.from_board(laid, **common)
        else:
            self.game = mc.Session(mc.LEVELS.get(board, board), seed=seed, fair=fair, **common)
        self.presenter = Presenter(self.game, clock=self.clock, executor=self.executor, **options)

    @property
    def scene(self):
        return self.presenter.scene()

    @property
    def words(self):
        return self.scene.words.replace("\N{NO-BREAK SPACE}", " ")

    def run(self, command, value=None):
        self.presenter.run(command, value)
        return self.scene

    def key(self, *keys):
        for key in keys:
            if command := self.presenter.command_for(key):
                self.presenter.run(command.id, command.value)
        return self.scene

    def choose(self, label):
        """Click the button, or the row, that says this."""
        scene = self.scene
        for each in (*scene.buttons, *scene.tools):
            if each.label == label:
                assert each.enabled, label
                return self.run(each.id, each.value)
        return self.run("pick", [row.cells[0] for row in scene.rows].index(label))

    def click(self, *cells, button=mc.Button.LEFT):
        for cell in cells:
            self.presenter.point(cell)
            self.presenter.press(button)
            self.presenter.release(button)
        return self.scene

    def flag(self, *cells):
        return self.click(*cells, button=mc.Button.RIGHT)

    def submit(self, **texts):
        for name, text in texts.items():
            self.presenter.fill(name, str(text))
        return self.run("accept")

    def wait(self, seconds):
        self.clock.now += seconds
        self.presenter.tick()
        return self.scene

    def finish_work(self):
        self.executor.finish()
        return self.wait(0)

    def win(self, seconds=10, first=(0, 0)):
        self.click(first)
        self.wait(seconds)
        return self.click(*safe_cells(self.game.board))

    def steps(self):
        """The scene now, and one for each further step of the proof that is on show."""
        scenes = [self.scene]
        while any(each.label == "Next step" for each in (*scenes[-1].buttons, *scenes[-1].tools)):
            scenes.append(self.run("hint"))
        return scenes

    def marked(self, role):
        return {cell for cell, roles in self.scene.marks.items() if role in roles}
