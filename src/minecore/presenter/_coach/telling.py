"""A proof as a player sees it: one sentence at a time, with marks on the board."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from minecore._core import Cell, View
from minecore._roles import Role, roles_in

from .._desk import name_cell

if TYPE_CHECKING:
    from minecore.solver import Hint, Step


class Slide(NamedTuple):
    text: str
    marks: Mapping[Cell, Role]
    # The cell to play, if this is where the proof leads.
    target: Cell | None = None


def slides_of(steps: "Iterable[Step]") -> list[Slide]:
    return [Slide(step.text, roles_in(step)) for step in steps]


def slides_of_hint(hint: "Hint", *, fair: bool = False) -> list[Slide]:
    from minecore.solver import Technique

    *slides, last = slides_of(hint.steps)
    cell = hint.move.cell
    if hint.technique is Technique.GUESS:
        promise = " With fair play, this guess is safe." if fair and hint.risk else ""
        last = Slide(last.text + promise, {**last.marks, cell: Role.GUESS})
    return [*slides, last._replace(target=cell)]


def hint_slides(view: View, near: Cell | None = None, *, fair: bool = False) -> list[Slide]:
    from minecore.solver import hint
    from minecore.solver._explaining import hint_near

    found = hint(view) if near is None else hint_near(view, near, name_cell)
    return slides_of_hint(found, fair=fair)
