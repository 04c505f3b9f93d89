"""Going through a game with the solver: where the player guessed, and whether they had to."""

from collections.abc import Callable, Iterable, Set

import attrs

from ._core.board import Board, is_started, shown_in_play
from ._core.errors import require
from ._core.replay import Replay
from ._core.rules import Cell, FirstClick, is_standard, neighbours
from ._core.transitions import Action, Move, apply
from ._core.view import Tile
from .solver import Analysis, analyze, best_move
from .solver._explaining import percent

__all__ = ["Guess", "review"]


@attrs.frozen(kw_only=True)
class Guess:
    """A move that opened `cell` when it was not proven safe, with a `risk` of a mine.

    `step` counts the replay's moves from 1. `best` is the cell that `best_move` would have
    chosen. The guess was `forced` if no cell was proven safe, and `lost` if it hit a mine. If
    `exact` is false, the risks are estimates.
    """

    step: int
    time: float
    cell: Cell
    risk: float
    best: Cell
    best_risk: float
    forced: bool
    lost: bool
    exact: bool

    def describe(self, *, name_cell: Callable[[Cell], str] = str) -> str:
        """The guess in plain words."""
        cell, best = name_cell(self.cell), name_cell(self.best)
        odds = f"{'' if self.exact else 'about '}{percent(self.risk)}"
        if self.risk == 1:
            verdict = f"{cell} was provably a mine"
        else:
            verdict = f"the chance of a mine at {cell} was {odds}"
        if not self.forced:
            return f"A safe cell was left at {best}; {verdict}."
        text = f"{'A' if self.risk == 1 else 'The'} guess was forced: {verdict}."
        if self.best_risk < self.risk - 0.005:
            text += f" The best guess was {best}, at {percent(self.best_risk)}."
        return text


def review(replay: Replay) -> list[Guess]:
    """Every guess in a game, in order. A protected first click is none."""
    require(replay, Replay, "replay")
    guesses = []
    proven: Set[Cell] = frozenset()
    for step, (timed, board) in enumerate(zip(replay.moves, replay.boards(), strict=False), 1):
        # A proof stays true, so most moves need no new analysis.
        if all(cell in proven for cell in _risked(board, timed.move)):
            continue
        analysis = analyze(board.view())
        proven = analysis.safe
        if guess := _judge(board, timed.move, analysis, step, timed.time):
            guesses.append(guess)
    return guesses


def _explain_loss(board: Board, moves: Iterable[Move], name_cell: Callable[[Cell], str]) -> str:
    """The verdict on whichever of `moves` hit a mine."""
    for move in moves if is_standard(board.rules) else ():
        after = apply(board, move)[0]
        if after._hit and (guess := _judge(board, move, analyze(board.view()))):
            return guess.describe(name_cell=name_cell)
        board = after
    return "A mine was hit."


def _risked(board: Board, move: Move) -> list[Cell]:
    """The cells that `move` opens without being promised that they are safe."""
    if move.action not in (Action.REVEAL, Action.CHORD) or apply(board, move)[0] is board:
        return []
    protected = board.rules.first_click is not FirstClick.UNPROTECTED
    if protected and not is_started(board) and move.cell not in board.mines:
        return []
    cells = [move.cell] if move.action is Action.REVEAL else neighbours(move.cell, board.rules)
    return [cell for cell in cells if shown_in_play(board, cell) in (Tile.HIDDEN, Tile.QUESTION)]


def _judge(
    board: Board, move: Move, analysis: Analysis, step: int = 0, time: float = 0.0
) -> Guess | None:
    chance = analysis.probability
    cells = [cell for cell in _risked(board, move) if chance[cell]]
    if not cells:
        return None
    cell = max(cells, key=lambda each: (each in board.mines, chance[each]))
    if analysis.safe:
        best = min(analysis.safe, key=lambda safe: abs(safe[0] - cell[0]) + abs(safe[1] - cell[1]))
    else:
        best = best_move(analysis.view).cell
    return Guess(
        step=step,
        time=time,
        cell=cell,
        risk=chance[cell],
        best=best,
        best_risk=chance[best],
        forced=not analysis.safe,
        lost=cell in board.mines,
        exact=analysis.exact,
    )
