"""Nothing that a bot is handed gives the board away."""

import re
from functools import partial

import gymnasium

import minecore as mc
import minecore.gym
from minecore import bots
from support import cells_of, run

EXPERT = mc.LEVELS["classic-expert"]


def looks_up(seeds, view, rng):
    """It wins if one of the seeds deals this board, and gives up otherwise."""
    for seed in seeds:
        board, _ = mc.reveal(mc.new_board(view.rules, seed), (3, 3))
        if board.view() == view:
            return [mc.Move("reveal", c) for c in cells_of(view.rules) if c not in board.mines]
    return []


def wins(bot, **options):
    return bots.simulate(bot, EXPERT, 5, jobs=1, on_error="lose", **options).wins


def test_a_bot_cannot_look_the_board_up():
    cheat = partial(looks_up, range(100))
    assert (wins(cheat, seed=0), wins(cheat)) == (5, 0)
    assert bots.compare(cheat, "simple", EXPERT, 5, jobs=1, on_error="lose").wins[0] == 0


def seed_behind(rng):
    """The number that seeded a fresh Mersenne Twister, if it had two words of 32 bits at most."""
    state, start = rng.getstate()[1], [19650218]
    for i in range(1, 12):
        start.append((1812433253 * mixed(start[-1]) + i) % 2**32)
    middle = {i: (state[i] + i ^ 1566083941 * mixed(state[i - 1])) % 2**32 for i in (8, 9, 10)}
    low, high = (middle[i] - (start[i] ^ 1664525 * mixed(middle[i - 1])) for i in (9, 10))
    low, high = low % 2**32, (high - 1) % 2**32
    return low if high == (low - 1) % 2**32 else high << 32 | low


def mixed(word):
    return word ^ word >> 30


def test_nor_read_the_seed_from_its_generator():
    def cheat(view, rng):
        number = seed_behind(rng)
        return looks_up([number >> shift for shift in range(4)], view, rng)

    # It does read a seed that is small enough to be guessed anyway.
    assert wins(cheat, seed=1000) == 5
    assert wins(cheat) == wins(cheat, seed=900_000_000) == 0


def test_the_printed_seed_repeats_the_run():
    options = "simulate", "--games", 30, "--bot", "simple", "--jobs", 1, "--show-lost"
    first, other = (run(*options).stdout.splitlines() for _ in range(2))
    seed = re.search(r"--seed (\d+)$", first[-1])[1]
    assert run(*options, "--seed", seed).stdout.splitlines()[1] == first[1]
    assert other[-1] != first[-1]


def test_an_environment_deals_from_a_secret_seed_and_hands_out_no_array_of_mines():
    single = gymnasium.make("minecore/Minesweeper-v0", rules=EXPERT)
    many = gymnasium.make_vec("minecore/MinesweeperVector-v0", 2, rules=EXPERT)
    for env, action in (single, 0), (many, [0, 0]):
        env.reset()
        observation, *_, info = env.step(action)
        assert {key.strip("_") for key in info} == {"action_mask"}
        for array in observation, info["action_mask"]:
            assert array.base is None or array.base.nbytes == array.nbytes
    assert single.unwrapped.board.seed > 1_000_000
