"""What the presenter keeps in the data folder between runs. The fields' names are stored."""

import attrs
from attrs.validators import deep_iterable, deep_mapping, in_, instance_of

ZOOM_STEPS = range(-4, 9)
GRADES = "easy", "medium", "hard"
_COUNTS = deep_mapping(instance_of(str), instance_of(int))


@attrs.frozen(kw_only=True)
class Options:
    """The Options menu. Each front end has its own."""

    opening_move: bool = True
    marks: bool = False
    area_open: bool = True
    flag_around: bool = False
    open_remaining: bool = True
    no_guess: bool = False
    grade: str = attrs.field(default="", validator=in_(("", *GRADES)))
    fair: bool = False
    sound: bool = True
    # With none of these three, the theme follows the system.
    light: bool = False
    dark: bool = False
    classic: bool = False
    reduce_motion: bool = False
    zoom: int = attrs.field(default=0, validator=in_(ZOOM_STEPS))
    # The size of board that the zoom was set for, such as "16x30". Any other fits the window.
    zoomed_size: str = ""

    @property
    def board(self) -> str:
        """The kind of board, as the id of the command that chooses it."""
        return self.grade or ("no_guess" if self.no_guess else "fair" if self.fair else "ordinary")


@attrs.frozen(kw_only=True)
class Progress:
    """What the player has done outside the records. All front ends share it."""

    # The ids of the lessons that are done.
    lessons: list[str] = attrs.field(factory=list, validator=deep_iterable(instance_of(str)))
    # By grade: the puzzles solved, and those solved with no hint and no slip.
    solved: dict[str, int] = attrs.field(factory=dict, validator=_COUNTS)
    clean: dict[str, int] = attrs.field(factory=dict, validator=_COUNTS)
    # The height, width and mines of the last custom board.
    custom: dict[str, int] = attrs.field(factory=dict, validator=_COUNTS)
