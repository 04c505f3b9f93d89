"""A whole front end: it draws a board, a list and a form, and the presenter does the rest."""

import textwrap
from collections.abc import Callable, Iterable
from functools import partial

import pygame as pg

import minecore as mc
from minecore import pictures
from minecore.presenter import KEYS, Command, Presenter, Scene, Slider

WIDTH, HEIGHT, LINE, MARGIN = 1080, 720, 26, 12
BUTTONS = {1: mc.Button.LEFT, 2: mc.Button.MIDDLE, 3: mc.Button.RIGHT}
# Where pygame's name for a key is not the presenter's.
KEY_NAMES = {"return": "Enter", "escape": "Esc", "page up": "PgUp", "page down": "PgDn"}
MENU = "new", "levels", "practice", "analysis", "history", "records", "open", "save", "help"
MOMENTS = {"forced": "blue", "needless": "orange", "loss": "red"}


class Pygame:
    """In a pygame window, with the mouse or the keys."""

    def run(self, game: mc.Game) -> None:
        pg.init()
        window, frames = Window(), pg.time.Clock()
        with Presenter(game, keys=KEYS, settings="pygame") as presenter:
            while not (scene := presenter.scene()).closed:
                window.draw(scene, presenter)
                for event in pg.event.get():
                    window.answer(event, presenter)
                frames.tick(60 if scene.busy else 30)
                presenter.tick()
        pg.quit()


def key_name(event: pg.Event) -> str:
    name = pg.key.name(event.key)
    if event.mod & pg.KMOD_CTRL:
        return f"Ctrl+{name}"
    if event.unicode.strip() and event.unicode.isprintable():
        return str(event.unicode)
    return "Shift+" * bool(event.mod & pg.KMOD_SHIFT) + KEY_NAMES.get(name, name)


class Window:
    def __init__(self) -> None:
        self.screen, self.font = pg.display.set_mode((WIDTH, HEIGHT)), pg.Font(None, 22)
        # What is on screen: where to click, where the cells are, and the field that takes text.
        self.spots: list[tuple[pg.Rect, str, Callable[[], None]]] = []
        self.board, self.cell_size = pg.Rect(0, 0, 0, 0), 1
        self.field, self.typed = "", ""
        self.y = 0

    def answer(self, event: pg.Event, presenter: Presenter) -> None:
        if event.type in (pg.MOUSEMOTION, pg.MOUSEBUTTONDOWN, pg.MOUSEBUTTONUP):
            x, y = event.pos[0] - self.board.x, event.pos[1] - self.board.y
            presenter.point((y // self.cell_size, x // self.cell_size))
        if event.type == pg.MOUSEBUTTONDOWN and event.button in BUTTONS:
            hits = [act for area, _, act in self.spots if area.collidepoint(event.pos)]
            hits[0]() if hits else presenter.press(BUTTONS[event.button])
        elif event.type == pg.MOUSEBUTTONUP and event.button in BUTTONS:
            presenter.release(BUTTONS[event.button])
        elif event.type == pg.MOUSEWHEEL:
            presenter.move(-event.y, 0)
        elif event.type in (pg.TEXTINPUT, pg.KEYDOWN) and self.field and self.edit(event):
            presenter.fill(self.field, self.typed)
        elif event.type == pg.KEYDOWN and (command := presenter.command_for(key_name(event))):
            presenter.run(command.id, command.value)
        elif event.type in (pg.WINDOWMINIMIZED, pg.WINDOWRESTORED):
            presenter.hide(event.type == pg.WINDOWMINIMIZED)
        elif event.type == pg.QUIT:
            presenter.run("quit")

    def edit(self, event: pg.Event) -> bool:
        if event.type == pg.KEYDOWN and event.key != pg.K_BACKSPACE:
            return False
        self.typed = self.typed + event.text if event.type == pg.TEXTINPUT else self.typed[:-1]
        return True

    def draw(self, scene: Scene, presenter: Presenter) -> None:
        self.screen.fill("gray94")
        self.spots, self.board, self.field, self.y = [], pg.Rect(0, 0, 0, 0), "", MARGIN
        self.draw_buttons((each for each in scene.commands if each.id in MENU), presenter)
        self.draw_buttons(scene.buttons, presenter)
        self.draw_buttons(scene.tools, presenter)
        counter = "" if scene.counter is None else f"Mines {scene.counter}"
        self.draw_line([scene.title, counter, scene.clock], "red" if scene.warning else "navy")
        for line in [*textwrap.wrap(scene.words, 130), "", "", ""][:3]:
            self.draw_line([line])
        if scene.slider:
            self.draw_slider(scene.slider, presenter)
        if scene.view is not None:
            self.draw_board(scene, scene.view)
        self.draw_list(scene, presenter)
        for place, field in enumerate(scene.fields):
            if place == scene.selected:
                self.field, self.typed = field.name, field.text
            texts = field.label, field.text + "|" * (place == scene.selected), field.problem
            self.draw_line(texts, act=partial(presenter.fill, field.name, field.text))
        pg.display.flip()

    def draw_line(
        self, texts: Iterable[str], colour: str = "black", act: Callable[[], None] | None = None
    ) -> None:
        texts = list(texts)
        for place, text in enumerate(texts):
            left = MARGIN + place * WIDTH // max(len(texts), 3)
            self.screen.blit(self.font.render(text, True, colour), (left, self.y + 5))
        if act:
            self.spots.append((pg.Rect(0, self.y, WIDTH, LINE), texts[0], act))
        self.y += LINE

    def draw_buttons(self, buttons: Iterable[Command], presenter: Presenter) -> None:
        x = MARGIN
        for each in buttons:
            label = self.font.render(each.label, True, "black" if each.enabled else "gray60")
            area = pg.Rect(x, self.y, label.width + 10, LINE)
            pg.draw.rect(self.screen, "skyblue" if each.on or each.strong else "white", area)
            self.screen.blit(label, label.get_rect(center=area.center))
            self.spots.append((area, each.label, partial(presenter.run, each.id, each.value)))
            x = area.right + 4
        self.y += LINE + 4

    def draw_slider(self, slider: Slider, presenter: Presenter) -> None:
        colours = {step: MOMENTS[moment] for step, moment in slider.moments}
        for x in range(0, WIDTH, 2):
            step, area = x * (slider.steps + 1) // WIDTH, pg.Rect(x, self.y, 2, LINE // 2)
            self.screen.fill("black" if step == slider.step else colours.get(step, "gray80"), area)
            self.spots.append((area, "", partial(presenter.run, "seek", step)))
        self.y += LINE

    def draw_list(self, scene: Scene, presenter: Presenter) -> None:
        self.draw_line(scene.columns, "navy")
        first = max((scene.selected or 0) - 10, 0)
        for place, row in list(enumerate(scene.rows))[first:]:
            colour = "blue" if place == scene.selected else "black"
            self.draw_line(row.cells, colour, partial(presenter.run, "pick", place))

    def draw_board(self, scene: Scene, view: mc.View) -> None:
        size = min(WIDTH // view.width, (HEIGHT - self.y) // view.height, 48)
        if size < 8:
            self.draw_line(["This board is too large for this window."], "red")
            return
        self.board = pg.Rect((WIDTH - size * view.width) // 2, self.y, WIDTH, HEIGHT)
        self.cell_size = size
        for cell, shown in view.items():
            role, percent = scene.marks.get(cell), scene.odds.get(cell)
            image = pictures.cell_image(shown, cell_size=size, role=role, percent=percent)
            tile = pg.image.frombytes(image.convert("RGB").tobytes(), image.size, "RGB")
            self.screen.blit(tile, self.board.move(cell[1] * size, cell[0] * size))
