"""Playing a known layout, opening only what a player could prove.

    * . *     From the bottom row, the middle one opens as 1 2 1, and single numbers are stuck.
    . . .     So play goes on with the next grade's tactics. The pairs find both mines, and the
    . . .     game is finished: the layout is `MEDIUM`.

Each grade takes over where the last one stuck, since a proof stays true.
"""

from collections.abc import Callable, Sequence

from minecore._core import Grade

from .._counting import Grid
from .tactics import (
    Tactic,
    beside_none_of,
    by_adjacent_pairs,
    by_any_pairs,
    by_counting,
    has_coin_toss,
)

# What each grade may use where single numbers are stuck, cheapest first.
TACTICS: dict[Grade, Sequence[Tactic]] = {
    Grade.EASY: (),
    Grade.MEDIUM: (by_adjacent_pairs, by_any_pairs),
    Grade.HARD: (by_adjacent_pairs, by_any_pairs, by_counting),
}
# Their costs, in rounds of single numbers.
_ROUNDS: dict[Tactic, int] = {by_adjacent_pairs: 0, by_any_pairs: 4, by_counting: 100}


class Rehearsal:
    """A game on the mask `mines`, from the mask of the cells that are open at the `start`.

    `spend` hears of each piece of work, in rounds of single numbers, and may raise to stop it.
    """

    def __init__(
        self, grid: Grid, start: int, spend: Callable[[int], None] = lambda rounds: None
    ) -> None:
        self.grid, self.start, self.spend = grid, start, spend
        self.mines = self.unknown = 0

    def restart(self) -> None:
        self.unknown = self.grid.full ^ self.start

    def grade(self, hardest: Grade = Grade.HARD) -> Grade:
        """The layout's grade, or `GUESS` if it is harder than `hardest`."""
        self.restart()
        if not has_coin_toss(self.grid, self.mines, self.unknown):
            for grade, tactics in TACTICS.items():
                if grade <= hardest and self.play(tactics):
                    return grade
        return Grade.GUESS

    def play(self, tactics: Sequence[Tactic]) -> bool:
        """Go on with single numbers and `tactics` until stuck. True if the game is finished."""
        grid, mines, unknown = self.grid, self.mines, self.unknown
        safe = grid.full ^ mines
        # Once every mine is found, the rest is safe.
        while (unknown & safe) and (unknown & mines):
            self.spend(1)
            before = unknown
            unknown &= ~beside_none_of(grid, safe & ~unknown, unknown & mines)
            unknown &= ~beside_none_of(grid, safe & ~unknown, unknown & safe)
            for tactic in tactics:
                if unknown != before:
                    break
                self.spend(_ROUNDS[tactic])
                unknown &= ~tactic(grid, mines, unknown)
            if unknown == before:
                self.unknown = unknown
                return False
        self.unknown = 0
        return True
