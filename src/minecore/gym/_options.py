"""What both environments share: their options, their observations and their frames."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from minecore._core import InvalidValueError, Rules, RulesLike, View, as_rules, brief, require
from minecore.pictures import image

Observation: TypeAlias = NDArray[np.int8]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
_PIXELS = 24
# Hidden comes last, so that what a cell shows, -1 included, is the index of its plane.
_PLANES = np.array([*range(9), -1], np.int8).reshape(-1, 1, 1)


def rules_named(
    rules: RulesLike | None, height: int | None, width: int | None, mines: int | None
) -> Rules:
    size = {"height": height, "width": width, "mines": mines}
    missing = [name for name, value in size.items() if value is None]
    if len(missing) == len(size):
        return as_rules("classic-beginner" if rules is None else rules)
    if rules is not None:
        raise InvalidValueError("name one board: rules, or height, width and mines")
    if height is None or width is None or mines is None:
        raise InvalidValueError(f"a custom board needs {' and '.join(missing)} too")
    return Rules(height, width, mines)


def checked_reward(progress_reward: float) -> float:
    if not isinstance(progress_reward, Real):
        raise TypeError(f"progress_reward must be a number, not {brief(progress_reward)}")
    if not math.isfinite(progress_reward):
        raise InvalidValueError(f"progress_reward must be finite, not {progress_reward}")
    return float(progress_reward)


def checked_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *METADATA["render_modes"]):
        raise InvalidValueError(f"render_mode must be ansi or rgb_array, not {brief(render_mode)}")
    return render_mode


def sole_option(options: Mapping[str, Any] | None, known: str) -> Any:
    """The value of the one option that a `reset` knows, or `None`."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {brief(options)}")
    for name in options:
        if name != known:
            raise InvalidValueError(f"reset has no option {brief(name)}, only {known!r}")
    return options.get(known)


def observation_space(rules: Rules, one_hot: bool) -> gymnasium.Space[Any]:
    require(one_hot, bool, "one_hot")
    if one_hot:
        return gymnasium.spaces.Box(0, 1, (len(_PLANES), rules.height, rules.width), np.int8)
    return gymnasium.spaces.Box(-1, 8, (rules.height, rules.width), np.int8)


def observation(shown: Observation, one_hot: bool) -> Observation:
    """A new array, of one board or a batch."""
    if one_hot:
        planes: Observation = (shown[..., np.newaxis, :, :] == _PLANES).view(np.int8)
        return planes
    return shown.copy()


def frame(view: View, render_mode: str) -> str | NDArray[np.uint8]:
    if render_mode == "ansi":
        return str(view)
    return np.array(image(view, cell_size=_PIXELS))
