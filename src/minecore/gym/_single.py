"""One board, played by the core."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from minecore._core import (
    Board,
    InvalidValueError,
    Lost,
    Opened,
    RulesLike,
    Status,
    Tile,
    Won,
    cells_to_go,
    cells_to_win,
    is_standard,
    new_board,
    require,
    reveal,
    whole_number,
    with_marks_of,
)
from minecore.solver import no_guess_board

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


class MinesweeperEnv(gymnasium.Env[Observation, np.int64]):
    """An action reveals the cell `divmod(action, width)`. The observation has -1 for hidden.

    Name the board with `rules`, a `Rules` or a level's name, or with `height`, `width` and `mines`;
    it is `classic-beginner` by default.

    The reward is 1 for a win and -1 for a loss. A step also earns `progress_reward` times the
    share of the needed cells that it opened. With `one_hot`, the observation has ten planes: 0 to
    8, then hidden. With `no_guess`, the first action deals a board that logic alone can finish.

    >>> env = MinesweeperEnv(height=1, width=4, mines=1)
    >>> _ = env.reset(options={"board": Board.from_layout("..*.")})
    >>> env.step(0)[0].tolist(), env.action_masks().tolist()
    ([[0, 1, -1, -1]], [False, False, True, True])
    """

    metadata = METADATA.copy()

    def __init__(
        self,
        *,
        rules: RulesLike | None = None,
        height: int | None = None,
        width: int | None = None,
        mines: int | None = None,
        no_guess: bool = False,
        one_hot: bool = False,
        progress_reward: float = 0.0,
        render_mode: str | None = None,
    ) -> None:
        self.rules = rules = rules_named(rules, height, width, mines)
        require(no_guess, bool, "no_guess")
        if no_guess and not is_standard(rules):
            raise InvalidValueError("no_guess boards exist for standard Minesweeper only")
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(rules.height * rules.width)
        self.observation_space = observation_space(rules, one_hot)
        self._no_guess, self._one_hot = no_guess, one_hot
        self._progress_reward = checked_reward(progress_reward)
        self._board: Board | None = None

    @property
    def board(self) -> Board:
        """The current board, mines included."""
        if self._board is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._board

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A `seed` gives the board that `new_board` gives for it, and fixes those that follow.

        `options={"board": board}` plays on from a board of this size instead, without its marks.
        """
        given = sole_option(options, "board")
        board = None if given is None else self._playable(given)
        super().reset(seed=seed)
        cells = self.rules.height * self.rules.width
        # Writing single cells is several times faster on a bytearray than through NumPy.
        if board is None:
            dealt = int(self.np_random.random() * 2**48) if seed is None else seed
            board = new_board(self.rules, dealt)
            self._shown, self._hidden = bytearray(b"\xff" * cells), bytearray(b"\1" * cells)
        else:
            shown = np.array(board.view())
            for cell in () if board.rules.numbers else board.opened:
                shown[cell] = 0
            self._shown, self._hidden = bytearray(shown.tobytes()), bytearray((shown < 0).tobytes())
        self._board, self._awaits_deal = board, self._no_guess and given is None
        self._reward_a_cell = self._progress_reward / cells_to_win(board.rules)
        self._wrap_arrays()
        return observation(self._observation, self._one_hot), {"action_mask": self._mask.copy()}

    def _playable(self, board: Board) -> Board:
        require(board, Board, "the option board")
        theirs, ours = (f"{each.height} x {each.width}" for each in (board.rules, self.rules))
        if theirs != ours:
            raise InvalidValueError(f"the board is {theirs}, but this environment is {ours}")
        if board.status is not Status.PLAYING:
            raise InvalidValueError(f"the board is already {board.status}")
        # No action takes a flag away, so one on a safe cell would bar the win.
        return with_marks_of(board, new_board(board.rules, 0))

    def _wrap_arrays(self) -> None:
        shape = self.rules.height, self.rules.width
        self._observation: Observation = np.ndarray(shape, np.int8, self._shown)
        self._mask: NDArray[np.int8] = np.ndarray(len(self._hidden), np.int8, self._hidden)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy's arrays no longer share memory with its bytearrays, so make them again."""
        vars(self).update(state)
        if self._board is not None:
            self._wrap_arrays()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        index = action if type(action) is int else whole_number(action, "action")
        board, width = self.board, self.rules.width
        cell = divmod(index, width)
        if self._awaits_deal:
            board = no_guess_board(self.rules, cell, board.seed)
            self._awaits_deal = False
        self._board, events = reveal(board, cell)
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
        seen = observation(self._observation, self._one_hot)
        return seen, reward, not cells_to_go(self._board), False, {"action_mask": self._mask.copy()}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions name a hidden cell. MaskablePPO looks for this method."""
        if self._board is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        return self.render_mode and frame(self.board.view(), self.render_mode)
