"""A guess as a few numbers, its *traits*, from which its `score` is worked out.

Most of them describe the position right after the guess, its *prospect*, as a mean over the numbers
that the guess can show. Say that half the time it shows a 1, which proves a cell safe, and that
otherwise the next guess has a risk of 30%. Then `one_safe` is 0.5, and `next_risk` is 0.15.
"""

from math import log, prod
from operator import mul
from typing import NamedTuple

from .futures import Futures
from .stuck import Stuck

_CELLS_TRIED_A_BOX = 4
_LOW_RISK = 0.2
# The weights were fitted on boards up to this size.
_MOST_UNDECIDED = 480


class Prospect(NamedTuple):
    # Whether there are at least so many safe cells that can tell something.
    one_safe: float
    two_safe: float
    three_safe: float
    # With such cells: how many have only safe cells round them, the risk of the safest guess, and
    # that risk times the chance that they all lead nowhere, so that it is due after all.
    openings: float
    later_risk: float
    stalling: float
    # With none: the risk of the safest guess, how much riskier the second is, and the undecided
    # neighbours of the first.
    next_risk: float
    second_choice: float
    next_neighbours: float
    # Whether any cell is safe, and whether the guess has decided all its neighbours.
    any_safe: float
    decided: float
    # Over all cells: the proven mines, how far risks lie under a low one, and the growth in doubt.
    proven_mines: float
    low_risks: float
    doubt: float


class Traits(NamedTuple):
    log_safety: float
    # Of the chance to come through the `threats`.
    log_survival: float
    is_free: float
    neighbours: float
    free_neighbours: float
    # These three are the same for every guess. They change what the others are worth.
    log_undecided: float
    density: float
    least_risk: float
    prospect: Prospect

    def numbers(self) -> list[float]:
        return [*self[:-1], *self.prospect]


class Describer:
    """Gives the traits of the guesses in one position."""

    def __init__(self, stuck: Stuck) -> None:
        self._stuck = stuck
        undecided = stuck.undecided.bit_count()
        self._position = (
            log(min(undecided, _MOST_UNDECIDED)),
            stuck.mines / undecided,
            stuck.chance(stuck.safest()),
        )
        self._doubt = sum(map(_doubt, stuck.chances.values()))
        self._doubt += stuck.free.bit_count() * _doubt(stuck.free_chance)

    def traits(self, index: int, survival: float, futures: Futures) -> Traits | None:
        """`None` if the guess is dead."""
        stuck, shares = self._stuck, futures.shares()
        if len(shares) < 2:
            return None
        prospects = _Prospects(stuck, index, futures, self._doubt)
        weights = [share for share, _ in shares]
        columns = zip(*[prospects.after(number) for _, number in shares], strict=True)
        return Traits(
            log(stuck.safety(index)),
            log(survival),
            index not in stuck.chances,
            len(stuck.around[index]),
            stuck.free_neighbours(index),
            *self._position,
            Prospect(*[sum(map(mul, weights, column)) for column in columns]),
        )


def _doubt(chance: float) -> float:
    return chance * (1 - chance)


class _Prospects:
    """Those of the guess at `guess`."""

    def __init__(self, stuck: Stuck, guess: int, futures: Futures, doubt_before: float) -> None:
        self._around, self._guess = stuck.around, guess
        self._futures, self._doubt_before = futures, doubt_before
        self._sizes = list(map(len, futures.boxes))
        self._place = {cell: place for place, box in enumerate(futures.boxes) for cell in box}
        self._places_near: dict[int, list[int]] = {}

    def after(self, number: int) -> Prospect:
        chances, free = self._futures.chances(number), self._futures.free
        safe, guesses = self._next_moves(chances)
        (risk, neighbours), (second_risk, _) = guesses[0], guesses[-1]
        # If no guess is left, or every free cell is safe, that is as good as any number of them.
        leads = 3 if not risk else len(safe)
        clear = [prod([1 - each for each in near if each < 1]) for near in safe]
        mines, low_risks = 0, 0.0
        doubt = free * _doubt(chances[-1]) - self._doubt_before
        for size, chance in zip(self._sizes, chances, strict=False):
            if chance == 1:
                mines += size
            elif chance:
                doubt += size * chance * (1 - chance)
                if chance < _LOW_RISK:
                    low_risks += size * (_LOW_RISK - chance)
        return Prospect(
            leads > 0,
            leads > 1,
            leads > 2,
            min(sum(clear), 2),
            risk if leads else 0,
            risk * prod([1 - each for each in clear]) if leads else 0,
            0 if leads else risk,
            0 if leads else second_risk - risk,
            0 if leads else neighbours,
            0 in chances[:-1],
            all(chances[place] in (0, 1) for place in self._near(self._guess)),
            min(mines, 6),
            min(low_risks, 1),
            doubt,
        )

    def _next_moves(
        self, chances: list[float]
    ) -> tuple[list[list[float]], list[tuple[float, int]]]:
        """The chances round each safe cell, and the two safest guesses: risk and neighbours.

        Cells that seem dead are passed over: those with a whole number of mines to expect round
        them.
        """
        boxes = self._futures.boxes
        safe: list[list[float]] = []
        guesses: list[tuple[float, int]] = []
        lowest = 0.0
        for place in sorted(range(len(boxes)), key=chances.__getitem__):
            chance = chances[place]
            if chance == 1 or len(guesses) >= 2:
                break
            lowest = lowest or chance
            for cell in boxes[place][:_CELLS_TRIED_A_BOX] if chance else boxes[place]:
                near = [chances[other] for other in self._near(cell)]
                expected = sum(near)
                if not (_is_whole(expected) or _is_whole(expected + chance)):
                    if chance:
                        guesses.append((chance, len(near)))
                    else:
                        safe.append(near)
        if chances[-1] < 1:
            # The best of the free cells is a corner.
            guesses += [(chances[-1], 3)] * min(self._futures.free, 2)
        return safe, sorted(guesses)[:2] or [(lowest, 3)]

    def _near(self, cell: int) -> list[int]:
        """Where its neighbours' chances stand. That of a free cell is the last."""
        if cell not in self._places_near:
            near = [other for other in self._around[cell] if other != self._guess]
            self._places_near[cell] = [self._place.get(other, -1) for other in near]
        return self._places_near[cell]


def _is_whole(number: float) -> bool:
    return (number + 1e-7) % 1 < 2e-7
