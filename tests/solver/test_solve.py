"""The counter on any cells, against brute force."""

import pickle
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore.solver import ImpossiblePositionError, analyze, prove, solve
from support.positions import clues_of, lattice, scattered, small_views

KING = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
HEXAGON = [step for step in KING if step[0] != step[1]]
KNIGHT = [(r, c) for r, c in product(range(-2, 3), repeat=2) if abs(r * c) == 2]
CUBE = [step for step in product((-1, 0, 1), repeat=3) if any(step)]


def grid(sides, steps, *, wraps=False, holes=()):
    """Each cell's neighbours."""
    cells = [cell for cell in product(*map(range, sides)) if cell not in holes]

    def moved(cell, step):
        places = zip(cell, step, sides, strict=True)
        return tuple((at + by) % side if wraps else at + by for at, by, side in places)

    return {cell: {moved(cell, step) for step in steps}.intersection(cells) for cell in cells}


GRIDS = {
    "torus": grid((4, 4), KING, wraps=True),
    "hexagons": grid((4, 4), HEXAGON),
    "knight's moves": grid((4, 4), KNIGHT),
    "three dimensions": grid((2, 3, 3), CUBE),
    "holes": grid((4, 5), KING, holes={(1, 1), (2, 3), (0, 4), (3, 0)}),
}


def check(clues, cells, total):
    fitting = [
        layout
        for size in range(len(cells) + 1)
        for layout in map(set, combinations(cells, size))
        if all(len(layout.intersection(group)) == count for group, count in clues)
    ]
    for mines in None, total:
        layouts = [each for each in fitting if mines in (None, len(each))]
        if not layouts:
            with pytest.raises(ImpossiblePositionError):
                solve(clues, cells=cells, mines=mines)
            continue
        found = solve(clues, cells=cells, mines=mines)
        chances = {c: Fraction(sum(c in each for each in layouts), len(layouts)) for c in cells}
        assert found.exact
        assert found.safe == {cell for cell in cells if chances[cell] == 0}
        assert found.mines == {cell for cell in cells if chances[cell] == 1}
        expected = {cell: float(chance) for cell, chance in chances.items()}, len(layouts)
        assert (found.probability, found.layouts) == ((None, None) if mines is None else expected)


@pytest.mark.parametrize("name", GRIDS)
@given(rng=st.randoms(use_true_random=True))
def test_any_grid_agrees_with_brute_force(name, rng):
    around = GRIDS[name]
    hidden = rng.sample(sorted(around), 10)
    mines = set(hidden[: rng.randint(0, 6)])
    opened = rng.sample(sorted(around.keys() - hidden), rng.randint(0, 6))
    clues = [(around[cell].intersection(hidden), len(around[cell] & mines)) for cell in opened]
    check(clues, hidden, len(mines))


@given(
    st.lists(st.tuples(st.lists(st.sampled_from("abcdefgh")), st.integers(-1, 4)), max_size=4),
    st.integers(0, 9),
)
def test_any_clues_agree_with_brute_force_even_if_they_cannot_be_met(clues, total):
    check(clues, "abcdefgh", total)


@given(small_views())
def test_on_a_square_grid_it_agrees_with_analyze_and_prove(view):
    found, expected = (
        solve(clues_of(view), cells=view.hidden, mines=view.rules.mines),
        analyze(view),
    )
    assert (found.probability, found.layouts) == (dict(expected.probability), expected.layouts)
    alone, proven = solve(clues_of(view)), prove(view)
    assert (alone.safe, alone.mines) == (proven.safe, proven.mines)


@pytest.mark.parametrize(
    ("make", "exact"), [(lambda: scattered(16, 30), True), (lambda: lattice(32, 32), False)]
)
def test_it_has_the_budget_of_analyze(make, exact):
    board = make()
    view = board.view()
    found = solve(clues_of(view), cells=view.hidden, mines=view.rules.mines)
    assert found.exact == analyze(view).exact == exact
    assert found.mines <= board.mines and not found.safe & board.mines
    if not exact:
        with pytest.raises(mc.MinecoreError, match="too hard"):
            _ = found.layouts


def test_a_clue_may_have_many_cells_and_many_mines():
    found = solve([(range(300), 40), (range(200, 500), 70)], mines=100)
    assert found.layouts == comb(200, 30) * comb(100, 10) * comb(200, 60)
    assert (found.probability[0], found.probability[250]) == (30 / 200, 10 / 100)


def test_a_clue_too_vast_to_count_gives_estimates():
    found = solve([(range(100_000), 50_000)], mines=50_000)
    assert not found.exact and found.probability[0] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("backward", [False, True])
def test_a_long_chain_is_followed_to_its_end(backward):
    clues = [((0,), 1), *[((cell, cell + 1), 1) for cell in range(500)]]
    assert solve(clues[::-1] if backward else clues).mines == set(range(0, 501, 2))


def test_clues_may_be_a_mapping_and_a_solution_can_be_sent():
    found = solve({frozenset("ab"): 1, frozenset("abc"): 1}, mines=1)
    assert found.safe == {"c"} and pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("clues", "mines", "words", "cells"),
    [
        ([("ab", 1), ("c", 2)], None, r"clue 1, of 2 among \('c',\), .* it has 1 cell", "c"),
        ([("ab", 1), ("bc", 1), ("ac", 1)], None, "clues that share its cells disagree", None),
        ([("ab", 1), ("c", 1)], 1, "clues need at least 2 mines, and the total is 1", ""),
        ([("ab", 1)], 2, "room for at most 1 mine", ""),
    ],
)
def test_clues_that_cannot_be_met_are_named(clues, mines, words, cells):
    with pytest.raises(ImpossiblePositionError, match=words) as caught:
        solve(clues, mines=mines)
    assert cells is None or caught.value.cells == set(cells)


@pytest.mark.parametrize(
    ("clues", "mines", "error", "words"),
    [
        ([1], None, TypeError, "a clue is some hashable cells and a number"),
        ([(1, "ab")], None, TypeError, "a clue is some hashable cells and a number"),
        ([("ab", 1.0)], None, TypeError, "must be a whole number"),
        ([([[0, 1]], 1)], None, TypeError, r"hashable cells .* not \(\[\[0, 1"),
        (mc.View.from_text("1.", 1), None, TypeError, "use analyze"),
        ([], -1, mc.InvalidValueError, "mines must be at least 0"),
        ([], True, TypeError, "mines must be a whole number"),
    ],
)
def test_bad_arguments_are_named(clues, mines, error, words):
    with pytest.raises(error, match=words):
        solve(clues, mines=mines)
