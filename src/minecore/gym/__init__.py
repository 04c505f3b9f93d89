"""Gymnasium environments.

Importing this registers `minecore/Minesweeper-v0` and `minecore/MinesweeperVector-v0`.
"""

try:
    import gymnasium
except ImportError as error:
    raise ImportError(
        "minecore.gym needs the extra minecore[gym]: "
        "run `pip install '.[gym]'` in minecore's source folder, or `pip install gymnasium`"
    ) from error

from minecore._public import publish as _publish

from ._single import MinesweeperEnv
from ._vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]
_publish(__name__)

gymnasium.register("minecore/Minesweeper-v0", entry_point="minecore.gym:MinesweeperEnv")
gymnasium.register(
    "minecore/MinesweeperVector-v0",
    entry_point="minecore.gym:MinesweeperEnv",
    vector_entry_point="minecore.gym:MinesweeperVectorEnv",
)
