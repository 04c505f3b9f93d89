import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import minecore as mc
import minecore.gym
from support import cells_of, safe_cells

NAME = "minecore/Minesweeper-v0"


def test_it_passes_the_checker_with_no_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME).unwrapped)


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
    env = minecore.gym.MinesweeperEnv(render_mode="rgb_array")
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
