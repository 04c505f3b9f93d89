"""A proof as steps to show on the board: which steps there are, what each marks, and what it says.

A step is one sentence, which points at the marks and names no coordinates. Numbers on the board are
written in digits and counts in words, so that neither is taken for the other: "the ringed 2 already
has its two mines". Cells beyond an open side count in the words, but cannot be marked.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Set
from itertools import filterfalse, groupby

import attrs

from minecore._core import Cell, CellSet

from .._counting import Witness
from .deductions import Deduction, Technique
from .proofs import Proof

_MOST_MINES_TOLD_APART = 2
_MOST_STEPS = 5
_AGAIN = "Likewise", "Again", "Once more", "And again"
_REPEATED = re.compile(f"^({'|'.join(_AGAIN)}), ")
_NUMERALS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
# For each pattern: where the numbers show it, and where they do so only after the known mines.
_ROW_PATTERNS = {
    "1-2-1": (
        "each ringed 1 can share just one of the 2's mines, so the cells facing the 1s are mines",
        "each ringed end allows the middle only one more, so the new mines face the ends",
    ),
    "1-2-2-1": (
        "each ringed 1 can share just one of its 2's mines, so the cells facing the 2s are mines",
        "each ringed end allows its neighbour only one more, so the new mines face the middle",
    ),
}


@attrs.frozen(kw_only=True)
class Step:
    """One step of a proof, to be shown on the board.

    `text` is one sentence without coordinates. It calls the open cells in `numbers` ringed, and
    the cells of `groups` shaded; each group holds exactly so many mines. `safe` and `mines` are
    what the step proves, with the proven cells that it leans on. `pattern` is a name that players
    know, such as "1-2-1".

    >>> import minecore as mc
    >>> from minecore.solver import hint
    >>> (step,) = hint(mc.View.from_text("...\\n121", mines=2)).steps
    >>> step.pattern, sorted(step.mines), sorted(step.safe)
    ('1-2-1', [(0, 0), (0, 2)], [(0, 1)])
    """

    technique: Technique
    text: str
    pattern: str | None = None
    numbers: Set[Cell] = frozenset()
    safe: Set[Cell] = frozenset()
    mines: Set[Cell] = frozenset()
    groups: tuple[tuple[Set[Cell], int], ...] = ()


def steps_of(proof: Proof, flags: Set[Cell]) -> tuple[Step, ...]:
    """At most `_MOST_STEPS` steps: the start of a longer proof is summed up."""
    supports = proof.supports(flags)
    plain = {
        each
        for each in supports
        if each.technique is Technique.ONE_NUMBER and each.mines and not proof.premises(each)
        if not proof.reaches_unseen(each)
    }
    steps = []
    if len(plain) > _MOST_MINES_TOLD_APART:
        text = "Each ringed number touches only as many unopened cells as it shows: all are mines."
        steps.append(_joined([_step(proof, each) for each in plain], text))
        supports = [each for each in supports if each not in plain]
    told = [_step(proof, each) for each in supports]
    for marks_a_cell, group in groupby(told, key=lambda step: bool(step.safe or step.mines)):
        run = list(group)
        text = "The ringed numbers decide some of the cells beyond the edge."
        steps += run if marks_a_cell or len(run) == 1 else [_joined(run, text)]
    last = _step(proof, proof.last)
    if proof.target in proof.last.safe and proof.grid.cell(proof.target) in flags:
        last = attrs.evolve(last, text=f"{last.text.removesuffix('.')}: a flag there is wrong.")
    steps.append(last)
    if len(steps) > _MOST_STEPS:
        start = slice(len(steps) - _MOST_STEPS + 1)
        text = "Taken a few at a time, the ringed numbers decide the marked cells."
        steps[start] = [_joined(steps[start], text)]
    return without_repeats(steps)


def without_repeats(steps: Iterable[Step]) -> tuple[Step, ...]:
    """The steps, with each sentence that has come before opened by a word that says so."""
    said: Counter[str] = Counter()
    told = []
    for step in steps:
        # Steps that come from two proofs may have such a word already.
        plain = _REPEATED.sub("", step.text)
        plain = f"{plain[0].lower()}{plain[1:]}"
        times = said[plain]
        text = f"{_AGAIN[(times - 1) % len(_AGAIN)]}, {plain}" if times else plain
        said[plain] += 1
        text = f"{text[0].upper()}{text[1:]}"
        told.append(step if text == step.text else attrs.evolve(step, text=text))
    return tuple(told)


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
        in_sight = filterfalse(proof.is_unseen, indexes) if grid.unseen else indexes
        return frozenset(map(grid.cell, in_sight))

    if any(proof.is_unseen(index) for group, _ in deduction.groups for index in group):
        # A group cannot be shaded in part, so this argument goes untold.
        deduction = attrs.evolve(deduction, groups=(), pattern=None)
    premises = set(proof.premises(deduction))
    known_mines = set(filter(prover.is_mine, premises))
    known_safe = premises - known_mines
    mines: Set[Cell] = cells(deduction.mines | known_mines)
    if deduction.technique is Technique.ONE_NUMBER:
        # The words speak of all its unopened cells, even if another number proved some first.
        unopened = frozenset(prover.shown[deduction.witnesses[0].at].cells)
        if deduction.mines:
            mines = cells(unopened - known_safe)
        else:
            deduction = attrs.evolve(deduction, safe=unopened - known_mines)
    elif deduction.technique is Technique.MINE_COUNT:
        mines = CellSet(grid.unpack(proof.counted_mines | grid.mask(deduction.mines)))
    return Step(
        technique=deduction.technique,
        text=_sentence_of(proof, deduction, known_mines=known_mines, known_safe=known_safe),
        pattern=deduction.pattern,
        numbers=cells(witness.at for witness in deduction.witnesses),
        safe=cells(deduction.safe | known_safe),
        mines=mines,
        groups=tuple((cells(group), count) for group, count in deduction.groups),
    )


def _sentence_of(
    proof: Proof, deduction: Deduction, *, known_mines: Collection[int], known_safe: Collection[int]
) -> str:
    """A deduction in words. The known cells are those that it leans on, which are marked too."""
    writer = _SentenceWriter(proof, deduction)
    if deduction.technique is Technique.ONE_NUMBER:
        text = writer.one_number(len(known_safe))
    elif deduction.technique is Technique.MINE_COUNT:
        text = f"count the mines: {writer.mine_count()}"
    else:
        known = "known cells" if known_safe else "known mines" if known_mines else ""
        text = _opening(deduction.pattern, known) + writer.several_numbers()
    if proof.reaches_unseen(deduction):
        text += ", counting cells beyond the edge"
    return f"{text[0].upper()}{text[1:]}."


@attrs.frozen
class _SentenceWriter:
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
        if deduction.pattern in _ROW_PATTERNS:
            as_shown, reduced = _ROW_PATTERNS[deduction.pattern]
            is_shown = all(self._shown(each) == each.need for each in deduction.witnesses)
            return f"{as_shown if is_shown else reduced} and the rest is safe"
        if deduction.groups:
            return self._pair() if deduction.technique is Technique.TWO_NUMBERS else self._trio()
        if self.proof.reaches_unseen(deduction):
            if all(map(self.proof.is_unseen, deduction.decided)):
                return "the ringed numbers decide some cells that are out of sight"
            return "the ringed numbers can be satisfied only with the marked cells as shown"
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
