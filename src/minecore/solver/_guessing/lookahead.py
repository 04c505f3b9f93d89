"""Judging a guess by its safety and by the positions that it may lead to."""

from minecore._core.masks import bits

from .._counting import Frontier, TooHardError
from .futures import Forecaster
from .prospect import Prospects, Weights
from .stuck import Stuck

# Cells less safe than this share of the safest are not worth trying.
_WORTH_TRYING = 0.9
_FREE_CELLS_TRIED = 30
_CORNERS_TRIED = 4
# Closer scores are ties, which rounding must not decide: it differs between Python versions.
_TIE = 1e-9
# In steps of the sweep, for one guess.
_BUDGET = 30_000


def most_promising(stuck: Stuck, frontier: Frontier, weights: Weights) -> int:
    """The guess with the best score: its safety, times its mean prospect."""
    forecaster = Forecaster(frontier, _BUDGET)
    candidates = sorted(
        {*stuck.chances, *_free_candidates(stuck)},
        key=lambda index: (-stuck.safety(index), len(stuck.around[index]), index),
    )
    best, best_score = stuck.safest(), 0.0
    for index in candidates:
        safety = stuck.safety(index)
        if safety * weights.many_safe <= best_score:
            break
        if best_score and safety < _WORTH_TRYING * stuck.safety(candidates[0]):
            break
        if stuck.is_dead(index):
            continue
        try:
            futures = forecaster.futures(index, stuck.around[index])
        except TooHardError:
            break
        score = safety * Prospects(stuck, index, futures, weights).mean(best_score / safety)
        if score > best_score + _TIE:
            best, best_score = index, score
    return best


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
