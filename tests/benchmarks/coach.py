"""Graded boards, puzzles, hints and reviews, in CPU time."""

import os
import shutil
import subprocess
import time
from functools import partial

import minecore as mc
from minecore.bots import simulate
from minecore.review import review
from minecore.solver import Grade, best_move, hint, no_guess_board, puzzle
from support import safe_cells

from . import Figure

EXPERT = mc.Rules(16, 30, 99)
BOARDS, GAMES = 200, 100
GRADES = Grade.EASY, Grade.MEDIUM, Grade.HARD


def cpu_seconds(work):
    """Its child processes count too."""

    def now():
        return time.process_time() + os.times().children_user + os.times().children_system

    start = now()
    work()
    return now() - start


def ratio(name, ours, theirs, at_most):
    detail = f"{ours * 1e3:,.1f} and {theirs * 1e3:,.1f} ms"
    return Figure(name, ours / theirs, detail, at_most=at_most)


def dealing_figures(program):
    def mean(deal):
        return cpu_seconds(lambda: list(map(deal, range(BOARDS)))) / BOARDS

    def board(grade, seed):
        return no_guess_board(EXPERT, (seed * 7 % 16, seed * 11 % 30), seed, grade=grade)

    command = program, "--generate", str(BOARDS), "30x16n99"
    theirs = cpu_seconds(partial(subprocess.run, command, capture_output=True, check=True)) / BOARDS
    for kind, deal in ("no-guess Expert", board), ("puzzle", puzzle):
        for grade in GRADES:
            yield ratio(
                f"{grade} {kind}, time / sgt-mines's", mean(partial(deal, grade)), theirs, 50
            )


def replay_of(board, moves):
    return mc.Replay(board, [mc.TimedMove(0, move) for move in moves])


def played_by_best(seed):
    first = board = mc.new_board(EXPERT, seed)
    moves = []
    while board.status is mc.Status.PLAYING:
        moves.append(best_move(board.view()))
        board = mc.apply(board, moves[-1])[0]
    return replay_of(first, moves)


def won_in_row_order(rules, seed=1):
    """A game by a player who sees through the cells, so it is full of needless guesses."""
    first = mc.new_board(rules, seed)
    moves = [mc.Move("reveal", (0, 0))]
    board = mc.apply(first, moves[0])[0]
    for cell in list(safe_cells(board)):
        if cell not in board.opened:
            moves.append(mc.Move("reveal", cell))
            board = mc.apply(board, moves[-1])[0]
    return replay_of(first, moves)


def review_figures():
    best = cpu_seconds(partial(simulate, "best", EXPERT, GAMES, seed=0, jobs=1)) / GAMES
    for name, play in ("best's", played_by_best), ("won", partial(won_in_row_order, EXPERT)):
        games = list(map(play, range(GAMES, 2 * GAMES)))
        ours = cpu_seconds(partial(list, map(review, games))) / GAMES
        yield ratio(f"review of {name} Expert games, time / best's to play one", ours, best, 5)
    small, large = (won_in_row_order(mc.Rules(n, n, n * n * 15 // 100)) for n in (200, 400))
    ours, theirs = (
        cpu_seconds(partial(review, game)) * 1000 / len(game.moves) for game in (large, small)
    )
    yield ratio("review of 1,000 moves on 400 x 400, time / on 200 x 200", ours, theirs, 1.3)


def hint_figure():
    board = mc.new_board(mc.Rules(2000, 2000, 320_000, first_click="opening"), 1)
    view = mc.reveal(board, (1000, 1000))[0].view()
    theirs, ours = (cpu_seconds(partial(work, view)) for work in (best_move, hint))
    return ratio("hint on 2000 x 2000 after one click, time / best_move's", ours, theirs, 2)


def figures():
    if program := shutil.which("sgt-mines", path=f"{os.environ['PATH']}{os.pathsep}/usr/games"):
        yield from dealing_figures(program)
    else:
        print("graded boards and puzzles are not timed: sgt-mines is not installed")
    yield from review_figures()
    yield hint_figure()
