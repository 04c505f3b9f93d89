"""What every page with a board has: a pointer, a cursor, and the solver's advice."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from minecore._core import (
    Action,
    Button,
    Cell,
    Event,
    Lost,
    Marked,
    Mouse,
    Move,
    Opened,
    Replay,
    Status,
    Tile,
    View,
    Won,
)
from minecore._roles import Role

from .._coach.advice import Advice, is_game_in_play
from .._coach.telling import Slide
from .._desk import Actions, Desk, Sheet
from .._scene import Mood, Page, Scene

if TYPE_CHECKING:
    from minecore.formats import Reading

# An opening of more cells than this has a sound.
_FEW_CELLS = 8


class BoardSheet(Sheet):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.advice = Advice(self, self.consulted, self.arrived)
        self.pointer: Cell | None = None
        # Without `desk.keyboard`, it shows only between an arrow key and the next click.
        self.cursor: Cell | None = (0, 0) if desk.keyboard else None
        self.spotlight: Cell | None = None

    @property
    def view(self) -> View:
        raise NotImplementedError

    def view_to_analyse(self) -> View:
        return self.view

    def to_share(self) -> "Replay | Reading":
        """What Save and Copy act on."""
        return self.desk.game.replay()

    def press(self, button: Button) -> None:
        self.cursor = (self.pointer or self.cursor) if self.desk.keyboard else None

    def release(self, button: Button) -> None:
        """Answer a mouse button that comes up over `pointer`."""

    def let_go(self) -> None:
        """Forget the buttons that are down, since their release will go elsewhere."""
        self.pointer = None

    def move(self, rows: int, columns: int) -> None:
        row, column = self.cursor or self.home()
        self.cursor = self.spotlight = self.view.nearest((row + rows, column + columns))

    def home(self) -> Cell:
        """Where the cursor starts."""
        return 0, 0

    def at_cursor(self) -> Cell:
        self.cursor = self.spotlight = self.view.nearest(self.cursor or self.home())
        return self.cursor

    def consulted(self, view: View) -> None:
        game = self.desk.game
        if not game.assisted and is_game_in_play(view, game):
            game.note_help()

    def arrived(self, slide: Slide) -> None:
        self.spotlight = slide.target or min(slide.marks, default=None)
        if self.cursor and slide.target:
            self.cursor = slide.target

    def board_scene(self, page: Page, title: str, *marks: Mapping[Cell, Role]) -> Scene:
        """The scene's common part. The advice's marks and the cursor are added to `marks`."""
        view, roles = self.view, dict[Cell, Role]()
        cursor = {self.cursor: Role.CURSOR} if self.cursor else {}
        for some in (*marks, self.advice.marks, cursor):
            for cell, role in some.items():
                roles[cell] = roles.get(cell, role) | role
        moods: dict[Status, Mood] = {Status.WON: "won", Status.LOST: "lost"}
        pressed = any(Role.PRESSED in role for role in roles.values())
        spotlight, self.spotlight = self.spotlight, None
        return Scene(
            page=page,
            title=title,
            view=view,
            counter=view.mines_left,
            mood=moods.get(view.status, "tense" if pressed else "calm"),
            marks=roles,
            odds=self.advice.percents,
            cursor=self.cursor,
            spotlight=spotlight,
        )


class PlayedSheet(BoardSheet):
    """A board on which clicks and keys are moves."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._mouse = Mouse(left_chords=True)

    @property
    def mouse(self) -> Mouse:
        return self._mouse

    def play(self, move: Move, *, by_key: bool) -> None:
        raise NotImplementedError

    def press(self, button: Button) -> None:
        super().press(button)
        self._mouse, move = self.mouse.press(button, self.pointer, self.view)
        if move:
            self.play(move, by_key=False)

    def release(self, button: Button) -> None:
        self._mouse, move = self.mouse.release(button, self.pointer, self.view)
        if move:
            self.play(move, by_key=False)

    def let_go(self) -> None:
        super().let_go()
        self._mouse = Mouse(left_chords=True)

    def key_moves(self) -> Actions:
        opening = partial(self._play_key, Action.REVEAL)
        return {
            "select": opening,
            "accept": opening,
            "flag": partial(self._play_key, Action.FLAG),
            "question": partial(self._play_key, Action.QUESTION),
        }

    def pressed(self) -> dict[Cell, Role]:
        playing = self.view.status is Status.PLAYING
        sunk = self.mouse.sunk(self.pointer, self.view) if playing else frozenset()
        return dict.fromkeys(sunk, Role.PRESSED)

    def sound_of(self, event: Event) -> None:
        match event:
            case Opened(cells=cells) if len(cells) > _FEW_CELLS:
                self.desk.sound("opening")
            case Marked(tile=Tile.FLAG):
                self.desk.sound("flag")
            case Won():
                self.desk.sound("win")
            case Lost():
                self.desk.sound("explosion")

    def _play_key(self, action: Action) -> None:
        cell, view = self.at_cursor(), self.view
        move: Move | None = Move(action, cell)
        if action is Action.REVEAL:
            move = self.mouse.open(cell, view)
        elif action is Action.FLAG:
            move = self.mouse.mark(cell, view)
        elif view[cell] is Tile.QUESTION:
            move = Move(Action.UNFLAG, cell)
        if move:
            self.play(move, by_key=True)
