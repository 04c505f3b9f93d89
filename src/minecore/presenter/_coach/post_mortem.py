"""Why a game was lost: the position before the fatal move, and what could be known there."""

from typing import NamedTuple

import attrs

from minecore._core.replay import Replay
from minecore._core.rules import Cell, is_standard
from minecore._core.view import View

from .._desk import name_cell
from .telling import Slide, slides_of, slides_of_hint


class PostMortem(NamedTuple):
    view: View
    fatal: Cell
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
    hint = hint_near(view, guess.wrong_flag or guess.cell, name_cell)
    slides = slides_of(proof_of(view, guess.cell))
    slides += [each for each in slides_of_hint(hint) if each._replace(target=None) not in slides]
    if not guess.forced:
        guess = attrs.evolve(guess, best=hint.move.cell)
    verdict = guess.describe(name_cell=name_cell)
    return PostMortem(view, guess.cell, verdict, slides, None if guess.forced else guess.best)
