"""Work that must stay bounded. Each measure runs in a process of its own, capped at 700 MB."""

import multiprocessing
import re
import resource
from concurrent.futures import ProcessPoolExecutor
from math import inf
from pathlib import Path

import minecore as mc
from minecore import formats
from minecore.review import review
from minecore.solver import analyze, best_move, hint
from support import Clock, reveal
from support.positions import chequered, lattice, scattered, striped, without_safe_cells

from . import Figure
from ._reference import ABSENT, first_sight, reference_views

CAP = 700 * 10**6
SOLVERS = analyze, hint, best_move


def one_click(height, width):
    rules = mc.Rules(height, width, height * width * 8 // 100, first_click="opening")
    return mc.reveal(mc.new_board(rules, 1), (height // 2, width // 2))[0].view()


KINDS = {
    "scattered": lambda *size: scattered(*size).view(),
    "scattered and dense": lambda *size: scattered(*size, share=0.35, density=0.45).view(),
    "lattice": lambda *size: lattice(*size).view(),
    "striped": lambda *size: striped(*size).view(),
    "chequered": lambda *size: chequered(*size).view(),
    "no safe cell": without_safe_cells,
    "one click": one_click,
}
# Each has ten times the cells of the one before it.
SQUARE = (100, 100), (316, 316)
TALL = (400, 25), (4000, 25)


def capped(work, *arguments):
    """The result of `work` in a new process, or `None` if it runs out of memory."""
    spawn, cap = multiprocessing.get_context("spawn"), (resource.RLIMIT_AS, (CAP, CAP))
    with ProcessPoolExecutor(1, spawn, resource.setrlimit, cap) as pool:
        try:
            return pool.submit(work, *arguments).result()
        except MemoryError:
            return None


def best_time(work, *arguments):
    """A short call is timed three times, since a pause would swamp it."""
    time = first_sight(work, *arguments)
    return time if time > 0.2 else min(time, *(first_sight(work, *arguments) for _ in range(2)))


def reference_time():
    views = reference_views()
    return min(first_sight(lambda: list(map(analyze, views))) for _ in range(3))


def solver_times(kind):
    """By the size of the board, each solver's time."""
    views = {size: KINDS[kind](*size) for size in (*SQUARE, *TALL)}
    return {size: [best_time(each, view) for each in SOLVERS] for size, view in views.items()}


def solver_figures():
    reference = capped(reference_time) if reference_views() else None
    times = {kind: capped(solver_times, kind) for kind in KINDS}
    for kind in KINDS:
        if times[kind] is None:
            del times[kind]
            yield Figure(f"MB for the solver on {kind} positions", inf, at_most=CAP / 10**6)
    for place, solver in enumerate(SOLVERS):
        if reference:
            time, kind = max((each[100, 100][place], kind) for kind, each in times.items())
            name = f"{solver.__name__}, slowest 100 x 100 / all reference positions"
            detail = f"{kind}: {time:.2f} and {reference:.2f} s"
            yield Figure(name, time / reference, detail, at_most=6)
        ratio, detail = max(
            (each[large][place] / each[small][place], f"{kind}, {large}")
            for kind, each in times.items()
            for small, large in (SQUARE, TALL)
        )
        yield Figure(f"{solver.__name__}, worst at ten times the cells", ratio, detail, at_most=20)
    if not reference:
        print(f"the slowest positions have no yardstick: {ABSENT}")


def played_in_row_order(height, width, mines, most=inf):
    """A player who knows the mines opens the first hidden safe cell, again and again."""
    dealt = mc.new_board(mc.Rules(height, width, mines, first_click="unprotected"), 1)
    game, reveals = mc.Session.from_board(dealt, clock=Clock()), 0
    mined = set(dealt.mines)
    for row in range(height):
        for column in range(width):
            cell = row, column
            if reveals < most and cell not in mined and cell not in game.board.opened:
                game.play(reveal(*cell))
                reveals += 1
    return game, reveals


def load(data):
    return mc.Session.from_replay(formats.loads(data).replay)


def game_times(height, width):
    game, reveals = played_in_row_order(height, width, height * width // 6)
    replay = game.replay()
    return reveals, best_time(review, replay), best_time(load, formats.dumps(replay, "minecore"))


def game_figures():
    for shape, sizes in ("square", ((50, 50), (158, 158))), ("tall", ((100, 25), (1000, 25))):
        short, long = (capped(game_times, *size) or (0, inf, inf) for size in sizes)
        for place, name in enumerate(("review", "loading a game"), 1):
            ratio = long[place] / short[place] if short[0] else inf
            detail = f"{long[0]} and {short[0]} moves, {long[place]:.2f} and {short[place]:.3f} s"
            yield Figure(f"{name}, {shape}, at ten times the moves", ratio, detail, at_most=20)


def long_game_megabytes():
    """The whole process's peak, as a game is played, written, loaded and undone a move."""
    game, reveals = played_in_row_order(4096, 60, 4096 * 60 // 4, most=90_000)
    assert reveals == 90_000
    loaded = load(formats.dumps(game.replay(), "minecore"))
    assert loaded.view == game.view
    loaded.undo()
    # `ru_maxrss` would start from the parent's peak.
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def figures():
    yield from solver_figures()
    yield from game_figures()
    peak = capped(long_game_megabytes) or inf
    yield Figure("MB for a game of 90,000 reveals on 4096 x 60", peak, at_most=300)
