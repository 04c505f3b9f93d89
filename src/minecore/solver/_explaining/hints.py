"""A move, with its reason in words that a beginner can follow."""

from collections.abc import Callable, Iterable

import attrs

from minecore._core.errors import counted
from minecore._core.masks import bits
from minecore._core.rules import Cell, FirstClick
from minecore._core.transitions import Action, Move
from minecore._core.view import Tile, View, shown_rows

from .._counting import CountedPosition, Position, Witness, count_position
from .._guessing import best_guess, guessed, playable, safest_guess, settled
from .proofs import Prover, Rule, Step

_LONGEST_LIST = 6
_MOST_SUPPORTS_TOLD = 2


@attrs.frozen
class Hint:
    """A `move`, the open `cells` whose numbers justify it, and the `reason` in plain words.

    `risk` is the chance of a mine in the move's cell: 0 unless the move is a guess.
    """

    move: Move
    cells: frozenset[Cell]
    reason: str
    risk: float = 0.0


def hint(view: View, *, name_cell: Callable[[Cell], str] = str) -> Hint:
    """The simplest safe move, a flag that is provably wrong, or else the best guess.

    `name_cell` gives a cell's name as the caller shows it.
    """
    found = count_position(settled(view))
    grid = found.position.grid
    safe = found.position.safe | found.proven(0)
    if not safe:
        return _guess_hint(view, found, name_cell)
    flags = grid.pack(shown_rows(view).flags)
    targets = set(bits(safe & flags or safe))
    position = playable(view)
    prover = Prover(position.witnesses(), position.unknown.bit_count(), position.total, targets)
    proof = prover.prove()
    target = min(proof.safe & targets)
    supports = prover.supports(proof)
    words = _Words(position, prover, name_cell)
    # A mine that the player has flagged needs no explaining.
    news = [step for step in supports if grid.mask(step.mines) & ~flags]
    sentences = [*words.groundwork(news), words.proof(proof, target)]
    action = Action.REVEAL
    if safe & flags:
        action = Action.UNFLAG
        sentences.insert(0, f"The flag at {words.cells([target])} is wrong.")
    numbers = {grid.cell(each.at) for step in (*supports, proof) for each in step.witnesses}
    return Hint(Move(action, grid.cell(target)), frozenset(numbers), " ".join(sentences))


def percent(chance: float) -> str:
    """A chance that never rounds to certainty unless it is certain."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def _guess_hint(view: View, found: CountedPosition, name_cell: Callable[[Cell], str]) -> Hint:
    cell = guessed(view, found, best_guess)
    risk = found.chances.get(found.position.grid.index(cell), found.free_chance)
    if not found.position.opened and view.rules.first_click is not FirstClick.UNPROTECTED:
        risk, reason = 0.0, f"Nothing is open yet. {name_cell(cell)} is a good place to start."
    else:
        exact = found.frontier.exact
        reason = (
            f"{'No cell is certainly safe' if exact else 'No safe cell was found'}, so you must "
            f"guess. The best guess is {name_cell(cell)}: its chance of a mine is "
            f"{'' if exact else 'about '}{percent(risk)}."
        )
        if found.chances.get(safest_guess(found), found.free_chance) < risk - 0.005:
            reason += " Another cell is safer, but this one gives a better chance to win."
    action = Action.REVEAL
    if view[cell] is Tile.FLAG:
        action, reason = Action.UNFLAG, f"{reason} Take your flag off it first."
    numbers = frozenset(each for each in view.neighbours(cell) if isinstance(view[each], int))
    return Hint(Move(action, cell), numbers, reason, risk)


class _Words:
    def __init__(
        self, position: Position, prover: Prover, name_cell: Callable[[Cell], str]
    ) -> None:
        self._position, self._prover, self._name_cell = position, prover, name_cell

    def cells(self, indexes: Iterable[int]) -> str:
        names = [self._name_cell(self._position.grid.cell(index)) for index in sorted(indexes)]
        if len(names) > _LONGEST_LIST + 1:
            names[_LONGEST_LIST:] = [f"{len(names) - _LONGEST_LIST} more"]
        return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))

    def groundwork(self, steps: list[Step]) -> list[str]:
        if len(steps) <= _MOST_SUPPORTS_TOLD:
            return [self._mines(step) for step in steps]
        mines = {index for step in steps for index in step.mines}
        numbers = {witness.at for step in steps for witness in step.witnesses}
        return [f"The numbers at {self.cells(numbers)} show that {self._are_mines(mines)}."]

    def proof(self, step: Step, target: int) -> str:
        name = self.cells([target])
        if step.rule is Rule.ONE_NUMBER:
            (witness,) = step.witnesses
            mines = self._prover.known_mines(witness)
            if not mines:
                return f"The {self._number(witness)} touches no mine, so {name} is safe."
            return (
                f"The {self._number(witness)} has its {'mine' if len(mines) == 1 else 'mines'} "
                f"at {self.cells(mines)}, so {name} is safe."
            )
        if step.rule is Rule.TWO_NUMBERS:
            first, second = step.witnesses
            shared = self.cells(set(first.cells) & set(second.cells))
            start = f"The {self._needs(first)} among {shared}."
            if step.mines:
                start = (
                    f"The {self._needs(first)}. {self.cells(step.mines)} can hold only "
                    f"{len(step.mines)}, so {second.need} must be among {shared}."
                )
            return f"{start} That is all that the {self._number(second)} needs, so {name} is safe."
        left = counted(self._position.total - len(self._prover.mines), "mine")
        numbers = self.cells(each.at for each in step.witnesses) if step.witnesses else ""
        if not numbers:
            return f"Count the mines: the numbers already show where all are, so {name} is safe."
        plural = "s" * (len(step.witnesses) > 1)
        if step.rule is Rule.MINE_COUNT:
            return (
                f"Count the mines: apart from the certain ones there {_is(left)} {left} left, "
                f"all needed by the number{plural} at {numbers}. So {name} is safe."
            )
        count = f" with the {left} left to find" if step.rule is Rule.GENERAL_WITH_COUNT else ""
        return (
            f"If {name} were a mine, there would be no way to meet the number{plural} "
            f"at {numbers}{count}. So {name} is safe."
        )

    def _mines(self, step: Step) -> str:
        first, *others = step.witnesses
        if not others:
            cells = counted(self._position.number(first.at), "unopened cell")
            return (
                f"The {self._number(first)} touches only {cells}, so {self._are_mines(step.mines)}."
            )
        return (
            f"The {self._needs(first)}, and can share only {others[0].need} with the "
            f"{self._number(others[0])}, so {self._are_mines(step.mines)}."
        )

    def _are_mines(self, indexes: set[int] | frozenset[int]) -> str:
        return f"{self.cells(indexes)} {'is a mine' if len(indexes) == 1 else 'are mines'}"

    def _number(self, witness: Witness) -> str:
        return f"{self._position.number(witness.at)} at {self.cells([witness.at])}"

    def _needs(self, witness: Witness) -> str:
        noun = "more mine" if self._prover.known_mines(witness) else "mine"
        return f"{self._number(witness)} needs {counted(witness.need, noun)}"


def _is(amount: str) -> str:
    return "are" if amount.endswith("s") else "is"
