"""Judging a guess by its safety and by the positions that it may lead to."""

from minecore._core.masks import bits

from .._counting import Chances, Counts, Frontier, Sweep, TooHardError, given, span_of, weigh
from .prospect import BEST_PROSPECT, prospect
from .stuck import Stuck

# Cells less safe than this share of the safest are not worth trying.
_WORTH_TRYING = 0.9
_FREE_CELLS_TRIED = 30
# Closer scores are ties, which rounding must not decide: it differs between Python versions.
_TIE = 1e-9
# In steps of the sweep, for one guess.
_BUDGET = 30_000


def most_promising(stuck: Stuck, frontier: Frontier) -> int:
    """The guess with the best prospect."""
    search = _Search(stuck, frontier)
    candidates = sorted(
        {*stuck.chances, *_free_candidates(stuck)},
        key=lambda index: (-stuck.safety(index), len(stuck.around[index]), index),
    )
    best, best_score = stuck.safest(), 0.0
    for index in candidates:
        safety = stuck.safety(index)
        if safety * BEST_PROSPECT <= best_score:
            break
        if best_score and safety < _WORTH_TRYING * stuck.safety(candidates[0]):
            break
        try:
            score = safety * search.expected_prospect(index)
        except TooHardError:
            break
        if score > best_score + _TIE:
            best, best_score = index, score
    return best


def _free_candidates(stuck: Stuck) -> list[int]:
    """Off the frontier: corners of the unknown, and cells two steps straight out from a number."""
    if stuck.free.bit_count() <= _FREE_CELLS_TRIED:
        return bits(stuck.free)
    grid, opened = stuck.grid, stuck.opened
    _, _, fours, eights = grid.count(stuck.undecided)
    corners = stuck.free & ~(fours | eights) or stuck.loneliest_free_cells()
    out = opened << 2 | opened >> 2 | opened << 2 * grid.stride | opened >> 2 * grid.stride
    return bits(corners)[:4] + bits(out & stuck.free)


class _Search:
    def __init__(self, stuck: Stuck, frontier: Frontier) -> None:
        self._stuck = stuck
        self._components = frontier.components
        self._home = {
            index: number
            for number, (_, counts) in enumerate(frontier.components)
            for box in counts.boxes
            for index in box
        }
        self._free = frontier.free
        self._budget = _BUDGET
        # A cell is dead if it and its neighbours are just one number's cells: it can tell nothing.
        self._dead = {
            index
            for witness in stuck.witnesses
            for index in witness.cells
            if len(stuck.around[index]) == len(witness.cells) - 1
            and set(stuck.around[index]) < set(witness.cells)
        }

    def expected_prospect(self, index: int) -> float:
        """The prospect to expect after opening `index`, or 0 if that cell is dead."""
        stuck, around = self._stuck, self._stuck.around[index]
        if index in self._dead or not around:
            return 0
        touched = {self._home.get(each) for each in (index, *around)}
        witnesses = given(
            [
                witness
                for number, (group, _) in enumerate(self._components)
                if number in touched
                for witness in group
            ],
            {index},
            set(),
        )
        assert witnesses is not None
        sweep = Sweep(witnesses, self._budget, around, probe=True)
        others = [each for n, (_, each) in enumerate(self._components) if n not in touched]
        self._budget -= (sweep.work + len(self._home)) * len(sweep.ends)
        free = self._free - sum(each not in self._home for each in (index, *around))
        outcomes = _outcomes(
            [[sweep.counts(end), *others] for end in sweep.ends], free, stuck.mines
        )
        if len(outcomes) < 2:
            return 0
        total = sum(chances.weight for chances in outcomes)
        return sum(
            chances.weight / total * prospect(stuck, index, chances, free) for chances in outcomes
        )


def _outcomes(cases: list[list[Counts]], free: int, mines: int) -> list[Chances]:
    lows, highs = zip(*map(span_of, cases), strict=True)
    span = min(lows), max(highs)
    return [chances for case in cases if (chances := weigh(case, free, mines, span))]
