"""Going through a game with the solver: where the player guessed, and whether they had to."""

from minecore._public import publish as _publish

from ._post_mortem import PostMortem as PostMortem
from ._post_mortem import post_mortem as post_mortem
from ._reviewer import Guess, review
from ._reviewer import explain_loss as explain_loss

__all__ = ["Guess", "review"]

_publish(__name__)
