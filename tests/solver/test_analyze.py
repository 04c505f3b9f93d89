import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore.solver import ImpossiblePositionError, analyze
from support import cells_of, layouts, played, position, positions
from support.reference import chances


def check_against_brute_force(view):
    truth = chances(view)
    if truth is None:
        with pytest.raises(ImpossiblePositionError):
            analyze(view)
        return
    found = analyze(view)
    assert found.exact
    assert dict(found.probability) == {cell: float(chance) for cell, chance in truth.items()}
    assert found.safe == {cell for cell, chance in truth.items() if chance == 0}
    assert found.mines == {cell for cell, chance in truth.items() if chance == 1}


@given(layouts(4), st.data())
def test_real_positions_match_brute_force(layout, data):
    board = mc.Board.from_layout(layout)
    for cell in data.draw(st.lists(st.sampled_from(cells_of(board.rules)), max_size=6)):
        board, _ = (mc.flag if cell in board.mines else mc.reveal)(board, cell)
    check_against_brute_force(board.view())


@given(st.text("......F0112238", min_size=12, max_size=12), st.integers(0, 6))
def test_any_typed_position_matches_brute_force_or_is_refused(symbols, mines):
    check_against_brute_force(position(f"{symbols[:4]}/{symbols[4:8]}/{symbols[8:]}", mines))


def test_the_reference_positions(shared):
    lines = (shared / "solver" / "positions.jsonl").read_text().splitlines()
    for case in map(json.loads, lines):
        found = analyze(mc.View.from_text("\n".join(case["rows"]), case["mines"]))
        truth = {
            (row, column): chance
            for row, chances_in_row in enumerate(case["prob"])
            for column, chance in enumerate(chances_in_row)
            if chance is not None
        }
        assert found.exact
        assert dict(found.probability) == pytest.approx(truth, abs=1e-6)
        assert found.safe == {cell for cell, chance in truth.items() if chance == 0}
        assert found.mines == {cell for cell, chance in truth.items() if chance == 1}
    assert len(lines) == 150


def test_a_long_frontier_is_counted_exactly():
    # Far too many layouts to list: each of the 200 stretches has two ways of its own.
    found = analyze(position("/".join(["..." * 200, "222" * 200, "..." * 200]), 400))
    assert found.exact
    assert sum(found.probability.values()) == pytest.approx(400)


@pytest.mark.parametrize("shape", [(100, 100, 0.1), (50, 50, 0.25), (40, 40, 0.3, 0.3)])
def test_a_hard_position_within_the_budget_is_exact(shape):
    view = positions.scattered(*shape).view()
    found = analyze(view)
    assert found.exact
    assert sum(found.probability.values()) == pytest.approx(view.rules.mines)


@pytest.mark.parametrize(
    "deal",
    [
        lambda: positions.lattice(34, 34, density=0.25),
        lambda: positions.scattered(100, 100),
        lambda: positions.scattered(1500, 20, 0.1),
    ],
    ids=["lattice", "scattered", "tall"],
)
def test_past_the_budget_proofs_still_hold(deal):
    board = deal()
    found = analyze(board.view())
    assert not found.exact
    assert found.safe and found.safe.isdisjoint(board.mines)
    assert found.mines <= board.mines
    assert sum(found.probability.values()) == pytest.approx(board.rules.mines, rel=0.01)


def test_estimates_repeat_whatever_was_counted_before():
    view = positions.scattered(1500, 20, 0.1).view()
    assert analyze(view) == analyze(view)


def test_a_tiny_chance_is_no_proof():
    found = analyze(mc.new_board(mc.Rules(2000, 2000, 1), 1).view())
    assert found.probability[5, 5] == 1 / 4_000_000
    assert not found.safe


@pytest.mark.parametrize(
    ("rows", "mines", "cause"),
    [
        ("..../...4", 2, r"the 4 at \(1, 3\) cannot be met"),
        ("0.1", 1, r"the [01] at \(0, [02]\) cannot be met"),
        ("1.../..../...1", 1, "need at least 2 mines"),
        ("1./..", 2, "room for at most 1 mine"),
    ],
)
def test_an_impossible_position_names_its_cause(rows, mines, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        analyze(position(rows, mines))


def test_the_dos_game_is_refused():
    view = played(".**/*../...", "r00", mc.dos_rules(3)).view()
    for each in view, mc.View.from_text(str(view), 3):
        with pytest.raises(mc.MinecoreError, match="standard Minesweeper only"):
            analyze(each)


def test_views_and_analyses_draw_themselves():
    from xml.etree import ElementTree

    view = position("1./..", 1)
    for drawing, texts in (view, ["1"]), (analyze(view), ["1", "33%", "33%", "33%"]):
        assert list(ElementTree.fromstring(drawing._repr_svg_()).itertext()) == texts
    huge = mc.new_board(mc.Rules(1000, 1000, 1), 1).view()
    assert "top left 100 x 100" in huge._repr_svg_()
