"""Many boards, stepped at once."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from minecore._core import (
    Board,
    InvalidValueError,
    Rules,
    RulesLike,
    View,
    brief,
    new_board,
    reveal,
    whole_number,
)

from ._batch import Batch, Indexes
from ._options import (
    METADATA,
    Observation,
    checked_render_mode,
    checked_reward,
    frame,
    observation,
    observation_space,
    rules_named,
    sole_option,
)

_MOST_CELLS = 250_000_000


class MinesweeperVectorEnv(VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """`num_envs` boards in NumPy, with the options, spaces, mask and rewards of `MinesweeperEnv`.

    It plays standard Minesweeper only. One seed fixes the whole batch, whose boards are not those
    of `new_board`. `autoreset_mode` is as in Gymnasium's own vector environments.

    >>> envs = MinesweeperVectorEnv(100, rules="classic-expert")
    >>> observations, info = envs.reset(seed=1)
    >>> observations, rewards, terminated, truncated, info = envs.step(np.zeros(100, int))
    >>> observations.shape, int(observations[:, 0, 0].max())
    ((100, 16, 30), 0)
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        rules: RulesLike | None = None,
        height: int | None = None,
        width: int | None = None,
        mines: int | None = None,
        no_guess: bool = False,
        one_hot: bool = False,
        progress_reward: float = 0.0,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.rules = rules = rules_named(rules, height, width, mines)
        _refuse_variants(rules, no_guess)
        self.num_envs = count = _at_least_one(num_envs, "num_envs")
        if count * rules.height * rules.width > _MOST_CELLS:
            raise InvalidValueError(
                f"a batch has at most {_MOST_CELLS:,} cells, so num_envs cannot be {brief(count)}"
            )
        self.render_mode = checked_render_mode(render_mode)
        self._autoreset = _as_autoreset_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self._autoreset}
        self.single_action_space = gymnasium.spaces.Discrete(rules.height * rules.width)
        self.single_observation_space = observation_space(rules, one_hot)
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)
        self._one_hot, self._progress_reward = one_hot, checked_reward(progress_reward)
        self._most_steps = max_episode_steps
        if max_episode_steps is not None:
            self._most_steps = _at_least_one(max_episode_steps, "max_episode_steps")
        self._shape = count, rules.height, rules.width
        self._batch = Batch(rules, count)
        self._steps = np.zeros(count, np.int64)
        self._ended = np.zeros(count, np.bool_)
        self._last_cells: Indexes | None = None

    @property
    def mines(self) -> NDArray[np.bool_]:
        """Where each board's mines lie. A board has none until its first click."""
        batch = self._batch
        return ((batch.numbers < 0) & batch.dealt[:, np.newaxis]).reshape(self._shape)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"reset_mask": mask}` starts only those boards anew."""
        if isinstance(seed, list | tuple):
            raise TypeError("one seed fixes the whole batch: give a whole number, not one a board")
        mask = sole_option(options, "reset_mask")
        mask = np.ones_like(self._ended) if mask is None else np.asarray(mask)
        if mask.shape != self._ended.shape or mask.dtype != np.bool_:
            raise InvalidValueError(f"reset_mask must have {self.num_envs:,} bools, one a board")
        super().reset(seed=None if seed is None else whole_number(seed, "the batch's seed"))
        if self._last_cells is None:
            self._last_cells = np.zeros(self.num_envs, np.intp)
        self._restart(mask)
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        batch, playing = self._batch, ~self._ended
        self._last_cells = cells = self._cells_of(actions, playing)
        self._restart(self._ended)
        to_go = batch.to_go.copy()
        lost = batch.reveal(cells, playing, self.np_random)
        won = batch.to_go == 0
        rewards = np.subtract(won, lost, dtype=np.float64)
        if self._progress_reward:
            rewards += (to_go - batch.to_go) * (self._progress_reward / batch.safe_cells)
        terminated, truncated = won | lost, np.zeros(self.num_envs, np.bool_)
        if self._most_steps:
            self._steps += playing
            truncated = self._steps >= self._most_steps
        self._ended = terminated | truncated
        seen, info = self._observe()
        if self._autoreset is AutoresetMode.SAME_STEP and self._ended.any():
            ended = self._ended.copy()
            final = {"final_obs": seen, "final_info": info | {"_action_mask": ended}}
            self._restart(ended)
            seen, info = self._observe()
            info |= final | {"_final_obs": ended, "_final_info": ended}
        return seen, rewards, terminated, truncated, info

    def _cells_of(self, actions: ArrayLike, playing: NDArray[np.bool_]) -> Indexes:
        if self._last_cells is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        if self._autoreset is AutoresetMode.DISABLED and not playing.all():
            raise gymnasium.error.ResetNeeded(f"board {playing.argmin()} has ended: reset it first")
        actions = np.asarray(actions)
        if actions.shape != playing.shape or actions.dtype.kind not in "iu":
            raise InvalidValueError(
                f"actions must be {self.num_envs:,} whole numbers, one a board, "
                f"not {actions.dtype} of shape {actions.shape}"
            )
        # The action of a board that has ended counts for nothing, whatever it is.
        cells: Indexes = actions.astype(np.intp, copy=False) * playing
        size = self.rules.height * self.rules.width
        if (off := cells.view(np.uintp) >= size).any():
            raise InvalidValueError(
                f"action {actions[off][0]} is off board {off.argmax()}: use 0 to {size - 1}"
            )
        return cells

    def _restart(self, mask: NDArray[np.bool_]) -> None:
        boards = mask.nonzero()[0]
        self._batch.clear(boards)
        self._steps[boards], self._ended[boards] = 0, False

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        shown = self._batch.shown
        info = {"action_mask": (shown < 0).view(np.int8), "_action_mask": np.ones_like(self._ended)}
        return observation(shown.reshape(self._shape), self._one_hot), info

    def render(self) -> Any:
        """A frame for each board."""
        mode = self.render_mode
        return mode and tuple(frame(self._view(index), mode) for index in range(self.num_envs))

    def _view(self, index: int) -> View:
        if self._last_cells is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        batch, rules = self._batch, self.rules
        if not batch.dealt[index]:
            return new_board(rules, 0).view()
        mines, opened = (
            [divmod(int(at), rules.width) for at in np.flatnonzero(mask)]
            for mask in (batch.numbers[index] < 0, batch.shown[index] >= 0)
        )
        board = Board.from_mines(rules, mines, opened=opened)
        # The last click again: it changes nothing, unless it hit a mine.
        return reveal(board, divmod(int(self._last_cells[index]), rules.width))[0].view()


def _refuse_variants(rules: Rules, no_guess: bool) -> None:
    variants = {
        "numbers=False": not rules.numbers,
        "one_mine_per_column": rules.one_mine_per_column,
        "goal": rules.goal is not None,
        "no_guess": no_guess,
    }
    if asked := [name for name, is_asked in variants.items() if is_asked]:
        raise InvalidValueError(
            f"the vector environment cannot play {' or '.join(asked)}: "
            "use make_vec with minecore/Minesweeper-v0"
        )


def _at_least_one(value: int, name: str) -> int:
    if (value := whole_number(value, name)) < 1:
        raise InvalidValueError(f"{name} must be at least 1, not {brief(value)}")
    return value


def _as_autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = ", ".join(each.value for each in AutoresetMode)
        raise InvalidValueError(f"autoreset_mode is one of {modes}, not {brief(mode)}") from None
