"""Exact probabilities, hints, guesses and boards that need no guess."""

from minecore._core import Grade

from ._counting import Analysis, ImpossiblePositionError, Proven, analyze, prove
from ._dealing import NoBoardFoundError, grade, no_guess_board, puzzle
from ._explaining import Hint, Step, Technique, hint
from ._guessing import best_move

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
