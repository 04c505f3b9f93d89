import random
import tracemalloc
from functools import partial

import ms_toollib as ms
from popgym.envs.minesweeper import MineSweeper

import minecore as mc
from minecore.bots import play, simulate
from minecore.gym import MinesweeperEnv
from support import cells_of
from support.reference import around

from . import Figure, race, seconds

RULES = mc.Rules(16, 30, 99)
GAMES = 400
NEAR = {cell: around(cell, 16, 30) for cell in cells_of(RULES)}
HIDDEN, PLAYING = 10, 2


def toollib_safest():
    """The same strategy: all the safe cells, or else the safest with the fewest unknown near."""
    game, cells = ms.MinesweeperBoard(ms.laymine(16, 30, 99, 0, 0)), [(0, 0)]
    while True:
        for cell in cells:
            game.step("lc", cell)
            game.step("lr", cell)
        if game.game_board_state != PLAYING:
            return
        board = game.game_board
        chances = ms.cal_probability_onboard(board, 99)[0]
        unknown = {
            (r, c): chances[r][c] for r, c in NEAR if board[r][c] == HIDDEN and chances[r][c] < 1
        }
        least = min(unknown.values())
        cells = [cell for cell, chance in unknown.items() if chance <= least + 1e-12]
        if least > 1e-12:
            cells = [min(cells, key=lambda cell: sum(near in unknown for near in NEAR[cell]))]


def peak_memory(games):
    tracemalloc.start()
    simulate("simple", mc.LEVELS["classic-beginner"], games, seed=0, jobs=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def steps_a_second(env, actions, is_hidden):
    """Random hidden cells on 8 x 8 with 10 mines, popgym's largest board. Resets are included."""
    rng, steps = random.Random(1), 0
    orders = [rng.sample(range(64), 64) for _ in range(5000)]

    def play():
        nonlocal steps
        steps = 0
        env.reset(seed=1)
        for order in orders:
            _, info = env.reset()
            for cell in order:
                if is_hidden(info, cell):
                    _, _, terminated, truncated, info = env.step(actions[cell])
                    steps += 1
                    if terminated or truncated:
                        break

    (time,) = race(play, rounds=3)
    return steps / time


def figures():
    safest, best = (
        seconds(partial(simulate, bot, RULES, GAMES, seed=0, jobs=1)) for bot in ("safest", "best")
    )
    theirs = seconds(lambda: [toollib_safest() for _ in range(GAMES)])
    detail = f"{safest / GAMES * 1e3:.1f} and {theirs / GAMES * 1e3:.1f} ms a game"
    yield Figure(
        "safest, games a second / the same on ms-toollib", theirs / safest, detail, at_least=1
    )
    detail = f"{best / GAMES * 1e3:.1f} ms a game"
    yield Figure("best, time / safest's", best / safest, detail, at_most=10)
    one, two = race(
        *(partial(simulate, "safest", RULES, 2000, seed=0, jobs=n) for n in (1, 2)), rounds=4
    )
    yield Figure("two processes, games a second / one", one / two, at_least=1.7)
    boards = [mc.new_board(RULES, seed) for seed in range(2000)]
    streamed, folded = race(
        lambda: sum(game.won for game in play("safest", boards, jobs=2)),
        partial(simulate, "safest", RULES, 2000, seed=0, jobs=2),
        rounds=4,
    )
    detail = f"{streamed:.1f} and {folded:.1f} s"
    yield Figure("play, time / simulate's", streamed / folded, detail, at_most=1.1)
    few, many = peak_memory(5000), peak_memory(50_000)
    detail = f"{many / 1e3:.0f} and {few / 1e3:.0f} kB"
    yield Figure("peak memory of a run, at ten times the games", many / few, detail, at_most=1.5)
    env = MinesweeperEnv(rules=mc.Rules(8, 8, 10))
    ours = steps_a_second(env, range(64), lambda info, cell: info["action_mask"][cell])
    pairs = [divmod(cell, 8) for cell in range(64)]
    theirs = steps_a_second(MineSweeper("hard"), pairs, lambda info, cell: True)
    detail = f"{ours:,.0f} and {theirs:,.0f}"
    yield Figure("Gymnasium steps a second / popgym's", ours / theirs, detail, at_least=1)
