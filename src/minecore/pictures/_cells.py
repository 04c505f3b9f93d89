"""What a cell looks like, as strokes of a `Pen`.

A cell is drawn in layers: its ground (a raised tile, or an open plate), the stripes of a proof's
groups, what it shows, an outline, and signs. Marks differ in shape as well as colour, and keep to
different parts of the cell, so that none hides another and none needs colour to be told apart.
"""

from collections.abc import Sequence
from colorsys import hls_to_rgb
from itertools import product
from math import cos, sin, tau
from typing import NamedTuple, Protocol, TypeAlias

from minecore._core import Tile

from ._roles import UNMARKED, Role
from ._themes import Theme

Point: TypeAlias = tuple[float, float]
# A rectangle's left, top, right and bottom.
Edges: TypeAlias = tuple[float, float, float, float]

UNKNOWN = Tile.HIDDEN, Tile.QUESTION
_MIDDLE = 0.5, 0.5
_ROUNDING = 0.13
_WHITE, _INK, _PINK = "#ffffff", "#2b2417", "#ffb3b0"
_GREEN, _RED, _BLUE, _HIT = "#0b8a4c", "#c8202f", "#1f5fd6", "#e5383b"
_CROSS = ((-1, -1), (1, 1)), ((-1, 1), (1, -1))
_CORNERS = (0.74, 0.74), (0.74, 0.26), (0.26, 0.74), (0.26, 0.26)
# In a smaller cell, a chance has no room for its percent sign.
_ROOM_FOR_A_SIGN = 32
# The alpha of a group's shade on someone else's picture: over a hidden cell, and over a flag.
_THICK, _THIN = "d8", "50"


class Pen(Protocol):
    """Draws one cell, whose sides run from 0 to 1 and are `size` pixels long."""

    size: int

    def box(self, box: Edges, radius: float, colour: str, fade_to: str | None = None) -> None:
        """A filled rectangle, which may fade to another colour at its foot."""

    def frame(self, box: Edges, radius: float, width: float, colour: str) -> None:
        """An outline that lies inside `box`."""

    def line(self, points: Sequence[Point], width: float, colour: str) -> None:
        """With round ends and joins."""

    def shape(self, points: Sequence[Point], colour: str) -> None: ...

    def text(self, text: str, at: Point, height: float, colour: str) -> None: ...


class Look(NamedTuple):
    """All that decides a cell's picture."""

    shown: int | Tile
    role: Role = UNMARKED
    percent: int | None = None
    # Far from every number, where all cells share one chance. It is written faintly.
    remote: bool = False

    @property
    def chance(self) -> int | None:
        """The percent to write. The sign on a proven cell says all that its chance would."""
        proven = self.role & (Role.SAFE | Role.MINE)
        return self.percent if self.shown in UNKNOWN and not proven else None


def draw_cell(pen: Pen, look: Look, theme: Theme) -> None:
    """Draw a whole cell, on a background of `theme.seam`."""
    if look.shown in UNKNOWN and Role.PRESSED in look.role:
        look = look._replace(shown=Tile.BLANK)
    shown, role, percent = look.shown, look.role, look.chance
    heat = None if percent is None or look.remote else _heat(percent)
    shade = _shade(role, theme)
    plate, radius = _plate(pen, theme), 0 if theme.bevelled else _ROUNDING

    if shown in (*UNKNOWN, Tile.FLAG, Tile.WRONG_FLAG):
        face = _tile(pen, theme, shade or heat)
    else:
        grounds: dict[int | Tile, str] = {Tile.HIT: _HIT, Tile.MINE: theme.scorched}
        pen.box(face := plate, radius, shade or grounds.get(shown, theme.open))
    _hatch(pen, role, face, theme)
    if percent is None:
        _content(pen, shown, theme)
    else:
        colour = theme.ink if shade else _on_heat(percent) if heat else theme.faint
        _chance(pen, percent, colour, role)
    _outline(pen, role, plate, radius, theme)
    _signs(pen, look, theme)


def draw_marks(pen: Pen, look: Look, theme: Theme) -> None:
    """Draw only the marks, to lie over a cell of someone else's picture.

    That cell may have any colours, so each outline is edged in both dark and white.
    """
    role, percent = look.role, look.chance
    whole, face = _around(_MIDDLE, 0.5), _around(_MIDDLE, 0.46)
    if shade := _shade(role, theme):
        pen.box(face, _ROUNDING, shade + (_THICK if look.shown in UNKNOWN else _THIN))
    elif percent is not None:
        pen.box(face, _ROUNDING, _heat(percent))
    _hatch(pen, role, face, theme)
    if percent is not None:
        _chance(pen, percent, _INK if shade else _on_heat(percent), role)
    edge, width = max(0.03, 0.7 / pen.size), _outline_width(pen)
    for outlined, radius in (Role.FAULT | Role.CURSOR | Role.MOVE, _ROUNDING), (Role.NUMBER, 0.5):
        if role & outlined:
            pen.frame(whole, radius, width + 2 * edge, _WHITE)
            pen.frame(whole, radius, edge, _INK)
    _outline(pen, role, _around(_MIDDLE, 0.5 - edge), _ROUNDING, theme)
    _signs(pen, look, theme)


# The cell itself.


def _plate(pen: Pen, theme: Theme) -> Edges:
    """All of the cell but its seams, which are whole pixels so that they stay crisp."""
    seam = max(pen.size // 32, 1) / pen.size
    far = 1 if theme.bevelled or pen.size < 20 else 1 - seam
    return seam, seam, far, far


def _tile(pen: Pen, theme: Theme, colour: str | None) -> Edges:
    """Draw a raised cell, and return its face."""
    top, bottom, edge = theme.tile
    if theme.bevelled:
        bevel = max(round(pen.size / 9), 1) / pen.size
        pen.box((0, 0, 1, 1), 0, edge)
        pen.shape([(0, 0), (1, 0), (0, 1)], _WHITE)
        pen.box(face := (bevel, bevel, 1 - bevel, 1 - bevel), 0, colour or top)
        return face
    near, _, far, _ = plate = _plate(pen, theme)
    face = near, near, far, far - round(0.07 * pen.size) / pen.size
    pen.box(plate, _ROUNDING, edge)
    pen.box(face, _ROUNDING, colour or top, None if colour else bottom)
    return face


def _content(pen: Pen, shown: int | Tile, theme: Theme) -> None:
    if isinstance(shown, int) and shown:
        pen.text(str(shown), _MIDDLE, 0.7, theme.digits[shown - 1])
    elif shown is Tile.QUESTION:
        pen.text("?", _MIDDLE, 0.66, theme.ink)
    elif shown in (Tile.MINE, Tile.HIT):
        _mine(pen, _MIDDLE, 0.3, theme.mine, "#f2f4f8")
    elif shown is Tile.FLAG:
        _flag(pen, theme.flag, theme)
    elif shown is Tile.WRONG_FLAG:
        _flag(pen, theme.faint, theme)
        for width, colour in (0.17, _WHITE), (0.11, "#e01020"):
            for stroke in _CROSS:
                pen.line(_placed(stroke, (0.5, 0.48), 0.26), width, colour)


def _flag(pen: Pen, cloth: str, theme: Theme) -> None:
    pen.shape([(0.39, 0.17), (0.8, 0.35), (0.39, 0.54)], cloth)
    pen.line([(0.37, 0.19), (0.37, 0.74)], 0.06, theme.ink)
    pen.line([(0.26, 0.75), (0.54, 0.75)], 0.075, theme.ink)


def _chance(pen: Pen, percent: int, colour: str, role: Role) -> None:
    label, height = (f"{percent}%", 0.39) if pen.size >= _ROOM_FOR_A_SIGN else (str(percent), 0.52)
    middle = 0.5, 0.3 if Role.GUESS in role else 0.48
    pen.text(label, middle, 0.78 * height if percent == 100 else height, colour)


def _heat(percent: int) -> str:
    """From straw to red as the risk grows. Certainty has colours of its own."""
    if percent in (0, 100):
        return "#a3202b" if percent else "#5fd6c4"
    rgb = hls_to_rgb((48 - 0.42 * percent) / 360, 0.86 - 0.0022 * percent, 0.95)
    return "#" + bytes(round(255 * part) for part in rgb).hex()


def _on_heat(percent: int) -> str:
    return _WHITE if percent == 100 else _INK


# Its marks.


def _shade(role: Role, theme: Theme) -> str | None:
    """The colour of a cell that is in a group."""
    groups = (Role.GROUP in role) + 2 * (Role.OTHER_GROUP in role)
    return theme.shades[groups - 1] if groups else None


def _hatch(pen: Pen, role: Role, face: Edges, theme: Theme) -> None:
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


def _outline(pen: Pen, role: Role, plate: Edges, radius: float, theme: Theme) -> None:
    """A ring for a number, a frame for a fault or the cursor, and four corners for a move."""
    width = _outline_width(pen)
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
            pen.line(_placed(corner, (centre, centre), reach), width, theme.move)


def _outline_width(pen: Pen) -> float:
    return max(0.075, 1.5 / pen.size)


def _signs(pen: Pen, look: Look, theme: Theme) -> None:
    """One sign may fill a cell that shows nothing else. Otherwise they go in the corners."""
    role, vacant = look.role, look.shown is Tile.HIDDEN and look.chance is None
    due = [sign for each, sign in _SIGNS.items() if each in role]
    if vacant and len(due) == 1:
        due[0](pen, (0.5, 0.48), 0.33)
    elif vacant and not due and Role.MOVE in role:
        _disc(pen, _MIDDLE, 0.12, theme.move)
    else:
        for sign, corner in zip(due, _CORNERS, strict=False):
            sign(pen, corner, 0.25)


def _mine(pen: Pen, centre: Point, reach: float, colour: str, glint: str) -> None:
    for spoke in range(4):
        x, y = cos(tau * spoke / 8), sin(tau * spoke / 8)
        pen.line(_placed([(-x, -y), (x, y)], centre, reach), reach / 4, colour)
    _disc(pen, centre, 0.78 * reach, colour)
    _disc(pen, _placed([(-0.27, -0.27)], centre, reach)[0], reach / 5, glint)


def _tick(pen: Pen, centre: Point, reach: float) -> None:
    _disc(pen, centre, reach, _WHITE)
    _disc(pen, centre, 0.88 * reach, _GREEN)
    pen.line(
        _placed([(-0.42, 0.04), (-0.12, 0.35), (0.43, -0.3)], centre, reach), reach / 4, _WHITE
    )


def _mine_sign(pen: Pen, centre: Point, reach: float) -> None:
    pen.box(_around(centre, 0.95 * reach), 0.36 * reach, _RED)
    pen.box(_around(centre, 0.83 * reach), 0.26 * reach, _PINK)
    _mine(pen, centre, 0.6 * reach, _INK, _WHITE)


def _diamond(pen: Pen, centre: Point, reach: float) -> None:
    for scale, colour in (1.2, _WHITE), (1.04, _BLUE):
        pen.shape(_placed([(0, -1), (1, 0), (0, 1), (-1, 0)], centre, scale * reach), colour)
    pen.text("?", centre, 1.35 * reach, _WHITE)


def _warning(pen: Pen, centre: Point, reach: float) -> None:
    for scale, colour in (1.05, _INK), (0.8, "#ffd23f"):
        triangle = (0, -1.25), (1, 0.6), (-1, 0.6)
        pen.shape(_placed(triangle, (centre[0], centre[1] + 0.2 * reach), scale * reach), colour)
    pen.line(_placed([(0, -0.3), (0, 0.12)], centre, reach), reach / 5, _INK)
    _disc(pen, (centre[0], centre[1] + 0.43 * reach), reach / 8, _INK)


_SIGNS = {Role.SAFE: _tick, Role.MINE: _mine_sign, Role.GUESS: _diamond, Role.FAULT: _warning}


# Geometry.


def _around(centre: Point, reach: float) -> Edges:
    x, y = centre
    return x - reach, y - reach, x + reach, y + reach


def _disc(pen: Pen, centre: Point, radius: float, colour: str) -> None:
    pen.box(_around(centre, radius), radius, colour)


def _placed(points: Sequence[Point], centre: Point, scale: float) -> list[Point]:
    """`points`, which lie about the origin, scaled and moved to `centre`."""
    return [(centre[0] + x * scale, centre[1] + y * scale) for x, y in points]
