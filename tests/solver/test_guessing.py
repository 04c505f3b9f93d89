from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import minecore as mc
from minecore import bots
from minecore.solver import NoBoardFoundError, analyze, best_move, no_guess_board
from minecore.solver._counting import Position, count_position, list_layouts
from support import position
from support.positions import small_views
from support.reference import wins_by_first_move


@pytest.mark.parametrize("size", [(3, 3, 2), (3, 3, 3), (2, 5, 3), (3, 4, 3), (1, 9, 3)])
def test_the_endgame_search_matches_brute_force_over_all_strategies(size):
    checked = set()
    for seed in range(40):
        board, _ = mc.reveal(mc.new_board(mc.Rules(*size), seed), (0, seed % 2))
        while board.status is mc.Status.PLAYING:
            view = board.view()
            move = best_move(view)
            if view not in checked:
                checked.add(view)
                wins = wins_by_first_move(view)
                assert wins[move.cell] == max(wins.values()), view
            board, _ = mc.apply(board, move)
    assert len(checked) > 10


@given(small_views())
def test_any_small_position_gets_an_optimal_move(view):
    hidden = [cell for cell in view if isinstance(view[cell], mc.Tile)]
    assume(view.rules.mines < len(hidden) <= 8 and len(hidden) < len(view))
    wins = wins_by_first_move(view)
    assert wins[best_move(view).cell] == max(wins.values())


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from([(9, 7), (7, 15), (6, 8), (4, 23), (2, 30)]))
def test_a_bot_guesses_only_when_it_must_and_then_as_best_move_does(seed, size):
    board = mc.new_board(mc.Rules(*size, size[0] * size[1] // 4), seed)
    while board.status is mc.Status.PLAYING:
        view = board.view()
        moves = bots.best(view, Random(0))
        if safe := analyze(view).safe:
            assert {move.cell for move in moves} <= safe
        else:
            assert moves == [best_move(view)]
        for move in moves:
            board, _ = mc.apply(board, move)


def test_few_layouts_among_many_components_are_listed():
    # Each `.1.1.` holds one mine or two, which makes 2⁴⁰ choices. Only 40 of them meet the total.
    found = count_position(Position.of(position(".1.1." * 40, 41)))
    layouts = list_layouts(found.frontier.components, [], 41)
    assert len({frozenset(each) for each in layouts if len(each) == 41}) == len(layouts) == 40


def test_an_unavoidable_guess_is_taken_before_safer_cells():
    # Certain mines wall in the top left pair, so nothing will ever tell its two cells apart.
    layout = ["*.*.....", "..*.....", "........", "........", "...*..*.", *[".*..*..*"] * 8]
    board = mc.Board.from_layout("/".join(layout))
    board, _ = mc.reveal(board, (3, 0))
    while safe := analyze(board.view()).safe:
        board, _ = mc.reveal(board, min(safe))
    assert min(chance for chance in analyze(board.view()).probability.values()) < 0.4
    assert best_move(board.view()).cell in {(0, 0), (0, 1)}


def test_a_pair_that_an_open_number_tells_apart_is_no_coin_toss():
    rows = "000001" + "." * 24, "000013" + "." * 24, "12334..3" + "." * 22, "2" + "." * 29
    view = position("/".join([*rows, *["." * 30] * 12]), 99)
    assert analyze(view).probability[best_move(view).cell] < 0.3


@pytest.mark.parametrize("number", "123")
def test_after_a_number_in_one_corner_another_is_tried(number):
    view = position("/".join([number + "." * 29, *["." * 30] * 15]), 99)
    assert best_move(view).cell in {(0, 29), (15, 0), (15, 29)}


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (mc.Rules(16, 30, 99), (0, 0)),
        (mc.LEVELS["classic-expert"], (3, 3)),
        (mc.LEVELS["classic-beginner"], (2, 2)),
        (mc.Rules(1, 2, 1, first_click="opening"), (0, 0)),
    ],
)
def test_the_first_click_is_the_usual_one(rules, start):
    assert best_move(mc.new_board(rules, 1).view()).cell == start


@pytest.mark.parametrize(
    ("size", "boards"),
    [
        ((16, 30, 99), 20),
        ((16, 30, 130), 10),
        ((16, 30, 170), 10),
        ((100, 100, 2000), 2),
        ((9, 9, 35), 30),
        ((1, 20, 2), 10),
        ((7, 7, 0), 1),
        ((8, 8, 63), 2),
    ],
)
def test_logic_alone_finishes_a_no_guess_board(size, boards):
    rules = mc.Rules(*size)
    for seed in range(boards):
        start = seed * 5 % rules.height, seed * 7 % rules.width
        board = no_guess_board(rules, start, seed)
        assert board == no_guess_board(rules, start, seed)
        assert (board.rules, len(board.mines), len(board.opened)) == (rules, rules.mines, 0)
        board, _ = mc.reveal(board, start)
        while safe := analyze(board.view()).safe:
            for cell in safe:
                board, _ = mc.reveal(board, cell)
        assert board.status is mc.Status.WON


def test_no_board_is_an_error():
    with pytest.raises(NoBoardFoundError, match="3 x 3 board with 4 mines"):
        no_guess_board(mc.Rules(3, 3, 4), (1, 1), 1)
    with pytest.raises(mc.MinecoreError, match="standard"):
        no_guess_board(mc.dos_rules(5), (0, 0))
