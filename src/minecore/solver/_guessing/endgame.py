"""The best possible play, by searching every strategy over a list of layouts.

A set of layouts is an integer with one bit a layout.
"""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from .._counting import TooHardError


class _Click(NamedTuple):
    at: int
    # The layouts in which the cell is safe, and the same split by the number that it shows.
    safe: int
    outcomes: list[int]


class Endgame:
    def __init__(
        self, layouts: Sequence[Sequence[int]], around: Mapping[int, Sequence[int]], budget: int
    ) -> None:
        """`around` gives each undecided cell's undecided neighbours."""
        self._all = (1 << len(layouts)) - 1
        self._budget = budget
        self._known: dict[int, int] = {}
        mined = dict.fromkeys(around, 0)
        for number, layout in enumerate(layouts):
            bit = 1 << number
            for index in layout:
                mined[index] |= bit
        self._clicks = []
        for index, neighbours in around.items():
            safe = self._all ^ mined[index]
            outcomes = [safe]
            for other in neighbours:
                outcomes = [
                    same & ~mined[other] | fewer & mined[other]
                    for same, fewer in zip([*outcomes, 0], [0, *outcomes], strict=True)
                ]
            if safe:
                self._clicks.append(_Click(index, safe, [each for each in outcomes if each]))

    def best(self) -> tuple[int, int]:
        """The best cell, and in how many layouts it leads to a win."""
        index, wins = self._search(self._all, self._clicks)
        if index is None:
            index = max(self._clicks, key=lambda click: click.safe.bit_count()).at
        return index, wins

    def _search(self, layouts: int, clicks: list[_Click]) -> tuple[int | None, int]:
        self._budget -= len(clicks)
        if self._budget < 0:
            raise TooHardError
        options = []
        for click in clicks:
            safe = layouts & click.safe
            if safe:
                parts = [part for outcome in click.outcomes if (part := safe & outcome)]
                # A cell that can show only one number tells nothing, now or later.
                if len(parts) > 1:
                    options.append((safe.bit_count(), parts, click))
        options.sort(key=itemgetter(0), reverse=True)
        live = [click for _, _, click in options]
        size = layouts.bit_count()
        # With nothing left to learn, one layout can be picked and no more.
        best_index, best = None, 1
        for safe_count, parts, click in options:
            if safe_count <= best:
                break
            wins = safe_count
            parts.sort(key=int.bit_count, reverse=True)
            for part in parts:
                count = part.bit_count()
                if count == 1:
                    break
                if part not in self._known:
                    self._known[part] = self._search(part, live)[1]
                wins -= count - self._known[part]
                if wins <= best:
                    break
            if wins > best:
                best_index, best = click.at, wins
            if safe_count == size:
                break
        return best_index, best
