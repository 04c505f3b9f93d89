"""What a cell looks like."""

from colorsys import hls_to_rgb
from typing import NamedTuple

from minecore._core import Tile
from minecore._roles import Role

from . import _marks
from ._pen import MIDDLE, Box, Pen, placed
from ._themes import Theme

_ROUNDING = 0.13
_HIT = "#e5383b"
_CROSS = ((-1, -1), (1, 1)), ((-1, 1), (1, -1))
# In a smaller cell, a chance has no room for its percent sign.
_ROOM_FOR_A_SIGN = 32
UNMARKED = Role(0)
UNKNOWN = Tile.HIDDEN, Tile.QUESTION


class Look(NamedTuple):
    """All that decides a cell's picture."""

    shown: int | Tile
    role: Role = UNMARKED
    percent: int | None = None
    # Far from every number, where all cells share one chance. It is written faintly.
    remote: bool = False


def draw_cell(pen: Pen, look: Look, theme: Theme) -> None:
    """Draw on a background of `theme.seam`."""
    shown, role = look.shown, look.role
    if shown in UNKNOWN and Role.PRESSED in role:
        shown = Tile.BLANK
    # The sign for a proven cell says all that its chance would.
    has_chance = shown in UNKNOWN and not role & (Role.SAFE | Role.MINE)
    percent = look.percent if has_chance else None
    heat = None if percent is None or look.remote else _heat(percent)
    shade = _marks.shade(role, theme)
    plate, radius = _plate(pen, theme), 0 if theme.bevelled else _ROUNDING

    if shown in (*UNKNOWN, Tile.FLAG, Tile.WRONG_FLAG):
        face = _tile(pen, theme, shade or heat)
    else:
        grounds: dict[int | Tile, str] = {Tile.HIT: _HIT, Tile.MINE: theme.scorched}
        pen.box(face := plate, radius, shade or grounds.get(shown, theme.open))
    _marks.hatch(pen, role, face, theme)
    if percent is None:
        _content(pen, shown, theme)
    else:
        on_heat = "#ffffff" if percent == 100 else "#2b2417"
        colour = theme.ink if shade else on_heat if heat else theme.faint
        _chance(pen, percent, colour, above_a_sign=Role.GUESS in role)
    _marks.outline(pen, role, plate, radius, theme)
    _marks.signs(pen, role, theme, vacant=shown is Tile.HIDDEN and percent is None)


def _plate(pen: Pen, theme: Theme) -> Box:
    """All of the cell but its seams, which are whole pixels so that they stay crisp."""
    seam = max(pen.size // 32, 1) / pen.size
    far = 1 if theme.bevelled or pen.size < 20 else 1 - seam
    return seam, seam, far, far


def _tile(pen: Pen, theme: Theme, colour: str | None) -> Box:
    """Draw a raised cell, and return its face."""
    top, bottom, edge = theme.tile
    if theme.bevelled:
        bevel = max(round(pen.size / 9), 1) / pen.size
        pen.box((0, 0, 1, 1), 0, edge)
        pen.shape([(0, 0), (1, 0), (0, 1)], "#ffffff")
        pen.box(face := (bevel, bevel, 1 - bevel, 1 - bevel), 0, colour or top)
        return face
    near, _, far, _ = plate = _plate(pen, theme)
    face = near, near, far, far - round(0.07 * pen.size) / pen.size
    pen.box(plate, _ROUNDING, edge)
    pen.box(face, _ROUNDING, colour or top, None if colour else bottom)
    return face


def _content(pen: Pen, shown: int | Tile, theme: Theme) -> None:
    if isinstance(shown, int) and shown:
        pen.text(str(shown), MIDDLE, 0.7, theme.digits[shown - 1])
    elif shown is Tile.QUESTION:
        pen.text("?", MIDDLE, 0.66, theme.ink)
    elif shown in (Tile.MINE, Tile.HIT):
        _marks.mine(pen, MIDDLE, 0.3, theme.mine, "#f2f4f8")
    elif shown is Tile.FLAG:
        _flag(pen, theme.flag, theme)
    elif shown is Tile.WRONG_FLAG:
        _flag(pen, theme.faint, theme)
        for width, colour in (0.17, "#ffffff"), (0.11, "#e01020"):
            for stroke in _CROSS:
                pen.line(placed(stroke, (0.5, 0.48), 0.26), width, colour)


def _flag(pen: Pen, cloth: str, theme: Theme) -> None:
    pen.shape([(0.39, 0.17), (0.8, 0.35), (0.39, 0.54)], cloth)
    pen.line([(0.37, 0.19), (0.37, 0.74)], 0.06, theme.ink)
    pen.line([(0.26, 0.75), (0.54, 0.75)], 0.075, theme.ink)


def _chance(pen: Pen, percent: int, colour: str, *, above_a_sign: bool) -> None:
    label, height = (f"{percent}%", 0.39) if pen.size >= _ROOM_FOR_A_SIGN else (str(percent), 0.52)
    middle = 0.5, 0.3 if above_a_sign else 0.48
    pen.text(label, middle, 0.78 * height if percent == 100 else height, colour)


def _heat(percent: int) -> str:
    """From straw to red as the risk grows. Certainty has colours of its own."""
    if percent in (0, 100):
        return "#a3202b" if percent else "#5fd6c4"
    rgb = hls_to_rgb((48 - 0.42 * percent) / 360, 0.86 - 0.0022 * percent, 0.95)
    return "#" + bytes(round(255 * part) for part in rgb).hex()
