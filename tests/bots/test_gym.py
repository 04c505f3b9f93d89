import copy
import importlib.util
import pickle
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import minecore as mc
from minecore import solver
from minecore.gym import MinesweeperEnv, MinesweeperVectorEnv
from support import ROOT, cells_of, run, safe_cells

NAME = "minecore/Minesweeper-v0"


@pytest.mark.parametrize("options", [{}, {"one_hot": True, "no_guess": True}])
def test_it_passes_the_checker_with_no_warning(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME, **options).unwrapped)


@pytest.mark.parametrize("progress_reward", [0, 2])
def test_a_win_follows_the_librarys_board(progress_reward):
    rules = mc.Rules(5, 8, 6)
    env = gymnasium.make(NAME, rules=rules, progress_reward=progress_reward, render_mode="ansi")
    first, _ = env.reset(seed=3)
    board, total = mc.new_board(rules, 3), 0
    for row, column in [(0, 0), (0, 0), *safe_cells(mc.reveal(board, (0, 0))[0])]:
        seen, reward, terminated, truncated, info = env.step(np.int64(row * 8 + column))
        board, total = mc.reveal(board, (row, column))[0], total + reward
        shown = [board.view()[cell] for cell in cells_of(rules)]
        assert seen.ravel().tolist() == [each if isinstance(each, int) else -1 for each in shown]
        assert (info["action_mask"] == (seen.ravel() == -1)).all()
        assert (terminated, truncated) == (board.status == "won", False)
    assert total == pytest.approx(1 + progress_reward)
    assert (first == -1).all() and first.dtype == np.int8 and first.shape == (5, 8)
    assert env.render() == str(board.view())


def test_a_loss_and_its_picture():
    env = MinesweeperEnv(render_mode="rgb_array")
    env.reset(seed=1)
    _, _, _, _, info = env.step(0)
    assert info["action_mask"][env.action_space.sample(info["action_mask"])]
    before, (row, column) = env.render(), min(env.board.mines)
    assert env.step(row * 9 + column)[1:3] == (-1, True)
    assert before.shape == (216, 216, 3) and (before != env.render()).any()
    with pytest.raises(mc.InvalidValueError, match="off the"):
        env.step(81)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vectors_repeat(mode):
    def play():
        envs = gymnasium.make_vec(NAME, 2, vectorization_mode=mode, rules="classic-expert")
        envs.reset(seed=1)
        steps = [envs.step(np.array([action, action])) for action in range(0, 480, 12)]
        envs.close()
        assert steps[-1][4]["action_mask"].shape == (2, 480)
        return [(seen.tolist(), rewards.tolist()) for seen, rewards, *_ in steps]

    assert play() == play()


def test_the_old_name_is_still_a_vector_of_single_environments():
    assert type(gymnasium.make_vec(NAME, 2)) is gymnasium.vector.SyncVectorEnv


def test_a_size_one_hot_planes_and_the_mask_that_maskable_ppo_asks_for():
    env = gymnasium.make(NAME, height=1, width=4, mines=1, one_hot=True)
    assert env.unwrapped.rules == mc.Rules(1, 4, 1)
    env.reset(options={"board": mc.Board.from_layout("..*.")})
    planes = env.step(0)[0]
    assert planes in env.observation_space and planes.shape == (10, 1, 4)
    assert np.argwhere(planes[:, 0]).tolist() == [[0, 0], [1, 1], [9, 2], [9, 3]]
    mask = env.get_wrapper_attr("action_masks")()
    assert (mask.tolist(), mask.dtype) == ([False, False, True, True], bool)


@pytest.mark.parametrize(("numbers", "shown"), [(True, 1), (False, 0)])
def test_it_plays_on_from_a_given_board_without_its_flags(numbers, shown):
    rules = mc.Rules(1, 4, 1, numbers=numbers)
    board = mc.Board.from_mines(rules, [(0, 2)], opened=[(0, 0), (0, 1)], flags=[(0, 3)])
    env = MinesweeperEnv(height=1, width=4, mines=2, no_guess=True, progress_reward=3)
    seen, info = env.reset(options={"board": board})
    assert (seen.tolist(), info["action_mask"].tolist()) == ([[0, shown, -1, -1]], [0, 0, 1, 1])
    assert env.step(3)[1:3] == (2, True)
    assert (env.reset()[0] == -1).all() and env.board.rules.mines == 2


def test_a_no_guess_board_is_dealt_around_the_first_action():
    env = MinesweeperEnv(height=8, width=9, mines=18, no_guess=True)
    for seed in range(5):
        env.reset(seed=seed)
        with pytest.raises(mc.InvalidValueError, match="off the"):
            env.step(72)
        seen, reward, terminated, *_ = env.step(seed * 10)
        assert env.board.mines == solver.no_guess_board(env.rules, (seed, seed), seed).mines
        while not terminated:
            row, column = min(solver.analyze(mc.View.from_rows(seen, 18)).safe)
            seen, reward, terminated, *_ = env.step(row * 9 + column)
        assert reward == 1


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_is_an_independent_environment(copied):
    env = copied(gymnasium.make(NAME))
    env.reset(seed=1)
    twin = copied(env)
    seen, *_, info = twin.step(40)
    assert seen[4, 4] == 0 == info["action_mask"][40] and env.unwrapped.action_masks().all()
    assert (env.step(40)[0] == seen).all()


@pytest.mark.parametrize("kind", [MinesweeperEnv, MinesweeperVectorEnv])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"height": 5, "width": 5}, "needs mines too"),
        ({"rules": "expert", "mines": 5}, "name one board"),
        ({"rules": "hard"}, "no level is 'hard'"),
        ({"height": "9", "width": 9, "mines": 9}, "height"),
        ({"one_hot": "false"}, "one_hot"),
        ({"rules": mc.dos_rules(5), "no_guess": True}, "no_guess"),
        ({"progress_reward": "1"}, "progress_reward"),
        ({"render_mode": "human"}, "render_mode"),
        ({"colour": 1}, "colour"),
    ],
)
def test_bad_options_are_named(kind, options, cause):
    with pytest.raises((TypeError, mc.InvalidValueError), match=cause):
        kind(**options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"layout": "*."}, "no option 'layout'"),
        ({"board": "*."}, "board must be a Board"),
        ({"board": mc.Board.from_layout("*/.")}, "is 2 x 1, but this environment is 1 x 2"),
        ({"board": mc.reveal(mc.Board.from_layout("*."), (0, 0))[0]}, "already lost"),
    ],
)
def test_bad_options_of_reset_are_named(options, cause):
    with pytest.raises((TypeError, mc.InvalidValueError), match=cause):
        MinesweeperEnv(height=1, width=2, mines=1).reset(options=options)


@pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="the example needs PyTorch")
def test_the_training_example_runs():
    example = ROOT / "docs" / "examples" / "train.py"
    done = run(example, "--steps", 5, "--games", 4, command=[sys.executable])
    assert done.stdout.count(" of 4: ") == 3


@pytest.mark.parametrize("kind", [MinesweeperEnv, MinesweeperVectorEnv])
def test_a_level_has_the_names_that_the_command_line_takes(kind):
    assert kind(rules="Intermediate").rules == mc.LEVELS["advanced"]
