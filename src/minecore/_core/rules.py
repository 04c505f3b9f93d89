"""What game is being played: its size and rules, its cells, the levels and the grades.

A variant is data here, and never a subclass: the DOS game and a timed level are both `Rules`.
"""

import enum
import sys
from collections.abc import Mapping
from operator import attrgetter
from types import MappingProxyType
from typing import Self, TypeAlias

import attrs

from .errors import InvalidValueError, brief, require, whole_number

Cell: TypeAlias = tuple[int, int]

MAX_SIDE = 4096
MAX_CELLS = 4_000_000


class FirstClick(enum.StrEnum):
    """What the first reveal is promised: nothing, no mine, or a 0."""

    UNPROTECTED = "unprotected"
    SAFE = "safe"
    OPENING = "opening"


def _as_first_click(promise: FirstClick | str) -> FirstClick:
    if promise not in list(FirstClick):
        raise InvalidValueError(
            f"first_click must be one of {', '.join(FirstClick)}, not {brief(promise)}"
        )
    return FirstClick(promise)


def check_size(height: int, width: int) -> None:
    for name, side in ("height", height), ("width", width):
        if side < 1:
            raise InvalidValueError(f"{name} must be at least 1, not {brief(side)}")
        if side > MAX_SIDE:
            raise InvalidValueError(f"{name} must be at most {MAX_SIDE:,}, not {brief(side)}")
    if height * width > MAX_CELLS:
        raise InvalidValueError(
            f"a board has at most {MAX_CELLS:,} cells, "
            f"and height {height} by width {width} makes {height * width:,}"
        )


@attrs.frozen(repr=False)
class Rules:
    """A kind of game.

    `time_limit` is in seconds. The other keywords express variants: without `numbers`, open
    cells are blank and nothing spreads; without `marks`, there are no flags or question marks;
    `one_mine_per_column` deals in that way; and `goal` safe cells win, instead of all of them.

    >>> print(Rules(16, 30, 99), "and", Rules(5, 8, 6, time_limit=30))
    classic-expert and 5x8 with 6 in 30 s
    """

    height: int
    width: int
    mines: int
    first_click: FirstClick = attrs.field(
        default=FirstClick.SAFE, kw_only=True, converter=_as_first_click
    )
    time_limit: float | None = attrs.field(default=None, kw_only=True)
    numbers: bool = attrs.field(default=True, kw_only=True)
    marks: bool = attrs.field(default=True, kw_only=True)
    one_mine_per_column: bool = attrs.field(default=False, kw_only=True)
    goal: int | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        for name in ("height", "width", "mines", *(() if self.goal is None else ("goal",))):
            object.__setattr__(self, name, whole_number(getattr(self, name), name))
        for name in "numbers", "marks", "one_mine_per_column":
            require(getattr(self, name), bool, name)
        check_size(self.height, self.width)
        self._check_mines()
        self._check_time_limit()

    def _check_mines(self) -> None:
        cells = self.height * self.width
        if self.mines < 0:
            raise InvalidValueError(f"mines must be at least 0, not {brief(self.mines)}")
        if self.mines >= cells:
            raise InvalidValueError(
                f"too many mines: a {self.height} x {self.width} board holds at most "
                f"{cells - 1:,} (cells - 1), not {brief(self.mines)}"
            )
        if self.goal is not None and not 1 <= self.goal <= cells - self.mines:
            raise InvalidValueError(
                f"goal must be from 1 to {cells - self.mines:,}, not {brief(self.goal)}"
            )
        if self.one_mine_per_column:
            if self.mines != self.width:
                raise InvalidValueError("one_mine_per_column needs as many mines as columns")
            if self.first_click is not FirstClick.UNPROTECTED:
                raise InvalidValueError("one_mine_per_column needs an unprotected first_click")

    def _check_time_limit(self) -> None:
        limit = self.time_limit
        if limit is None:
            return
        if isinstance(limit, bool) or not isinstance(limit, int | float):
            raise TypeError(f"time_limit must be a number of seconds, not {brief(limit)}")
        if not 0 < limit <= sys.float_info.max:
            raise InvalidValueError(f"time_limit must be above 0 and finite, not {brief(limit)}")

    def __repr__(self) -> str:
        options = "".join(
            f", {field.name}={getattr(self, field.name)!r}"
            for field in attrs.fields(Rules)
            if field.kw_only and getattr(self, field.name) != field.default
        )
        return f"Rules({self.height}, {self.width}, {self.mines}{options})"

    def __str__(self) -> str:
        """The level's name, or else the size."""
        if name := _LEVEL_NAMES.get(_all_but_first_click(self)):
            return name
        if not self.numbers and 2 <= self.height == self.width and self == dos_rules(self.height):
            return f"dos-{self.height}"
        limit = f" in {self.time_limit:g} s" if self.time_limit else ""
        variant = "" if is_standard(self) else " (variant)"
        return f"{self.height}x{self.width} with {self.mines}{limit}{variant}"


def is_standard(rules: Rules) -> bool:
    """Whether this is Minesweeper as everyone knows it, and not a variant."""
    return rules.numbers and not rules.one_mine_per_column and rules.goal is None


def cells_to_win(rules: Rules) -> int:
    return rules.goal or rules.height * rules.width - rules.mines


def dos_rules(size: int) -> Rules:
    """The DOS game: one mine in each column, no numbers, and `size` safe cells to win."""
    size = whole_number(size, "size")
    if size < 2:
        raise InvalidValueError(f"size must be at least 2, not {brief(size)}")
    return Rules(
        size,
        size,
        size,
        first_click=FirstClick.UNPROTECTED,
        numbers=False,
        marks=False,
        one_mine_per_column=True,
        goal=size,
    )


def checked_cell(cell: Cell, rules: Rules) -> Cell:
    """Return `cell` as a pair of plain ints on the board, or raise."""
    if type(cell) is tuple and len(cell) == 2:
        row, column = cell
        if (
            type(row) is int
            and type(column) is int
            and 0 <= row < rules.height
            and 0 <= column < rules.width
        ):
            return cell
    row, column = as_cell(cell)
    if 0 <= row < rules.height and 0 <= column < rules.width:
        return row, column
    raise InvalidValueError(
        f"cell ({brief(row)}, {brief(column)}) is off the {rules.height} x {rules.width} board"
    )


def as_cell(cell: object) -> Cell:
    if not isinstance(cell, tuple | list) or len(cell) != 2:
        raise TypeError(f"cell must be a (row, column) pair, not {brief(cell)}")
    return whole_number(cell[0], "cell's row"), whole_number(cell[1], "cell's column")


def cell_name(cell: Cell) -> str:
    """A cell as players count: "(row, column)" from 1. It suits the `name_cell` options.

    >>> cell_name((0, 2))
    '(1, 3)'
    """
    return f"({cell[0] + 1}, {cell[1] + 1})"


def neighbours(cell: Cell, rules: Rules) -> list[Cell]:
    row, column = cell
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, rules.height))
        for c in range(max(column - 1, 0), min(column + 2, rules.width))
        if r != row or c != column
    ]


LEVEL_ALIASES: Mapping[str, str] = MappingProxyType({"intermediate": "advanced"})
LEVELS: Mapping[str, Rules] = MappingProxyType(
    {
        name: Rules(height, width, mines, first_click=FirstClick.OPENING, time_limit=limit)
        for name, height, width, mines, limit in [
            ("beginner", 7, 9, 10, 60),
            ("advanced", 13, 18, 35, 180),
            ("expert", 22, 25, 91, 600),
            ("classic-beginner", 9, 9, 10, None),
            ("classic-intermediate", 16, 16, 40, None),
            ("classic-expert", 16, 30, 99, None),
        ]
    }
)
_all_but_first_click = attrgetter(*attrs.fields_dict(Rules).keys() - {"first_click"})
_LEVEL_NAMES = {_all_but_first_click(level): name for name, level in LEVELS.items()}

RulesLike: TypeAlias = Rules | str


def as_rules(rules: object) -> Rules:
    """`Rules`, from themselves or from a level's name in any letter case.

    >>> as_rules("Classic Expert") == LEVELS["classic-expert"]
    True
    """
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str):
        raise TypeError(f"rules must be a Rules or a level's name, not {brief(rules)}")
    name = "-".join(rules.lower().replace("_", " ").split())
    if (name := LEVEL_ALIASES.get(name, name)) not in LEVELS:
        names = ", ".join([*LEVELS, *LEVEL_ALIASES])
        raise InvalidValueError(f"no level is {brief(rules)}: use {names}")
    return LEVELS[name]


class Rank(enum.Enum):
    """Members that are ordered among themselves only: a grade is never less than a technique."""

    def __lt__(self, other: Self) -> bool:
        return bool(self._value_ < other._value_) if type(other) is type(self) else NotImplemented

    def __le__(self, other: Self) -> bool:
        return self is other or self < other

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


class Grade(Rank):
    """What it takes to finish a board: single numbers, pairs of them, any logic, or luck.

    >>> Grade.EASY < Grade.HARD, str(Grade.HARD)
    (True, 'hard')
    """

    EASY = 1
    MEDIUM = 2
    HARD = 3
    GUESS = 4


GradeLike: TypeAlias = Grade | str


def as_grade(grade: object) -> Grade:
    """A `Grade`, from itself or from its name in any letter case."""
    if isinstance(grade, Grade):
        return grade
    if not isinstance(grade, str):
        raise TypeError(f"grade must be a Grade, not {brief(grade)}")
    if (name := grade.strip().upper()) not in Grade.__members__:
        names = ", ".join(map(str, Grade))
        raise InvalidValueError(f"grade must be one of {names}, not {brief(grade)}")
    return Grade[name]
