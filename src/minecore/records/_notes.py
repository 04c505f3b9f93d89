"""News for the player, from any thread. No trouble with storage may stop a game."""

from collections.abc import Iterator
from contextlib import contextmanager

from minecore._core import MinecoreError, printable


class Notes:
    def __init__(self) -> None:
        # By subject, so that a trouble that comes again is told once.
        self._waiting: dict[str, str] = {}

    def add(self, subject: str, detail: object) -> None:
        self._waiting[subject] = printable(f"{subject}: {detail}")

    def take(self) -> list[str]:
        return [self._waiting.pop(subject) for subject in list(self._waiting)]

    @contextmanager
    def on_failure(self, subject: str) -> Iterator[None]:
        try:
            yield
        except (MinecoreError, OSError) as error:
            self.add(subject, error)
