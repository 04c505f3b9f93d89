"""Counting the layouts of one component, by dynamic programming.

Boxes are filled one after another. All that the later boxes need to know of the earlier ones is how
many mines each half-done witness has had. That is the *state*, and partial layouts with the same
state merge, so the cost follows the frontier's width and not its length. For `a 1 b 1 c`:

                a                         b                        c
          ┌─ no mine ─▶ first 1 has 0 ── mine ───▶ second has 1 ─ no mine ─┐
    start ┤                                                                ├─▶ end
          └─ mine ────▶ first 1 has 1 ─ no mine ─▶ second has 0 ── mine ───┘

Each arrow is an *edge*, a box's edges are a *layer*, and the paths from start to end are the
layouts. A backward pass counts each state's *completions*, its paths to the end. A forward pass
then counts the paths through each edge. Both keep count of the mines too, in *polynomials*.

>>> from minecore.solver._counting import Witness
>>> sweep = Sweep((Witness(at=1, need=1, cells=(0, 2)), Witness(at=3, need=1, cells=(2, 4))))
>>> [len(edges) for edges in sweep.layers]
[2, 2, 2]
>>> component = sweep.count()
>>> component.fewest, component.layouts, component.tallies
(1, [1, 1], [[0, 1], [1, 0], [0, 1]])

The polynomial for "2 layouts with no mine, and 3 with one" is 2 + 3x, or the list [2, 3].
Multiplying two of them joins two independent areas. One can also be *packed* into an integer, with
`width` bits a coefficient: with 4 bits, this one is 0x32. Then adding a mine is a shift, and sums
and products are single operations, as long as no coefficient overflows.

>>> multiply([2, 3], [1, 1]), unpack(0x32 * 0x11, width=4, length=3)
([2, 5, 3], [2, 5, 3])

Work is counted in *steps*, of about the cost of one edge.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import inf
from operator import mul, or_
from typing import NamedTuple, TypeAlias

from .bitgrid import first_index
from .witnesses import Box, Owners, UnmetError, Witnesses, ordered_boxes, ways_to_fill

# A state, the mines put in the next box, and the state that follows.
Edge: TypeAlias = tuple[int, int, int]
# A packed polynomial for each state.
Paths: TypeAlias = dict[int, int]

# On a square grid, no witness has more cells than this.
_USUAL_CELLS = 8

_STEPS_A_BOX = 12
# One step pays for adding so many bits, or for multiplying so many bits by as many.
_BITS_A_STEP = 512
_FACTOR_BITS_A_STEP = 800


class TooHardError(Exception):
    """A search would pass its budget."""


class Component(NamedTuple):
    """Counted layouts. Place `i` of a list is about those that have `fewest + i` mines."""

    witnesses: Witnesses
    boxes: list[Box]
    fewest: int
    layouts: list[int]
    # For each box, its mines summed over those layouts.
    tallies: list[list[int]]


class Completions(NamedTuple):
    """The paths from each state to the end, less the `least` mines that all of them lay."""

    paths: Paths
    least: int


class Sweep:
    """All the ways to meet some witnesses. The start and the end are both state 0."""

    def __init__(self, witnesses: Witnesses, budget: float = inf) -> None:
        self.witnesses, self._budget, self.work = witnesses, budget, 0
        boxes = ordered_boxes(witnesses)
        self.boxes = list(boxes.values())
        self.ways: list[tuple[int, ...]] = []
        self.layers: list[list[Edge]] = []
        self._spend(_STEPS_A_BOX * len(boxes))
        room = [len(witness.cells) for witness in witnesses]
        most_cells = max(_USUAL_CELLS, *room)
        # Enough for any tally, which is at most a box's cells in every layout.
        self.width = (most_cells * self._explore(boxes, room, most_cells)).bit_length()

    def _spend(self, steps: int) -> None:
        self.work += steps
        if self.work > self._budget:
            raise TooHardError

    def _explore(self, boxes: dict[Owners, Box], room: list[int], most_cells: int) -> int:
        """Find the edges, and return how many layouts there are.

        A state is one integer, with a field for each half-done witness. A field's top bit is its
        guard: add `guard - n` to the field, and that bit is set just if the witness has had n
        mines or more. So one addition tests all the witnesses at once. `room` counts the cells of
        each witness that are still to be filled.
        """
        field_bits = most_cells.bit_length() + 1
        guard = 1 << (field_bits - 1)
        needs = [witness.need for witness in self.witnesses]
        # A field is known by its lowest bit, and is used again once its witness is finished.
        fields: dict[int, int] = {}
        spare_fields: list[int] = []
        reached = {0: 1}
        for owners, box in boxes.items():
            if (size := len(box)) <= _USUAL_CELLS:
                ways = ways_to_fill(size)
            else:
                # Such a box may be vast, so it is paid for ahead.
                most = min([needs[owner] for owner in owners])
                self._spend((most + 1) * (len(reached) + size // _BITS_A_STEP))
                ways = ways_to_fill(size, most)
            self.ways.append(ways)
            one_mine = too_many = enough = finished = 0
            for owner in owners:
                if owner not in fields:
                    unused = spare_fields.pop() if spare_fields else 1 << (field_bits * len(fields))
                    fields[owner] = unused
                field, need = fields[owner], needs[owner]
                room[owner] -= size
                one_mine += field
                too_many += field * (guard - (need + 1))
                enough += field * (guard - (need - room[owner]))
                if not room[owner]:
                    finished += field * need
            guards = one_mine * guard
            edges: list[Edge] = []
            following: dict[int, int] = {}
            for state, count in reached.items():
                filled = state
                for mines, way in enumerate(ways):
                    if (filled + too_many) & guards:
                        break
                    if ((filled + enough) & guards) == guards:
                        target = filled - finished
                        edges.append((state, mines, target))
                        following[target] = following.get(target, 0) + count * way
                    filled += one_mine
            if not edges:
                raise UnmetError(self.witnesses[min(owners, key=room.__getitem__)].at)
            for owner in owners:
                if not room[owner]:
                    spare_fields.append(fields.pop(owner))
            self._spend(len(reached) + len(edges))
            self.layers.append(edges)
            reached = following
        return reached[0]

    def completions(self, ways: Sequence[Sequence[int]], width: int) -> list[Completions]:
        """Those before each box, and at the end, if the boxes can be filled in these `ways`."""
        later, least = {0: 1}, 0
        found = [Completions(later, least)]
        for edges, way in zip(reversed(self.layers), reversed(ways), strict=True):
            earlier: Paths = {}
            for state, mines, target in edges:
                if target in later:
                    paths = (later[target] * way[mines]) << (mines * width)
                    earlier[state] = earlier.get(state, 0) + paths
            if (bits := max(earlier.values()).bit_length()) > _BITS_A_STEP:
                self._spend(len(edges) * bits // _BITS_A_STEP)
                least += _trim(earlier, width)
            found.append(Completions(later := earlier, least))
        return found[::-1]

    def count(self) -> Component:
        width = self.width
        (start, least), *completions = self.completions(self.ways, width)
        fewest = least + _trim(start, width)
        length = -(-start[0].bit_length() // width)
        is_long = (fewest + length) * width > _BITS_A_STEP
        self._spend(len(self.boxes) * length * (1 + length * width // _BITS_A_STEP) // 4)
        tallies = []
        reached, laid = {0: 1}, 0
        for edges, ways, (later, least) in zip(self.layers, self.ways, completions, strict=True):
            if is_long:
                laid += _trim(reached, width)
                product = max(reached.values()).bit_length() * max(later.values()).bit_length()
                self._spend(len(later) * product // _FACTOR_BITS_A_STEP**2)
            following: Paths = {}
            tally = 0
            for state, mines, target in edges:
                if target in later:
                    paths = reached[state]
                    if mines:
                        paths = (paths * ways[mines]) << (mines * width)
                        tally += paths * mines * later[target]
                    following[target] = following.get(target, 0) + paths
            tallies.append(unpack(tally >> ((fewest - laid - least) * width), width, length))
            reached = following
        layouts = unpack(start[0], width, length)
        return Component(self.witnesses, self.boxes, fewest, layouts, tallies)


def _trim(paths: Paths, width: int) -> int:
    """Divide out the mines that every path has, which keeps the integers short. Say how many."""
    common = first_index(reduce(or_, paths.values())) // width
    if common > 0:
        for state in paths:
            paths[state] >>= common * width
    return max(common, 0)


def dot(first: Iterable[int], second: Iterable[int]) -> int:
    total: int = sum(map(mul, first, second))
    return total


def multiply(first: Sequence[int], second: Sequence[int]) -> list[int]:
    product = [0] * (len(first) + len(second) - 1)
    for offset, factor in enumerate(second):
        for place, count in enumerate(first, offset):
            product[place] += count * factor
    return product


def coefficient(packed: int, width: int, place: int) -> int:
    return (packed >> (place * width)) & ((1 << width) - 1) if place >= 0 else 0


def unpack(packed: int, width: int, length: int) -> list[int]:
    mask = (1 << width) - 1
    return [(packed >> shift) & mask for shift in range(0, length * width, width)]
