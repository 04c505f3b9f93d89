"""The chances after a guess, for every number that it can show, in one pass.

This is the counting over again, on polynomials in y, whose power is the number shown (see
`ways_by_number`). Packed, they are multiplied and added like any other counts, so every tally
comes out split by that number. In `a 1 b 1 c d e f` with 2 mines, opening d gives:

    the total    1 + 2y     so d shows 0 in one layout, and 1 in two
    c's tally        y      so after a 0, c is safe; after a 1, it is a mine half the time

>>> from minecore.solver._counting import Position, count_position
>>> found = count_position(Position.of(mc.View.from_text(".1.1....", mines=2)))
>>> forecast = Forecaster(found.frontier, budget=1000).forecast(5, near=[4, 6])
>>> [(number, round(share, 2)) for share, number in forecast.shares()]
[(1, 0.67), (0, 0.33)]
>>> c = forecast.boxes.index((4,))
>>> forecast.chances(0)[c], forecast.chances(1)[c]
(0.0, 0.5)

Many guesses are tried on one position, so each component's sweep is made once, with the mines laid
so far as part of the state. That keeps the integers short.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .._counting import (
    Box,
    Component,
    Frontier,
    Sweep,
    TooHardError,
    dot,
    leftover_weights,
    outside_weights,
    span_of,
    unpack,
    ways_by_number,
)

# A guess needs no exact weights, and short ones are faster.
_WEIGHT_BITS = 44


class Forecast(NamedTuple):
    """All that one guess may lead to. The cells of one of the `boxes` fare alike in each."""

    boxes: list[Box]
    free: int
    # Packed by the number shown: the layouts, and those that mine a cell of each box.
    total: int
    tallies: list[int]
    in_free_cells: int
    width: int

    def shares(self) -> list[tuple[float, int]]:
        """How likely each number is if the guess is safe, with that number. Likeliest first."""
        weights = unpack(self.total, self.width, 9)
        whole = sum(weights)
        return sorted([(each / whole, n) for n, each in enumerate(weights) if each], reverse=True)

    def chances(self, number: int) -> list[float]:
        """After that number, the chance of a mine in each box, and last in a free cell."""
        shift, mask = number * self.width, (1 << self.width) - 1
        weight = (self.total >> shift) & mask
        chances = [((tally >> shift) & mask) / weight for tally in self.tallies]
        chances.append(((self.in_free_cells >> shift) & mask) / (weight * max(self.free, 1)))
        return chances


class Forecaster:
    """Makes the forecasts for guesses in one position, until its budget of steps is spent."""

    def __init__(self, frontier: Frontier, budget: int) -> None:
        self._frontier, self._budget = frontier, budget
        components = frontier.components
        self._home = {
            index: place
            for place, each in enumerate(components)
            for box in each.boxes
            for index in box
        }
        self._graphs: dict[int, _Graph] = {}
        fewest, most = span_of(components)
        self._mines, self._span = frontier.mines - fewest, most - fewest
        # Enough for the total: the components' layouts, those of nine free cells, and a weight.
        bits = sum([sum(each.layouts).bit_length() for each in components]) + 9 + _WEIGHT_BITS
        self._width = bits + frontier.mines.bit_length()
        self._steps = len(self._home) + self._span**2

    def forecast(self, index: int, near: Sequence[int]) -> Forecast:
        """`near` is the undecided neighbours of the guess at `index`."""
        frontier, width = self._frontier, self._width
        homes = {self._home.get(cell) for cell in (index, *near)}
        guess = _Candidate(index, frozenset(near), width)
        self._spend(self._steps)
        parts: list[_Touched | _Untouched] = [
            _Touched(self._graph(place), guess) if place in homes else _Untouched(each)
            for place, each in enumerate(frontier.components)
        ]
        # The free cells that the guess sees become one more component.
        seen = tuple([cell for cell in (index, *near) if cell not in self._home])
        if seen:
            parts.append(_Touched(_Graph.of_one_box(seen), guess))
        free = frontier.free - len(seen)
        leftover = _short_weights(free, self._mines, self._span + len(seen))
        total, outside = outside_weights([part.layouts for part in parts], leftover)
        boxes, tallies = [], []
        in_free_cells = frontier.mines * total
        for part, weights in zip(parts, outside, strict=True):
            for box, tally in part.tallies(weights):
                boxes.append(box)
                tallies.append(tally // len(box))
                in_free_cells -= tally
        return Forecast(boxes, free, total, tallies, in_free_cells, width)

    def _graph(self, place: int) -> "_Graph":
        if place not in self._graphs:
            self._graphs[place] = _Graph.of(self._frontier.components[place], self._budget)
        self._spend(self._graphs[place].size)
        return self._graphs[place]

    def _spend(self, steps: int) -> None:
        self._budget -= steps * (1 + self._width**2 // 256**2)
        if self._budget < 0:
            raise TooHardError


class _Candidate(NamedTuple):
    """A guess, its undecided neighbours, and the bits that a count takes when packed."""

    at: int
    near: frozenset[int]
    width: int


class _Graph(NamedTuple):
    """A sweep whose states are numbered from 0, with one end for each number of mines."""

    boxes: list[Box]
    layers: list[list[tuple[int, int, int]]]
    ends: Sequence[int]
    states: int
    size: int

    @classmethod
    def of(cls, component: Component, budget: int) -> "_Graph":
        sweep = Sweep(component.witnesses)
        completions = sweep.completions(sweep.ways, sweep.width)[1:]
        # For each state of the sweep, the numbers given to it, by the mines laid so far.
        reached = {0: {0: 0}}
        layers, states, size = [], 1, 0
        for edges, (later, _) in zip(sweep.layers, completions, strict=True):
            following: dict[int, dict[int, int]] = {state: {} for state in later}
            layer = []
            for state, mines, target in edges:
                if target in later:
                    targets = following[target]
                    for laid, source in reached[state].items():
                        if laid + mines not in targets:
                            targets[laid + mines] = states
                            states += 1
                        layer.append((source, mines, targets[laid + mines]))
            if (size := size + len(layer)) > budget:
                raise TooHardError
            layers.append(layer)
            reached = following
        # A number of mines that no layout has gets a spare state, which nothing reaches.
        extras = range(len(component.layouts))
        ends = [reached[0].get(component.fewest + extra, states) for extra in extras]
        return cls(sweep.boxes, layers, ends, states + 1, size)

    @classmethod
    def of_one_box(cls, box: Box) -> "_Graph":
        ends = range(1, len(box) + 2)
        return cls([box], [[(0, end - 1, end) for end in ends]], ends, len(ends) + 1, len(ends))


class _Untouched:
    """A component that the guess does not see, so that its counts stand."""

    def __init__(self, component: Component) -> None:
        self._component, self.layouts = component, component.layouts

    def tallies(self, outside: list[int]) -> Iterator[tuple[Box, int]]:
        weighed = [dot(tally, outside) for tally in self._component.tallies]
        return zip(self._component.boxes, weighed, strict=True)


class _Touched:
    """A component that the guess sees: forward for its layouts, and then back for its tallies."""

    def __init__(self, graph: _Graph, guess: _Candidate) -> None:
        self._graph = graph
        self._fillings = [_filling(box, guess) for box in graph.boxes]
        self._before = before = [1] + [0] * (graph.states - 1)
        for edges, (ways, _) in zip(graph.layers, self._fillings, strict=True):
            for source, mines, target in edges:
                before[target] += before[source] * ways[mines]
        self.layouts = [before[end] for end in graph.ends]

    def tallies(self, outside: list[int]) -> Iterator[tuple[Box, int]]:
        graph, before = self._graph, self._before
        after = [0] * graph.states
        for end, weight in zip(graph.ends, outside, strict=True):
            after[end] = weight
        for edges, (ways, boxes) in zip(graph.layers[::-1], self._fillings[::-1], strict=True):
            through = [0] * len(ways)
            for source, mines, target in edges:
                after[source] += after[target] * ways[mines]
                if mines:
                    through[mines] += before[source] * after[target]
            for box, mines_in_it in boxes:
                yield box, dot(through, mines_in_it)


def _filling(box: Box, guess: _Candidate) -> tuple[Sequence[int], list[tuple[Box, Sequence[int]]]]:
    """The ways to fill a box, and its boxes, each with its mines summed over those ways."""
    at, near, width = guess
    if at not in box and near.isdisjoint(box):
        ways, _, in_far = _tables(0, len(box), False, 0)
        return ways, [(box, in_far)]
    seen = tuple([cell for cell in box if cell in near])
    far = tuple([cell for cell in box if cell not in near and cell != at])
    ways, in_seen, in_far = _tables(len(seen), len(far), at in box, width)
    return ways, [pair for pair in ((seen, in_seen), (far, in_far)) if pair[0]]


@lru_cache(maxsize=4096)
def _tables(seen: int, far: int, has_guess: bool, width: int) -> tuple[Sequence[int], ...]:
    ways = ways_by_number(seen, far, has_guess, width)
    # One far cell is a mine in as many ways as the others can hold one mine less.
    in_far = [0, *[far * n for n in ways_by_number(seen, max(far - 1, 0), has_guess, width)]]
    in_seen = [mines * way - in_far[mines] for mines, way in enumerate(ways)]
    return ways, in_seen, in_far


@lru_cache(maxsize=64)
def _short_weights(free: int, mines: int, span: int) -> list[int]:
    weights = leftover_weights(free, mines, span)
    excess = max(max(weights).bit_length() - _WEIGHT_BITS, 0)
    return [max(weight >> excess, 1) if weight else 0 for weight in weights]
