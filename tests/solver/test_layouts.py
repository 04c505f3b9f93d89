"""Counting, sampling and what-ifs, against listing every layout."""

import copy
import math
import pickle
from collections import Counter
from random import Random

import numpy
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import chisquare

import minecore as mc
from minecore._core import CellSet
from minecore.solver import Analysis, ImpossiblePositionError, analyze, prove
from minecore.solver._counting.analysis import sample_with_safe
from support import played, position
from support.positions import scattered, small_views
from support.reference import around, fitting_layouts

typed_rows = st.lists(st.text("......011223", min_size=4, max_size=4), min_size=3, max_size=3)


def fitting(view, trust_flags=False):
    hidden, layouts = fitting_layouts(view)
    flags = {cell for cell in hidden if trust_flags and view[cell] is mc.Tile.FLAG}
    return hidden, [mines for mines in layouts if flags <= mines]


def fits_some_total(rows, numbers=None):
    views = [mc.View.from_rows(rows, total) for total in range(12)]
    return [mines for view in views for mines in fitting_layouts(view, numbers)[1]]


@given(small_views(), st.booleans())
def test_layouts_outcomes_and_samples_match_brute_force(view, trust_flags):
    hidden, layouts = fitting(view, trust_flags)
    if not layouts:
        with pytest.raises(ImpossiblePositionError):
            analyze(view, trust_flags=trust_flags)
        return
    found = analyze(view, trust_flags=trust_flags)
    assert found.layouts == len(layouts)
    for cell in hidden:
        near = set(around(cell, view.height, view.width))
        shown = Counter(len(mines & near) for mines in layouts if cell not in mines)
        assert found.probability[cell] == sum(cell in each for each in layouts) / len(layouts)
        assert found.outcomes(cell) == pytest.approx({n: shown[n] / len(layouts) for n in shown})
    board = found.sample(Random(1))
    assert board.mines in layouts
    assert board.view() == view


@pytest.mark.parametrize(
    ("rows", "mines", "safe"),
    [
        (".1.1....", 2, None),
        (".1.1..1.1..1.1....", 5, None),
        (".1.2..../......2./1.......", 5, None),
        (".1.2..../......2./1.......", 5, (1, 2)),
    ],
)
def test_samples_are_uniform(rows, mines, safe):
    view, rng = position(rows, mines), Random(1)
    found = analyze(view)
    layouts = [each for each in fitting(view)[1] if safe not in each]

    def draw():
        return CellSet(sample_with_safe(view, [safe], rng)) if safe else found.sample(rng).mines

    seen = Counter(frozenset(draw()) for _ in range(max(15 * len(layouts), 2000)))
    assert seen.keys() == set(layouts)
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_a_sample_depends_on_the_generator_alone():
    view = scattered(16, 30, 0.2).view()
    used = analyze(view)
    others = {used.sample(Random(seed)) for seed in range(5)}
    assert len(others) == 5
    assert used.sample(Random(9)) == analyze(view).sample(Random(9))


@pytest.mark.parametrize("script", ["", "r03 f00 q10", "r03 f00 f10 r20", "r03 r10"])
def test_a_sample_shows_the_view_at_any_moment(script):
    view = played("*.../..../*...", script).view()
    assert analyze(view).sample(Random(1)).view() == view


def test_long_frontiers_agree_with_their_what_ifs():
    view = position("/".join(["." * 181, ".2" * 90 + ".", "." * 181, "." * 181]), 170)
    found, cell = analyze(view), (2, 90)
    assert found.sample(Random(1)).view() == view
    for number, chance in found.outcomes(cell).items():
        layouts = analyze(view.with_number(cell, number)).layouts
        assert chance == pytest.approx(layouts / found.layouts)
    assert sum(found.outcomes(cell).values()) == pytest.approx(1 - found.probability[cell])


def test_a_huge_count_is_exact():
    view = mc.new_board(mc.Rules(100, 100, 2000), 1).view().with_number((0, 0), 1)
    assert analyze(view).layouts == 3 * math.comb(9996, 1999)


def test_estimates_give_no_layouts():
    view = scattered(1500, 20, 0.1).view()
    found = analyze(view)
    cell = next(cell for cell, chance in found.probability.items() if 0 < chance < 1)
    for ask in lambda: found.layouts, lambda: found.sample(Random(1)), lambda: found.outcomes(cell):
        with pytest.raises(mc.MinecoreError, match="too hard"):
            ask()
    assert sample_with_safe(view, [cell], Random(1)) is None


def test_bad_arguments_are_named():
    found = analyze(position("1./..", 1))
    with pytest.raises(mc.MinecoreError, match=r"\(0, 0\) is already open"):
        found.outcomes((0, 0))
    with pytest.raises(mc.MinecoreError, match=r"\(2, 0\)"):
        found.outcomes((2, 0))
    with pytest.raises(TypeError, match="rng"):
        found.sample(1)


@given(small_views())
def test_the_array_holds_the_chances(view):
    found = analyze(view)
    array = numpy.asarray(found)
    expected = [found.probability.get(cell, math.nan) for cell in view]
    assert (array.dtype, array.shape) == (numpy.float64, (view.height, view.width))
    assert numpy.array_equal(array.ravel(), expected, equal_nan=True)


def test_copies_and_analyses_made_by_hand_work_alike():
    found = analyze(position(".1.1....", 2))
    board = found.sample(Random(1))
    by_hand = Analysis(found.view, dict(found.probability), found.safe, found.mines, True)
    for each in pickle.loads(pickle.dumps(found)), copy.deepcopy(found), by_hand:
        assert (each, each.layouts, each.sample(Random(1))) == (found, 4, board)


@given(typed_rows)
def test_prove_matches_brute_force_over_every_total(rows):
    assume(any(symbol.isdigit() for row in rows for symbol in row))
    layouts = fits_some_total(rows)
    if not layouts:
        with pytest.raises(ImpossiblePositionError) as caught:
            prove(rows)
        assert not fits_some_total(rows, caught.value.cells)
        return
    hidden = {(r, c) for r, row in enumerate(rows) for c, each in enumerate(row) if each == "."}
    proven = prove(rows)
    assert proven.exact
    assert proven.safe == hidden.difference(*layouts)
    assert proven.mines == hidden.intersection(*layouts)


@pytest.mark.parametrize(
    ("rows", "mines", "cells"),
    [
        ("4.../...4", 2, {(0, 0), (1, 3)}),
        ("0.1", 1, {(0, 0), (0, 2)}),
        ("1.1.1.0....1.", 3, {(0, 0), (0, 2), (0, 4), (0, 6)}),
        ("1.../..../...1", 1, set()),
    ],
)
def test_the_numbers_at_fault(rows, mines, cells):
    with pytest.raises(ImpossiblePositionError) as caught:
        analyze(position(rows, mines))
    assert pickle.loads(pickle.dumps(caught.value)).cells == caught.value.cells == cells


def test_one_slip_is_always_among_a_few_numbers_at_fault():
    board, refused = scattered(16, 30, 0.6), 0
    for row, column in sorted(board.opened)[::5]:
        rows = numpy.array(board.view())
        rows[row, column] += 1
        try:
            prove(rows)
        except ImpossiblePositionError as error:
            refused += 1
            assert (row, column) in error.cells
            assert len(error.cells) < 20
    assert refused > 20


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("F1F...", r"the 1 at \(0, 1\) .* too many marked mines"),
        ("F1.1", "the numbers and marked mines near it disagree"),
        (".1.FFF", "numbers and marked mines need at least 4 mines"),
    ],
)
def test_a_wrong_flag_that_is_trusted_is_blamed(rows, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        analyze(position(rows, 2), trust_flags=True)


def test_prove_takes_a_view_and_leaves_its_total_out():
    view = mc.View.from_text("1...", mines=1)
    assert (prove(view).mines, prove(view).safe) == ({(0, 1)}, set())
