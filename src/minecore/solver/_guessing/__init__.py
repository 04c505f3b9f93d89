"""Choosing a move, and above all a guess.

`moves` puts the methods in order: `coin_tosses`, the `endgame` search, and the `lookahead`. That
last one scores each guess from the `threats` and from its `forecast`, with fitted `weights`.
"""

from .moves import (
    best_guess,
    best_move,
    best_reveals,
    guessed,
    playable,
    safe_rows,
    safest_guess,
    safest_reveals,
    simple_reveals,
    usual_start,
)

__all__ = [
    "best_guess",
    "best_move",
    "best_reveals",
    "guessed",
    "playable",
    "safe_rows",
    "safest_guess",
    "safest_reveals",
    "simple_reveals",
    "usual_start",
]
