"""Boards that logic alone can finish."""

from .no_guess import NoBoardFoundError, no_guess_board

__all__ = ["NoBoardFoundError", "no_guess_board"]
