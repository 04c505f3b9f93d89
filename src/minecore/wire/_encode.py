"""From values to plain data.

A view and an analysis have the shapes that program bots and `solve --json` use. Every other object
is its fields by name, so a new field of an event or a `Scene` needs no work here. What keeps the
mines hidden is that only known classes are taken apart: a `Board` is refused wherever it lies.
"""

import base64
import enum
import re
from collections.abc import Mapping, Sequence, Set
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias, get_args, overload

import attrs

from minecore._core import Event, Move, Rules, Status, View
from minecore.solver import Analysis, Hint, Step, best_move

if TYPE_CHECKING:
    from minecore.presenter import Scene

_Item: TypeAlias = "View | Move | Event | Hint | Analysis | Scene"

_ITEMS = (View, Move, Hint, Analysis, *get_args(Event))
_RECORDS = frozenset([Move, Hint, Step, *get_args(Event)])
_SCALARS = frozenset([type(None), bool, int, float, str])


@overload
def encode(item: _Item) -> dict[str, Any]: ...
@overload
def encode(item: Sequence[_Item]) -> list[dict[str, Any]]: ...
def encode(item: "_Item | Sequence[_Item]") -> dict[str, Any] | list[dict[str, Any]]:
    """Plain data for a `View`, `Move`, event, `Hint`, `Analysis` or `Scene`, or a list of them.

    Anything else raises `TypeError`: above all a `Board`, a `Replay` or a `Session`, which hold
    the hidden mines.

    >>> import minecore as mc
    >>> board, events = mc.reveal(mc.Board.from_layout("..*."), (0, 0))
    >>> encode(events)
    [{'type': 'opened', 'cells': [[0, 0, 0], [0, 1, 1]]}]
    >>> encode(board.view())["rows"]
    ['01..']
    """
    if isinstance(item, list | tuple):
        return [_item(each) for each in item]
    return _item(item)


def _item(item: object) -> dict[str, Any]:
    kind: type = type(item)
    if not isinstance(item, _ITEMS) and not (_is_of_a_scene(kind) and kind.__name__ == "Scene"):
        raise _refusal(kind)
    data: dict[str, Any] = _plain(item)
    return data


def _plain(value: Any) -> Any:
    kind: type = type(value)
    if kind in _SCALARS:
        return value
    if kind is View:
        return _view(value)
    if kind is Analysis:
        return _analysis(value)
    if kind in _RECORDS or _is_of_a_scene(kind):
        return _record(value)
    match value:
        case enum.Flag():
            return [str(member.name).lower() for member in value]
        case str() | enum.Enum():
            return str(value)
        case tuple() | list():
            return [_plain(each) for each in value]
        case Set():
            return [_plain(each) for each in sorted(value)]
        case Mapping():
            return [[*cell, _plain(value[cell])] for cell in sorted(value)]
        case bytes():
            return base64.b64encode(value).decode()
        case float():
            return float(value)
    raise _refusal(kind)


def _view(view: View) -> dict[str, Any]:
    return {
        "type": "view",
        "rows": str(view).split("\n"),
        "mines": view.rules.mines,
        "mines_left": view.mines_left,
        "status": view.status.value,
        "rules": _rules(view.rules).copy(),
    }


@lru_cache(maxsize=16)
def _rules(rules: Rules) -> dict[str, Any]:
    """Remembered, since every view of a game repeats them."""
    return _record(rules)


def _record(value: object) -> dict[str, Any]:
    kind: type = type(value)
    name, fields = _shape(kind)
    return {"type": name} | {field: _plain(getattr(value, field)) for field in fields}


def _analysis(analysis: Analysis) -> dict[str, Any]:
    view, chances = analysis.view, analysis.probability
    has_a_move = view.status is Status.PLAYING and len(analysis.mines) < len(chances)
    return {
        "type": "analysis",
        "safe": _plain(analysis.safe),
        "mines": _plain(analysis.mines),
        "best": list(best_move(view).cell) if has_a_move else None,
        "exact": analysis.exact,
        "probabilities": [
            [chances.get((row, column)) for column in range(view.width)]
            for row in range(view.height)
        ],
        "position": str(view).split("\n"),
        "open_sides": [],
    }


@cache
def _is_of_a_scene(kind: type) -> bool:
    """Known by its module's name, so that a server which sends no scenes loads no presenter."""
    return kind.__module__.split(".")[:2] == ["minecore", "presenter"] and attrs.has(kind)


@cache
def _shape(kind: type) -> tuple[str, tuple[str, ...]]:
    """A class's name on the wire, and its attributes that go there."""
    name = re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower()
    fields = [field.name for field in attrs.fields(kind) if not field.name.startswith("_")]
    return name, (*fields, "technique") if kind is Hint else tuple(fields)


def _refusal(kind: type) -> TypeError:
    return TypeError(
        f"cannot encode {kind.__name__}: only a View, Move, event, Hint, Analysis or Scene, "
        "or a list of them, is sure to hold no hidden mine"
    )
