"""Choosing a move, and above all a guess."""

from .guesses import best_guess, safest_guess
from .moves import best_move, cheaply_settled, guessed, next_reveals, playable, settled, usual_start

__all__ = [
    "best_guess",
    "best_move",
    "cheaply_settled",
    "guessed",
    "next_reveals",
    "playable",
    "safest_guess",
    "settled",
    "usual_start",
]
