"""The player's options, kept between runs."""

import json
import os

import attrs

import minecore as mc
from minecore.records import data_folder

_VERSION = 1
_LONGEST_FILE = 100_000
ZOOM_STEPS = range(-4, 9)


@attrs.define
class Settings:
    opening_move: bool = True
    marks: bool = False
    area_open: bool = True
    open_remaining: bool = True
    no_guess: bool = False
    sound: bool = True
    dark: bool = False
    reduce_motion: bool = False
    zoom: int = 0


class SettingsFile:
    """Trouble with the file never stops a game: it is returned as a note for the player."""

    def __init__(self) -> None:
        self._path = data_folder() / "window.json"
        self._stored: dict[str, object] = {"version": _VERSION}
        self._damaged = self._newer = False

    def load(self) -> tuple[Settings, str]:
        try:
            with self._path.open("rb") as file:
                stored = json.loads(file.read(_LONGEST_FILE))
            self._newer = stored["version"] > _VERSION
            settings = Settings() if self._newer else _checked(stored)
        except (FileNotFoundError, NotADirectoryError):
            return Settings(), ""
        except (OSError, ValueError, TypeError, KeyError, RecursionError):
            self._damaged = True
            return Settings(), self._note("is damaged, so the default settings apply")
        if self._newer:
            return settings, self._note("is from a newer minecore, so the default settings apply")
        self._stored = stored
        return settings, ""

    def store(self, name: str, value: object) -> str:
        if self._newer:
            return ""
        self._stored[name] = value
        draft = self._path.with_name(f".window-{os.getpid()}.tmp")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if self._damaged:
                self._path.replace(self._path.with_suffix(".damaged"))
                self._damaged = False
            draft.write_text(json.dumps(self._stored, indent=1) + "\n", encoding="utf-8")
            draft.replace(self._path)
        except OSError as error:
            return self._note(f"cannot be written: {error.strerror}")
        return ""

    def _note(self, trouble: str) -> str:
        return mc.printable(f"The settings file {self._path} {trouble}.")


def _checked(stored: dict[str, object]) -> Settings:
    settings = Settings()
    for name, default in attrs.asdict(settings).items():
        value = stored.get(name, default)
        if type(value) is not type(default):
            raise TypeError(name)
        setattr(settings, name, value)
    if settings.zoom not in ZOOM_STEPS:
        raise ValueError("zoom")
    return settings
