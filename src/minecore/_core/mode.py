"""What a player asks of the mines, beyond the rules. Each mode has records of its own."""

from typing import NamedTuple, Self

from .errors import InvalidValueError, brief
from .grades import Grade, as_grade
from .replay import Replay


class Mode(NamedTuple):
    no_guess: bool = False
    # Only a no-guess board has a grade.
    grade: Grade | None = None
    fair: bool = False

    @classmethod
    def of(cls, replay: Replay) -> Self:
        return cls(replay.no_guess, replay.grade if replay.no_guess else None, replay.fair)

    def changed(self, no_guess: bool | None, grade: Grade | None, fair: bool | None) -> "Mode":
        """With whatever is given. A grade implies no-guess, and `no_guess` alone clears it."""
        if fair not in (None, False, True):
            raise TypeError(f"fair must be True or False, not {brief(fair)}")
        fair = self.fair if fair is None else bool(fair)
        if grade is None:
            kept = self if no_guess is None else Mode(bool(no_guess))
            return kept._replace(fair=fair)
        if no_guess is False:
            raise InvalidValueError("a grade is for no-guess boards, so no_guess cannot be False")
        return Mode(True, as_grade(grade), fair)

    def title(self, level: object) -> str:
        """Such as "expert, no-guess, hard"."""
        words = level, self.no_guess and "no-guess", self.grade, self.fair and "fair"
        return ", ".join(str(word) for word in words if word)
