"""Counting the layouts that fit a group of witnesses, by dynamic programming.

Cells that touch the same witnesses form a *box*. Boxes are filled one after another, and partial
layouts merge when they have given the same number of mines to each half-done witness. That
*state* is one integer with five bits a witness. Counts by number of mines are one integer too,
a polynomial with a fixed number of bits a coefficient, so that adding a mine is a shift.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeAlias

from .position import Witness

Box: TypeAlias = tuple[int, ...]
# A state, the mines put in the next box, and the state that follows.
_Edge: TypeAlias = tuple[int, int, int]

_FIELD = 5
_GUARD = 16


class UnmetError(Exception):
    """No layout fits. The argument is the index of a number that cannot be met."""


class TooHardError(Exception):
    """The sweep would pass its budget."""


class Counts(NamedTuple):
    """Place `i` of each list is about the layouts that have `fewest + i` mines."""

    boxes: list[Box]
    fewest: int
    layouts: list[int]
    # For each box, its mines summed over those layouts.
    tallies: list[list[int]]


class Sweep:
    """All the ways to meet `witnesses`.

    `loose` cells take part though no witness may touch them. With `probe`, the results are kept
    apart by how many of the loose cells are mines: those numbers are the keys of `ends`.
    """

    def __init__(
        self, witnesses: Sequence[Witness], budget: int, loose: Box = (), *, probe: bool = False
    ) -> None:
        members: dict[int, tuple[int, ...]] = dict.fromkeys(loose, (-1,) if probe else ())
        for number, witness in enumerate(witnesses):
            for cell in witness.cells:
                members[cell] = members.get(cell, ()) + (number,)  # noqa: RUF005 (faster)
        grouped: dict[tuple[int, ...], Box] = {}
        for cell, owners in members.items():
            grouped[owners] = grouped.get(owners, ()) + (cell,)  # noqa: RUF005
        order = _order(list(grouped), len(witnesses))
        self.boxes = [grouped[owners] for owners in order]
        self.work = 0
        self._layers: list[list[_Edge]] = []
        self.ends = self._explore(witnesses, order, budget)
        self._width = (sum(self.ends.values()) * max(map(len, self.boxes), default=1)).bit_length()

    def _explore(
        self, witnesses: Sequence[Witness], order: list[tuple[int, ...]], budget: int
    ) -> dict[int, int]:
        room = [len(witness.cells) for witness in witnesses]
        # The lowest field of a state is the probe's. The others are reused as witnesses finish.
        shifts: dict[int, int] = {}
        spare: list[int] = []
        states = {0: 1}
        for owners, box in zip(order, self.boxes, strict=True):
            size = len(box)
            unit = over = under = done = 0
            probed = 0
            finished = []
            for number in owners:
                if number < 0:
                    probed = 1
                    continue
                shift = shifts.get(number)
                if shift is None:
                    shift = shifts[number] = spare.pop() if spare else _FIELD * (len(shifts) + 1)
                need = witnesses[number].need
                left = room[number] = room[number] - size
                unit |= 1 << shift
                # Adding these sets a field's guard bit if it has too many mines, or enough.
                over |= _GUARD - 1 - need << shift
                under |= _GUARD - need + left << shift
                if not left:
                    done |= need << shift
                    finished.append(number)
            for number in finished:
                spare.append(shifts.pop(number))
            guards = unit * _GUARD
            unit += probed
            ways = _ways(size)
            edges: list[_Edge] = []
            following: dict[int, int] = {}
            for state, count in states.items():
                filled = state
                for mines, way in enumerate(ways):
                    if filled + over & guards:
                        break
                    if filled + under & guards == guards:
                        target = filled - done
                        edges.append((state, mines, target))
                        following[target] = following.get(target, 0) + count * way
                    filled += unit
            if not following:
                raise UnmetError(witnesses[(finished or owners)[-1]].at)
            self.work += len(edges)
            if self.work > budget:
                raise TooHardError
            self._layers.append(edges)
            states = following
        return states

    def _completions(self, end: int) -> list[dict[int, int]]:
        """For each layer's states, the ways to reach `end`, by the mines still to lay."""
        width = self._width
        later = {end: 1}
        layers = [later]
        for box, edges in zip(reversed(self.boxes), reversed(self._layers), strict=True):
            ways = _ways(len(box))
            earlier: dict[int, int] = {}
            for state, mines, target in edges:
                if target in later:
                    count = later[target] * ways[mines] << mines * width
                    earlier[state] = earlier.get(state, 0) + count
            layers.append(later := earlier)
        layers.reverse()
        return layers

    def counts(self, end: int = 0) -> Counts:
        width = self._width
        whole, *completions = self._completions(end)
        fewest = ((whole[0] & -whole[0]).bit_length() - 1) // width
        shifts = range(fewest * width, whole[0].bit_length(), width)
        digit = (1 << width) - 1
        tallies = []
        reached = {0: 1}
        for box, edges, later in zip(self.boxes, self._layers, completions, strict=True):
            ways = _ways(len(box))
            following: dict[int, int] = {}
            tally = 0
            for state, mines, target in edges:
                if target in later:
                    count = reached[state]
                    if mines:
                        count = count * ways[mines] << mines * width
                        tally += count * mines * later[target]
                    following[target] = following.get(target, 0) + count
            tallies.append([tally >> shift & digit for shift in shifts])
            reached = following
        return Counts(self.boxes, fewest, [whole[0] >> shift & digit for shift in shifts], tallies)

    def layouts(self, mines: int) -> list[tuple[int, ...]]:
        """Every layout with that many mines, as the indexes of its mines."""
        width = self._width
        digit = (1 << width) - 1
        partial: dict[int, list[tuple[int, ...]]] = {0: [()]}
        completions = self._completions(0)[1:]
        for box, edges, later in zip(self.boxes, self._layers, completions, strict=True):
            following: dict[int, list[tuple[int, ...]]] = {}
            for state, here, target in edges:
                ahead = later.get(target, 0)
                for laid in partial.get(state, ()):
                    rest = mines - len(laid) - here
                    if rest >= 0 and ahead >> rest * width & digit:
                        longer = [laid + more for more in combinations(box, here)]
                        following.setdefault(target, []).extend(longer)
            partial = following
        return partial.get(0, [])


@lru_cache(maxsize=64)
def _ways(size: int) -> tuple[int, ...]:
    return tuple(comb(size, mines) for mines in range(size + 1))


def _order(boxes: list[tuple[int, ...]], witness_count: int) -> list[tuple[int, ...]]:
    """Order the boxes, given by their witnesses, so that few witnesses are half-done at once."""
    # The extra last place is for the probe, -1, which costs nothing to leave open.
    boxes_of: list[list[tuple[int, ...]]] = [[] for _ in range(witness_count + 1)]
    for owners in boxes:
        for number in owners:
            boxes_of[number].append(owners)
    unbegun = [set().union(*each) - {-1} for each in boxes_of[:-1]]
    partners = [tuple(each) for each in unbegun]
    waiting = dict.fromkeys(sorted(range(witness_count), key=lambda number: len(unbegun[number])))
    begun: list[int] = []
    ordered: dict[tuple[int, ...], None] = {}
    while waiting:
        # Finish the witness that begins the fewest new ones.
        if begun:
            chosen = min(begun, key=lambda number: len(unbegun[number]))
        else:
            chosen = next(iter(waiting))
        for number in tuple(unbegun[chosen]):
            begun.append(number)
            for partner in partners[number]:
                unbegun[partner].discard(number)
        begun.remove(chosen)
        del waiting[chosen]
        for owners in boxes_of[chosen]:
            ordered[owners] = None
    return list(ordered | dict.fromkeys(boxes))
