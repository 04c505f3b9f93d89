"""Counting the layouts that fit a position."""

from .analysis import Analysis, analyze
from .counted import CountedPosition, count_position
from .frontier import BUDGET, Frontier, by_cell, count_frontier, given, split
from .grid import Grid, grid_of
from .position import ImpossiblePositionError, Position, Witness, Witnesses
from .sweep import Box, Counts, Sweep, TooHardError, UnmetError
from .weigh import Chances, span_of, weigh

__all__ = [
    "BUDGET",
    "Analysis",
    "Box",
    "Chances",
    "CountedPosition",
    "Counts",
    "Frontier",
    "Grid",
    "ImpossiblePositionError",
    "Position",
    "Sweep",
    "TooHardError",
    "UnmetError",
    "Witness",
    "Witnesses",
    "analyze",
    "by_cell",
    "count_frontier",
    "count_position",
    "given",
    "grid_of",
    "span_of",
    "split",
    "weigh",
]
