"""Going through a game with the solver: where the player guessed, and whether they had to."""

from ._guess import Guess
from ._reviewer import explain_loss as explain_loss
from ._reviewer import review

__all__ = ["Guess", "review"]
