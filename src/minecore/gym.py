"""A Gymnasium environment. Importing this module registers `minecore/Minesweeper-v0`."""

from typing import Any, TypeAlias

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ImportError as error:
    raise ImportError(
        "minecore.gym needs the extra minecore[gym]: "
        "run `pip install '.[gym]'` in minecore's source folder, or `pip install gymnasium`"
    ) from error

from ._core.board import Board, cells_to_go, new_board
from ._core.errors import InvalidValueError, brief, require, whole_number
from ._core.events import Lost, Opened, Won
from ._core.rules import LEVELS, Rules
from ._core.transitions import reveal
from ._core.view import Tile
from .pictures import image

__all__ = ["MinesweeperEnv"]

_Observation: TypeAlias = NDArray[np.int8]
_PIXELS = 24


class MinesweeperEnv(gymnasium.Env[_Observation, np.int64]):
    """An action reveals the cell `divmod(action, width)`. The observation has -1 for hidden.

    `rules` is a `Rules` or a level's name. The reward is 1 for a win and -1 for a loss. A step
    also earns `progress_reward` times the share of the needed cells that it opened.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        *,
        rules: Rules | str = "classic-beginner",
        progress_reward: float = 0.0,
        render_mode: str | None = None,
    ) -> None:
        if isinstance(rules, str):
            if rules.lower() not in LEVELS:
                raise InvalidValueError(f"no level is {brief(rules)}: use {', '.join(LEVELS)}")
            rules = LEVELS[rules.lower()]
        require(rules, Rules, "rules")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InvalidValueError(f"render_mode must be ansi or rgb_array, not {render_mode!r}")
        self.rules = rules
        self.render_mode = render_mode
        self._cells = rules.height * rules.width
        self._reward_a_cell = progress_reward / (rules.goal or self._cells - rules.mines)
        self.action_space = gymnasium.spaces.Discrete(self._cells)
        self.observation_space = gymnasium.spaces.Box(-1, 8, (rules.height, rules.width), np.int8)
        self._board: Board | None = None

    @property
    def board(self) -> Board:
        """The current board. `env.unwrapped.board.view()` is what the solver takes."""
        if self._board is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._board

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """A `seed` gives the board that `new_board` gives for it, and fixes those that follow."""
        super().reset(seed=seed)
        dealt = int(self.np_random.random() * 2**48) if seed is None else seed
        self._board = new_board(self.rules, dealt)
        # Writing single cells is several times faster on a bytearray than through NumPy.
        self._shown, self._hidden = bytearray(b"\xff" * self._cells), bytearray(b"\1" * self._cells)
        shape = self.rules.height, self.rules.width
        self._observation = np.ndarray(shape, np.int8, self._shown)
        self._mask = np.ndarray(self._cells, np.int8, self._hidden)
        return self._observation.copy(), {"action_mask": self._mask.copy()}

    def step(
        self, action: np.int64 | int
    ) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        index = action if type(action) is int else whole_number(action, "action")
        width = self.rules.width
        self._board, events = reveal(self.board, divmod(index, width))
        reward = 0.0
        for event in events:
            if type(event) is Opened:
                for (row, column), shown in event.cells.items():
                    at = row * width + column
                    self._shown[at] = 0 if isinstance(shown, Tile) else shown
                    self._hidden[at] = 0
                    reward += self._reward_a_cell
            elif type(event) is Won:
                reward += 1
            elif type(event) is Lost:
                reward -= 1
        info = {"action_mask": self._mask.copy()}
        return self._observation.copy(), reward, not cells_to_go(self._board), False, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        view = self.board.view()
        if self.render_mode == "ansi":
            return str(view)
        return np.array(image(view, cell_size=_PIXELS))


gymnasium.register("minecore/Minesweeper-v0", entry_point="minecore.gym:MinesweeperEnv")
