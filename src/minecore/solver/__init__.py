"""Exact probabilities, hints, guesses and boards that need no guess."""

from ._counting import Analysis, ImpossiblePositionError, analyze
from ._dealing import NoBoardFoundError, no_guess_board
from ._explaining import Hint, hint
from ._guessing import best_move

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
