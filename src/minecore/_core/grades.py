"""How hard a board is. The solver works it out; it lives here because a `Replay` keeps it."""

import enum

from .errors import InvalidValueError, brief


class Grade(enum.IntEnum):
    """What it takes to finish a board: single numbers, pairs of them, any logic, or luck.

    >>> Grade.EASY < Grade.HARD, str(Grade.HARD)
    (True, 'hard')
    """

    EASY = 1
    MEDIUM = 2
    HARD = 3
    GUESS = 4

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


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
