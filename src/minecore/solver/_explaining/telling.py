"""A proof as steps to show on the board: which steps there are, and what each of them marks."""

from collections.abc import Iterable, Set

from minecore._core import Cell, CellSet

from .proofs import Proof
from .sentences import sentence_of
from .steps import Deduction, Step, Technique

_MOST_MINES_TOLD_APART = 2
_MOST_STEPS = 5


def steps_of(proof: Proof, flags: Set[Cell]) -> tuple[Step, ...]:
    """At most `_MOST_STEPS` steps: the start of a longer proof is summed up."""
    supports = proof.supports(flags)
    plain = {
        each
        for each in supports
        if each.technique is Technique.ONE_NUMBER and each.mines and not proof.premises(each)
    }
    steps = []
    if len(plain) > _MOST_MINES_TOLD_APART:
        text = "Each ringed number touches only as many unopened cells as it shows: all are mines."
        steps.append(_joined([_step(proof, each) for each in plain], text))
        supports = [each for each in supports if each not in plain]
    steps += [_step(proof, each) for each in (*supports, proof.last)]
    if len(steps) > _MOST_STEPS:
        start = slice(len(steps) - _MOST_STEPS + 1)
        text = "Taken a few at a time, the ringed numbers decide the marked cells."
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


def _step(proof: Proof, deduction: Deduction) -> Step:
    grid, prover = proof.grid, proof.prover

    def cells(indexes: Iterable[int]) -> frozenset[Cell]:
        return frozenset(map(grid.cell, indexes))

    premises = set(proof.premises(deduction))
    known_mines = set(filter(prover.is_mine, premises))
    known_safe = premises - known_mines
    mines: Set[Cell] = cells(deduction.mines | known_mines)
    if deduction.technique is Technique.ONE_NUMBER and deduction.mines:
        # The words speak of all its unopened cells, even if another number proved some first.
        mines = cells(set(prover.shown[deduction.witnesses[0].at].cells) - known_safe)
    elif deduction.technique is Technique.MINE_COUNT:
        mines = CellSet(grid.unpack(proof.counted_mines | grid.mask(deduction.mines)))
    return Step(
        technique=deduction.technique,
        text=sentence_of(proof, deduction, known_mines=known_mines, known_safe=known_safe),
        pattern=deduction.pattern,
        numbers=cells(witness.at for witness in deduction.witnesses),
        safe=cells(deduction.safe | known_safe),
        mines=mines,
        groups=tuple((cells(group), count) for group, count in deduction.groups),
    )
