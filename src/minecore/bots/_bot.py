"""What a bot is, and how it fails."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from minecore._core import MinecoreError, Move, View


class Bot(Protocol):
    """A player: given a view and its own random generator, it returns one move or more."""

    def __call__(self, view: View, rng: Random, /) -> Sequence[Move]: ...


class BotError(MinecoreError):
    """A bot could not be loaded, or misbehaved in the game with `seed`."""

    def __init__(self, message: str, seed: int | None = None) -> None:
        super().__init__(message)
        self.seed = seed


class Fault(BotError):
    """Something that a bot did wrong in a game, which need not end the run."""

    def __init__(self, deed: str) -> None:
        super().__init__(deed)

    def __str__(self) -> str:
        return f"the bot {self.deed}"

    @property
    def deed(self) -> str:
        """Words that follow "the bot", such as "made a bad move"."""
        return str(self.args[0])
