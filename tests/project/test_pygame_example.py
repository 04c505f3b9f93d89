"""The example front end, played with posted events."""

import importlib

import pytest

import minecore as mc
from minecore.presenter import Page
from minecore.records import history
from support import ROOT, safe_cells

pg = pytest.importorskip("pygame")
FRAMES_OF_PATIENCE = 1000


class Hands:
    """Runs a script, a generator that yields what it waits for, between the window's frames."""

    def __init__(self, monkeypatch):
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
        monkeypatch.setattr("sys.dont_write_bytecode", True)
        monkeypatch.syspath_prepend(ROOT / "docs" / "examples" / "minecore-pygame")
        self.example, self.monkeypatch = importlib.import_module("minecore_pygame"), monkeypatch
        self.pages = set()

    def play(self, game, script):
        draw, steps = self.example.Window.draw, self.steps_of(script)

        def draw_and_act(window, scene, presenter):
            draw(window, scene, presenter)
            self.window, self.scene = window, scene
            self.pages.add(scene.page)
            next(steps)

        self.monkeypatch.setattr(self.example.Window, "draw", draw_and_act)
        self.example.Pygame().run(game)

    def steps_of(self, script):
        for awaited in script:
            for _ in range(FRAMES_OF_PATIENCE):
                yield
                if awaited in self.scene.words and not self.scene.busy:
                    break
            else:
                pytest.fail(f"{awaited!r} never showed in {self.scene.words!r}")
        pg.event.post(pg.Event(pg.QUIT))
        yield

    def click(self, place, button=1):
        for kind in pg.MOUSEBUTTONDOWN, pg.MOUSEBUTTONUP:
            pg.event.post(pg.Event(kind, pos=place, button=button))

    def cell(self, row, column, button=1):
        size = self.window.cell_size
        self.click(self.window.board.move(column * size + 2, row * size + 2).topleft, button)

    def choose(self, label):
        area = next(area for area, text, _ in self.window.spots if label in text)
        assert self.window.screen.get_rect().contains(area)
        self.click(area.center)


def test_the_mouse_plays_a_game_and_reaches_every_page(monkeypatch, home):
    hands = Hands(monkeypatch)
    game = mc.Session(mc.LEVELS["classic-beginner"], seed=1, folder=home)

    def script():
        hands.cell(0, 0)
        yield ""
        hands.cell(*max(game.board.mines), button=3)
        pg.event.post(pg.Event(pg.KEYDOWN, key=pg.K_h, mod=0, unicode="h"))
        yield "ringed"
        assert game.view.mines_left == 9
        hands.cell(*min(game.board.mines))
        yield "you hit a mine"
        hands.choose("Show me why")
        yield "A safe cell was left."
        hands.choose("Try again")
        yield ""
        for cell in safe_cells(game.board):
            hands.cell(*cell)
        yield "You win"
        for label, words in [
            ("History", "newest first"),
            (":", "Replay: move 0"),
            ("Records", "Streak"),
            ("Controls", "Open every cell"),
            ("Practice", "no clock"),
            ("Flags", "Lesson 2"),
            ("Analysis", "Proven"),
            ("Choose a level", "Choose a level"),
            ("Custom", "Custom board"),
        ]:
            hands.choose(label)
            yield words
        hands.choose("Columns")
        yield ""
        pg.event.post(pg.Event(pg.KEYDOWN, key=pg.K_BACKSPACE))
        pg.event.post(pg.Event(pg.TEXTINPUT, text="14"))
        hands.choose("Play")
        yield ""

    hands.play(game, script())
    assert hands.pages == set(Page) - {Page.OFFER}
    assert str(game.rules) == "9x14 with 10" and len(history()) == 1
