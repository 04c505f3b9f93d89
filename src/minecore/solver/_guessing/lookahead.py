"""Judging a guess by its safety, by the threats that it ends, and by what it may lead to."""

from collections.abc import Iterator

from minecore._core import bits

from .._counting import Frontier, TooHardError
from .futures import Forecaster
from .score import score
from .stuck import Stuck
from .threats import Threats
from .traits import Describer, Traits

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


def most_promising(stuck: Stuck, frontier: Frontier) -> int:
    """The guess with the best score, or the safest if all are dead."""
    best, best_score = None, float("-inf")
    for index, traits in guesses_worth_trying(stuck, frontier):
        if (its_score := score(traits)) > best_score + _TIE:
            best, best_score = index, its_score
    return stuck.safest() if best is None else best


def guesses_worth_trying(stuck: Stuck, frontier: Frontier) -> Iterator[tuple[int, Traits]]:
    threats, describer = Threats(stuck, frontier), Describer(stuck)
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
            futures = forecaster.futures(index, stuck.around[index])
        except TooHardError:
            return
        if traits := describer.traits(index, survival[index], futures):
            tried += 1
            yield index, traits


def _free_candidates(stuck: Stuck) -> list[int]:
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
