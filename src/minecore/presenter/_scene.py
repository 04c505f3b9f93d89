"""What a front end should show, as frozen plain data."""

import enum
from collections.abc import Mapping, Set
from math import dist
from typing import Literal, TypeAlias

import attrs

from minecore._core import Cell, View
from minecore._roles import Role

Mood: TypeAlias = Literal["calm", "tense", "won", "lost"]
Sound: TypeAlias = Literal["opening", "flag", "win", "explosion", "silence"]
Moment: TypeAlias = Literal["forced", "needless", "loss"]

# The share of an explosion in which one mine burns. The rest is the blast's travel.
_BURNING = 0.45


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
    """A menu item or a button. Choosing it is `presenter.run(command.id, command.value)`.

    `on` is a switch's state, and `None` for anything else. A `strong` button is the likely next
    step. Items of one `menu` that differ in `group` have a line between them.
    """

    id: str
    label: str
    value: int | str | None = None
    enabled: bool = True
    on: bool | None = None
    strong: bool = False
    menu: str = ""
    group: int = 0


@attrs.frozen(kw_only=True)
class Row:
    """A line of a list, under the heading `section`. If `enabled`, `run("pick", n)` picks it."""

    cells: tuple[str, ...]
    section: str = ""
    enabled: bool = True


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
    """One number of a game's result, and how it stands against the player's best."""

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
    figures: tuple[Figure, ...] = ()
    buttons: tuple[Command, ...] = ()
    # A second row of buttons, which are switches or a choice of one.
    tools: tuple[Command, ...] = ()
    # The whole table, for menus.
    commands: tuple[Command, ...] = attrs.field(default=(), repr=False)

    view: View | None = None
    # The mine counter and the timer, if the page has them. `clock` is the time as text.
    counter: int | None = None
    seconds: float | None = None
    clock: str = ""
    warning: bool = False
    paused: bool = False
    mood: Mood = "calm"
    marks: Mapping[Cell, Role] = attrs.field(factory=dict)
    # The chances of a mine to write on cells, in percent.
    odds: Mapping[Cell, int] = attrs.field(factory=dict)
    cursor: Cell | None = None
    # Whether the words name cells, so that rows and columns need their numbers.
    rulers: bool = False
    blast: Blast | None = None
    slider: Slider | None = None

    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    fields: tuple[Field, ...] = ()
    # The row or the field that the keys are on.
    selected: int | None = None
    # The times of recent wins, oldest first.
    plot: tuple[float, ...] = ()
    # What a form, the records or the help lie over, for a front end that puts them in a dialog.
    behind: "Scene | None" = attrs.field(default=None, repr=False)

    theme: str = "light"
    zoom: int = 0

    # The rest is news since the scene before, and is given once.
    # The cells that must be drawn again, or `None` for all.
    changed: Set[Cell] | None = None
    # A cell to scroll to.
    spotlight: Cell | None = None
    sounds: tuple[Sound, ...] = ()
    # Text to put on the clipboard.
    copied: str | None = None

    # Whether something moves or is awaited, so that `tick` is due at every frame.
    busy: bool = False
    # Whether the player has quit.
    closed: bool = False

    @property
    def words(self) -> str:
        """All that the page says, as one paragraph."""
        figures = ", ".join(map(str, self.figures))
        return " ".join(filter(None, [self.lead, self.message, figures and f"{figures}."]))
