"""What a session asks of the place where its games are kept."""

import os
from collections.abc import Callable
from typing import Protocol

from minecore._core import Board, Replay


class Store(Protocol):
    """It follows one game at a time. Trouble becomes a note, and is never raised."""

    @property
    def game_id(self) -> str:
        """The current game's name in the store."""

    def take_back(self) -> bool:
        """End any hand-over. False if another program has the game, so that this one is a copy."""

    def keep(self, snapshot: Callable[[], Replay], *, at_once: bool = False) -> None:
        """Keep saving the game in play. `snapshot` is called on another thread."""

    def hand_over(self, replay: Replay) -> None:
        """Save the game, and let others resume it."""

    def finish(self, replay: Replay, end: Board) -> None:
        """Put the game in the records."""

    def leave(self) -> None:
        """Go on to a new game."""

    def describe_saved(self) -> str | None:
        """Offer a saved game."""

    def claim_saved(self, current: Replay | None) -> Replay | None:
        """Take the offered game. The `current` one, if it is in play, is handed over."""

    def discard_saved(self) -> None:
        """Move the offered game to the replays."""

    def take_notes(self) -> list[str]:
        """News for the player, each given once."""


class _NoStore:
    game_id = ""

    def take_back(self) -> bool:
        return True

    def keep(self, snapshot: Callable[[], Replay], *, at_once: bool = False) -> None: ...
    def hand_over(self, replay: Replay) -> None: ...
    def finish(self, replay: Replay, end: Board) -> None: ...
    def leave(self) -> None: ...
    def describe_saved(self) -> None: ...
    def claim_saved(self, current: Replay | None) -> None: ...
    def discard_saved(self) -> None: ...

    def take_notes(self) -> list[str]:
        return []


def store_in(folder: str | os.PathLike[str] | None, game_id: str = "") -> Store:
    """With a `game_id`, the first game is one that the folder may know already."""
    if folder is None:
        return _NoStore()
    from minecore.records._keeper import Keeper

    return Keeper(folder, game_id)
