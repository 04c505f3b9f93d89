"""Fit the weights by which `best` judges a guess: `python -m benchmarks._fitting [GAMES] [ROUNDS]`.

A round tries each weight a step higher and a step lower, and adopts the change that wins most, if
it wins beyond doubt. Whole games would need millions to show that. So a rival is asked at each of
`best`'s guesses, and only where it differs are both guesses played on, from the same layouts.
"""

import sys
from collections import defaultdict
from functools import partial
from math import sqrt
from random import Random
from typing import NamedTuple

import minecore as mc
from minecore.solver import analyze
from minecore.solver._counting import sample_with_safe
from minecore.solver._guessing import best_guess, next_reveals
from minecore.solver._guessing.prospect import WEIGHTS, Weights

STEPS = Weights(0.015, 0.015, 0.02, 0.15, 0.15, 0.15)
# In standard errors. A round makes twelve comparisons, so the usual two would often pass by luck.
BEYOND_DOUBT = 3


class Gain(NamedTuple):
    """A rival's win rate less the holder's, in points, from so many guesses that differed."""

    points: float
    error: float
    guesses: int

    def __str__(self):
        return f"{self.points:+.3f} ± {1.96 * self.error:.3f} points, from {self.guesses} guesses"


def next_guess(board, guess):
    """Play the safe cells. Give the board then, and its counted position if the game goes on."""
    stuck = []
    while board.status is mc.Status.PLAYING:
        moves = next_reveals(board.view(), lambda found: stuck.append(found) or 0)
        if stuck:
            return board, stuck[0]
        for move in moves:
            board, _ = mc.apply(board, move)
    return board, None


def chance_to_win(board, found, index, guess, rng):
    """An unbiased estimate. A guess pays its risk and always survives, which halves the noise."""
    chance = 1.0
    while True:
        chance *= 1 - found.chances.get(index, found.free_chance)
        cell = found.position.grid.cell(index)
        if cell in board.mines:
            board = sample_with_safe(board.view(), cell, rng)
        board, found = next_guess(mc.reveal(board, cell)[0], guess)
        if not found:
            return chance
        index = guess(found)


def duel(holder, rivals, seeds, layouts=2):
    """Each rival's `Gain` on Expert, to first order. A player maps a counted position to a cell."""
    gains = {name: defaultdict(float) for name in rivals}
    differed = dict.fromkeys(rivals, 0)
    for seed in seeds:
        rng = Random(seed)
        rules = mc.Rules(16, 30, 99, first_click="opening" if seed % 2 else "safe")
        board, found = next_guess(mc.new_board(rules, seed), holder)
        while found:
            usual = holder(found)
            choices = {name: rival(found) for name, rival in rivals.items()}
            if others := set(choices.values()) - {usual}:
                dealt = [analyze(board.view()).sample(rng) for _ in range(layouts)]
                worth = {
                    index: sum(chance_to_win(each, found, index, holder, rng) for each in dealt)
                    for index in (usual, *sorted(others))
                }
                for name, index in choices.items():
                    gains[name][seed] += 100 * (worth[index] - worth[usual]) / layouts
                    differed[name] += index != usual
            board, found = next_guess(mc.reveal(board, found.position.grid.cell(usual))[0], holder)
    return {name: _gain(gains[name].values(), len(seeds), differed[name]) for name in rivals}


def _gain(by_game, games, guesses):
    mean = sum(by_game) / games
    variance = sum(each**2 for each in by_game) / games - mean**2
    return Gain(mean, sqrt(variance / games), guesses)


def fit(weights, games, rounds):
    for number in range(rounds):
        rivals = {}
        for name, step in STEPS._asdict().items():
            for value in getattr(weights, name) - step, getattr(weights, name) + step:
                changed = weights._replace(**{name: round(value, 3)})
                rivals[name, round(value, 3)] = partial(best_guess, weights=changed)
        # Far below the seeds on which win rates are published.
        seeds = range(number * games, (number + 1) * games)
        gains = duel(partial(best_guess, weights=weights), rivals, seeds)
        for (name, value), gain in gains.items():
            print(f"{name} = {value}: {gain}", flush=True)
        winners = [key for key, gain in gains.items() if gain.points > BEYOND_DOUBT * gain.error]
        if not winners:
            break
        name, value = max(winners, key=gains.get)
        weights = weights._replace(**{name: value})
    return weights


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 20_000
    print(fit(WEIGHTS, games, rounds=int(sys.argv[2]) if sys.argv[2:] else 10))
