import random
import tracemalloc
from functools import partial

import ms_toollib as ms
from minesweeper.core import Board as PygameBoard

import minecore as mc
from support import cells_of, safe_cells, winding_layout

from . import Figure, race

EXPERT = mc.LEVELS["classic-expert"]
START = 8, 15
GAMES = 500


def as_matrix(board):
    view, mines = board.view(), set(board.mines)
    matrix = [[0] * view.width for _ in range(view.height)]
    for mine in mines:
        for row, column in view.neighbours(mine):
            matrix[row][column] += 1
    for row, column in mines:
        matrix[row][column] = -1
    return matrix


def whole_games(cells_left, name, floor):
    opened = [mc.reveal(mc.new_board(EXPERT, seed), START)[0] for seed in range(GAMES)]
    clicks = [[START, *cells_left(board)] for board in opened]
    matrices = list(map(as_matrix, opened))

    def ours():
        for seed, cells in enumerate(clicks):
            board = mc.new_board(EXPERT, seed)
            for cell in cells:
                board, _ = mc.reveal(board, cell)
            assert board.status is mc.Status.WON

    def toollib():
        # It pays for a deal, but plays our layout, since the clicks were listed beforehand.
        for matrix, cells in zip(matrices, clicks, strict=True):
            ms.laymine(16, 30, 99, *START)
            board = ms.MinesweeperBoard(matrix)
            for cell in cells:
                board.step("lc", cell)
                board.step("lr", cell)
            assert board.game_board_state == 3

    mine, theirs = race(ours, toollib)
    rates = f"{GAMES / mine:.0f} and {GAMES / theirs:.0f} games/s"
    return Figure(
        f"games a second / ms-toollib's, {name}", theirs / mine, rates, at_least=floor
    ), mine


def pygame_games():
    def deal(seed):
        random.seed(seed)
        board = PygameBoard(16, 30, 99)
        board.tile_open(*START)
        return board

    clicks = []
    for seed in range(GAMES):
        rows = [row.split() for row in deal(seed).solution.strip().splitlines()]
        clicks.append([(r, c) for r, c in cells_of(EXPERT) if rows[r][c] != "x"])

    def play():
        for seed, cells in enumerate(clicks):
            board = deal(seed)
            for cell in cells:
                board.tile_open(*cell)
            assert board.is_game_finished

    return race(play, rounds=1)[0]


def one_huge_click():
    board = mc.new_board(mc.Rules(1000, 1000, 10, first_click=mc.FirstClick.OPENING), 1)
    peer = ms.MinesweeperBoard(as_matrix(mc.reveal(board, (500, 500))[0]))
    (ours,) = race(lambda: mc.reveal(board, (500, 500)))
    (theirs,) = race(lambda: [peer.step(e, (500, 500)) for e in ("lc", "lr")], rounds=1)
    detail = f"{ours * 1e3:.2f} ms and {theirs:.2f} s"
    return Figure(
        "opening 1000 x 1000: times faster than ms-toollib", theirs / ours, detail, at_least=10
    )


def plain_reveals(rules):
    board, _ = mc.reveal(mc.new_board(rules, 1), START)
    numbers = [cell for cell in cells_of(EXPERT) if cell not in board.mines]
    cell = next(c for c in numbers if len(mc.reveal(board, c)[0].opened) == len(board.opened) + 1)

    def work():
        for _ in range(20_000):
            mc.reveal(board, cell)

    return work


def bytes_a_board():
    first, _ = mc.reveal(mc.new_board(EXPERT, 1), START)
    cells = list(safe_cells(first))
    tracemalloc.start()
    kept = [mc.new_board(EXPERT, 1)]
    for cell in START, *cells:
        kept.append(mc.reveal(kept[-1], cell)[0])
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used / len(kept)


def figures():
    def all_unopened(board):
        return [c for c in cells_of(EXPERT) if c not in board.mines and c not in board.opened]

    figure, ours = whole_games(all_unopened, "every remaining cell", 0.3)
    yield figure
    yield whole_games(safe_cells, "no wasted click", 0.3)[0]
    yield Figure("games a second / pygame-minesweeper-core's", pygame_games() / ours)
    yield one_huge_click()
    small, large = race(plain_reveals(EXPERT), plain_reveals(mc.Rules(1000, 1000, 206_250)))
    detail = f"{large * 50:.2f} and {small * 50:.2f} µs"
    yield Figure("a plain reveal on 1000 x 1000 / on Expert", large / small, detail, at_most=10)
    boards = [mc.Board.from_layout(winding_layout(*size)) for size in ((317, 315), (1000, 999))]
    small, large = race(*(partial(mc.reveal, board, (0, 0)) for board in boards), rounds=3)
    detail = f"{large * 1e3:.0f} and {small * 1e3:.0f} ms"
    yield Figure("a winding opening, at ten times the cells", large / small, detail, at_most=20)
    yield Figure("bytes a board, keeping a whole Expert game", bytes_a_board(), at_most=1000)
