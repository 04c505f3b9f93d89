"""Where a player's games are kept."""

import os
from pathlib import Path


def data_folder() -> Path:
    """`MINECORE_HOME`, or else the platform's usual place. It need not exist yet."""
    if home := os.environ.get("MINECORE_HOME"):
        return Path(os.path.expanduser(home))
    import platformdirs

    return platformdirs.user_data_path("minecore", appauthor=False)
