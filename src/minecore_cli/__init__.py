"""The `minecore` command, and its front ends for the terminal."""

from ._main import main
from ._minesweeper import Minesweeper

__all__ = ["Minesweeper", "main"]
