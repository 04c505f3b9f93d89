"""A proof as steps to show on the board, each with one sentence and no coordinates."""

from collections.abc import Iterable, Set

import attrs

from minecore._core.masks import CellSet
from minecore._core.rules import Cell

from .._counting import Witness
from .proofs import Proof
from .steps import Deduction, Step, Technique

_MOST_MINES_TOLD_APART = 2
_MOST_STEPS = 5
_NUMERALS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_ROW_TEXTS = {
    "1-2-1": "each ringed 1 allows only one of the 2's mines, so the mines face the 1s",
    "1-2-2-1": "each ringed 1 allows only one mine of the 2 beside it, so the mines face the 2s",
}


def steps_of(proof: Proof, flags: Set[Cell]) -> tuple[Step, ...]:
    """At most `_MOST_STEPS` steps: the start of a longer proof is summed up."""
    teller, supports = _Teller(proof), proof.supports(flags)
    plain = [
        each
        for each in supports
        if each.technique is Technique.ONE_NUMBER and each.mines and not proof.premises(each)
    ]
    steps = []
    if len(plain) > _MOST_MINES_TOLD_APART:
        text = "Each ringed number touches only as many unopened cells as it shows: all are mines."
        steps.append(_joined([teller.step(each) for each in plain], text))
        told = set(plain)
        supports = [each for each in supports if each not in told]
    steps += map(teller.step, [*supports, proof.last])
    if len(steps) > _MOST_STEPS:
        start = slice(len(steps) - _MOST_STEPS + 1)
        text = "Taken one or two at a time, the ringed numbers decide the marked cells."
        steps[start] = [_joined(steps[start], text)]
    return tuple(steps)


def _joined(steps: list[Step], text: str) -> Step:
    return Step(
        technique=max(step.technique for step in steps),
        text=text,
        numbers=frozenset(cell for step in steps for cell in step.numbers),
        safe=frozenset(cell for step in steps for cell in step.safe),
        mines=frozenset(cell for step in steps for cell in step.mines),
    )


@attrs.frozen
class _Teller:
    proof: Proof

    def step(self, deduction: Deduction) -> Step:
        proof = self.proof
        premises = proof.premises(deduction)
        known_mines = set(filter(proof.prover.is_mine, premises))
        known_safe = set(premises) - known_mines
        mines: Set[Cell] = self._cells(deduction.mines | known_mines)
        safe = self._cells(deduction.safe | known_safe)
        if deduction.technique is Technique.ONE_NUMBER:
            (witness,) = deduction.witnesses
            text = self._one_number(witness, len(known_safe))
            if deduction.mines:
                mines = self._cells(set(proof.prover.shown[witness.at].cells) - known_safe)
        elif deduction.technique is Technique.MINE_COUNT:
            text = self._mine_count(deduction)
            mines = CellSet(
                proof.grid.unpack(proof.counted_mines | proof.grid.mask(deduction.mines))
            )
        else:
            known = "known cells" if known_safe else "known mines" if known_mines else ""
            two = deduction.technique is Technique.TWO_NUMBERS
            text = _opening(deduction.pattern, known)
            text += self._two_numbers(deduction) if two else _many_numbers(deduction)
        return Step(
            technique=deduction.technique,
            text=f"{text[0].upper()}{text[1:]}.",
            pattern=deduction.pattern,
            numbers=self._cells(witness.at for witness in deduction.witnesses),
            safe=safe,
            mines=mines,
            groups=tuple((self._cells(cells), count) for cells, count in deduction.groups),
        )

    def _one_number(self, witness: Witness, known_safe: int) -> str:
        number = self._number(witness)
        if witness.need:
            these = {1: "it is a mine", 2: "both are mines"}.get(number, "all are mines")
            apart = f"apart from the safe {_plural('cell', known_safe)}, " if known_safe else ""
            cells = _spelled(number, "unopened cell")
            return f"{apart}the ringed {number} touches only {cells}, so {these}"
        if not number:
            return "the ringed 0 touches no mine, so every cell beside it is safe"
        mines = "mine" if number == 1 else _spelled(number, "mine")
        return f"the ringed {number} already has its {mines}, so its {_others(witness.cells)} safe"

    def _two_numbers(self, deduction: Deduction) -> str:
        if deduction.pattern in _ROW_TEXTS:
            text = f"{_ROW_TEXTS[deduction.pattern]} and the rest is safe"
            if all(self._number(each) == each.need for each in deduction.witnesses):
                return text
            facing = "the two ends" if deduction.pattern == "1-2-1" else "the middle two"
            return f"of the ringed numbers, {facing} face a mine each, and the rest is safe"
        first, second = deduction.witnesses
        name, other = self._name(first, second), self._name(second, first)
        if not deduction.mines:
            return (
                f"{name} needs {self._need(first)} in the shaded cells, which is all that "
                f"{other} needs, so its {_others(deduction.safe)} safe"
            )
        mines = "a mine" if len(deduction.mines) == 1 else "mines"
        text = (
            f"{other} allows only {_spelled(second.need, 'mine')} in the shaded cells, "
            f"so {name}'s {_others(deduction.mines)} {mines}"
        )
        return f"{text}, and {other}'s {_others(deduction.safe)} safe" if deduction.safe else text

    def _mine_count(self, deduction: Deduction) -> str:
        left, any_known = self.proof.mines_left, bool(self.proof.counted_mines)
        if not left:
            found = "every mine is marked" if any_known else "the board has none"
            return f"count the mines: {found}, so all other cells are safe"
        start = f"count the mines: {'besides those marked, ' if any_known else ''}"
        start += "only one is left" if left == 1 else f"{left} are left"
        ringed = f"the ringed {_plural('number', len(deduction.witnesses))}"
        if deduction.groups:
            need = "needs" if len(deduction.witnesses) == 1 else "need"
            them = "it" if left == 1 else "them all"
            return f"{start}, and {ringed} {need} {them} in the shaded cells, so the rest is safe"
        beside = f" {ringed}" if deduction.witnesses else " in the unopened cells"
        if deduction.safe:
            return f"{start}, which cannot fit{beside} if the cell marked safe holds one"
        return f"count the mines: the total cannot fit{beside} unless every marked mine is one"

    def _name(self, witness: Witness, other: Witness) -> str:
        """Such as "the ringed 2", or "the left 2" if the other shows the same."""
        number = self._number(witness)
        if number != self._number(other):
            return f"the ringed {number}"
        (row, column), (other_row, other_column) = map(self.proof.grid.cell, (witness.at, other.at))
        if row == other_row:
            return f"the {'left' if column < other_column else 'right'} {number}"
        return f"the {'upper' if row < other_row else 'lower'} {number}"

    def _need(self, witness: Witness) -> str:
        return _spelled(witness.need, "mine" if witness.need == self._number(witness) else "more")

    def _number(self, witness: Witness) -> int:
        return self.proof.prover.shown[witness.at].need

    def _cells(self, indexes: Iterable[int]) -> frozenset[Cell]:
        return frozenset(map(self.proof.grid.cell, indexes))


def _opening(pattern: str | None, known: str) -> str:
    if pattern:
        return f"{pattern}, after {known}: " if known else f"{pattern}: "
    return f"after {known}, " if known else ""


def _many_numbers(deduction: Deduction) -> str:
    if deduction.safe:
        return "the ringed numbers cannot all be right with a mine in a cell marked safe"
    return "the ringed numbers cannot all be right unless every marked mine is one"


def _others(cells: Set[int] | tuple[int, ...]) -> str:
    return "other cell is" if len(cells) == 1 else "other cells are"


def _plural(noun: str, count: int) -> str:
    return noun if count == 1 or noun == "more" else f"{noun}s"


def _spelled(count: int, noun: str) -> str:
    """A count in words, which cannot be taken for a number on the board."""
    return f"{_NUMERALS[count]} {_plural(noun, count)}"
