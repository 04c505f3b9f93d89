import json
import os
import shutil
import subprocess
from functools import partial
from statistics import median

import ms_toollib as ms

import minecore as mc
from minecore.solver import analyze, no_guess_board, solve
from support.positions import clues_of

from . import Figure, race, seconds
from ._reference import ABSENT, POSITIONS, first_sight, reference_views

BOARDS = 200


def analysis_figures():
    times = []
    for case in map(json.loads, POSITIONS.read_text().splitlines()):
        view = mc.View.from_text("\n".join(case["rows"]), case["mines"])
        matrix = [[10 if symbol == "." else int(symbol) for symbol in row] for row in case["rows"]]
        # Each position is timed once, on first sight, so that no cache answers.
        ours = seconds(partial(analyze, view))
        times.append(
            (
                case["kind"],
                ours,
                seconds(partial(ms.cal_probability_onboard, matrix, case["mines"])),
            )
        )
    ours, theirs = (median(row[side] for row in times if row[0] == "play") for side in (1, 2))
    detail = f"{ours * 1e3:.2f} and {theirs * 1e3:.2f} ms"
    yield Figure("analyze, median time in play / ms-toollib's", ours / theirs, detail, at_most=2)
    ours, theirs = (sum(row[side] for row in times) for side in (1, 2))
    detail = f"{ours:.2f} and {theirs:.2f} s"
    yield Figure(
        "analyze, all positions: times faster than ms-toollib", theirs / ours, detail, at_least=3
    )


def solve_figures():
    times = []
    for view in reference_views():
        clues, cells = clues_of(view), list(view.hidden)
        works = partial(solve, clues, cells=cells, mines=view.rules.mines), partial(analyze, view)
        times.append([min(first_sight(work) for _ in range(3)) for work in works])
    for name, fold in ("median", median), ("total", sum):
        ours, theirs = map(fold, zip(*times, strict=True))
        detail = f"{ours * 1e3:.2f} and {theirs * 1e3:.2f} ms"
        yield Figure(f"solve, {name} time / analyze's", ours / theirs, detail, at_most=2)


def no_guess_figure(program, mines, bound):
    def ours():
        for seed in range(BOARDS):
            no_guess_board(mc.Rules(16, 30, mines), (seed * 7 % 16, seed * 11 % 30), seed)

    command = program, "--generate", str(BOARDS), f"30x16n{mines}"
    mine, theirs = race(
        ours, partial(subprocess.run, command, capture_output=True, check=True), rounds=1
    )
    detail = f"{mine / BOARDS * 1e3:.1f} and {theirs / BOARDS * 1e3:.1f} ms"
    return Figure(
        f"no-guess with {mines} mines, time / sgt-mines's", mine / theirs, detail, at_most=bound
    )


def figures():
    if POSITIONS.exists():
        yield from analysis_figures()
        yield from solve_figures()
    else:
        print(f"analyze is not timed: {ABSENT}")
    if program := shutil.which("sgt-mines", path=f"{os.environ['PATH']}{os.pathsep}/usr/games"):
        yield no_guess_figure(program, 99, 25)
        yield no_guess_figure(program, 170, 50)
    else:
        print("no-guess boards are not timed: sgt-mines is not installed")
