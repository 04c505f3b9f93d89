"""Writing the formats, and saying what each would lose."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath
from typing import TypeAlias

import attrs

from minecore._core.board import Board, unopened
from minecore._core.errors import FormatError, InvalidValueError, brief, counted
from minecore._core.replay import Replay, TimedMove, moves_to, same_layout
from minecore._core.rules import Rules
from minecore._files import write_file

from . import _mbf, _native, _rawvf, _tatham, _text
from ._bytes import check_length, decode, read_file
from ._document import Document, of_board, of_replay
from ._read import EXTENSIONS, loads

Item: TypeAlias = Document | Replay | Board

_WRITERS: dict[str, Callable[[Document], bytes]] = {
    "minecore": _native.write,
    "text": _text.write,
    "mbf": _mbf.write,
    "tatham": _tatham.write,
    "rawvf": _rawvf.write,
}
WRITABLE: tuple[str, ...] = tuple(_WRITERS)


def format_for(path: str | os.PathLike[str]) -> str:
    """The format that `save` takes from a file's extension."""
    suffix = PurePath(path).suffix.lower()
    if suffix not in EXTENSIONS:
        known = ", ".join(suffix for suffix, name in EXTENSIONS.items() if name in WRITABLE)
        raise InvalidValueError(f"cannot tell a format from {os.fspath(path)}: use one of {known}")
    return _writable(EXTENSIONS[suffix])


def dumps(item: Item, format: str) -> bytes:
    """The contents of a file in one of the `WRITABLE` formats."""
    document = _as_document(item)
    data = _WRITERS[_writable(format)](document)
    check_length(len(data))
    return data


def save(item: Item, path: str | os.PathLike[str], *, format: str | None = None) -> None:
    """Write a file atomically, by default in its extension's format. `"-"` is standard output."""
    data = dumps(item, format or format_for(path))
    if path != "-" and os.path.isfile(path):
        _protect_newer(path)
    write_file(path, data)


def dropped(item: Item, format: str) -> list[str]:
    """What writing `item` in that format leaves out, in words."""
    document, format = _as_document(item), _writable(format)
    rules, replay = document.rules, document.replay
    own, keeps_moves = format == "minecore", format in ("minecore", "rawvf")
    plain = Rules(rules.height, rules.width, rules.mines)
    others = len(document.boards) - 1
    position = document.position
    losses: dict[str, object] = {
        counted(others, "further board"): others and format != "text",
        "the open cells and flags": position and position != document.boards[0].view(),
        "the first cell": document.start and not own and format != "tatham",
        "the time limit": rules.time_limit and not own,
        "the variant's rules": not own
        and attrs.evolve(plain, first_click=rules.first_click, time_limit=rules.time_limit)
        != rules,
        "the seed": document.boards[0].seed is not None and not own,
    }
    if replay:
        losses |= {
            "the moves and their times": replay.moves and not keeps_moves,
            "the player's name": replay.player and not keeps_moves,
            "the pointer's path": keeps_moves and document.format not in ("", "minecore"),
            "the no-guess mark": replay.no_guess and not own,
            "the marks for help and repeats": (replay.assisted or replay.repeat) and not own,
        }
        if format == "rawvf" and (again := loads(dumps(item, format)).replay):
            losses["the exact click counts"] = again.clicks != replay.clicks
    return [what for what, lost in losses.items() if lost]


def _writable(format: str) -> str:
    name = str(format).strip().lower()
    if name not in WRITABLE:
        raise InvalidValueError(f"cannot write {brief(format)}: choose from {', '.join(WRITABLE)}")
    return name


def _as_document(item: Item) -> Document:
    if isinstance(item, Board):
        if item == unopened(item._field):
            return of_board("", same_layout(item))
        item = Replay(same_layout(item), [TimedMove(0.0, move) for move in moves_to(item)])
    if isinstance(item, Replay):
        return of_replay("", item)
    if not isinstance(item, Document):
        raise TypeError(f"item must be a Document, a Replay or a Board, not {brief(item)}")
    if not item.boards:
        raise InvalidValueError(
            "this is a position without its mines, so it has no layout to write"
        )
    return item


def _protect_newer(path: str | os.PathLike[str]) -> None:
    with suppress(OSError):
        try:
            _native.read(decode(read_file(path)))
        except _native.NewerVersionError as error:
            raise FormatError(f"{os.fspath(path)} is left untouched: {error}") from None
        except (FormatError, InvalidValueError):
            pass
