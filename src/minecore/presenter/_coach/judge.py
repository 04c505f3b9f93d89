"""Judging a move in practice, where only what is proven is right, however lucky the rest."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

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
from minecore.pictures import Role
from minecore.solver import Analysis, analyze, proof_of

from .._wording import joined
from .slides import Slide, hint_slides, slides_of


class Right(NamedTuple):
    board: Board
    events: list[Event]


class Wrong(NamedTuple):
    headline: str
    # The mark on the player's cell, and the words that say which mark that is.
    marks: dict[Cell, Role]
    legend: str
    slides: list[Slide]


def judge(board: Board, move: Move, good_guesses: Collection[Cell] = ()) -> Right | Wrong:
    """To open one of `good_guesses` is right too. They must be alike, and most of them safe."""
    cell, opens = move.cell, move.action is Action.REVEAL
    if opens and cell in good_guesses:
        return Right(*apply(_with_luck(board, cell, good_guesses), move))
    after, events = apply(board, move)
    # A chord is as right as the flags round it, and only proven mines get one.
    if isinstance(events[0], Ignored) or move.action not in (Action.REVEAL, Action.FLAG):
        return Right(after, events)
    analysis = analyze(board.view())
    if cell in (analysis.safe if opens else analysis.mines):
        return Right(after, events)
    if cell in (analysis.mines if opens else analysis.safe):
        headline = "Your cell is a mine" if opens else "Your cell is safe"
        slides = _disproof(analysis, cell)
    else:
        headline = "There is a safer guess" if opens and good_guesses else "That would be a guess"
        slides = [_other_way(board, analysis, cell, opens), *_way_out(analysis, cell)]
    # A cell that was flagged may well be safe, so it gets no warning sign.
    if opens:
        return Wrong(headline, {cell: Role.FAULT}, "Your cell has the warning sign.", slides)
    return Wrong(headline, {cell: Role.MOVE}, "Your cell has the corner marks.", slides)


def _with_luck(board: Board, cell: Cell, alike: Collection[Cell]) -> Board:
    """A good choice is not punished: a mine in `cell` moves to another where it counts the same."""
    if cell not in board.mines:
        return board
    mines = {*board.mines, next(each for each in alike if each not in board.mines)} - {cell}
    return Board.from_mines(board.rules, mines, opened=board.opened, flags=board.flags)


def _disproof(analysis: Analysis, cell: Cell) -> list[Slide]:
    """The proof of `cell`, in which each step says whether it is about that cell."""
    *before, last = slides_of(proof_of(analysis.view, cell))
    if before:
        before[0] = before[0]._replace(
            text=joined("The proof starts at another cell.", before[0].text)
        )
        last = last._replace(text=joined("Now for your cell.", last.text))
    return [*before, last]


def _way_out(analysis: Analysis, cell: Cell) -> list[Slide]:
    if not analysis.safe:
        return []
    first, *rest = hint_slides(analysis.view, cell)
    text = joined("A second cell is proven safe, and this is how.", first.text)
    return [first._replace(text=text, spoken=""), *rest]


def _other_way(board: Board, analysis: Analysis, cell: Cell, opens: bool) -> Slide:
    """A layout that fits every number, and in which the move goes wrong."""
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
    where = "mines under the shaded cells" if len(marks) > 1 else "a mine under the shaded cell"
    return Slide(
        f"With {where if marks else 'no mine in your cell'}, every number would still be right. "
        f"So your cell could be {'a mine' if opens else 'safe'}: its chance of a mine is "
        f"{analysis.percent(cell)}%.",
        marks,
    )
