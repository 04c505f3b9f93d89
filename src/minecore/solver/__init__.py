"""Exact probabilities, hints, guesses and boards that need no guess.

All rests on `_counting`, which counts the layouts of mines that fit a position. `_guessing` chooses
a move from those counts, `_explaining` puts a proof into words, and `_dealing` grades boards and
finds those that need no guess. `_survey` answers a review's questions as cheaply as it can.

The names that are not in `__all__` are for the other packages of minecore.
"""

from minecore._core import Grade
from minecore._public import publish as _publish

from ._counting import Analysis, ImpossiblePositionError, Proven, Solution, analyze, prove, solve
from ._counting import redraw_if_forced as redraw_if_forced
from ._dealing import NoBoardFoundError, grade, no_guess_board, puzzle
from ._dealing import check_grade as check_grade
from ._explaining import Hint, NoHint, Step, Technique, hint, hint_from_numbers
from ._explaining import hint_near as hint_near
from ._explaining import percent as percent
from ._explaining import proof_of as proof_of
from ._explaining import without_repeats as without_repeats
from ._guessing import best_move
from ._guessing import best_reveals as best_reveals
from ._guessing import safe_rows as safe_rows
from ._guessing import safest_reveals as safest_reveals
from ._guessing import simple_reveals as simple_reveals
from ._guessing import usual_start as usual_start
from ._survey import SharedBudget as SharedBudget
from ._survey import Survey as Survey

__all__ = [
    "Analysis",
    "Grade",
    "Hint",
    "ImpossiblePositionError",
    "NoBoardFoundError",
    "NoHint",
    "Proven",
    "Solution",
    "Step",
    "Technique",
    "analyze",
    "best_move",
    "grade",
    "hint",
    "hint_from_numbers",
    "no_guess_board",
    "prove",
    "puzzle",
    "solve",
]

_publish(__name__)
