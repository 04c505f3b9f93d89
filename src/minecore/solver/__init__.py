"""Exact probabilities, hints, guesses and boards that need no guess."""

from ._analysis import Analysis, analyze
from ._guess import best_move
from ._hint import Hint, hint
from ._no_guess import NoBoardFoundError, no_guess_board
from ._position import ImpossiblePositionError

__all__ = [
    "Analysis",
    "Hint",
    "ImpossiblePositionError",
    "NoBoardFoundError",
    "analyze",
    "best_move",
    "hint",
    "no_guess_board",
]
