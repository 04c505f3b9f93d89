"""Grades, boards that logic alone can finish, and puzzles.

Unlike the rest of the solver, this part knows the mines. `grading` plays a layout as a player
could, and `no_guess` and `puzzles` search for layouts by that play.
"""

from .grading import grade
from .no_guess import NoBoardFoundError, check_grade, no_guess_board
from .puzzles import puzzle

__all__ = ["NoBoardFoundError", "check_grade", "grade", "no_guess_board", "puzzle"]
