"""The player's options. Each front end has its own."""

import attrs
from attrs.validators import in_

ZOOM_STEPS = range(-4, 9)
GRADES = "easy", "medium", "hard"


@attrs.frozen(kw_only=True)
class Options:
    opening_move: bool = True
    marks: bool = False
    area_open: bool = True
    open_remaining: bool = True
    no_guess: bool = False
    grade: str = attrs.field(default="", validator=in_(("", *GRADES)))
    fair: bool = False
    sound: bool = True
    dark: bool = False
    classic: bool = False
    reduce_motion: bool = False
    zoom: int = attrs.field(default=0, validator=in_(ZOOM_STEPS))

    @property
    def theme(self) -> str:
        return "dark" if self.dark else "classic" if self.classic else "light"
