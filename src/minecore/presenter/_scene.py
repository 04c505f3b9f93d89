"""What a front end should show, as frozen plain data.

A scene holds only what the player may see. Its parts say how to draw it, so a front end needs no
list of pages. Most of it is a state, which can be drawn afresh at any time. The rest is news since
the scene before, such as the cells that changed, and is given once.
"""

import enum
from collections.abc import Mapping, Set
from math import dist
from typing import Literal, TypeAlias

import attrs

from minecore._core import Cell, View, bits, changed_rows, count_cells
from minecore.formats import Side
from minecore.pictures import Role

Mood: TypeAlias = Literal["calm", "tense", "won", "lost"]
Sound: TypeAlias = Literal["opening", "flag", "win", "explosion", "silence"]
Moment: TypeAlias = Literal["forced", "needless", "loss"]

# The share of an explosion in which one mine burns. The rest is the blast's travel.
_BURNING = 0.45
# Past this many changed cells, a front end does better to draw all that is visible.
_MOST_LISTED = 500


class Page(enum.StrEnum):
    """What a scene is of. Its parts say how to draw it, so a front end need not look at this."""

    # Boards.
    GAME = "game"
    WHY = "why"
    REPLAY = "replay"
    EXERCISE = "exercise"
    ANALYSIS = "analysis"
    # Lists.
    LEVELS = "levels"
    PRACTICE = "practice"
    HISTORY = "history"
    RECORDS = "records"
    HELP = "help"
    # Forms. The offer of a saved game is one with no fields.
    FORM = "form"
    OFFER = "offer"


@attrs.frozen(kw_only=True)
class Command:
    """A menu item, a button or a key. Choosing it is `presenter.run(command.id, command.value)`.

    `keys` are those that are bound to it, as in "F2, N". `on` is a switch's state, and `None` for
    anything else. Of the switches that share a `choice`, just one is on. A `strong` button is the
    likely next step. Items of one `menu` that differ in `group` have a line between them.
    """

    id: str
    label: str
    value: int | str | None = None
    keys: str = ""
    enabled: bool = True
    on: bool | None = None
    choice: str = ""
    strong: bool = False
    menu: str = ""
    group: int = 0


@attrs.frozen(kw_only=True)
class Row:
    """A line of a list, under the heading `section`.

    If it is `enabled`, `run("pick", n)` picks it, and so does its `key`, if it has one.
    """

    cells: tuple[str, ...]
    section: str = ""
    enabled: bool = True
    key: str = ""


@attrs.frozen(kw_only=True)
class Field:
    """A line of a form. With `most`, it holds a number from 0 up to that."""

    name: str
    label: str
    text: str = ""
    problem: str = ""
    most: int | None = None


@attrs.frozen(kw_only=True)
class Figure:
    """One number of a result or a record, and how it stands against the player's best."""

    label: str
    value: str
    standing: str = ""

    def __str__(self) -> str:
        return (
            f"{self.label}\N{NO-BREAK SPACE}{self.value}{self.standing and f' ({self.standing})'}"
        )


@attrs.frozen(kw_only=True)
class Slider:
    """A replay's `step` of `steps`, and the steps that guessed. `run("seek", step)` moves it."""

    step: int
    steps: int
    moments: tuple[tuple[int, Moment], ...] = ()


@attrs.frozen(kw_only=True)
class Blast:
    """The explosion that spreads from `centre`. Its `progress` runs from 0 to 1."""

    centre: Cell
    progress: float

    def age(self, cell: Cell, reach: float) -> float:
        """Below 0 until the mine at `cell` catches fire, and above 1 once it has burnt out.

        `reach` is how many cells the blast should cross, such as the visible board's diagonal.
        """
        distance = min(dist(cell, self.centre) / reach, 1)
        return (self.progress - distance * (1 - _BURNING)) / _BURNING


@attrs.frozen(kw_only=True)
class Picture:
    """The player's own screenshot, as a PNG of `width` by `height` pixels.

    The cells fill its `box` evenly: left, top, right and bottom, which may lie outside the picture.
    """

    png: bytes = attrs.field(repr=False)
    width: int
    height: int
    box: tuple[float, float, float, float]


@attrs.frozen
class File:
    """An upload or a download. Its `name` only tells the format, and is never used as a path."""

    name: str = attrs.field(validator=attrs.validators.instance_of(str))
    data: bytes = attrs.field(validator=attrs.validators.instance_of(bytes), repr=False)


@attrs.frozen(kw_only=True)
class Scene:
    """One frame: words and buttons, round a board (`view`), a list (`rows`) or a form (`fields`).

    Its text is safe to show. A no-break space stands wherever a line must not break.
    """

    page: Page
    title: str
    headline: str = ""
    # The headline as a sentence, for a front end that shows no heading.
    lead: str = ""
    message: str = ""
    # How to use the mouse here, for when there is no message.
    tip: str = ""
    figures: tuple[Figure, ...] = ()
    buttons: tuple[Command, ...] = ()
    # A second row of buttons, which are switches or a choice of one.
    tools: tuple[Command, ...] = ()
    # What keys do here that no button does.
    shortcuts: tuple[Command, ...] = ()
    # The whole table, for menus.
    commands: tuple[Command, ...] = attrs.field(default=(), repr=False)

    view: View | None = None
    # Whether this is the game itself, and not a replay, a lesson or a position.
    live: bool = False
    # The mine counter and the timer, if the page has them. `clock` is the time as text.
    counter: int | None = None
    seconds: float | None = None
    clock: str = ""
    warning: bool = False
    paused: bool = False
    has_face: bool = False
    mood: Mood = "calm"
    marks: Mapping[Cell, Role] = attrs.field(factory=dict)
    # The chances of a mine to write on cells, in percent.
    odds: Mapping[Cell, int] = attrs.field(factory=dict)
    cursor: Cell | None = None
    # Whether the words name cells, so that rows and columns need their numbers.
    rulers: bool = False
    blast: Blast | None = None
    slider: Slider | None = None
    # The sides beyond which the board may go on.
    open_sides: tuple[Side, ...] = ()
    # To show in place of the cells, with the marks and the odds on it.
    picture: Picture | None = None

    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    # Whether the rows are best drawn as cards, with each section's side by side.
    cards: bool = False
    fields: tuple[Field, ...] = ()
    # The row or the field that the keys are on.
    selected: int | None = None
    # The times of recent wins, oldest first.
    plot: tuple[float, ...] = ()
    # What a form or the help lies over, for a front end that puts them in a dialog.
    behind: "Scene | None" = attrs.field(default=None, repr=False)

    theme: str = "light"
    zoom: int = 0
    reduce_motion: bool = False
    # For Save As: a name to offer, and the kinds of file with their endings, as in ".mbf .txt".
    file_name: str = ""
    file_kinds: tuple[tuple[str, str], ...] = attrs.field(default=(), repr=False)

    # The rest is news since the scene before, and is given once.
    # The cells that must be drawn again, or `None` for all.
    changed: Set[Cell] | None = None
    # A cell to scroll to.
    spotlight: Cell | None = None
    sounds: tuple[Sound, ...] = ()
    # Text to put on the clipboard.
    copied: str | None = None
    # A file to hand to the player.
    download: File | None = None
    # For a screen reader: what has just happened, in words that need no marks.
    announcement: str = ""

    # Whether something moves or is awaited, so that `tick` is due at every frame.
    busy: bool = False
    # Whether the player has quit.
    closed: bool = False

    @property
    def words(self) -> str:
        """All that the page says, as one paragraph."""
        figures = ", ".join(map(str, self.figures))
        return " ".join(filter(None, [self.lead, self.message, figures and f"{figures}."]))


def changed_cells(old: Scene | None, new: Scene) -> Set[Cell] | None:
    """The cells that look different from one scene to the next. `None` stands for all of them."""
    if old is None or old.view is None or new.view is None:
        return None
    if (old.view.height, old.view.width, old.blast) != (new.view.height, new.view.width, new.blast):
        return None
    if old.picture is not new.picture:
        return None
    rows = {} if old.view is new.view else changed_rows(old.view, new.view)
    if count_cells(rows.values()) > _MOST_LISTED:
        return None
    cells = {(row, column) for row, mask in rows.items() for column in bits(mask)}
    cells |= _differing(old.marks, new.marks) | _differing(old.odds, new.odds)
    return frozenset(cells) if len(cells) <= _MOST_LISTED else None


def _differing(old: Mapping[Cell, object], new: Mapping[Cell, object]) -> set[Cell]:
    return set() if old is new else {cell for cell, _ in old.items() ^ new.items()}
