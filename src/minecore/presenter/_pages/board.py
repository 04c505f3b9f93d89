"""What every page with a board has: the solver's advice, a pointer and a cursor, and moves.

The pointer is where the mouse is, and the cursor is where the arrow keys have gone. A key acts on
the cursor if one shows, and otherwise on the cell under the pointer.
"""

from collections.abc import Callable, Mapping
from functools import partial

from minecore._core import (
    Action,
    Button,
    Cell,
    Event,
    Ignored,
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
    counted,
    sentence,
)
from minecore.formats import Reading
from minecore.pictures import Role

from .._coach.slides import Odds, Slide, odds_of
from .._commands import button
from .._scene import Command, Mood, Page, Scene
from .._wording import error_words, joined, speak_cell, speak_with_marks
from .base import Actions, BasePage, Context, when

_NO_ODDS = Odds({}, "")
# An opening of more cells than this has a sound.
_FEW_CELLS = 8
_MOODS: dict[Status, Mood] = {Status.WON: "won", Status.LOST: "lost"}


class Advice:
    """The hint and the odds that a page has on show. To ask for either is help."""

    def __init__(self, page: "BoardPage") -> None:
        self._page = page
        self.shows_odds = False
        self._odds = _NO_ODDS
        self._slides: list[Slide] = []
        # The step on show, from 1. While the solver works, it counts the presses of Hint.
        self._step = 0

    @property
    def hinting(self) -> bool:
        return self._step > 0

    @property
    def slide(self) -> Slide | None:
        return self._slides[self._step - 1] if self._slides else None

    @property
    def has_more(self) -> bool:
        return self._step < len(self._slides)

    @property
    def is_past_first_step(self) -> bool:
        return self._step > 1

    @property
    def marks(self) -> Mapping[Cell, Role]:
        return self.slide.marks if self.slide else {}

    @property
    def percents(self) -> Mapping[Cell, int]:
        # A proof's marks are easier to read alone.
        return _NO_ODDS.percents if self._slides else self._odds.percents

    @property
    def words(self) -> str:
        if self.slide is None:
            return "Thinking..." if self.hinting else self._odds.words
        count = len(self._slides)
        return joined(f"Step {self._step} of {count}." * (count > 1), self.slide.text)

    def actions(self) -> Actions:
        return when(self._slides and self._step > 1, hint_back=lambda: self._go_to(self._step - 1))

    def hint_button(self, label: str = "Hint") -> Command:
        return button("hint", "Next step" if self.has_more else label, strong=self.has_more)

    def back_button(self) -> tuple[Command, ...]:
        """It is there only beside a proof of several steps."""
        return (button("hint_back", "Step back"),) * (len(self._slides) > 1)

    def odds_button(self) -> Command:
        return button("odds", "Odds", on=self.shows_odds)

    def step_on(self, work: Callable[[], list[Slide]]) -> None:
        """Show the next step, or have `work` find the first. After the last comes the first."""
        if self._slides:
            self._go_to(self._step % len(self._slides) + 1)
            return
        self._page.say("")
        self._step += 1
        if self._step == 1:
            self._page.note_help()
            self._page.later("hint", work, self._found, self._no_hint)

    def show(self, slides: list[Slide]) -> None:
        self.forget_hint()
        self._step = 1
        self._found(slides)

    def forget_hint(self) -> None:
        self._page.context.worker.cancel(self._page, "hint")
        self._slides, self._step = [], 0

    def toggle_odds(self, view: View) -> None:
        self._page.say("")
        # Odds that a hint hides come back.
        self.shows_odds = not self.shows_odds or self.hinting
        self.follow(view)

    def follow(self, view: View) -> None:
        """The position has changed."""
        self.forget_hint()
        self._odds = _NO_ODDS
        self._page.context.worker.cancel(self._page, "odds")
        if self.shows_odds and view.status is Status.PLAYING:
            self._page.note_help()
            work = partial(odds_of, view, fair=self._page.is_fair)
            self._page.later("odds", work, self._counted, self._no_odds)

    def _go_to(self, step: int) -> None:
        self._page.say("")
        self._step = step
        if self.slide:
            self._page.look_at(self.slide)

    def _found(self, slides: list[Slide]) -> None:
        self._slides = slides
        self._go_to(min(self._step, len(slides)))

    def _counted(self, odds: Odds) -> None:
        self._odds = odds

    def _no_hint(self, error: Exception) -> None:
        self._step = 0
        self._page.say(error_words(error))

    def _no_odds(self, error: Exception) -> None:
        self.shows_odds = False
        self._page.say(error_words(error))


class BoardPage(BasePage):
    # Whether `to_share` gives a game and not a position, and whether that is the game in play.
    shares_a_game = True
    is_the_game = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.advice = Advice(self)
        self.pointer: Cell | None = None
        # Unless the front end is made for the keyboard, it shows from an arrow key to a click.
        self.cursor: Cell | None = (0, 0) if context.keyboard else None
        self.spotlight: Cell | None = None

    @property
    def view(self) -> View:
        raise NotImplementedError

    @property
    def position(self) -> View:
        """The view, even while a pause hides it."""
        return self.view

    @property
    def is_fair(self) -> bool:
        """Whether this board has fair play."""
        return False

    def view_to_analyse(self) -> View:
        return self.view

    def to_share(self) -> Replay | Reading:
        """What Save and Copy act on."""
        return self.context.game.replay()

    def note_help(self) -> None:
        self.context.game.note_help()

    def press(self, button: Button) -> None:
        self.cursor = (self.pointer or self.cursor) if self.context.keyboard else None

    def release(self, button: Button) -> None:
        """Answer a mouse button that comes up over `pointer`."""

    def move(self, rows: int, columns: int) -> None:
        row, column = self.cursor or self.pointer or self.home()
        self.cursor = self.spotlight = self.view.nearest((row + rows, column + columns))

    def home(self) -> Cell:
        """Where the cursor starts."""
        return 0, 0

    def at_key(self, act: Callable[[Cell], object]) -> None:
        """Act where a key is aimed. With no cursor and no pointer, it only shows the cursor."""
        if self.cursor:
            self.cursor = self.spotlight = self.view.nearest(self.cursor)
            act(self.cursor)
        elif self.pointer:
            act(self.view.nearest(self.pointer))
        else:
            self.move(0, 0)

    def spoken(self, scene: Scene) -> str:
        if (slide := self.advice.slide) and slide.spoken:
            return scene.words.replace(self.advice.words, slide.spoken)
        return speak_with_marks(scene.words, self.view, scene.marks)

    def board_scene(self, page: Page, title: str, *marks: Mapping[Cell, Role]) -> Scene:
        """The scene's common part. The advice's marks and the cursor are added to `marks`."""
        view, roles = self.view, dict[Cell, Role]()
        cursor = {self.cursor: Role.CURSOR} if self.cursor else {}
        for some in (*marks, self.advice.marks, cursor):
            for cell, role in some.items():
                roles[cell] = roles.get(cell, role) | role
        pressed = any(Role.PRESSED in role for role in roles.values())
        spotlight, self.spotlight = self.spotlight, None
        return Scene(
            page=page,
            title=title,
            view=view,
            counter=view.mines_left,
            has_face=True,
            mood=_MOODS.get(view.status, "tense" if pressed else "calm"),
            marks=roles,
            odds=self.advice.percents,
            cursor=self.cursor,
            spotlight=spotlight,
        )

    def look_at(self, slide: Slide) -> None:
        self.spotlight = slide.target or min(slide.marks, default=None)
        if self.cursor and slide.target:
            self.cursor = slide.target


def board_on_show(context: Context) -> BoardPage:
    """The topmost board, which may lie under a list or a form."""
    return next(page for page in reversed(context.pages) if isinstance(page, BoardPage))


class PlayablePage(BoardPage):
    """A board on which clicks and keys are moves."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._mouse = Mouse(left_chords=True)
        self.flag_mode = False

    @property
    def mouse(self) -> Mouse:
        return self._mouse

    def play(self, *moves: Move, by_key: bool) -> None:
        """Play moves that are one step for the player."""
        raise NotImplementedError

    def press(self, button: Button) -> None:
        super().press(button)
        self._mouse, move = self.mouse.press(button, self.pointer, self.view)
        if move:
            self.play(move, by_key=False)
        elif button is Button.RIGHT and self.pointer and (flags := self._flags_round(self.pointer)):
            self.play(*flags, by_key=False)

    def release(self, button: Button) -> None:
        self._mouse, move = self.mouse.release(button, self.pointer, self.view)
        if move is None:
            return
        in_flag_mode = self.flag_mode and self.view.rules.marks and button is Button.LEFT
        flags = self._flagging(move.cell) if in_flag_mode else []
        self.play(*flags or [move], by_key=False)

    def let_go(self) -> None:
        """Forget the buttons that are down, since their release will go elsewhere."""
        self.pointer, self._mouse = None, Mouse(left_chords=True)

    def actions(self) -> Actions:
        opening = partial(self.at_key, self._open_by_key)
        return {
            "select": opening,
            "accept": opening,
            "flag": partial(self.at_key, self._flag_by_key),
            "question": partial(self.at_key, self._question_by_key),
            **when(self.view.rules.marks, flag_mode=self._toggle_flag_mode),
            **self.advice.actions(),
        }

    def tools(self) -> tuple[Command, ...]:
        return button("flag_mode", on=self.flag_mode), *self.advice.back_button()

    def pressed(self) -> dict[Cell, Role]:
        playing = self.view.status is Status.PLAYING
        sunk = self.mouse.sunk(self.pointer, self.view) if playing else frozenset()
        return dict.fromkeys(sunk, Role.PRESSED)

    def tell(self, events: list[Event]) -> None:
        """Give what a move did as a sound, and as words for a screen reader."""
        self.context.outbox.announcements.append(_in_words(events, self.view))
        match events[-1]:
            case Opened(cells=cells) if len(cells) > _FEW_CELLS:
                self.context.sound("opening")
            case Marked(tile=Tile.FLAG):
                self.context.sound("flag")
            case Won():
                self.context.sound("win")
            case Lost():
                self.context.sound("explosion")

    def _toggle_flag_mode(self) -> None:
        on = self.flag_mode = not self.flag_mode
        self.context.outbox.announcements.append(f"Flag mode is {'on' if on else 'off'}.")

    def _flagging(self, cell: Cell) -> list[Move]:
        mark = self.mouse.mark(cell, self.view)
        return [mark] if mark else self._flags_round(cell)

    def _flags_round(self, cell: Cell) -> list[Move]:
        """With that option, the flags for a number that touches just that many unopened cells."""
        view = self.view
        if not self.context.options.flag_around or view.status is not Status.PLAYING:
            return []
        unopened = [near for near in view.neighbours(cell) if not isinstance(view[near], int)]
        if view[cell] != len(unopened):
            return []
        return [Move(Action.FLAG, near) for near in unopened if view[near] is not Tile.FLAG]

    def _open_by_key(self, cell: Cell) -> None:
        self.play(self.mouse.open(cell, self.view), by_key=True)

    def _flag_by_key(self, cell: Cell) -> None:
        if moves := self._flagging(cell):
            self.play(*moves, by_key=True)

    def _question_by_key(self, cell: Cell) -> None:
        action = Action.UNFLAG if self.view[cell] is Tile.QUESTION else Action.QUESTION
        self.play(Move(action, cell), by_key=True)


def _in_words(events: list[Event], view: View) -> str:
    """What one step did. The page's own words tell more of a win or a loss."""
    if isinstance(last := events[-1], Lost) and last.hit:
        return f"A mine at {speak_cell(min(last.hit))}."
    opened = [event.cells for event in events if isinstance(event, Opened)]
    if (count := sum(map(len, opened))) > 1:
        return f"Opened {count:,} cells."
    if count:
        ((cell, shown),) = opened[0].items()
        return f"Opened {speak_cell(cell)}: {shown if shown and view.rules.numbers else 'empty'}."
    left = f"{counted(view.mines_left, 'mine')} left."
    match events:
        case [Ignored(reason=reason)]:
            return sentence(reason)
        case [Marked(cell=cell, tile=tile)]:
            verb = {Tile.FLAG: "Flagged", Tile.QUESTION: "Question mark on"}.get(tile, "Cleared")
            return f"{verb} {speak_cell(cell)}. {left}"
        case [Marked(), *_]:
            return f"Flagged {len(events)} cells. {left}"
    return ""
