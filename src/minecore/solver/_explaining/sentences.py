"""A deduction in one sentence, which points at the board's marks and names no coordinates.

Numbers on the board are written in digits and counts in words, so that neither is taken for the
other: "the ringed 2 already has its two mines".
"""

from collections.abc import Collection

import attrs

from minecore._core import Cell

from .._counting import Witness
from .proofs import Proof
from .steps import Deduction, Technique

_NUMERALS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
# For each pattern: where the numbers show it, and where they do so only after the known mines.
_ROWS = {
    "1-2-1": (
        "each ringed 1 allows the 2 only one mine, so the mines face the 1s",
        "each ringed end allows the middle only one more, so the new mines face the ends",
    ),
    "1-2-2-1": (
        "each ringed 1 allows the 2 beside it only one mine, so the mines face the 2s",
        "each ringed end allows its neighbour only one more, so the new mines face the middle",
    ),
}


def sentence_of(
    proof: Proof, deduction: Deduction, *, known_mines: Collection[int], known_safe: Collection[int]
) -> str:
    """The known cells are those that the deduction leans on, which its step marks too."""
    speaker = _Speaker(proof, deduction)
    if deduction.technique is Technique.ONE_NUMBER:
        text = speaker.one_number(len(known_safe))
    elif deduction.technique is Technique.MINE_COUNT:
        text = f"count the mines: {speaker.mine_count()}"
    else:
        known = "known cells" if known_safe else "known mines" if known_mines else ""
        text = _opening(deduction.pattern, known) + speaker.several_numbers()
    return f"{text[0].upper()}{text[1:]}."


@attrs.frozen
class _Speaker:
    proof: Proof
    deduction: Deduction

    def one_number(self, known_safe: int) -> str:
        (witness,) = self.deduction.witnesses
        number = self._shown(witness)
        if witness.need:
            these = {1: "it is a mine", 2: "both are mines"}.get(number, "all are mines")
            apart = f"apart from the safe {_plural('cell', known_safe)}, " if known_safe else ""
            cells = _spelled(number, "unopened cell")
            return f"{apart}the ringed {number} touches only {cells}, so {these}"
        if not number:
            return "the ringed 0 touches no mine, so every cell beside it is safe"
        mines = "mine" if number == 1 else _spelled(number, "mine")
        return f"the ringed {number} already has its {mines}, so its {self._safe()}"

    def several_numbers(self) -> str:
        deduction = self.deduction
        if deduction.pattern in _ROWS:
            as_shown, reduced = _ROWS[deduction.pattern]
            is_shown = all(self._shown(each) == each.need for each in deduction.witnesses)
            return f"{as_shown if is_shown else reduced} and the rest is safe"
        if deduction.technique is Technique.TWO_NUMBERS:
            return self._pair()
        if deduction.groups:
            return self._trio()
        if deduction.safe:
            return "a mine in the cell marked safe would leave no way to satisfy the ringed numbers"
        return "the ringed numbers can be satisfied only with a mine in every cell marked as one"

    def mine_count(self) -> str:
        deduction, left = self.deduction, self.proof.mines_left
        any_known = bool(self.proof.counted_mines)
        if not left:
            return f"{'all are marked' if any_known else 'there are none'}, so the rest is safe"
        remain = "only one is left" if left == 1 else f"{left} are left"
        if any_known:
            remain += " besides those marked"
        ringed = f"the ringed {_plural('number', len(deduction.witnesses))}"
        if deduction.groups:
            need = "needs" if len(deduction.witnesses) == 1 else "need"
            them = "it" if left == 1 else "them all"
            return f"{remain}, and {ringed} {need} {them} in the shaded cells, so the rest is safe"
        fit = f"fit {ringed if deduction.witnesses else 'the unopened cells'}"
        if deduction.safe:
            return f"{remain}, which cannot {fit} if the cell marked safe holds one"
        return f"the total can {fit} only with a mine in every cell marked as one"

    def _pair(self) -> str:
        needy, other = self.deduction.witnesses
        needy_name, other_name = self._name(needy), self._name(other)
        if not self.deduction.mines:
            last = "last " if needy.need < self._shown(needy) else ""
            lie = "mine lies" if needy.need == 1 else f"{_spelled(needy.need, 'mine')} lie"
            return (
                f"{needy_name}'s {last}{lie} in the shaded cells, satisfying "
                f"{_short(other_name)}, whose {self._safe()}"
            )
        allows = f"{other_name} allows only {_spelled(other.need, 'mine')} in the shaded cells"
        verdict = self._verdict(f"{_short(needy_name)}'s", f"{_short(other_name)}'s")
        return f"{allows}, so {verdict}"

    def _trio(self) -> str:
        hub, first, second = self.deduction.witnesses
        name, mines = self._name(hub), self.deduction.mines
        shaded = _spelled(sum(count for _, count in self.deduction.groups), "mine")
        outside = f"{'one' if len(mines) == 1 else 'more'} outside them"
        rest = ", and the rest is safe" if self.deduction.safe else ""
        if mines and mines.issubset(hub.cells):
            start = f"the other rings allow {name} only {shaded} in the shaded cells"
            return f"{start}, so it needs {outside}{rest}"
        if mines:
            start = f"{name} allows the other rings only {shaded} in the shaded cells"
            return f"{start}, so they need {outside}{rest}"
        if self.deduction.safe.isdisjoint(first.cells + second.cells):
            start = f"{name} is satisfied by the mines of the other rings, in the shaded cells"
            return f"{start}, so its {self._safe()}"
        start = f"{name} takes all the mines of the other rings, in the shaded cells"
        return f"{start}, so their {self._safe()}"

    def _verdict(self, whose_mines: str, whose_safe: str) -> str:
        one_mine, safe = len(self.deduction.mines) == 1, self.deduction.safe
        text = f"{whose_mines} other {'cell is a mine' if one_mine else 'cells are mines'}"
        if safe:
            text += f" and {whose_safe} {'other is' if len(safe) == 1 else 'others are'} safe"
        return text

    def _safe(self) -> str:
        return "other cell is safe" if len(self.deduction.safe) == 1 else "other cells are safe"

    def _name(self, witness: Witness) -> str:
        """Such as "the ringed 2", or "the left 2" if another of the step's numbers is a 2."""
        number, cell = self._shown(witness), self.proof.grid.cell
        alike = [each for each in self.deduction.witnesses if self._shown(each) == number]
        rivals = [cell(each.at) for each in alike if each is not witness]
        return f"the {_side(cell(witness.at), rivals) if rivals else 'ringed'} {number}"

    def _shown(self, witness: Witness) -> int:
        return self.proof.prover.shown[witness.at].need


def _side(cell: Cell, rivals: list[Cell]) -> str:
    for axis, (before, after) in enumerate([("upper", "lower"), ("left", "right")]):
        if all(cell[axis] < rival[axis] for rival in rivals):
            return before
        if all(cell[axis] > rival[axis] for rival in rivals):
            return after
    return "middle"


def _short(name: str) -> str:
    """For the second mention of a ring in one sentence."""
    return name.replace("ringed ", "")


def _opening(pattern: str | None, known: str) -> str:
    if pattern:
        return f"after {known}, it is a {pattern}: " if known else f"{pattern}: "
    return f"after {known}, " if known else ""


def _plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


def _spelled(count: int, noun: str) -> str:
    return f"{_NUMERALS[count]} {_plural(noun, count)}"
