"""What digits, flags and mines are like in any font or skin: their usual designs, as strokes.

A design lies in a box 100 high and 100 wide, with y downward. It is a list of paths, which are
drawn with pens of several widths. A path that ends where it began is filled, if it is an emblem's.
"""

from math import cos, radians, sin
from typing import TypeAlias

Path: TypeAlias = list[tuple[float, float]]


def _line(*values: float) -> Path:
    return list(zip(values[::2], values[1::2], strict=True))


def _arc(x: float, y: float, wide: float, high: float, start: int = 0, end: int = 360) -> Path:
    """Part of an ellipse. Degrees run clockwise from the right."""
    angles = (radians(start + (end - start) * step / 16) for step in range(17))
    return [(round(x + wide * cos(a), 3), round(y + high * sin(a), 3)) for a in angles]


def _mirrored(design: list[Path]) -> list[Path]:
    return [[(100 - x, y) for x, y in path] for path in design]


_STEM, _FOOT = _line(50, 0, 50, 100), _line(8, 100, 92, 100)
_BEAKS = _line(50, 0, 8, 28), _line(50, 0, 10, 10)
_BOWL = _arc(48, 68, 52, 32, -125, 150)
_LOOP = _arc(50, 68, 50, 32)

DIGITS: dict[str, list[list[Path]]] = {
    "0": [[_arc(50, 50, 50, 50)], [_line(0, 0, 100, 0, 100, 100, 0, 100, 0, 0)]],
    "1": [
        [_STEM],
        *([_STEM, beak] for beak in _BEAKS),
        *([_STEM, beak, _FOOT] for beak in _BEAKS),
        [_STEM, _line(50, 0, 20, 18), _line(20, 100, 80, 100)],
        [_STEM, _line(50, 14, 14, 20)],
    ],
    "2": [
        [_arc(50, 26, 46, 26, 185, 395) + _line(0, 100, 100, 100)],
        [_arc(44, 27, 50, 27, 220, 395) + _line(0, 100, 100, 100)],
        [_arc(50, 26, 48, 26, 180, 415) + _line(20, 68, 4, 84, 0, 100, 100, 100)],
        [_arc(50, 26, 46, 26, 170, 395) + _line(0, 100, 100, 100, 100, 80)],
        [_arc(50, 22, 50, 22, 180, 400) + _line(0, 80, 0, 100, 100, 100)],
        [_line(0, 0, 100, 0, 100, 50, 0, 50, 0, 100, 100, 100)],
    ],
    "3": [
        [_arc(48, 24, 44, 24, 190, 450), _arc(48, 74, 52, 26, -90, 170)],
        [_arc(42, 24, 50, 24, 220, 455), _arc(42, 74, 58, 26, -95, 140)],
        [_line(6, 0, 94, 0, 40, 42) + _arc(46, 71, 54, 29, -90, 150)],
        [_line(0, 0) + _arc(65, 25, 35, 25, -90, 90) + _line(30, 50),
         _arc(65, 75, 35, 25, -90, 90) + _line(0, 100)],
        [_line(0, 0, 100, 0, 100, 100, 0, 100), _line(20, 50, 100, 50)],
    ],
    "4": [
        [_line(74, 100, 74, 0, 0, 72, 100, 72)],
        [_line(72, 100, 72, 0, 62, 0, 0, 62, 0, 70, 100, 70)],
        [_line(70, 100, 70, 0, 0, 66, 100, 66), _line(42, 100, 96, 100)],
        [_line(40, 0, 0, 70, 100, 70), _line(74, 35, 74, 100)],
        [_line(26, 0, 0, 50, 100, 50), _line(80, 0, 80, 100)],
        [_line(0, 0, 0, 58, 100, 58), _line(90, 0, 90, 100)],
    ],
    "5": [
        [_line(90, 0, 16, 0, 8, 46) + _BOWL],
        [_line(88, 0, 10, 0, 10, 42) + _arc(42, 68, 58, 32, -110, 135)],
        [_line(100, 0, 0, 0, 0, 44) + _arc(62, 72, 38, 28, -90, 90) + _line(0, 100)],
        [_line(100, 0, 0, 0, 0, 50, 100, 50, 100, 100, 0, 100)],
    ],
    "6": [
        [_LOOP, _arc(58, 52, 58, 52, 160, 310)],
        [_LOOP, _line(0, 68) + _arc(52, 34, 52, 34, 180, 335)],
        [_LOOP, _line(68, 0, 8, 52)],
        [_LOOP, _arc(80, 64, 80, 64, 180, 270)],
        [_line(90, 0, 0, 0, 0, 100, 100, 100, 100, 48, 0, 48)],
    ],
    "7": [
        [_line(0, 0, 100, 0, 32, 100)],
        [_line(0, 20, 0, 0, 100, 0, 40, 100)],
        [_line(0, 0, 100, 0, 100, 14, 54, 56, 42, 100)],
        [_line(0, 0, 100, 0, 100, 100)],
    ],
    "8": [
        [_arc(50, 23, 43, 23), _arc(50, 73, 50, 27)],
        [_line(0, 0, 100, 0, 100, 100, 0, 100, 0, 0), _line(0, 50, 100, 50)],
    ],
    "?": [
        [_arc(50, 22, 46, 22, 180, 410) + _line(48, 54, 48, 64), _line(48, 98, 48, 100)],
        [_arc(42, 22, 50, 22, 220, 410) + _line(40, 54, 40, 64), _line(40, 98, 40, 100)],
    ],
}  # fmt: skip


def _flags() -> list[list[Path]]:
    flying_right = []
    for x, base in (
        (0, []),
        (25, [_line(0, 100, 55, 100)]),
        (42, [_line(0, 100, 100, 100, 42, 78, 0, 100)]),
    ):
        for drop in 50, 68:
            pennant = _line(x, 0, 100, drop / 2, x, drop, x, 0)
            banner = _line(x, 0, 100, 4, 100, drop, x, drop - 4, x, 0)
            flying_right += [[cloth, _line(x, 0, x, 100), *base] for cloth in (pennant, banner)]
    return flying_right + [_mirrored(design) for design in flying_right]


def _spikes(count: int) -> list[Path]:
    turns = (radians(180 * spike / count) for spike in range(count))
    return [
        _line(50 - 50 * cos(a), 50 - 50 * sin(a), 50 + 50 * cos(a), 50 + 50 * sin(a)) for a in turns
    ]


# A flag; and what only a lost game shows: a mine, a blast, or the cross on a wrong flag.
EMBLEMS: dict[str, list[list[Path]]] = {
    "F": _flags(),
    "*": [
        [_arc(50, 50, 50, 50)],
        *([_arc(50, 50, body, body), *_spikes(count)] for body in (22, 34) for count in (2, 4)),
        [_arc(42, 58, 42, 42), _line(60, 40, 96, 4)],
        [_line(0, 0, 100, 100), _line(0, 100, 100, 0)],
    ],
}
