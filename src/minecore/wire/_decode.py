"""From plain data, which anyone may have written, back to values.

Nothing is coerced: `"3"`, `3.0` and `true` are no row. Each list's length is checked before
anything is built from it, and a refusal is one line that starts with where the fault lies.
"""

import enum
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import attrs

from minecore._core import (
    MAX_CELLS,
    MAX_SIDE,
    Action,
    Cell,
    FormatError,
    Ignored,
    LossCause,
    Lost,
    Marked,
    MinecoreError,
    Move,
    Opened,
    Reason,
    Reset,
    ResetCause,
    Rules,
    Status,
    Tile,
    View,
    Won,
    brief,
    check_size,
)

_Value = TypeVar("_Value")
_Member = TypeVar("_Member", bound=enum.StrEnum)

_NO_SYMBOL = re.compile(f"[^0-8{re.escape(''.join(Tile))}]")
_MARKS = Tile.FLAG, Tile.QUESTION, Tile.HIDDEN


def decode(data: object) -> Any:
    """The `View`, `Move` or event that `encode` gave this data for, or a list of them.

    Bad data raises `FormatError`. Keys that it does not know are ignored.

    >>> decode({"type": "view", "rows": ["1.", ".."], "mines": 1})
    <View 2x2, playing, mines_left=1>
    """
    if not isinstance(data, list):
        return _item(data)
    items = []
    for place, each in enumerate(_list(data, MAX_CELLS)):
        with _at(f"item {place}"):
            items.append(_item(each))
    return items


def _item(data: object) -> object:
    if not isinstance(data, dict):
        raise FormatError(f'expected an object with a "type", not {brief(data)}')

    def field(name: str, read: Callable[[Any], _Value]) -> _Value:
        return _field(data, name, read)

    match data.get("type"):
        case "view":
            return _view(data)
        case "move":
            return Move(field("action", _one_of(*Action)), field("cell", _cell))
        case "opened":
            return Opened(field("cells", _shown_cells))
        case "marked":
            return Marked(field("cell", _cell), field("tile", _one_of(*_MARKS)))
        case "won":
            return Won(mines=field("mines", _cells))
        case "lost":
            sets = [field(name, _cells) for name in ("hit", "exploding", "wrong_flags")]
            return Lost(field("cause", _one_of(*LossCause)), *sets)
        case "ignored":
            cell = field("cell", lambda cell: None if cell is None else _cell(cell))
            return Ignored(cell, field("reason", _one_of(*Reason)))
        case "reset":
            return Reset(field("cause", _one_of(*ResetCause)))
        case other:
            raise FormatError(
                "type: expected view, move, opened, marked, won, lost, ignored or reset, "
                f"not {brief(other)}"
            )


def _view(data: dict[str, Any]) -> View:
    rows, mines = _field(data, "rows", _rows), _field(data, "mines", _whole_number)
    rules = _field(data, "rules", _rules) if "rules" in data else None
    with _at("view"):
        view = View.from_text("\n".join(rows), mines, rules=rules)
    status = _field(data, "status", _one_of(*Status)) if "status" in data else view.status
    left = _field(data, "mines_left", _whole_number) if "mines_left" in data else view.mines_left

    # The rows tell both, except of a game lost on time with every mine flagged, and in a pause.
    if status is not view.status and (status is not Status.LOST or view.mines_left != 0):
        raise FormatError(f"status: the rows show a game that is {view.status}, not {status}")
    is_covered = not any(row.strip(Tile.HIDDEN) for row in rows)
    if left != view.mines_left and not (is_covered and mines - len(view) <= left <= mines):
        raise FormatError(f"mines_left: the flags leave {view.mines_left}, not {brief(left)}")
    return attrs.evolve(view, status=status, mines_left=left)


def _rows(data: object) -> list[str]:
    rows = _list(data, MAX_SIDE)
    if not rows or not all(isinstance(row, str) for row in rows):
        raise FormatError(f"expected one string for each row, not {brief(data)}")
    check_size(len(rows), width := len(rows[0]))
    for number, row in enumerate(rows):
        if len(row) != width:
            raise FormatError(f"row {number} has a length of {len(row):,}, and row 0 of {width:,}")
        if stranger := _NO_SYMBOL.search(row):
            raise FormatError(f"row {number} has the unknown symbol {brief(stranger[0])}")
    return rows


def _rules(data: object) -> Rules:
    if not isinstance(data, dict):
        raise FormatError(f"expected an object, not {brief(data)}")
    size = [_field(data, name, _whole_number) for name in ("height", "width", "mines")]
    options = [field.name for field in attrs.fields(Rules) if field.kw_only]
    try:
        return Rules(*size, **{name: data[name] for name in options if name in data})
    except TypeError as error:
        raise FormatError(str(error)) from None


def _shown_cells(data: object) -> dict[Cell, int | Tile]:
    return dict(map(_shown_cell, _list(data, MAX_CELLS)))


def _shown_cell(data: object) -> tuple[Cell, int | Tile]:
    match data:
        case [row, column, Tile.BLANK]:
            return _cell([row, column]), Tile.BLANK
        case [row, column, number] if type(number) is int and 0 <= number <= 8:
            return _cell([row, column]), number
    raise FormatError(f'expected [row, column, 0 to 8 or "_"], not {brief(data)}')


def _cells(data: object) -> frozenset[Cell]:
    return frozenset(map(_cell, _list(data, MAX_CELLS)))


def _cell(data: Any) -> Cell:
    match data:
        case [row, column] if all(type(each) is int and 0 <= each < MAX_SIDE for each in data):
            return row, column
    raise FormatError(f"expected [row, column], each from 0 to {MAX_SIDE - 1:,}, not {brief(data)}")


def _one_of(*members: _Member) -> Callable[[object], _Member]:
    def read(data: object) -> _Member:
        if data not in members:
            choices = ", ".join(repr(member.value) for member in members)
            raise FormatError(f"expected one of {choices}, not {brief(data)}")
        return members[members.index(data)]

    return read


def _whole_number(data: object) -> int:
    if type(data) is not int:
        raise FormatError(f"expected a whole number, not {brief(data)}")
    return data


def _list(data: object, most: int) -> list[Any]:
    if not isinstance(data, list):
        raise FormatError(f"expected a list, not {brief(data)}")
    if len(data) > most:
        raise FormatError(f"expected at most {most:,} entries, not {len(data):,}")
    return data


def _field(data: dict[str, Any], name: str, read: Callable[[Any], _Value]) -> _Value:
    with _at(name):
        if name not in data:
            raise FormatError("it is missing")
        return read(data[name])


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except MinecoreError as error:
        raise FormatError(f"{place}: {error}") from None
