"""A move, with a proof that a beginner can follow."""

from collections.abc import Callable

import attrs

from minecore._core import (
    Action,
    Cell,
    CellSet,
    FirstClick,
    Move,
    Tile,
    View,
    checked_cell,
    shown_rows,
)

from .._counting import CountedPosition, Position, count_position
from .._guessing import best_guess, guessed, playable, safest_guess
from .proofs import proof_of_mine, simplest_proof
from .reasons import reason_of
from .steps import Step, Technique
from .telling import steps_of


@attrs.frozen
class Hint:
    """A `move`, the open `cells` whose numbers justify it, and the `reason` in plain words.

    `risk` is the chance of a mine in the move's cell: 0 unless the move is a guess. `steps` is
    the same reason as data, to be shown on the board one at a time.
    """

    move: Move
    cells: frozenset[Cell]
    reason: str
    risk: float = 0.0
    steps: tuple[Step, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)

    @property
    def technique(self) -> Technique:
        """The hardest technique of any step. With no step, nothing is proven."""
        return max((step.technique for step in self.steps), default=Technique.GUESS)


def hint(view: View, *, name_cell: Callable[[Cell], str] = str) -> Hint:
    """The simplest safe move, a flag that is provably wrong, or else the best guess.

    `name_cell` gives a cell's name as the caller shows it.

    >>> import minecore as mc
    >>> found = hint(mc.View.from_text("1.1.", mines=1))
    >>> found.move
    Move(Action.REVEAL, (0, 3))
    >>> for step in found.steps:
    ...     print(step.text)
    The ringed 1 touches only one unopened cell, so it is a mine.
    The ringed 1 already has its mine, so its other cell is safe.
    """
    return _hint(view, None, name_cell)


def hint_near(view: View, cell: Cell, name_cell: Callable[[Cell], str] = str) -> Hint:
    """Of the simplest safe moves, one near `cell`. A wrong flag elsewhere does not come first."""
    return _hint(view, checked_cell(cell, view.rules), name_cell)


def proof_of(view: View, cell: Cell) -> tuple[Step, ...]:
    """Why `cell` is safe, or why it is a mine. There are no steps if neither is proven."""
    shown, found = _counted(view)
    settled, flags = found.position, CellSet(shown_rows(view).flags)
    index = shown.grid.index(checked_cell(cell, view.rules))
    bit = 1 << index
    if bit & found.all_safe():
        return steps_of(simplest_proof(shown, settled, bit, flags), flags)
    if bit & found.all_mines():
        return steps_of(proof_of_mine(shown, settled, index, flags), flags)
    return ()


def percent(chance: float) -> str:
    """A chance that never rounds to certainty unless it is certain."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def _counted(view: View) -> tuple[Position, CountedPosition]:
    shown = playable(view)
    settled = attrs.evolve(shown)
    settled.settle()
    return shown, count_position(settled)


def _hint(view: View, near: Cell | None, name_cell: Callable[[Cell], str]) -> Hint:
    shown, found = _counted(view)
    safe = found.all_safe()
    if not safe:
        return _guess_hint(view, found, name_cell)
    grid, flag_rows = shown.grid, shown_rows(view).flags
    flags = CellSet(flag_rows)
    wrong_flags = 0 if near else safe & grid.pack(flag_rows)
    proof = simplest_proof(shown, found.position, wrong_flags or safe, flags, near)
    cell, action = grid.cell(proof.target), Action.REVEAL
    reason, steps = reason_of(proof.abridged(), flags, name_cell), steps_of(proof, flags)
    if cell in flags:
        action, reason = Action.UNFLAG, f"The flag at {name_cell(cell)} is wrong. {reason}"
        text = f"{steps[-1].text.removesuffix('.')}: a flag there is wrong."
        steps = (*steps[:-1], attrs.evolve(steps[-1], text=text))
    numbers = frozenset(
        grid.cell(witness.at)
        for deduction in (*proof.abridged().supports(), proof.last)
        for witness in deduction.witnesses
    )
    return Hint(Move(action, cell), numbers, reason, steps=steps)


def _guess_hint(view: View, found: CountedPosition, name_cell: Callable[[Cell], str]) -> Hint:
    cell = guessed(view, found, best_guess)
    risk = found.chance(found.position.grid.index(cell))
    if not found.position.opened and view.rules.first_click is not FirstClick.UNPROTECTED:
        risk, reason = 0.0, f"Nothing is open yet. {name_cell(cell)} is a good place to start."
        text = "Nothing is open yet, and the marked cell is a good place to start"
    else:
        exact = found.frontier.exact
        stuck = "No cell is certainly safe" if exact else "No safe cell was found"
        chance = f"its chance of a mine is {'' if exact else 'about '}{percent(risk)}"
        reason = f"{stuck}, so you must guess. The best guess is {name_cell(cell)}: {chance}."
        text = f"{stuck}, and the marked cell is the best guess: {chance}"
        if found.chance(safest_guess(found)) < risk - 0.005:
            reason += " Another cell is safer, but this one gives a better chance to win."
            text += " (a safer cell wins less often)"
    action = Action.REVEAL
    if view[cell] is Tile.FLAG:
        action, reason = Action.UNFLAG, f"{reason} Take your flag off it first."
        text += "; take your flag off it first"
    numbers = frozenset(each for each in view.neighbours(cell) if isinstance(view[each], int))
    step = Step(technique=Technique.GUESS, text=f"{text}.")
    return Hint(Move(action, cell), numbers, reason, risk, steps=(step,))
