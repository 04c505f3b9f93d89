"""What the art is drawn with."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

Point: TypeAlias = tuple[float, float]
# Left, top, right and bottom.
Box: TypeAlias = tuple[float, float, float, float]
MIDDLE: Point = 0.5, 0.5


class Pen(Protocol):
    """Draws one cell, whose sides run from 0 to 1 and are `size` pixels long."""

    size: int

    def box(self, box: Box, radius: float, colour: str, fade_to: str | None = None) -> None:
        """A filled rectangle, which may fade to another colour at its foot."""

    def frame(self, box: Box, radius: float, width: float, colour: str) -> None:
        """An outline that lies inside `box`."""

    def line(self, points: Sequence[Point], width: float, colour: str) -> None:
        """With round ends and joins."""

    def shape(self, points: Sequence[Point], colour: str) -> None: ...

    def text(self, text: str, at: Point, height: float, colour: str) -> None: ...


def around(centre: Point, reach: float) -> Box:
    x, y = centre
    return x - reach, y - reach, x + reach, y + reach


def disc(pen: Pen, centre: Point, radius: float, colour: str) -> None:
    pen.box(around(centre, radius), radius, colour)


def placed(points: Sequence[Point], centre: Point, scale: float) -> list[Point]:
    """`points`, which lie about the origin, scaled and moved to `centre`."""
    return [(centre[0] + x * scale, centre[1] + y * scale) for x, y in points]
