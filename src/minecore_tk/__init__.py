"""The window: `minecore-tk`."""

from ._command import main

__all__ = ["main"]
