"""Where a player's games are kept, and what their files are called."""

import os
from datetime import UTC, datetime
from pathlib import Path

SAVES, PENDING, REPLAYS, LOCKS = "saves", "pending", "replays", "locks"


def data_folder() -> Path:
    """`MINECORE_HOME`, or else the platform's usual place. It need not exist yet."""
    if home := os.environ.get("MINECORE_HOME"):
        return Path(os.path.expanduser(home))
    import platformdirs

    return platformdirs.user_data_path("minecore", appauthor=False)


def game_files(place: Path) -> list[Path]:
    """Oldest first, since a name begins with its time."""
    try:
        return sorted(place.glob("[!.]*.minecore"))
    except OSError:
        return []


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def file_name(time: str, game_id: str) -> str:
    """Such as `20261225T085636.582281Z_78652878b6e7c1d9.minecore`."""
    stamp = time.removesuffix("+00:00").replace("-", "").replace(":", "")
    return f"{stamp}Z_{game_id}.minecore"


def game_id_of(path: Path) -> str:
    return path.stem.rpartition("_")[2]


def time_of(path: Path) -> str:
    return datetime.fromisoformat(path.stem.rpartition("_")[0]).isoformat(timespec="microseconds")


def replay_path(folder: Path, finished: str, game_id: str) -> Path | None:
    """The file of a game in the records, unless the player has taken it away."""
    name = file_name(finished, game_id)
    path = folder.joinpath(REPLAYS, name)
    return path if path.name == name and os.path.isfile(path) else None
