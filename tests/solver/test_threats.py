"""Coin tosses that may yet come, against lists of all the layouts."""

from math import prod

import pytest

import minecore as mc
from minecore.solver import analyze, best_move
from minecore.solver._counting import Position, count_frontier, count_position
from minecore.solver._guessing.coin_tosses import GuessPosition
from minecore.solver._guessing.threats import Threats, likely_swaps
from support import cells_of
from support.reference import around, fitting_layouts


def stuck_views(rules, games):
    for seed in range(games):
        board, _ = mc.reveal(mc.new_board(rules, seed), (0, 0))
        while board.status is mc.Status.PLAYING:
            view = board.view()
            if not analyze(view).safe and len(view) - len(board.opened) <= 15:
                yield view
            board, _ = mc.apply(board, best_move(view))


def numbers(layout, view, but):
    return {
        cell: len(layout.intersection(around(cell, view.height, view.width)))
        for cell in cells_of(view.rules)
        if cell not in layout and cell not in but
    }


@pytest.mark.parametrize("size", [(4, 5, 5), (3, 7, 5), (5, 5, 6)])
def test_a_threat_is_a_coin_toss_and_its_chance_is_exact(size):
    lengths = set()
    for view in stuck_views(mc.Rules(*size), 60):
        stuck = GuessPosition(count_position(Position.of(view).settled()))
        layouts = set(fitting_layouts(view)[1])
        threatened = []
        for swap in likely_swaps(stuck)[:8]:
            first, second, seals = ({*map(stuck.grid.cell, cells)} for cells in swap[1:])
            both = first | second
            tosses = {each for each in layouts if seals <= each and each & both in (first, second)}
            for each in tosses:
                assert each ^ both in layouts
                assert numbers(each, view, both) == numbers(each ^ both, view, both)
                lengths.add(len(both))
            threatened.append((both, tosses))
        frontier = count_frontier(stuck.witnesses, stuck.undecided.bit_count(), stuck.mines)
        threats = Threats(stuck, frontier)
        for cell in cells_of(view.rules):
            index, safe = stuck.grid.index(cell), {each for each in layouts if cell not in each}
            if stuck.undecided >> index & 1:
                left = [len(tosses & safe) for both, tosses in threatened if cell not in both]
                expected = prod(1 - count / len(safe) / 2 for count in left)
                assert threats.survival(index) == pytest.approx(expected), view
    assert {2, 4} <= lengths
