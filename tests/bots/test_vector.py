import copy
import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from hypothesis import example, given
from hypothesis import strategies as st

import minecore as mc
from minecore.gym import MinesweeperEnv, MinesweeperVectorEnv

NAME = "minecore/MinesweeperVector-v0"


@st.composite
def any_rules(draw):
    height, width = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    mines = draw(st.integers(0, height * width // 6) | st.integers(0, height * width - 1))
    return mc.Rules(height, width, mines, first_click=draw(st.sampled_from(mc.FirstClick)))


def cells_in(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


def near(cell, mines):
    return sum(max(abs(cell[0] - row), abs(cell[1] - column)) <= 1 for row, column in mines)


@given(any_rules(), st.integers(1, 11), st.integers(0, 2**32), st.booleans())
@example(mc.Rules(3, 140, 25, first_click="opening"), 9, 0, False)
@example(mc.Rules(16, 30, 40, first_click="opening"), 17, 0, False)
def test_it_plays_as_the_core_does_move_for_move(rules, count, seed, one_hot):
    options = {"rules": rules, "one_hot": one_hot, "progress_reward": 3, "render_mode": "ansi"}
    envs, rng = MinesweeperVectorEnv(count, **options), np.random.default_rng(seed)
    twins = [MinesweeperEnv(**options) for _ in range(count)]
    states, (_, info) = ["new"] * count, envs.reset(seed=seed)
    for turn in range(12):
        # Mostly a hidden safe cell, so that games are won too; but any cell may be clicked.
        sensible = info["action_mask"] & ~envs.mines.reshape(count, -1)
        actions = (rng.random(sensible.shape) + sensible * (rng.random((count, 1)) < 0.8)).argmax(1)
        seen, rewards, terminated, truncated, info = envs.step(actions)
        assert seen in envs.observation_space and not truncated.any()
        for index, (twin, mines) in enumerate(zip(twins, envs.mines, strict=True)):
            if states[index] == "ended":
                theirs, their_info = twin.reset()
                reward, ended, states[index] = 0, False, "new"
            else:
                if states[index] == "new":
                    twin.reset(options={"board": mc.Board.from_mines(rules, cells_in(mines))})
                    assert_promise_kept(rules, divmod(actions[index], rules.width), cells_in(mines))
                theirs, reward, ended, _, their_info = twin.step(actions[index])
                assert twin.board.mines == cells_in(mines)
                states[index] = "ended" if ended else "playing"
            assert np.array_equal(seen[index], theirs)
            assert np.array_equal(info["action_mask"][index], their_info["action_mask"])
            assert (rewards[index], terminated[index]) == (pytest.approx(reward), ended)
        if turn % 4 == 1:
            assert envs.render() == tuple(twin.render() for twin in twins)


def assert_promise_kept(rules, cell, mines):
    cell = tuple(map(int, cell))
    if rules.first_click != "unprotected":
        assert cell not in mines
    if rules.first_click == "opening":
        assert near(cell, mines) == near(cell, mc.reveal(mc.new_board(rules, 0), cell)[0].mines)


@pytest.mark.parametrize(
    ("first_click", "mines", "layouts"),
    [("unprotected", 2, 66), ("safe", 2, 55), ("opening", 3, 20), ("opening", 8, 10)],
)
def test_every_layout_is_as_likely(first_click, mines, layouts):
    envs = MinesweeperVectorEnv(20_000, rules=mc.Rules(3, 4, mines, first_click=first_click))
    envs.reset(seed=1)
    envs.step(np.full(20_000, 1))
    counts = np.array([*Counter(map(bytes, envs.mines)).values()])
    chi_square = ((counts - counts.mean()) ** 2 / counts.mean()).sum()
    assert len(counts) == layouts and chi_square < layouts + 4 * (2 * layouts) ** 0.5


def test_a_tie_in_the_draw_never_adds_a_mine():
    class Coarse:
        def integers(self, *arguments, **options):
            return fine.integers(*arguments, **options) & np.uint64(0x000000FF_000000FF)

    envs, fine = MinesweeperVectorEnv(200), np.random.default_rng(1)
    envs.reset()
    envs.np_random = Coarse()
    envs.step(np.zeros(200, int))
    assert set(envs.mines.sum(axis=(1, 2))) == {10}


def play(envs, steps=8):
    results = (envs.step(np.full(envs.num_envs, 7 * step)) for step in range(steps))
    return [(seen.tolist(), rewards.tolist()) for seen, rewards, *_ in results]


def test_it_has_the_spaces_and_types_of_gymnasiums_own_vector():
    ours, theirs = (gymnasium.make_vec(NAME, 3, mode, one_hot=True) for mode in (None, "sync"))
    assert type(ours) is MinesweeperVectorEnv
    for name in "observation_space", "action_space":
        assert getattr(ours, name) == getattr(theirs, name)
        assert getattr(ours, f"single_{name}") == getattr(theirs, f"single_{name}")
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]

    def forms(envs):
        envs.reset()
        *arrays, info = envs.step(envs.action_space.sample())
        return [(each.shape, each.dtype) for each in (*arrays, *info.values())], list(info)

    assert forms(ours) == forms(theirs)


def test_a_seed_fixes_all_that_follows_and_a_copy_goes_its_own_way():
    def games(seed):
        envs.reset(seed=seed)
        first = play(envs)
        envs.reset()
        return first, play(envs)

    envs = gymnasium.make_vec(NAME, 5)
    first, second = games(1)
    assert first != second and games(1) == (first, second) != games(2)
    copies = copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))
    assert play(copies[0]) == play(copies[1]) == play(envs)


def test_gymnasiums_wrappers_count_its_episodes():
    envs = gymnasium.make_vec(NAME, 2, height=2, width=2, mines=3, progress_reward=0.5)
    envs = DictInfoToList(RecordEpisodeStatistics(envs))
    envs.reset()
    for _ in range(2):
        infos = envs.step(np.array([0, 3]))[4]
        assert [(each["episode"]["r"], each["episode"]["l"]) for each in infos] == [(1.5, 1)] * 2
        assert infos[1]["action_mask"].tolist() == [1, 1, 1, 0]
        assert envs.step(np.array([-1, 99]))[1].tolist() == [0, 0]


def test_the_other_autoreset_modes():
    size = {"height": 1, "width": 2, "mines": 1}
    envs = gymnasium.make_vec(NAME, 2, **size, autoreset_mode="SameStep")
    envs.reset()
    for _ in range(2):
        seen, rewards, terminated, _, info = envs.step([0, 1])
        assert (seen == -1).all() and info["action_mask"].all() and info["_final_obs"].all()
        assert rewards.tolist() == [1, 1] and terminated.all()
        assert info["final_obs"].tolist() == [[[1, -1]], [[-1, 1]]]
        assert info["final_info"]["action_mask"].tolist() == [[0, 1], [1, 0]]
    envs = MinesweeperVectorEnv(2, **size, autoreset_mode=gymnasium.vector.AutoresetMode.DISABLED)
    envs.reset()
    envs.step([0, 0])
    seen, _ = envs.reset(options={"reset_mask": np.array([True, False])})
    assert seen.tolist() == [[[-1, -1]], [[1, -1]]]
    with pytest.raises(gymnasium.error.ResetNeeded, match="board 1"):
        envs.step([0, 0])


def test_an_episode_may_be_cut_short():
    envs = gymnasium.make_vec(NAME, 1, rules="classic-expert", max_episode_steps=2)
    envs.reset(seed=1)
    assert [envs.step([0])[3][0] for _ in range(6)] == [False, True, False] * 2


def test_it_draws_each_board():
    envs = gymnasium.make_vec(NAME, 2, render_mode="rgb_array")
    envs.reset(seed=1)
    envs.step([0, 80])
    first, second = envs.render()
    assert first.shape == (216, 216, 3) and (first != second).any()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": mc.dos_rules(5)}, "cannot play numbers=False or one_mine_per_column or goal"),
        ({"rules": mc.Rules(5, 5, 5, goal=3)}, "cannot play goal:"),
        ({"no_guess": True}, "cannot play no_guess"),
        ({"num_envs": 0}, "num_envs"),
        ({"num_envs": 10**9}, "at most 250,000,000 cells"),
        ({"max_episode_steps": 0}, "max_episode_steps"),
        ({"autoreset_mode": "never"}, "NextStep, SameStep, Disabled"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(mc.InvalidValueError, match=cause):
        MinesweeperVectorEnv(**options)


def test_bad_calls_change_nothing():
    envs = MinesweeperVectorEnv(2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=1)
    untouched = copy.deepcopy(envs)
    for actions, cause in [
        ([0, 81], "81 is off board 1"),
        ([-1, 0], "-1 is off board 0"),
        ([0.5, 1], "whole numbers"),
        (3, "one a board"),
    ]:
        with pytest.raises(mc.InvalidValueError, match=cause):
            envs.step(actions)
    for options, cause in ({"board": None}, "no option 'board'"), ({"reset_mask": [0, 1]}, "bools"):
        with pytest.raises(mc.InvalidValueError, match=cause):
            envs.reset(options=options)
    with pytest.raises(TypeError, match="one seed fixes the whole batch"):
        envs.reset(seed=[1, 2])
    assert play(envs) == play(untouched)
