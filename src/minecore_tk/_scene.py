"""What the window should show. Playing and watching both describe themselves in this way."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import attrs

import minecore as mc

if TYPE_CHECKING:
    from minecore.solver import Analysis

Action: TypeAlias = Callable[[], object]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2


@attrs.frozen
class Choice:
    """A button."""

    label: str
    action: Action = attrs.field(eq=False)
    enabled: bool = True
    strong: bool = False


class Blast(NamedTuple):
    centre: mc.Cell | None
    # From 0 to 1.
    progress: float


@attrs.frozen(kw_only=True)
class Scene:
    view: mc.View
    title: str
    seconds: float
    warning: bool = False
    paused: bool = False
    headline: str = ""
    message: str = ""
    choices: tuple[Choice, ...] = ()
    # For a replay: the step shown, and how many there are.
    slider: tuple[int, int] | None = None
    odds: "Analysis | None" = None
    rings: Mapping[mc.Cell, str] = attrs.field(factory=dict)
    sunk: frozenset[mc.Cell] = frozenset()
    blast: Blast | None = None
    # Whether the message names cells, so that rows and columns need their numbers.
    rulers: bool = False
