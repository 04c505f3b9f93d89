"""Knowing, without a long search, that a board cannot exist."""

from collections.abc import Set
from functools import lru_cache
from itertools import combinations, product
from math import comb

from minecore._core import Cell, Grade, Rules, bits

from .._counting import grid_of
from .rehearsal import Rehearsal

# Up to this many layouts, every one is tried.
_MOST_LAYOUTS = 5_000
_CORNER_OPENING = 4


def why_no_grade(rules: Rules, grade: Grade) -> str | None:
    """The reason why no board has this grade, wherever it is opened, if one is known."""
    cells = rules.height * rules.width
    if grade is not Grade.EASY:
        if not rules.mines:
            return "with no mine, the first click wins"
        if cells - rules.mines <= _CORNER_OPENING:
            return "with so few safe cells, the first click wins or leaves a guess"
        if min(rules.height, rules.width) <= 2:
            return "on so narrow a board, only a guess helps where single numbers do not"
    # The other three quarters of the board mirror this one.
    rows, columns = range((rules.height + 1) // 2), range((rules.width + 1) // 2)
    most = _MOST_LAYOUTS // (len(rows) * len(columns))
    starts = product(rows, columns)
    if most and all(none_exists(rules, start, frozenset([grade]), most) for start in starts):
        return "none of the layouts has that grade"
    return None


@lru_cache(maxsize=64)
def none_exists(rules: Rules, start: Cell, grades: Set[Grade], most: int = _MOST_LAYOUTS) -> bool:
    """Whether there are at `most` so many layouts for `start`, and none has any of `grades`."""
    grid = grid_of(rules.height, rules.width)
    game = Rehearsal(grid, 1 << grid.index(start))
    opening = grid.spread(game.start) & grid.full
    places, certain = grid.full ^ opening, 0
    if places.bit_count() < rules.mines:
        # Mines come beside the start only once every other cell has one.
        places, certain = opening ^ game.start, places
    room, count = places.bit_count(), rules.mines - certain.bit_count()
    if (room > most and count not in (0, room)) or comb(room, count) > most:
        return False
    for mines in combinations(bits(places), count):
        game.mines = certain | grid.mask(mines)
        if game.grade(max(grades)) in grades:
            return False
    return True
