"""What a position is worth right after a guess, judged from its chances alone.

The weights come from a regression of wins on these features, over 90,000 Expert games. They are
shrunk towards plain survival of the next move, which played better than the fit itself.
"""

from .._counting import Chances
from .stuck import Stuck

# For one, two, and more safe cells that can tell something.
_PROGRESS = 1.01, 1.035, 1.055
BEST_PROSPECT = _PROGRESS[-1]
# Safe cells may lead nowhere, and then the safest guess is due after all.
_STALLING = 0.25
# The next guess counts as a blend of the two safest, since a choice is worth something.
_SECOND_CHOICE = 0.42
# A position that needs a risky guess tends to need more of them.
_RISK_AVERSION = 1.15
_CELLS_TRIED_A_BOX = 4


def prospect(stuck: Stuck, opened: int, chances: Chances, free: int) -> float:
    """About 1 if a cell is safe once `opened` is open, and else about the next guess's safety."""
    if free and not chances.free:
        return BEST_PROSPECT
    after = _After(stuck, opened, chances)
    risks = after.lowest_risks(free)
    if not risks:
        return BEST_PROSPECT
    first, second = risks[0], risks[-1]
    safe = [
        cell for box, chance in chances.boxes if not chance for cell in box if after.tells(cell)
    ]
    if not safe:
        return float((1 - first - _SECOND_CHOICE * (second - first)) ** _RISK_AVERSION)
    stalls = 1.0
    for cell in safe:
        stalls *= 1 - after.clears(cell)
    return _PROGRESS[min(len(safe), len(_PROGRESS)) - 1] - _STALLING * stalls * first


class _After:
    def __init__(self, stuck: Stuck, opened: int, chances: Chances) -> None:
        self._around, self._chances = stuck.around, chances
        self._by_cell = chances.by_cell()
        self._by_cell[opened] = 0

    def _near(self, cell: int) -> list[float]:
        return [self._by_cell.get(other, self._chances.free) for other in self._around[cell]]

    def tells(self, cell: int) -> bool:
        """A quick test: where the mines expected are a whole number, they are seldom in doubt."""
        expected = sum(self._near(cell))
        return not (_is_whole(expected) or _is_whole(expected + self._by_cell[cell]))

    def clears(self, cell: int) -> float:
        """Roughly, the chance that the cell's number shows all its doubtful neighbours safe."""
        chance = 1.0
        for risk in self._near(cell):
            if risk < 1:
                chance *= 1 - risk
        return chance

    def lowest_risks(self, free: int) -> list[float]:
        """Those of the two safest guesses that can tell something, or else of the safest."""
        chances = self._chances
        doubtful = sorted((chance, box) for box, chance in chances.boxes if 0 < chance < 1)
        risks: list[float] = []
        for chance, box in doubtful:
            risks += [chance for cell in box[:_CELLS_TRIED_A_BOX] if self.tells(cell)]
            if len(risks) >= 2:
                break
        if chances.free < 1:
            risks += [chances.free] * min(free, 2)
        return sorted(risks)[:2] or [chance for chance, _ in doubtful[:1]]


def _is_whole(number: float) -> bool:
    return abs(number - round(number)) < 1e-7
