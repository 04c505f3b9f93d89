"""What is made of a group of tiles before the rules are asked."""

from typing import NamedTuple

from ._arrays import Array


class Choice(NamedTuple):
    """Cells that all show one symbol. They are indexes in row order."""

    cells: Array
    # Each symbol that they may show, with how much worse it fits than the best. The best is first.
    symbols: dict[str, float]
    # They look like nothing known, so that they are in doubt whatever the rules say.
    strange: bool = False

    @property
    def best(self) -> str:
        return next(iter(self.symbols))

    @property
    def is_sure(self) -> bool:
        return len(self.symbols) == 1 and not self.strange
