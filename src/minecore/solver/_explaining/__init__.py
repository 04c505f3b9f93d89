"""Proofs that a player can follow."""

from .hints import Hint, hint, percent

__all__ = ["Hint", "hint", "percent"]
