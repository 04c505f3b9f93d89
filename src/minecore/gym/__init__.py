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

from ._single import MinesweeperEnv
from ._vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]

gymnasium.register("minecore/Minesweeper-v0", entry_point="minecore.gym:MinesweeperEnv")
gymnasium.register(
    "minecore/MinesweeperVector-v0",
    entry_point="minecore.gym:MinesweeperEnv",
    vector_entry_point="minecore.gym:MinesweeperVectorEnv",
)
