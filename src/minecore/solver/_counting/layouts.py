"""The layouts themselves: counting, listing and drawing them, and the numbers that they show.

A draw makes one choice after another, each in proportion to the layouts that it leaves: first how
many mines each component holds, then a path through its sweep, then the cells in each box, and last
the free cells. For `a 1 b 1 c . . .` with 2 mines, one mine in the component leaves 3 layouts and
two mines leave 1, so a random number below 4 decides. All of it is in integers, so it is exact.

>>> from minecore.solver._counting import Position, count_position
>>> found = count_position(Position.of(mc.View.from_text(".1.1....", mines=2)))
>>> how_many(found.frontier), list_layouts(found.frontier.components, free=[5, 6, 7], mines=2)
(4, [[5, 2], [6, 2], [7, 2], [0, 4]])
"""

from bisect import bisect_right
from functools import cached_property, lru_cache, reduce
from itertools import accumulate, combinations, compress
from math import isqrt, prod
from operator import mul
from random import Random

from minecore._core import bits

from .frontier import Frontier, leftover_weights, span_of, varying
from .position import CountedPosition
from .sweep import Component, Sweep, coefficient, dot, multiply, unpack
from .witnesses import Box, ways_to_fill


def how_many(frontier: Frontier) -> int:
    """How many layouts there are, if the count is exact."""
    fewest, most = span_of(frontier.components)
    mines = frontier.mines - fewest
    by_mines = reduce(multiply, [each.layouts for each in varying(frontier.components)], [1])
    leftover = leftover_weights(frontier.free, mines, most - fewest)
    # The leftover weights lack a common factor, which any one of them gives back.
    taken, weight = next(pair for pair in enumerate(leftover) if pair[1])
    joined = dot(by_mines, leftover) * _binomial(frontier.free, mines - taken) // weight
    fixed = [each.layouts[0] for each in frontier.components if len(each.layouts) == 1]
    return joined * _product(fixed)


def list_layouts(components: list[Component], free: list[int], mines: int) -> list[list[int]]:
    """Every layout, as the indexes of its mines. There must be few."""
    # The mines that each component holds, one component at a time, and only while the total can
    # still be met. There may be millions of other choices.
    choices: list[tuple[int, ...]] = [()]
    for place, each in enumerate(components, 1):
        fewest, most = span_of(components[place:])
        choices = [
            (*choice, held)
            for choice in choices
            for held, count in enumerate(each.layouts, each.fewest)
            if count and fewest <= mines - sum(choice) - held <= most + len(free)
        ]
    numbered = [_NumberedLayouts(each) for each in components]
    layouts = []
    for choice in choices:
        partial = list(map(list, combinations(free, mines - sum(choice))))
        for each, own, held in zip(components, numbered, choice, strict=True):
            fillings = [own.layout(held, n) for n in range(each.layouts[held - each.fewest])]
            partial = [laid + more for laid in partial for more in fillings]
        layouts += partial
    return layouts


class Sampler:
    """Draws the layouts of a position whose count is exact."""

    def __init__(self, found: CountedPosition) -> None:
        self._found = found
        frontier = found.frontier
        fewest, most = span_of(frontier.components)
        self._joined = varying(frontier.components)
        self._fixed = [each for each in frontier.components if len(each.layouts) == 1]
        self._extra_mines = frontier.mines - fewest
        # The layouts of no component, of the first, of the first two and so on, by extra mines.
        self._products = list(
            accumulate([each.layouts for each in self._joined], multiply, initial=[1])
        )
        self._leftover = leftover_weights(frontier.free, self._extra_mines, most - fewest)

    def draw(self, rng: Random) -> tuple[int, ...]:
        """The mines of one layout, as a mask for each row."""
        extra = _choose(list(map(mul, self._products[-1], self._leftover)), rng)
        mines = rng.sample(self._free_cells, self._extra_mines - extra)
        for each, earlier in zip(
            reversed(self._joined), reversed(self._products[:-1]), strict=True
        ):
            weights = [
                count * earlier[extra - own] if 0 <= extra - own < len(earlier) else 0
                for own, count in enumerate(each.layouts)
            ]
            own = _choose(weights, rng)
            extra -= own
            mines += self._draw_from(each, own, rng)
        for each in self._fixed:
            mines += self._draw_from(each, 0, rng)
        position = self._found.position
        return position.grid.unpack(position.mines | position.grid.mask(mines))

    def _draw_from(self, component: Component, extra: int, rng: Random) -> list[int]:
        numbered = self._numbered[component.witnesses[0].at]
        return numbered.layout(component.fewest + extra, rng.randrange(component.layouts[extra]))

    @cached_property
    def _numbered(self) -> dict[int, "_NumberedLayouts"]:
        components = self._found.frontier.components
        return {each.witnesses[0].at: _NumberedLayouts(each) for each in components}

    @cached_property
    def _free_cells(self) -> list[int]:
        position = self._found.position
        return bits(position.unknown ^ position.grid.mask(self._found.chances))


class _NumberedLayouts:
    """A component's layouts with so many mines, numbered from 0 in the order of their paths."""

    def __init__(self, component: Component) -> None:
        sweep = Sweep(component.witnesses)
        self._width = sweep.width
        self._layers = []
        completions = sweep.completions(sweep.ways, sweep.width)[1:]
        for box, edges, (later, least) in zip(sweep.boxes, sweep.layers, completions, strict=True):
            fillings = [list(combinations(box, mines)) for mines in range(len(box) + 1)]
            leaving: dict[int, list[tuple[int, int, int]]] = {}
            for state, mines, target in edges:
                if target in later:
                    leaving.setdefault(state, []).append((mines, target, later[target]))
            self._layers.append((fillings, leaving, least))

    def layout(self, mines: int, number: int) -> list[int]:
        cells: list[int] = []
        state = 0
        for fillings, leaving, least in self._layers:
            for here, target, paths in leaving[state]:
                ways = fillings[here]
                count = len(ways) * coefficient(paths, self._width, mines - here - least)
                if number < count:
                    state = target
                    break
                number -= count
            number, filling = divmod(number, len(ways))
            cells += ways[filling]
            mines -= here
        return cells


@lru_cache(maxsize=1024)
def ways_by_number(near: int, far: int, has_cell: bool, width: int) -> tuple[int, ...]:
    """`ways_to_fill`, kept apart by how many of the mines lie next to a cell that is to be opened.

    The box has cells `near` that one, cells `far` from it, and perhaps the cell itself, which is
    left empty. With one of each it holds one mine in 1 + y ways, where the power of y counts the
    near mines. Each such polynomial is packed.

    >>> unpack(ways_by_number(near=1, far=1, has_cell=True, width=4)[1], width=4, length=2)
    [1, 1]
    """
    seen = [ways << (mines * width) for mines, ways in enumerate(ways_to_fill(near))]
    return (*multiply(seen, ways_to_fill(far)), *[0] * has_cell)


def outcomes_if_safe(found: CountedPosition, index: int) -> dict[int, float]:
    """The chance of each number, given that the cell is safe. The count must be exact.

    The sweep's edges stay as they are, and only the ways to fill a box change. As polynomials they
    go through the sweep like any other count, and the total comes out split by the number shown.
    """
    position, frontier = found.position, found.frontier
    block = position.grid.spread(1 << index)
    cells = set(bits(block & position.unknown))
    near = cells - {index}
    touched: list[Component] = []
    others: list[Component] = []
    for each in frontier.components:
        is_touched = any(not cells.isdisjoint(box) for box in each.boxes)
        (touched if is_touched else others).append(each)
    sweeps = [Sweep(each.witnesses) for each in touched]
    free_cells = tuple(cells - found.chances.keys())
    width = sum([sweep.width for sweep in sweeps]) + len(free_cells) + 1
    numbers = len(near) + 1

    def ways_for(box: Box) -> tuple[int, ...]:
        seen = len(near.intersection(box))
        return ways_by_number(seen, len(box) - seen - (index in box), index in box, width)

    # The layouts of all that the cell sees, by their mines and then by the number shown.
    seen = list(ways_for(free_cells))
    for each, sweep in zip(touched, sweeps, strict=True):
        paths, least = sweep.completions(list(map(ways_for, sweep.boxes)), width * numbers)[0]
        packed = (paths[0] << (least * width * numbers)) >> (each.fewest * width * numbers)
        seen = multiply(seen, unpack(packed, width * numbers, len(each.layouts)))

    rest = reduce(multiply, [each.layouts for each in varying(others)], [1])
    mines = frontier.mines - span_of(frontier.components)[0]
    leftover = leftover_weights(frontier.free - len(free_cells), mines, len(seen) + len(rest) - 2)
    outside = [dot(rest, leftover[extra:]) for extra in range(len(seen))]
    by_number = zip(*[unpack(packed, width, numbers) for packed in seen], strict=True)
    weights = [dot(layouts, outside) for layouts in by_number]
    total, known = sum(weights), (block & position.mines).bit_count()
    return {number: weight / total for number, weight in enumerate(weights, known) if weight}


def _choose(weights: list[int], rng: Random) -> int:
    limits = list(accumulate(weights))
    return bisect_right(limits, rng.randrange(limits[-1]))


def _binomial(n: int, k: int) -> int:
    """C(n, k) from its prime factors. `math.comb` divides, which takes minutes on a huge board."""
    is_prime = bytearray(2) + b"\1" * (n - 1)
    for number in range(2, isqrt(n) + 1):
        is_prime[number * number :: number] = bytes((n - number * number) // number + 1)
    factors = []
    for prime in compress(range(n + 1), is_prime):
        power = prime
        while power <= n:
            if n // power > k // power + (n - k) // power:
                factors.append(prime)
            power *= prime
    return _product(factors)


def _product(factors: list[int]) -> int:
    """By halves, since multiplying huge integers one at a time is quadratic."""
    half = len(factors) // 2
    return _product(factors[:half]) * _product(factors[half:]) if half > 16 else prod(factors)
