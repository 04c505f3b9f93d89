"""Finding the simplest proof that a cell is safe."""

import enum
from collections.abc import Iterator
from typing import NamedTuple

from .._counting import UnmetError, Witness, Witnesses, by_cell, count_frontier, given, split

# In steps of the sweep, for making a general proof smaller.
_BUDGET = 300_000
_TARGETS_TRIED = 4
_FEW_MINES = 4


class Rule(enum.IntEnum):
    ONE_NUMBER = enum.auto()
    TWO_NUMBERS = enum.auto()
    MINE_COUNT = enum.auto()
    GENERAL = enum.auto()
    GENERAL_WITH_COUNT = enum.auto()


class Step(NamedTuple):
    """By `rule`, these `witnesses` prove `safe` cells and `mines`. Known mines are left out."""

    rule: Rule
    witnesses: Witnesses
    safe: frozenset[int]
    mines: frozenset[int]


class Prover:
    """Collects proven mines, simplest rule first, until one of the `targets` is proven safe."""

    def __init__(self, witnesses: Witnesses, unknown: int, total: int, targets: set[int]) -> None:
        self._original = {witness.at: witness for witness in witnesses}
        self._witnesses = witnesses
        self._unknown, self._total, self._targets = unknown, total, targets
        self._budget = _BUDGET
        self.mines: dict[int, Step] = {}

    def prove(self) -> Step:
        rules = self._single, self._pairs, self._count
        while True:
            for rule in rules:
                steps = list(rule())
                if proofs := [step for step in steps if not self._targets.isdisjoint(step.safe)]:
                    return min(proofs, key=lambda step: len(self.supports(step)))
                if self._learn(steps):
                    break
            else:
                return self._general()

    def known_mines(self, witness: Witness) -> list[int]:
        """The mines that had been taken out of `witness` when it was used."""
        return [index for index in self._original[witness.at].cells if index not in witness.cells]

    def supports(self, step: Step) -> list[Step]:
        """The earlier steps that `step` stands on, in an order in which they can be told."""
        needed = {step}
        # The count rests on every known mine, which is worth telling only if they are few.
        uses_count = step.rule in (Rule.MINE_COUNT, Rule.GENERAL_WITH_COUNT)
        if uses_count and len(self.mines) <= _FEW_MINES:
            needed.update(self.mines.values())
        pending = list(needed)
        while pending:
            for witness in pending.pop().witnesses:
                earlier = {self.mines[index] for index in self.known_mines(witness)} - needed
                needed |= earlier
                pending += earlier
        return sorted(needed - {step}, key=lambda each: (each.rule, each.witnesses))

    def _learn(self, steps: list[Step]) -> bool:
        found = {index: step for step in reversed(steps) for index in step.mines}
        self.mines.update(found)
        self._witnesses = given(self._witnesses, set(), set(found)) or ()
        return bool(found)

    def _single(self) -> Iterator[Step]:
        nothing: frozenset[int] = frozenset()
        for witness in self._witnesses:
            if not witness.need:
                yield Step(Rule.ONE_NUMBER, (witness,), frozenset(witness.cells), nothing)
            elif witness.need == len(witness.cells):
                yield Step(Rule.ONE_NUMBER, (witness,), nothing, frozenset(witness.cells))

    def _pairs(self) -> Iterator[Step]:
        touching = by_cell(self._witnesses)
        for first in self._witnesses:
            cells = frozenset(first.cells)
            for second in sorted({other for index in cells for other in touching[index]}):
                own, others = cells.difference(second.cells), frozenset(second.cells) - cells
                if first.need - second.need == len(own) and (own or others):
                    yield Step(Rule.TWO_NUMBERS, (first, second), others, own)

    def _count(self) -> Iterator[Step]:
        """Numbers with no cell in common that use up all the mines left."""
        for tie in 1, -1:
            chosen: list[Witness] = []
            covered: set[int] = set()
            for witness in sorted(self._witnesses, key=lambda w: (-w.need, tie * len(w.cells))):
                if witness.need and covered.isdisjoint(witness.cells):
                    chosen.append(witness)
                    covered.update(witness.cells)
            if sum(witness.need for witness in chosen) == self._total - len(self.mines):
                safe = frozenset(self._targets - covered)
                yield Step(Rule.MINE_COUNT, tuple(sorted(chosen)), safe, frozenset())

    def _general(self) -> Step:
        groups = split(self._witnesses)
        home = {index: group for group in groups for witness in group for index in witness.cells}
        targets = sorted(self._targets, key=lambda index: (len(home.get(index, ())) or 1e9, index))
        proofs = []
        for target in targets[:_TARGETS_TRIED]:
            rule, witnesses = Rule.GENERAL, home.get(target, ())
            if not self._contradicts(witnesses, target, rule):
                rule, witnesses = Rule.GENERAL_WITH_COUNT, self._witnesses
            witnesses = self._pruned(witnesses, target, rule)
            proofs.append(Step(rule, witnesses, frozenset([target]), frozenset()))
        return min(proofs, key=lambda step: (step.rule, len(step.witnesses)))

    def _pruned(self, witnesses: Witnesses, target: int, rule: Rule) -> Witnesses:
        """Drop numbers while the proof holds: many at a time at first, and at last one by one."""
        chunk = len(witnesses)
        while chunk > 1:
            chunk //= 2
            start = 0
            while start < len(witnesses) and self._budget > 0:
                fewer = witnesses[:start] + witnesses[start + chunk :]
                if self._contradicts(fewer, target, rule):
                    witnesses = fewer
                else:
                    start += chunk
        return witnesses

    def _contradicts(self, witnesses: Witnesses, target: int, rule: Rule) -> bool:
        """Whether a mine at `target` leaves no layout."""
        self._budget -= 10 * len(witnesses)
        remaining = given(witnesses, set(), {target})
        if remaining is None:
            return True
        known = len(self.mines) + 1
        try:
            frontier = count_frontier(remaining, self._unknown - known, self._total - known)
        except UnmetError:
            return True
        self._budget -= frontier.work
        return rule is Rule.GENERAL_WITH_COUNT and frontier.chances is None
