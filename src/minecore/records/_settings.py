"""Settings: a small JSON file with a version, which holds the fields of an attrs class.

Each value has the type of its field's default, and passes its validator. Keys that the class lacks
are kept, since another front end or a later release may have written them.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import attrs

from minecore._files import write_file

Settings = TypeVar("Settings", bound=attrs.AttrsInstance)

_VERSION = 1
_LONGEST_FILE = 100_000


class NewerSettingsError(Exception):
    """The file comes from a later release, so it is neither read nor changed."""


def read_settings(path: Path, kind: type[Settings]) -> Settings:
    """The defaults, if there is no file. A damaged one raises `ValueError`."""
    return _checked(_stored(path), kind)


def write_settings(path: Path, kind: type[Settings], values: Mapping[str, object]) -> None:
    """Change these fields only, since another program may have changed the rest."""
    try:
        stored = _stored(path)
        _checked(stored, kind)
    except NewerSettingsError:
        return
    except ValueError:
        path.replace(path.with_suffix(".damaged"))
        stored = {"version": _VERSION}
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, (json.dumps({**stored, **values}, indent=1) + "\n").encode())


def _stored(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            stored = json.loads(file.read(_LONGEST_FILE))
    except (FileNotFoundError, NotADirectoryError):
        return {"version": _VERSION}
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if not isinstance(stored, dict) or type(stored.get("version")) is not int:
        raise ValueError("no version")
    if stored["version"] > _VERSION:
        raise NewerSettingsError
    return stored


def _checked(stored: dict[str, Any], kind: type[Settings]) -> Settings:
    defaults = attrs.asdict(kind())
    given = {name: stored[name] for name in defaults if name in stored}
    if any(type(value) is not type(defaults[name]) for name, value in given.items()):
        raise ValueError("a wrong type")
    try:
        return kind(**given)
    except TypeError as error:
        raise ValueError("a wrong type inside") from error
