import hashlib
import random
from collections import Counter
from math import comb, sqrt

import pytest

import minecore as mc
from support import cells_of
from support.reference import around

UNPROTECTED, SAFE, OPENING = mc.FirstClick


def layout(rules, seed, click):
    board = mc.new_board(rules, seed)
    return (mc.reveal(board, click)[0] if click else board).layout().replace("\n", "/")


@pytest.mark.parametrize(
    ("rules", "seed", "click", "golden"),
    [
        (mc.Rules(4, 6, 5), 0, None, "....../*...*./*...../*.*..."),
        (mc.Rules(4, 6, 5), 7, None, "....../.....*/**..../*....*"),
        (mc.Rules(4, 6, 5), -7, None, "....../**...*/.*..../.*...."),
        (mc.Rules(4, 6, 5), -1, None, "*..*../..*..*/...*../......"),
        (mc.Rules(4, 6, 5), 2**70, None, ".**.../....*./....../..**.."),
        (mc.Rules(4, 6, 20), 7, (1, 1), "******/*.****/..****/*****."),
        (mc.Rules(4, 6, 9, first_click=OPENING), 7, (1, 1), ".....*/...***/....**/*.*..*"),
        (mc.Rules(4, 4, 11, first_click=OPENING), 7, (1, 1), "**.*/...*/.***/****"),
        (mc.dos_rules(4), 7, None, "..../..*./.*.*/*..."),
    ],
)
def test_a_seed_gives_the_same_board_for_ever(rules, seed, click, golden):
    assert layout(rules, seed, click) == golden


def test_the_levels_keep_their_boards():
    boards = [layout(rules, seed, (3, 3)) for rules in mc.LEVELS.values() for seed in range(50)]
    assert hashlib.sha256("".join(boards).encode()).hexdigest()[:16] == "4b29b2a7921284db"


@pytest.mark.parametrize(
    ("rules", "click", "legal"),
    [
        (mc.Rules(3, 3, 2, first_click=UNPROTECTED), (1, 1), comb(9, 2)),
        (mc.Rules(3, 3, 3, first_click=SAFE), (0, 1), comb(8, 3)),
        (mc.Rules(3, 3, 6, first_click=SAFE), (1, 1), comb(8, 6)),
        (mc.Rules(3, 4, 3, first_click=OPENING), (0, 0), comb(8, 3)),
        (mc.Rules(3, 4, 6, first_click=OPENING), (1, 1), comb(8, 3)),
        (mc.dos_rules(3), (0, 0), 27),
    ],
)
def test_every_legal_layout_is_equally_likely(rules, click, legal):
    each = 200
    counts = Counter(layout(rules, seed, click) for seed in range(each * legal))
    assert len(counts) == legal
    chi_square = sum((count - each) ** 2 / each for count in counts.values())
    assert chi_square < legal + 4 * sqrt(2 * legal)


@pytest.mark.parametrize("mines", [16, 17, 20, 24])
def test_an_opening_that_cannot_fit_keeps_the_fewest_mines_near(mines):
    rules = mc.Rules(5, 5, mines, first_click=OPENING)
    for seed, cell in enumerate(cells_of(rules)):
        board, _ = mc.reveal(mc.new_board(rules, seed), cell)
        elsewhere = 24 - len(around(cell, 5, 5))
        assert board.view()[cell] == max(mines - elsewhere, 0)
        assert len(board.mines) == mines


def test_a_first_click_moves_only_the_mines_in_its_way():
    for seed in range(30):
        board = mc.new_board(mc.LEVELS["classic-expert"], seed)
        after, _ = mc.reveal(board, (8, 15))
        assert board.mines - after.mines == board.mines & {(8, 15), *around((8, 15), 16, 30)}


def test_a_board_keeps_the_seed_that_it_picked_and_leaves_global_state_alone():
    state = random.getstate()
    board = mc.new_board(mc.LEVELS["expert"])
    assert board == mc.new_board(board.rules, board.seed) != mc.new_board(board.rules)
    assert random.getstate() == state
