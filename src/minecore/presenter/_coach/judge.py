"""Judging a move in practice, where only what is proven is right, however lucky the rest."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from minecore._core import (
    Action,
    Board,
    Cell,
    CellSet,
    Event,
    Ignored,
    Move,
    Tile,
    apply,
    flag,
    mine_rows,
    shown_rows,
    spread,
    unflag,
)
from minecore._roles import Role

from .telling import Slide, hint_slides, slides_of

if TYPE_CHECKING:
    from minecore.solver import Analysis


class Right(NamedTuple):
    board: Board
    events: list[Event]


class Wrong(NamedTuple):
    cell: Cell
    headline: str
    slides: list[Slide]


def judge(board: Board, move: Move) -> Right | Wrong:
    from minecore.solver import analyze
    from minecore.solver._explaining import proof_of

    after, events = apply(board, move)
    # A chord is as right as the flags round it, and only proven mines get one.
    if isinstance(events[0], Ignored) or move.action not in (Action.REVEAL, Action.FLAG):
        return Right(after, events)
    view, cell, opens = board.view(), move.cell, move.action is Action.REVEAL
    analysis = analyze(view)
    if cell in (analysis.safe if opens else analysis.mines):
        return Right(after, events)
    if cell in (analysis.mines if opens else analysis.safe):
        headline = "That cell is a mine" if opens else "That cell is safe"
        return Wrong(cell, headline, slides_of(proof_of(view, cell)))
    slides = [_other_way(board, analysis, cell, opens)]
    slides += hint_slides(view, cell) if analysis.safe else []
    return Wrong(cell, "That would be a guess", slides)


def _other_way(board: Board, analysis: "Analysis", cell: Cell, opens: bool) -> Slide:
    """A layout that fits every number, and in which the move goes wrong."""
    from minecore.solver import analyze

    if opens:
        for flagged in board.flags:
            board = unflag(board, flagged)[0]
        supposed = analyze(flag(board, cell)[0].view(), trust_flags=True)
    else:
        supposed = analyze(analysis.view.with_number(cell, min(analysis.outcomes(cell))))
    mines = mine_rows(supposed.sample(Random(0)))
    near = spread(shown_rows(analysis.view).opened)
    shaded = {*CellSet([a & b for a, b in zip(mines, near, strict=True)]), *[cell] * opens}
    marks = {each: Role.GROUP for each in shaded if analysis.view[each] is not Tile.FLAG}
    marks[cell] = marks.get(cell, Role.FAULT) | Role.FAULT
    where = "a mine in your cell" if opens and len(marks) == 1 else "mines under the shaded cells"
    return Slide(
        f"With {where}, every number would still be right. So your cell could "
        f"be {'a mine' if opens else 'safe'}: its chance of a mine is {analysis.percent(cell)}%.",
        marks,
    )
