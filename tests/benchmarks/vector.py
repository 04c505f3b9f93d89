"""The vector environment, on masked random play. Jumanji's figure needs `jumanji` and `dm-tree`."""

import importlib.util
import sys
import time

import gymnasium
import numpy as np

import minecore as mc
import minecore.gym

from . import Figure

BOARDS, STEPS, ROUNDS = 1024, 40, 5


def choose(rng, mask):
    return (rng.random(mask.shape, np.float32) + mask).argmax(axis=1)


def gymnasium_run(name, rules, mode=None):
    """A run that can be repeated. Its actions are chosen beforehand, so only the steps count."""
    envs, rng = gymnasium.make_vec(name, BOARDS, mode, rules=rules), np.random.default_rng(1)
    plan, moves = [], 0
    (_, info), ended = envs.reset(seed=1), np.zeros(BOARDS, bool)
    for _ in range(STEPS):
        # A step that only resets a board takes time, but is no move.
        moves += int((~ended).sum())
        plan.append(choose(rng, info["action_mask"]))
        _, _, ended, _, info = envs.step(plan[-1])

    def run():
        envs.reset(seed=1)
        began = time.process_time()
        for actions in plan:
            envs.step(actions)
        return moves / (time.process_time() - began)

    return run


def jumanji_runs():
    """Jumanji has two ways to reset a batch. Each plays its whole plan in one compiled call."""
    import jax
    from jumanji.environments import Minesweeper
    from jumanji.environments.logic.minesweeper.generator import UniformSamplingGenerator
    from jumanji.wrappers import AutoResetWrapper, VmapAutoResetWrapper, VmapWrapper

    def run_of(envs):
        first, seen = jax.jit(envs.reset)(jax.random.split(jax.random.PRNGKey(1), BOARDS))
        state, step, rng, plan = first, jax.jit(envs.step), np.random.default_rng(1), []
        for _ in range(STEPS):
            cells = choose(rng, np.asarray(seen.observation.action_mask).reshape(BOARDS, -1))
            plan.append(np.stack(np.divmod(cells, 8), axis=1).astype(np.int32))
            state, seen = step(state, plan[-1])
        plan = jax.numpy.array(plan)
        play = jax.jit(lambda state, plan: jax.lax.scan(envs.step, state, plan))

        def run():
            began = time.process_time()
            jax.block_until_ready(play(first, plan))
            return BOARDS * STEPS / (time.process_time() - began)

        return run

    env = Minesweeper(UniformSamplingGenerator(8, 8, 10))
    return run_of(VmapWrapper(AutoResetWrapper(env))), run_of(VmapAutoResetWrapper(env))


def against(name, rules, peers, at_least):
    runs = gymnasium_run("minecore/MinesweeperVector-v0", rules), *peers
    ours, *theirs = np.max([[run() for run in runs] for _ in range(ROUNDS)], axis=0)
    detail = f"{ours:,.0f} and {max(theirs):,.0f}"
    return Figure(f"vector moves a second / {name}", ours / max(theirs), detail, at_least=at_least)


def figures():
    for level, at_least in ("classic-beginner", 25), ("classic-expert", 15):
        sync = gymnasium_run("minecore/Minesweeper-v0", level, "sync")
        yield against(f"sync mode's, {level}", level, [sync], at_least)
    if importlib.util.find_spec("jumanji"):
        yield against("Jumanji's, 8 x 8 with 10", mc.Rules(8, 8, 10), jumanji_runs(), 3)
    else:
        print("Skipped the figure against Jumanji, which is not installed.", file=sys.stderr)
