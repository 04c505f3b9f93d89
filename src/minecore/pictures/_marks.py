"""A mark for each `Role`. They differ in shape, and keep to different parts of the cell."""

from itertools import product
from math import cos, sin, tau

from minecore._roles import Role

from ._pen import MIDDLE, Box, Pen, Point, around, disc, placed
from ._themes import Theme

_WHITE, _INK, _PINK = "#ffffff", "#2b2417", "#ffb3b0"
_GREEN, _RED, _BLUE = "#0b8a4c", "#c8202f", "#1f5fd6"
_CORNERS = (0.74, 0.74), (0.74, 0.26), (0.26, 0.74), (0.26, 0.26)


def shade(role: Role, theme: Theme) -> str | None:
    """The colour of a cell that is in a group."""
    groups = (Role.GROUP in role) + 2 * (Role.OTHER_GROUP in role)
    return theme.shades[groups - 1] if groups else None


def hatch(pen: Pen, role: Role, face: Box, theme: Theme) -> None:
    """Stripes that rise for one group and fall for the other, so that an overlap is a lattice."""
    width = max(0.055, 1.2 / pen.size)
    left, top, right, bottom = face
    left, top, right, bottom = left + width, top + width, right - width, bottom - width
    stripes = 5 if pen.size >= 28 else 3
    groups = (Role.GROUP, left, right), (Role.OTHER_GROUP, right, left)
    for (group, start, end), colour in zip(groups, theme.hatches, strict=True):
        for stripe in range(1, stripes + 1) if group in role else ():
            # The stripe's ends are where x + y = reach meets the sides of a unit square.
            reach = 2 * stripe / (stripes + 1)
            low, high = max(reach - 1, 0), min(reach, 1)
            ends = (low, high), (high, low)
            points = [(start + x * (end - start), top + y * (bottom - top)) for x, y in ends]
            pen.line(points, width, colour)


def outline(pen: Pen, role: Role, plate: Box, radius: float, theme: Theme) -> None:
    """A ring for a number, a frame for a fault or the cursor, and four corners for a move."""
    width = max(0.075, 1.5 / pen.size)
    near, _, far, _ = plate
    if Role.NUMBER in role:
        pen.frame(plate, (far - near) / 2, width, theme.ring)
    if Role.FAULT in role:
        pen.frame(plate, radius, width, _RED)
    if Role.CURSOR in role:
        pen.frame(plate, radius, width, theme.ink)
    if Role.MOVE in role:
        centre, reach = (near + far) / 2, (far - near) / 2 - 1.3 * width
        for x, y in product((-1, 1), repeat=2):
            corner = (x, y / 2), (x, y), (x / 2, y)
            pen.line(placed(corner, (centre, centre), reach), width, theme.move)


def signs(pen: Pen, role: Role, theme: Theme, *, vacant: bool) -> None:
    """One sign may fill a `vacant` cell. Otherwise they go in the corners."""
    due = [sign for each, sign in _SIGNS.items() if each in role]
    if vacant and len(due) == 1:
        due[0](pen, (0.5, 0.48), 0.33)
    elif vacant and not due and Role.MOVE in role:
        disc(pen, MIDDLE, 0.12, theme.move)
    else:
        for sign, corner in zip(due, _CORNERS, strict=False):
            sign(pen, corner, 0.25)


def mine(pen: Pen, centre: Point, reach: float, colour: str, glint: str) -> None:
    for spoke in range(4):
        x, y = cos(tau * spoke / 8), sin(tau * spoke / 8)
        pen.line(placed([(-x, -y), (x, y)], centre, reach), reach / 4, colour)
    disc(pen, centre, 0.78 * reach, colour)
    disc(pen, placed([(-0.27, -0.27)], centre, reach)[0], reach / 5, glint)


def _tick(pen: Pen, centre: Point, reach: float) -> None:
    disc(pen, centre, reach, _WHITE)
    disc(pen, centre, 0.88 * reach, _GREEN)
    pen.line(placed([(-0.42, 0.04), (-0.12, 0.35), (0.43, -0.3)], centre, reach), reach / 4, _WHITE)


def _mine_sign(pen: Pen, centre: Point, reach: float) -> None:
    pen.box(around(centre, 0.95 * reach), 0.36 * reach, _RED)
    pen.box(around(centre, 0.83 * reach), 0.26 * reach, _PINK)
    mine(pen, centre, 0.6 * reach, _INK, _WHITE)


def _diamond(pen: Pen, centre: Point, reach: float) -> None:
    for scale, colour in (1.2, _WHITE), (1.04, _BLUE):
        pen.shape(placed([(0, -1), (1, 0), (0, 1), (-1, 0)], centre, scale * reach), colour)
    pen.text("?", centre, 1.35 * reach, _WHITE)


def _warning(pen: Pen, centre: Point, reach: float) -> None:
    for scale, colour in (1.05, _INK), (0.8, "#ffd23f"):
        triangle = (0, -1.25), (1, 0.6), (-1, 0.6)
        pen.shape(placed(triangle, (centre[0], centre[1] + 0.2 * reach), scale * reach), colour)
    pen.line(placed([(0, -0.3), (0, 0.12)], centre, reach), reach / 5, _INK)
    disc(pen, (centre[0], centre[1] + 0.43 * reach), reach / 8, _INK)


_SIGNS = {Role.SAFE: _tick, Role.MINE: _mine_sign, Role.GUESS: _diamond, Role.FAULT: _warning}
