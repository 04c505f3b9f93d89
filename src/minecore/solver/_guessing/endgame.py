"""The best possible play, by searching every strategy over a list of layouts.

A set of layouts is an integer with one bit a layout. Opening a cell loses the layouts that mine it,
and splits the others into *parts* by the number shown. So a set's *wins* are the most, over all
cells, of its parts' wins added up. Take a row of three cells with one mine. The middle cell shows 1
whichever end is mined, so it wins one layout of the three. An end cell tells the other two apart:

>>> Endgame([[0], [1], [2]], around={0: [1], 1: [0, 2], 2: [1]}, budget=100).best()
(0, 2)

Most cells need no search. One that is safe in every layout is opened at once. One that can show
only one number is *dead*: it tells nothing, now or later. One that is safe only where a cell
already tried is safe too can do no better than that one. And a search stops as soon as it cannot
beat the best so far, so what it returns then is only a ceiling.
"""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import TypeAlias

from .._counting import TooHardError

# The layouts in which a cell is safe, the same split by the number that it shows, and its index.
_Click: TypeAlias = tuple[int, list[int], int]


class Endgame:
    def __init__(
        self, layouts: Sequence[Sequence[int]], around: Mapping[int, Sequence[int]], budget: int
    ) -> None:
        """`around` gives each undecided cell's undecided neighbours."""
        self._all = (1 << len(layouts)) - 1
        self._budget = budget
        # No set wins more than its ceiling, and those that are solved win just that.
        self._ceilings: dict[int, int] = {}
        self._solved: set[int] = set()
        mined = dict.fromkeys(around, 0)
        for number, layout in enumerate(layouts):
            bit = 1 << number
            for index in layout:
                mined[index] |= bit
        self._clicks: list[_Click] = []
        for index, neighbours in around.items():
            safe = self._all ^ mined[index]
            outcomes = [safe]
            # Each neighbour moves the layouts that mine it up by one number.
            for other in neighbours:
                outcomes = [
                    (same & ~mined[other]) | (fewer & mined[other])
                    for same, fewer in zip([*outcomes, 0], [0, *outcomes], strict=True)
                ]
            if safe:
                self._clicks.append((safe, [each for each in outcomes if each], index))

    def best(self) -> tuple[int, int]:
        """The best cell, and in how many layouts it leads to a win."""
        index, wins = self._guess(self._all, self._clicks, 1)
        if index is None:
            return max(self._clicks, key=lambda click: click[0].bit_count())[2], 1
        return index, wins

    def _wins(self, layouts: int, clicks: list[_Click], to_beat: int) -> int:
        """The wins of a set if they are over `to_beat`, and otherwise a ceiling that is not."""
        self._budget -= len(clicks)
        if self._budget < 0:
            raise TooHardError
        parts, risky = [layouts], []
        for click in clicks:
            safe = layouts & click[0]
            if safe == layouts:
                parts = [part for whole in parts for each in click[1] if (part := whole & each)]
            # A cell that is safe in just one layout cannot beat picking that layout.
            elif safe.bit_count() > 1:
                risky.append(click)
        if len(parts) > 1:
            return self._sum(parts, risky, to_beat)
        return self._guess(layouts, risky, to_beat)[1]

    def _guess(self, layouts: int, clicks: list[_Click], to_beat: int) -> tuple[int | None, int]:
        """The best of the `clicks`, if any wins over `to_beat`, and the wins as for `_wins`."""
        options = []
        for click in clicks:
            safe = layouts & click[0]
            for outcome in click[1]:
                if part := safe & outcome:
                    if part != safe:
                        options.append((safe.bit_count(), safe, click))
                    break
        live = [click for _, _, click in options]
        options.sort(key=itemgetter(0), reverse=True)
        # With nothing left to learn, one layout can be picked and no more.
        best, ceiling = None, 1
        tried: list[int] = []
        for count, safe, (_, outcomes, index) in options:
            if count <= to_beat:
                return best, max(ceiling, count)
            if any((safe & other) == safe for other in tried):
                continue
            tried.append(safe)
            wins = self._sum([part for each in outcomes if (part := safe & each)], live, to_beat)
            ceiling = max(ceiling, wins)
            if wins > to_beat:
                best, to_beat = index, wins
        return best, ceiling

    def _sum(self, parts: list[int], clicks: list[_Click], to_beat: int) -> int:
        """The wins of all the parts, as for `_wins`."""
        ceilings, total, unsolved = self._ceilings, 0, []
        for part in parts:
            ceiling = ceilings.get(part) or part.bit_count()
            total += ceiling
            if ceiling > 1 and part not in self._solved:
                unsolved.append((ceiling, part))
        unsolved.sort(reverse=True)
        for ceiling, part in unsolved:
            if total <= to_beat:
                break
            total -= ceiling
            wins = ceilings[part] = self._wins(part, clicks, to_beat - total)
            total += wins
            if total > to_beat:
                self._solved.add(part)
        return total
