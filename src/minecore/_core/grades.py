"""How hard a board is. The solver works it out; it lives here because a `Replay` keeps it."""

import enum
from typing import Self, TypeAlias

from .errors import InvalidValueError, brief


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
