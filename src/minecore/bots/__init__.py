"""Programs that play, and a fair way to measure them."""

from ._bot import Bot, BotError
from ._command import command
from ._compare import Comparison, compare
from ._players import best, safest, simple
from ._simulate import Result, simulate

__all__ = [
    "Bot",
    "BotError",
    "Comparison",
    "Result",
    "best",
    "command",
    "compare",
    "safest",
    "simple",
    "simulate",
]
