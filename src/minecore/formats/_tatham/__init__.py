"""The game IDs and saves of Simon Tatham's Mines."""

from .ids import share_code

__all__ = ["share_code"]
