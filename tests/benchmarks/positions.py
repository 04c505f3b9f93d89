"""What a bot pays to sample, probe and export the reference positions from play."""

from random import Random
from statistics import median

import numpy

import minecore as mc
from minecore.solver import analyze

from . import Figure
from ._reference import ABSENT, cpu_seconds, first_sight, reference_views

REPEATS = 20


def per_call(work, *arguments):
    work(*arguments)
    return cpu_seconds(lambda: [work(*arguments) for _ in range(REPEATS)]) / REPEATS


def plain_reveal(board):
    """A safe cell that shows a number, so that nothing spreads."""
    view = board.view()
    for cell in view:
        if cell not in board.opened and cell not in board.mines:
            after, _ = mc.reveal(board, cell)
            if after.status is mc.Status.PLAYING and len(after.opened) == len(board.opened) + 1:
                return cell, after.view()[cell]
    return None


def as_arrays(found):
    return numpy.asarray(found.view), numpy.asarray(found)


def timings(view, rng):
    """For each measure, our time and its yardstick's."""
    counting = min(first_sight(analyze, view) for _ in range(3))
    found = analyze(view)
    yield "asarray", min(first_sight(as_arrays, analyze(view)) for _ in range(3)), counting
    undecided = [cell for cell, chance in found.probability.items() if 0 < chance < 1]
    if undecided:
        cells = rng.choices(undecided, k=5)
        yield "outcomes", cpu_seconds(lambda: list(map(found.outcomes, cells))) / 5, counting
    dealing = per_call(mc.new_board, view.rules, 1)
    yield "sample", per_call(found.sample, rng), dealing
    board = found.sample(rng)
    if plain := plain_reveal(board):
        cell, number = plain
        revealing = per_call(mc.reveal, board, cell)
        yield "with_number", per_call(view.with_number, cell, number), revealing


def figures():
    if not (views := reference_views("play")):
        print(f"positions are not timed: {ABSENT}")
        return
    rng = Random(1)
    rows = [row for view in views for row in timings(view, rng)]
    for measure, name, bound in (
        ("sample", "a further sample, time / new_board's", 15),
        ("outcomes", "outcomes of one cell, time / analyze's", 3),
        ("with_number", "with_number, time / a plain reveal's", 15),
        ("asarray", "asarray of a view and its analysis, time / analyze's", 0.5),
    ):
        ours, theirs = (median(row[side] for row in rows if row[0] == measure) for side in (1, 2))
        detail = f"{ours * 1e6:.1f} and {theirs * 1e6:.1f} µs"
        yield Figure(name, ours / theirs, detail, at_most=bound)
