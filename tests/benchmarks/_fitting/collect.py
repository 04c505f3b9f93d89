"""Positions that need a guess, with the features and the worth of the few best guesses in each."""

import ctypes
import subprocess
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

import minecore as mc
from minecore._core import bits
from minecore.solver._counting.layouts import Sampler
from minecore.solver._guessing.lookahead import guesses_worth_trying, score
from minecore.solver._guessing.moves import best_guess, next_reveals

EXPERT = 16, 30, 99
# The others keep the score sound at other sizes and densities.
SIZES = [EXPERT] * 9 + [(9, 9, 10), (9, 9, 18), (16, 16, 40), (16, 30, 115)]
RIVALS, LAYOUTS = 7, 128
# A guess that scores this much less than the best is played out only now and then.
FAR_BEHIND = 0.035
# As in playouts.c.
HEIGHT, STRIDE = 16, 32
OPEN, FREE, UNKNOWN = 1, 2, 3


class Positions(NamedTuple):
    """Arrays by position, and then by guess. The guess that was made is first, and gaps are NaN."""

    features: np.ndarray
    wins: np.ndarray

    @classmethod
    def joined(cls, pieces):
        return cls(*map(np.concatenate, zip(*pieces, strict=True)))


def build(folder):
    library, source = folder / "playouts.so", Path(__file__).with_name("playouts.c")
    subprocess.run(["cc", "-O3", "-shared", "-fPIC", source, "-o", library], check=True)
    return library


def collect(library, seeds):
    features, wins = [], []

    def guess(position):
        def look_ahead(stuck, frontier):
            rivals = _rivals(stuck, frontier, rng)
            if len(rivals) > 1:
                features.append([each.numbers() for each in rivals.values()])
                wins.append(chances_to_win(library, position, stuck, list(rivals), rng))
            return next(iter(rivals), stuck.safest())

        return best_guess(position, look_ahead)

    for seed in seeds:
        rng = Random(seed)
        rules = mc.Rules(*SIZES[seed % len(SIZES)], first_click="opening" if seed % 2 else "safe")
        board = mc.new_board(rules, seed)
        while board.status is mc.Status.PLAYING:
            for move in next_reveals(board.view(), guess):
                board, _ = mc.apply(board, move)
    return Positions(_padded(features), _padded(wins))


def _rivals(stuck, frontier, rng):
    """The best guesses, best first, and sometimes any other, so that no mistake goes unseen."""
    features = dict(guesses_worth_trying(stuck, frontier))
    scores = {index: round(score(each), 9) for index, each in features.items()}
    ranked = sorted(features, key=lambda index: -scores[index])
    near = [index for index in ranked if scores[index] > scores[ranked[0]] - FAR_BEHIND]
    chosen = near[: RIVALS - 1]
    if ranked[len(chosen) :] and rng.random() < 0.5:
        chosen.append(rng.choice(ranked[len(chosen) :]))
    return {index: features[index] for index in chosen}


def chances_to_win(library, position, stuck, guesses, rng, layouts=LAYOUTS):
    """An estimate for each guess, its own risk included."""
    grid, sampler = stuck.grid, Sampler(position)

    def places(indexes):
        return np.array([row * STRIDE + column for row, column in map(grid.cell, indexes)], np.intc)

    kinds = np.zeros(HEIGHT * STRIDE, np.uint8)
    for kind, cells in (UNKNOWN, grid.full), (OPEN, stuck.opened), (FREE, stuck.free):
        kinds[places(bits(cells))] = kind
    rows = np.zeros((layouts, HEIGHT), "<u4")
    while True:
        rows[:, : grid.height] = [sampler.draw(rng) for _ in rows]
        mines = np.unpackbits(rows.view(np.uint8), axis=1, bitorder="little")
        if not mines[:, places(guesses)].all(axis=0).any():
            break
    cells, wins = places(guesses), np.zeros(len(guesses))
    ctypes.CDLL(str(library)).play_out(
        kinds.ctypes,
        mines.ctypes,
        layouts,
        cells.ctypes,
        len(cells),
        rng.getrandbits(31),
        wins.ctypes,
    )
    return wins * [stuck.safety(index) for index in guesses]


def _padded(rows):
    padded = np.full((len(rows), RIVALS, *np.shape(rows[0])[1:]), np.nan, np.float32)
    for place, row in zip(padded, rows, strict=True):
        place[: len(row)] = row
    return padded
