"""Counting the layouts that fit a position, without listing them.

Every layout that fits the numbers and the total is equally likely, so a chance is a ratio of two
counts. Take this row, with 2 mines:

    a 1 b 1 c . . .

1. `position` *settles* all that single numbers decide (here, nothing). Each number left is a
   *witness*: a + b = 1, and b + c = 1. Their cells are the *frontier*, and the others are *free*.
2. `witnesses` splits them into *components* that share no cell (here, one).
3. `sweep` counts a component's layouts by their number of mines: b alone, or a with c.
4. `frontier` joins the components through the total. b leaves a mine for three free cells, in 3
   ways, and a with c leaves none, in 1. So there are 4 layouts, and b is a mine in 3.

>>> found = count_position(Position.of(mc.View.from_text(".1.1....", mines=2)))
>>> found.witnesses
(Witness(at=1, need=1, cells=(0, 2)), Witness(at=3, need=1, cells=(2, 4)))
>>> found.chances, found.free_chance
({0: 0.25, 2: 0.75, 4: 0.25}, 0.25)

All counts are integers, so a chance is exactly 0 or 1 only where that is proven. Steps 2 to 4 know
no grid. There are three ways in: `analysis` for a view, `parts` for numbers with no total, and
`clues` for any cells at all.
"""

from .analysis import Analysis, analyze, redraw_if_forced
from .bitgrid import BitGrid, first_index, grid_of, line_through, moved
from .clues import Solution, solve
from .frontier import BUDGET, Frontier, count_frontier, leftover_weights, outside_weights, span_of
from .layouts import how_many, list_layouts, ways_by_number
from .parts import CountedPart, Proven, count_part, prove
from .position import CountedPosition, ImpossiblePositionError, Position, count_position
from .sweep import Component, Sweep, TooHardError, dot, unpack
from .witnesses import Box, UnmetError, Witness, Witnesses, by_cell, given, pruned, split

__all__ = [
    "BUDGET",
    "Analysis",
    "BitGrid",
    "Box",
    "Component",
    "CountedPart",
    "CountedPosition",
    "Frontier",
    "ImpossiblePositionError",
    "Position",
    "Proven",
    "Solution",
    "Sweep",
    "TooHardError",
    "UnmetError",
    "Witness",
    "Witnesses",
    "analyze",
    "by_cell",
    "count_frontier",
    "count_part",
    "count_position",
    "dot",
    "first_index",
    "given",
    "grid_of",
    "how_many",
    "leftover_weights",
    "line_through",
    "list_layouts",
    "moved",
    "outside_weights",
    "prove",
    "pruned",
    "redraw_if_forced",
    "solve",
    "span_of",
    "split",
    "unpack",
    "ways_by_number",
]
