"""Judging a guess by its safety, by the threats that it ends, and by what it may lead to.

Each guess that is worth trying becomes a few numbers, its *features*. Most describe the position
right after it, its *outlook*, as a mean over the numbers that it can show. Say that half the time
it shows a 1, which proves a cell safe, and that otherwise the next guess has a risk of 30%. Then
`one_safe` is 0.5, and `next_risk` is 0.15.

The *score* is about the logarithm of the chance to win, and only its differences within one
position mean anything. It is a weighted sum of the features, plus one small hidden layer of a
neural network, for features that matter only together.
"""

from collections.abc import Iterator
from math import log, prod, tanh
from operator import mul
from typing import NamedTuple

from minecore._core import bits

from .._counting import Frontier, TooHardError
from .coin_tosses import GuessPosition
from .forecast import Forecast, Forecaster
from .threats import Threats
from .weights import HIDDEN_UNITS, LINEAR

# Guesses are tried in the order of their safety from mines and threats, down to this share of the
# first one's.
_WORTH_TRYING = 0.88
_MOST_TRIED = 16
_FREE_CELLS_TRIED = 30
_CORNERS_TRIED = 4
# Closer scores are ties, which rounding must not decide: it differs between Python versions.
_TIE = 1e-9
# In steps of the sweep, for one guess.
_BUDGET = 30_000
_CELLS_TRIED_A_BOX = 4
_LOW_RISK = 0.2
# The weights were fitted on boards up to this size.
_MOST_UNDECIDED = 480


class Outlook(NamedTuple):
    """The position right after a guess."""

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


class Features(NamedTuple):
    """A guess as the inputs of its score."""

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
    outlook: Outlook

    def numbers(self) -> list[float]:
        return [*self[:-1], *self.outlook]


def most_promising(stuck: GuessPosition, frontier: Frontier) -> int:
    """The guess with the best score, or the safest if all are dead."""
    best, best_score = None, float("-inf")
    for index, features in guesses_worth_trying(stuck, frontier):
        if (its_score := score(features)) > best_score + _TIE:
            best, best_score = index, its_score
    return stuck.safest() if best is None else best


def guesses_worth_trying(
    stuck: GuessPosition, frontier: Frontier
) -> Iterator[tuple[int, Features]]:
    threats, extractor = Threats(stuck, frontier), FeatureExtractor(stuck)
    forecaster = Forecaster(frontier, _BUDGET)
    survival = {each: threats.survival(each) for each in (*stuck.chances, *_free_candidates(stuck))}
    safety = {index: round(stuck.safety(index) * each, 12) for index, each in survival.items()}
    in_order = sorted(safety, key=lambda index: (-safety[index], len(stuck.around[index]), index))
    tried = 0
    for index in in_order:
        if tried == _MOST_TRIED or (tried and safety[index] < _WORTH_TRYING * safety[in_order[0]]):
            return
        if stuck.is_dead(index):
            continue
        try:
            forecast = forecaster.forecast(index, stuck.around[index])
        except TooHardError:
            return
        if features := extractor.features(index, survival[index], forecast):
            tried += 1
            yield index, features


def _free_candidates(stuck: GuessPosition) -> list[int]:
    """Off the frontier: corners of the unknown, and cells two steps straight out from a number."""
    if stuck.free.bit_count() <= _FREE_CELLS_TRIED:
        return bits(stuck.free)
    grid, opened, free = stuck.grid, stuck.opened, stuck.free
    corners = (free & ~grid.with_four_neighbours(stuck.undecided)) or stuck.loneliest_free_cells()
    # Corners with only free cells for two steps round are as good as each other.
    remote = corners & ~grid.spread(grid.spread(grid.full ^ free) & grid.full)
    alike = {len(stuck.around[index]): index for index in reversed(bits(remote))}
    two_rows = 2 * grid.stride
    out = (opened << 2) | (opened >> 2) | (opened << two_rows) | (opened >> two_rows)
    # With four free neighbours, a cell's number is too vague to be worth trying.
    out &= free & ~grid.with_four_neighbours(free)
    return [*bits(corners ^ remote)[:_CORNERS_TRIED], *alike.values(), *bits(out)]


def score(features: Features) -> float:
    numbers = features.numbers()
    hidden = [scale * tanh(sum(map(mul, row, numbers), bias)) for scale, bias, row in HIDDEN_UNITS]
    return sum(map(mul, LINEAR, numbers)) + sum(hidden)


class FeatureExtractor:
    """Gives the features of the guesses in one position."""

    def __init__(self, stuck: GuessPosition) -> None:
        self._stuck = stuck
        undecided = stuck.undecided.bit_count()
        self._position = (
            log(min(undecided, _MOST_UNDECIDED)),
            stuck.mines / undecided,
            stuck.chance(stuck.safest()),
        )
        self._doubt = sum(map(_doubt, stuck.chances.values()))
        self._doubt += stuck.free.bit_count() * _doubt(stuck.free_chance)

    def features(self, index: int, survival: float, forecast: Forecast) -> Features | None:
        """`None` if the guess is dead."""
        stuck, shares = self._stuck, forecast.shares()
        if len(shares) < 2:
            return None
        outlooks = _Outlooks(stuck, index, forecast, self._doubt)
        weights = [share for share, _ in shares]
        columns = zip(*[outlooks.after(number) for _, number in shares], strict=True)
        return Features(
            log(stuck.safety(index)),
            log(survival),
            index not in stuck.chances,
            len(stuck.around[index]),
            stuck.free_neighbours(index),
            *self._position,
            Outlook(*[sum(map(mul, weights, column)) for column in columns]),
        )


def _doubt(chance: float) -> float:
    return chance * (1 - chance)


class _Outlooks:
    """Works out the outlook after each number that one guess can show."""

    def __init__(
        self, stuck: GuessPosition, guess: int, forecast: Forecast, doubt_before: float
    ) -> None:
        self._around, self._guess = stuck.around, guess
        self._forecast, self._doubt_before = forecast, doubt_before
        self._sizes = list(map(len, forecast.boxes))
        self._place = {cell: place for place, box in enumerate(forecast.boxes) for cell in box}
        self._places_near: dict[int, list[int]] = {}

    def after(self, number: int) -> Outlook:
        chances, free = self._forecast.chances(number), self._forecast.free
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
        return Outlook(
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
        boxes = self._forecast.boxes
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
            guesses += [(chances[-1], 3)] * min(self._forecast.free, 2)
        return safe, sorted(guesses)[:2] or [(lowest, 3)]

    def _near(self, cell: int) -> list[int]:
        """Where its neighbours' chances stand. That of a free cell is the last."""
        if cell not in self._places_near:
            near = [other for other in self._around[cell] if other != self._guess]
            self._places_near[cell] = [self._place.get(other, -1) for other in near]
        return self._places_near[cell]


def _is_whole(number: float) -> bool:
    return (number + 1e-7) % 1 < 2e-7
