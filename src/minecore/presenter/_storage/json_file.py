"""A small versioned JSON file. Trouble with it never stops a game: it becomes a note."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import attrs

from minecore._core import printable
from minecore._files import write_file

_VERSION = 1
_LONGEST_FILE = 100_000
_T = TypeVar("_T", bound=attrs.AttrsInstance)


class JsonFile(Generic[_T]):
    """Holds the fields of an attrs class, each of the type of its default. Others are kept."""

    def __init__(self, path: Path, kind: type[_T], what: str, note: Callable[[str], None]) -> None:
        self._path, self._kind, self._what, self._note = path, kind, what, note

    def load(self) -> _T:
        try:
            stored = self._read()
            if stored["version"] <= _VERSION:
                return self._checked(stored)
            trouble = "is from a newer minecore"
        except (OSError, ValueError):
            trouble = "is damaged"
        self._tell(f"{trouble}, so the default {self._what} apply")
        return self._kind()

    def store(self, **values: object) -> None:
        """Change these fields only, since another program may have changed the rest."""
        try:
            try:
                stored = self._read()
                if stored["version"] > _VERSION:
                    return
                self._checked(stored)
            except ValueError:
                self._path.replace(self._path.with_suffix(".damaged"))
                stored = {"version": _VERSION}
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_file(self._path, (json.dumps(stored | values, indent=1) + "\n").encode())
        except OSError as error:
            self._tell(f"cannot be written: {error.strerror}")

    def _read(self) -> dict[str, Any]:
        try:
            with self._path.open("rb") as file:
                stored = json.loads(file.read(_LONGEST_FILE))
        except (FileNotFoundError, NotADirectoryError):
            return {"version": _VERSION}
        except RecursionError:
            raise ValueError("nested too deeply") from None
        if not isinstance(stored, dict) or type(stored.get("version")) is not int:
            raise ValueError("no version")
        return stored

    def _checked(self, stored: dict[str, Any]) -> _T:
        defaults = attrs.asdict(self._kind())
        given = {name: stored[name] for name in defaults if name in stored}
        if any(type(value) is not type(defaults[name]) for name, value in given.items()):
            raise ValueError("a wrong type")
        try:
            return self._kind(**given)
        except TypeError as error:
            raise ValueError("a wrong type inside") from error

    def _tell(self, trouble: str) -> None:
        self._note(printable(f"The file {self._path} {trouble}."))
