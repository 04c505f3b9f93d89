"""Boards that logic alone can finish, their grades, and puzzles.

Here the mines are known. `tactics` says what a player could prove, `rehearsal` plays a layout
with those tactics, and `repair` moves mines wherever that play sticks.
"""

from .fair import fair_redraw, redraw_if_forced
from .grading import grade
from .no_guess import NoBoardFoundError, check_grade, no_guess_board
from .puzzles import puzzle

__all__ = [
    "NoBoardFoundError",
    "check_grade",
    "fair_redraw",
    "grade",
    "no_guess_board",
    "puzzle",
    "redraw_if_forced",
]
