import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minecore as mc
from minecore.solver import Grade, Technique, analyze, hint, hint_near, proof_of
from support import cells_of, position, reveal
from support.grader import easiest_safe_cells
from support.reference import fitting_layouts


@st.composite
def views(draw):
    """Small positions with any cells open, and flags both right and wrong."""
    height, width = draw(st.integers(1, 4)), draw(st.integers(3, 5))
    rng = draw(st.randoms(use_true_random=True))
    cells = rng.sample(cells_of(mc.Rules(height, width, 0)), height * width)
    count = rng.randint(0, min(5, len(cells) - 2))
    mines, safe = set(cells[:count]), cells[count:]
    opened = set(safe[: rng.randint(max(1, len(cells) - 11 - count), len(safe) - 1)])
    flagging = rng.choice([(0, 0), (0, 1), (0.2, 0.5)])

    def symbol(row, column):
        if (row, column) in opened:
            return str(sum(max(abs(row - r), abs(column - c)) == 1 for r, c in mines))
        return "F" if rng.random() < flagging[(row, column) in mines] else "."

    rows = ("".join(symbol(row, column) for column in range(width)) for row in range(height))
    return position("/".join(rows), count)


def check(view, steps):
    """Each step follows from its own numbers and from what was proven, or flagged and provable."""
    hidden, layouts = fitting_layouts(view)
    certain = frozenset.intersection(*layouts)
    safe, mines = set(), {cell for cell in certain if view[cell] is mc.Tile.FLAG}
    for step in steps:
        assert step.mines <= certain and not any(step.safe & each for each in layouts)
        counts = step.technique is Technique.MINE_COUNT
        # Only what is marked may be used.
        known = mines & step.mines
        unknown = [cell for cell in hidden if cell not in known | (safe & step.safe)]
        sizes = [view.rules.mines - len(known)] if counts else range(len(unknown) + 1)
        needs = [(set(view.neighbours(cell)), view[cell]) for cell in step.numbers]
        for size in sizes:
            for layout in map(known.union, combinations(unknown, size)):
                if all(len(layout & near) == number for near, number in needs):
                    assert step.mines <= layout and not step.safe & layout, step
                    assert all(len(cells & layout) == count for cells, count in step.groups), step
        safe |= step.safe
        mines |= step.mines
        check_words(step)


def check_locally(view, step, safe, mines):
    """Every way to meet the step's own numbers, given the marked cells that are already proven."""
    needs = [
        ({near for near in view.neighbours(cell) if not isinstance(view[near], int)}, view[cell])
        for cell in sorted(step.numbers)
    ]
    if "already has its" in step.text:
        # "Its other cells" are all of them, even those that an earlier step has proven.
        ((unopened, _),) = needs
        assert step.safe == unopened - step.mines
        assert ("other cell is" in step.text) == (len(step.safe) == 1)
    ways = [(frozenset(mines & step.mines), frozenset(safe & step.safe))]
    for cells, number in needs:
        ways = [
            (laid.union(more), clear | cells.difference(laid, more))
            for laid, clear in ways
            if (need := number - len(cells & laid)) >= 0
            for more in combinations(cells - laid - clear, need)
        ]
    assert ways
    for laid, clear in ways:
        assert step.mines <= laid and step.safe <= clear, step
        assert all(len(cells & laid) == count for cells, count in step.groups), step


def check_words(step):
    assert re.fullmatch(r"[A-Z1][^.]*\.", step.text) and len(step.text) <= 160
    assert not re.search(r"\d, \d+\)", step.text)
    assert ("shaded" in step.text) == bool(step.groups)
    assert bool(re.search(r"ringed|(left|right|upper|lower|middle) \d", step.text)) == bool(
        step.numbers
    )
    assert (step.pattern or "") in step.text


@settings(max_examples=250)
@given(views())
def test_a_hint_is_sound_and_as_simple_as_can_be(view):
    found = hint(view)
    grade, _ = easiest_safe_cells(view)
    assert (found.technique is Technique.GUESS) == (grade is Grade.GUESS) == (found.risk > 0)
    check(view, found.steps)
    if not found.risk:
        assert found.move.cell in found.steps[-1].safe
    if found.move.action is mc.Action.REVEAL and found.technique is not Technique.MINE_COUNT:
        assert found.technique is (Technique.GUESS if found.risk else Technique(grade.value))


@settings(max_examples=100)
@given(views())
def test_just_the_proven_cells_have_a_proof(view):
    analysis = analyze(view)
    for cell in cells_of(view.rules):
        steps = proof_of(view, cell)
        assert bool(steps) == (cell in analysis.safe or cell in analysis.mines)
        if steps:
            assert cell in (steps[-1].safe if cell in analysis.safe else steps[-1].mines)
            check(view, steps)


@pytest.mark.parametrize(
    ("rows", "mines", "pattern", "proven", "safe"),
    [
        ("..../11..", 2, "1-1", "", "02 12"),
        ("..../_12_", 2, "1-2", "03", "00"),
        ("1../_.1", 1, None, "", "02"),
        (".../121", 2, "1-2-1", "00 02", "01"),
        (".1/.2/.1", 2, "1-2-1", "00 20", "10"),
        ("..../1221", 2, "1-2-2-1", "01 02", "00 03"),
    ],
)
def test_patterns_are_named(rows, mines, pattern, proven, safe):
    (step,) = hint(position(rows, mines)).steps
    assert step.pattern == pattern
    assert (step.mines, step.safe) == tuple(
        {(int(row), int(column)) for row, column in cells.split()} for cells in (proven, safe)
    )


@pytest.mark.parametrize(
    ("rows", "mines", "words"),
    [
        ("1..../.2.1.", 2, "The ringed 2 takes all the mines of the other rings"),
        ("..10/..21/..../....", 4, "The ringed 2 is satisfied by the mines of the other rings"),
        ("..../.4.1/1...", 4, "The other rings allow the ringed 4 only two mines"),
        ("2..../..2.2", 4, "The middle 2 allows the other rings only two mines"),
    ],
)
def test_three_numbers_are_told_by_the_cells_that_they_share(rows, mines, words):
    view = position(rows, mines)
    steps = hint(view).steps
    check(view, steps)
    assert any(words in step.text and len(step.groups) == 2 for step in steps), steps


def test_a_count_proves_the_mines_that_it_counts():
    steps = hint(position("1._1._1._1._1._.1..", 6)).steps
    assert [len(step.mines) for step in steps] == [5, 5]
    assert steps[0].mines == steps[1].mines and steps[1].technique is Technique.MINE_COUNT


def test_a_flagged_mine_is_marked_but_not_proven_aloud():
    assert len(hint(position("1.1..", 2)).steps) == 2
    (step,) = hint(position("1F1..", 2)).steps
    assert (step.numbers, step.mines, step.safe) == ({(0, 2)}, {(0, 1)}, {(0, 3)})


def test_a_wrong_flag_is_called_wrong():
    assert hint(position("1.1F.", 2)).steps[-1].text.endswith("a flag there is wrong.")


def test_a_long_chain_is_summed_up():
    view = position("1.1.1.1.1.1.1.1.1.1.1.1.", 6)
    steps = proof_of(view, (0, 23))
    assert len(steps) == 5 and (0, 23) in steps[-1].safe
    assert set().union(*(step.numbers for step in steps)) == {(0, c) for c in range(0, 24, 2)}


@pytest.mark.parametrize("gap", [3, 200])
def test_a_hint_near_a_cell_passes_over_those_far_off(gap):
    view = position(f"1.1F{'.' * gap}1.1", 3)
    assert hint(view).move == mc.Move(mc.Action.UNFLAG, (0, 3))
    assert hint_near(view, (0, gap + 5), str).move == reveal(0, gap + 3)


def test_expert_games_use_every_technique_and_pattern_in_few_steps():
    steps = []
    for seed in range(12):
        board, _ = mc.reveal(mc.new_board(mc.Rules(16, 30, 99), seed), (3, 3))
        while board.status is mc.Status.PLAYING:
            found = hint(board.view())
            assert 1 <= len(found.steps) <= 5
            steps += found.steps
            safe, mines = set(), set()
            for step in found.steps:
                check_words(step)
                if step.technique < Technique.MINE_COUNT:
                    check_locally(board.view(), step, safe, mines)
                safe, mines = safe | step.safe, mines.union(step.mines)
                assert step.mines <= board.mines and not step.safe & board.mines
                assert all(len(cells & board.mines) == count for cells, count in step.groups)
            cells = analyze(board.view()).safe if found.technique == 1 else found.steps[-1].safe
            for cell in cells or [found.move.cell]:
                board, _ = mc.reveal(board, cell)
    assert {step.technique for step in steps} == set(Technique)
    assert {step.pattern for step in steps} >= {None, "1-1", "1-2", "1-2-1"}
