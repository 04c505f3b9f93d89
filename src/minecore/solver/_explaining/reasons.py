"""A proof as a paragraph that names its cells, for where there is no board to mark."""

from collections.abc import Callable, Collection, Iterable, Set

import attrs

from minecore._core import Cell, counted

from .._counting import Witness
from .proofs import Proof
from .steps import Deduction, Technique

_LONGEST_LIST = 6
_MOST_SUPPORTS_TOLD = 2


def reason_of(proof: Proof, flags: Set[Cell], name_cell: Callable[[Cell], str]) -> str:
    """Why the proof's target is safe."""
    writer, supports = _Writer(proof, name_cell), proof.supports(flags)
    if len(supports) > _MOST_SUPPORTS_TOLD:
        sentences = [writer.summary(supports)]
    else:
        sentences = [writer.support(deduction) for deduction in supports]
    return " ".join([*sentences, writer.why_safe(proof.last, [proof.target])])


@attrs.frozen
class _Writer:
    proof: Proof
    name_cell: Callable[[Cell], str]

    def summary(self, deductions: list[Deduction]) -> str:
        numbers = {witness.at for each in deductions for witness in each.witnesses}
        mines = {index for each in deductions for index in each.mines}
        safe = {index for each in deductions for index in each.safe}
        return f"The numbers at {self._cells(numbers)} show that {self._verdict(mines, safe)}."

    def support(self, deduction: Deduction) -> str:
        if deduction.technique is Technique.MANY_NUMBERS:
            return self.summary([deduction])
        if not deduction.mines or len(deduction.witnesses) > 2:
            return self.why_safe(deduction, deduction.safe)
        first, *others = deduction.witnesses
        if others:
            why = (
                f"{self._needs(first)}, and can share only {others[0].need} with the "
                f"{self._number(others[0])}"
            )
        else:
            cells = counted(self.proof.prover.shown[first.at].need, "unopened cell")
            apart = " not proven safe" if self.proof.premises(deduction) else ""
            why = f"{self._number(first)} touches only {cells}{apart}"
        return f"The {why}, so {self._verdict(deduction.mines, deduction.safe)}."

    def why_safe(self, deduction: Deduction, cells: Collection[int]) -> str:
        verdict = self._verdict((), cells)
        if deduction.technique is Technique.ONE_NUMBER:
            (witness,) = deduction.witnesses
            mines = self.proof.premises(deduction)
            has = f"has its mine{'s' * (len(mines) > 1)} at {self._cells(mines)}"
            return (
                f"The {self._number(witness)} {has if mines else 'touches no mine'}, so {verdict}."
            )
        if deduction.technique is Technique.TWO_NUMBERS:
            return f"{self._two_numbers(deduction)}, so {verdict}."
        left = counted(self.proof.mines_left, "mine")
        if not deduction.witnesses:
            return f"Count the mines: the numbers already show where all are, so {verdict}."
        numbers = f"number{'s' * (len(deduction.witnesses) > 1)} at {self._places(deduction)}"
        uses_count = deduction.technique is Technique.MINE_COUNT
        if uses_count and deduction.groups:
            are = "is" if self.proof.mines_left == 1 else "are"
            return (
                f"Count the mines: apart from the certain ones there {are} {left} left, "
                f"all needed by the {numbers}. So {verdict}."
            )
        return (
            f"If {self._cells(cells)} were a mine, there would be no way to meet the {numbers}"
            f"{f' with the {left} left to find' if uses_count else ''}. So {verdict}."
        )

    def _two_numbers(self, deduction: Deduction) -> str:
        if len(deduction.witnesses) > 2:
            return (
                f"The numbers at {self._places(deduction)} need {deduction.pattern} more mines. "
                f"A 1 can share only 1 with a 2, so {self._verdict(deduction.mines, ())}. "
                "That is all that they need"
            )
        first, second = deduction.witnesses
        shared = self._cells(deduction.groups[0][0])
        start = f"The {self._needs(first)} among {shared}."
        if deduction.mines:
            start = (
                f"The {self._needs(first)}. {self._cells(deduction.mines)} can hold only "
                f"{len(deduction.mines)}, so {second.need} must be among {shared}."
            )
        return f"{start} That is all that the {self._number(second)} needs"

    def _verdict(self, mines: Collection[int], safe: Collection[int]) -> str:
        kinds = (mines, "is a mine", "are mines"), (safe, "is safe", "are safe")
        return ", and ".join(
            f"{self._cells(cells)} {one if len(cells) == 1 else many}"
            for cells, one, many in kinds
            if cells
        )

    def _cells(self, indexes: Iterable[int]) -> str:
        names = [self.name_cell(self.proof.grid.cell(index)) for index in sorted(indexes)]
        if len(names) > _LONGEST_LIST + 1:
            names[_LONGEST_LIST:] = [f"{len(names) - _LONGEST_LIST} more"]
        return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

    def _places(self, deduction: Deduction) -> str:
        return self._cells(witness.at for witness in deduction.witnesses)

    def _number(self, witness: Witness) -> str:
        return f"{self.proof.prover.shown[witness.at].need} at {self._cells([witness.at])}"

    def _needs(self, witness: Witness) -> str:
        has_some = witness.need < self.proof.prover.shown[witness.at].need
        need = counted(witness.need, "more mine" if has_some else "mine")
        return f"{self._number(witness)} needs {need}"
