import hashlib
from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import minecore as mc
from minecore.solver import (
    Grade,
    NoBoardFoundError,
    Technique,
    analyze,
    check_grade,
    grade,
    hint,
    no_guess_board,
    puzzle,
)
from support import cells_of, layouts, played, run
from support.grader import by_one_number, easiest_safe_cells, plain_grade

GRADES = Grade.EASY, Grade.MEDIUM, Grade.HARD


def by_the_solver(view):
    return analyze(view).safe


@given(layouts(4), st.data())
def test_a_grade_is_that_of_brute_force(layout, data):
    board = mc.Board.from_layout(layout)
    start = data.draw(st.sampled_from(cells_of(board.rules)))
    assume(start not in board.mines)
    assert grade(board, start) is plain_grade(board, start)


@pytest.mark.parametrize("size", [(7, 7, 9), (6, 8, 9), (4, 15, 7)])
def test_ordinary_boards_get_the_plain_graders_grade(size):
    rules, found = mc.Rules(*size, first_click="opening"), set()
    for seed in range(60):
        board, start = mc.new_board(rules, seed), (seed % 4, seed % 7)
        found.add(expected := plain_grade(board, start, by_the_solver))
        assert grade(board, start) is expected
    assert found == set(Grade)


def test_open_cells_count_until_the_game_is_over():
    assert grade(played("*./..", "r01 r10"), (1, 1)) is Grade.EASY
    assert grade(played("*./..", "r01 r10 r11"), (1, 1)) is Grade.GUESS
    with pytest.raises(mc.InvalidValueError, match=r"\(0, 0\) is a mine"):
        grade(played("*./..", ""), (0, 0))


@pytest.mark.parametrize("wanted", GRADES)
@pytest.mark.parametrize(("size", "boards"), [((9, 9, 10), 5), ((9, 9, 30), 3), ((16, 30, 99), 1)])
def test_a_board_has_exactly_the_grade_asked_for(size, boards, wanted):
    for seed in range(boards):
        board = no_guess_board(mc.Rules(*size), (seed, 4), seed, grade=wanted)
        assert board == no_guess_board(mc.Rules(*size), (seed, 4), seed, grade=str(wanted))
        assert plain_grade(board, (seed, 4), by_the_solver) is wanted


@pytest.mark.parametrize(
    ("size", "digest"),
    [
        ((9, 9, 10), "c877b724a14b"),
        ((16, 30, 99), "6bf6bdaeb6b9"),
        ((16, 30, 170), "31c5e6810146"),
        ((9, 9, 35), "66ef1d804772"),
        ((4, 4, 5), "948f2eb8369f"),
        ((60, 60, 700), "a56842d8c68f"),
    ],
)
def test_a_seed_keeps_its_no_guess_board(size, digest):
    boards = (no_guess_board(mc.Rules(*size), (seed % 4, seed % 3), seed) for seed in range(8))
    text = "".join(board.layout() for board in boards)
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("rules", "wanted", "reason"),
    [
        (mc.Rules(9, 9, 10), Grade.GUESS, "easy, medium or hard"),
        (mc.Rules(9, 9, 10), "tough", "one of easy"),
        (mc.Rules(9, 9, 0), Grade.MEDIUM, "no mine"),
        (mc.Rules(90, 90, 8098), Grade.HARD, "few safe cells"),
        (mc.Rules(2, 400, 50), Grade.MEDIUM, "narrow"),
        (mc.Rules(2, 2, 1), Grade.EASY, "none of the layouts"),
        (mc.dos_rules(5), Grade.EASY, "standard"),
    ],
)
def test_a_grade_that_cannot_be_is_refused_with_the_reason(rules, wanted, reason):
    with pytest.raises(mc.InvalidValueError, match=reason):
        no_guess_board(rules, (0, 0), grade=wanted, progress=pytest.fail)


@pytest.mark.parametrize("size", [(1, 6), (2, 4), (3, 3)])
def test_a_small_board_is_refused_only_if_no_layout_has_the_grade(size):
    cells = cells_of(mc.Rules(*size, 0))
    for count in range(len(cells) - 3):
        rules, possible = mc.Rules(*size, count), set()
        for mines in combinations(cells, count):
            board = mc.Board.from_mines(rules, mines)
            zeros = [c for c in cells if board.mines.isdisjoint([c, *board.view().neighbours(c)])]
            possible |= {grade(board, start) for start in zeros}
        for wanted in GRADES:
            if wanted in possible:
                check_grade(rules, wanted)
            elif wanted is not Grade.EASY:
                with pytest.raises(NoBoardFoundError):
                    check_grade(rules, wanted)


def test_a_small_board_that_cannot_be_is_refused_without_a_long_search():
    calls = []
    with pytest.raises(NoBoardFoundError, match="there is no 2 x 2 board with 1 mine"):
        no_guess_board(mc.Rules(2, 2, 1), (0, 0), progress=lambda: calls.append(1))
    assert len(calls) < 1000


def test_progress_can_stop_a_long_search():
    calls = iter(range(20))
    with pytest.raises(ZeroDivisionError):
        no_guess_board(mc.Rules(500, 500, 60_000), (0, 0), progress=lambda: 1 / (19 - next(calls)))


@pytest.mark.parametrize("wanted", GRADES)
def test_a_puzzle_takes_exactly_its_grade(wanted):
    boards = [puzzle(wanted, seed) for seed in range(40)]
    assert len(set(boards)) == 40 and boards[0] == puzzle(str(wanted), 0)
    for board in boards:
        view = board.view()
        assert easiest_safe_cells(view, by_the_solver)[0] is wanted
        assert min(hint(view).technique, Technique.MANY_NUMBERS).value == wanted.value
        assert board.flags <= by_one_number(view, set())[1]
        zeros = [cell for cell in board.opened if view[cell] == 0]
        assert all(board.opened >= set(view.neighbours(cell)) for cell in zeros)


def test_hard_puzzles_teach_both_of_their_techniques():
    techniques = [hint(puzzle(Grade.HARD, seed).view()).technique for seed in range(40)]
    assert 12 <= techniques.count(Technique.MINE_COUNT) <= 28


def test_no_puzzle_is_a_guess():
    with pytest.raises(mc.InvalidValueError, match="easy, medium or hard"):
        puzzle(Grade.GUESS)


def test_generate_deals_by_grade():
    done = run("generate", "--grade", " Hard", "--seed", 1)
    assert plain_grade(mc.Board.from_layout(done.stdout), (4, 4), by_the_solver) is Grade.HARD
    assert done.stderr.startswith("Open at 4,4")


@pytest.mark.parametrize(
    ("options", "reason"),
    [("--grade medium --height 2 --width 9 --mines 3", "so narrow"), ("--fair", "--no-guess")],
)
def test_generate_refuses_what_it_cannot_deal(options, reason):
    done = run("generate", *options.split(), code=2)
    assert reason in done.stderr and not done.stdout


def test_grades_and_techniques_are_ordered_but_not_against_each_other():
    assert sorted(Grade) == list(Grade) and sorted(Technique) == list(Technique)
    assert Grade.EASY != Technique.ONE_NUMBER
    with pytest.raises(TypeError):
        sorted([Grade.HARD, Technique.MINE_COUNT])
