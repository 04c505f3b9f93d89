"""Programs that play, and a fair way to measure them."""

from ._play import Bot, BotError
from ._players import best, safest, simple
from ._simulate import Result, simulate

__all__ = ["Bot", "BotError", "Result", "best", "safest", "simple", "simulate"]
