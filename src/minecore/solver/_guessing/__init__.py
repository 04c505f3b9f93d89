"""Choosing a move, and above all a guess."""

from .guesses import best_guess, safest_guess
from .moves import (
    best_move,
    best_reveals,
    cheaply_settled,
    guessed,
    next_reveals,
    playable,
    safe_rows,
    safest_reveals,
    settled,
    simple_reveals,
    usual_start,
)

__all__ = [
    "best_guess",
    "best_move",
    "best_reveals",
    "cheaply_settled",
    "guessed",
    "next_reveals",
    "playable",
    "safe_rows",
    "safest_guess",
    "safest_reveals",
    "settled",
    "simple_reveals",
    "usual_start",
]
