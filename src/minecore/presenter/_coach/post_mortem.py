"""Why a game was lost: the position before the fatal move, and what could be known there."""

from typing import NamedTuple

import attrs

from minecore._core import Cell, Replay, View, is_standard
from minecore._roles import Role

from .._desk import name_cell
from .telling import Slide, slides_of, slides_of_hint

_SAFE_CELL_LEFT = "A safe cell was left"


class PostMortem(NamedTuple):
    view: View
    fatal: Cell
    headline: str
    verdict: str
    slides: list[Slide]
    # A cell that was proven safe, unless the guess was forced.
    safe: Cell | None


def post_mortem(replay: Replay) -> PostMortem | None:
    """For a game whose last move hit a mine. Nothing can be said of a variant."""
    from minecore.review import review
    from minecore.solver._explaining import hint_near, proof_of

    if not replay.moves or not is_standard(replay.board.rules):
        return None
    before = replay.board_at(len(replay.moves) - 1)
    guesses = review(Replay(before, replay.moves[-1:], fair=replay.fair))
    if not guesses:
        return None
    guess, view = guesses[-1], before.view()
    if replay.start is not None and not before.opened:
        verdict = (
            f"This board was meant to be opened at the marked cell, {name_cell(replay.start)}."
        )
        slide = Slide(verdict, {replay.start: Role.SAFE})
        return PostMortem(view, guess.cell, _SAFE_CELL_LEFT, verdict, [slide], replay.start)
    hint = hint_near(view, guess.wrong_flag or guess.cell, name_cell)
    # After a chord, the lesson is the wrong flag. Otherwise it is the mine, if that was proven.
    slides = [] if guess.wrong_flag else slides_of(proof_of(view, guess.cell))
    slides += [each for each in slides_of_hint(hint) if each._replace(target=None) not in slides]
    if not guess.forced:
        guess = attrs.evolve(guess, best=hint.move.cell)
    verdict = guess.describe(name_cell=name_cell)
    headline = "No cell was safe" if guess.forced else _SAFE_CELL_LEFT
    headline = "A flag was wrong" if guess.wrong_flag else headline
    safe = None if guess.forced else guess.best
    return PostMortem(view, guess.cell, headline, verdict, slides, safe)
