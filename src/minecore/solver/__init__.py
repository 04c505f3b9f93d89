"""Exact probabilities, hints, guesses and boards that need no guess."""

from minecore._core import Grade

from ._counting import Analysis, ImpossiblePositionError, Proven, analyze, prove
from ._counting import fewest_mines as fewest_mines
from ._dealing import NoBoardFoundError, grade, no_guess_board, puzzle
from ._dealing import check_grade as check_grade
from ._dealing import redraw_if_forced as redraw_if_forced
from ._explaining import Hint, Step, Technique, hint
from ._explaining import hint_near as hint_near
from ._explaining import proof_of as proof_of
from ._guessing import best_move
from ._guessing import best_reveals as best_reveals
from ._guessing import safe_rows as safe_rows
from ._guessing import safest_reveals as safest_reveals
from ._guessing import simple_reveals as simple_reveals
from ._guessing import usual_start as usual_start

__all__ = [
    "Analysis",
    "Grade",
    "Hint",
    "ImpossiblePositionError",
    "NoBoardFoundError",
    "Proven",
    "Step",
    "Technique",
    "analyze",
    "best_move",
    "grade",
    "hint",
    "no_guess_board",
    "prove",
    "puzzle",
]
