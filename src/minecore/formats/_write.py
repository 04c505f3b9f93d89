"""Writing the formats, and saying what each would lose."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath
from typing import TYPE_CHECKING, TypeAlias

import attrs

from minecore._core import (
    Board,
    FormatError,
    InvalidValueError,
    Replay,
    Rules,
    View,
    brief,
    counted,
    from_unopened,
    is_untouched,
    same_layout,
)
from minecore._files import write_file

from . import _native
from ._boards import mbf, mine
from ._bytes import check_length, decode, read_file
from ._document import Document, latest_view, of_board, of_position, of_replay
from ._read import EXTENSIONS, loads
from ._reading import Reading
from ._replays import rawvf
from ._tatham import ids
from ._typed import layouts

if TYPE_CHECKING:
    from minecore.solver import Analysis

Item: TypeAlias = Document | Replay | Board | View | Reading

_WRITERS: dict[str, Callable[[Document], bytes]] = {
    "minecore": _native.write,
    "text": layouts.write,
    "mbf": mbf.write,
    "tatham": ids.write,
    "rawvf": rawvf.write,
    "mine": mine.write,
}
WRITABLE: tuple[str, ...] = tuple(_WRITERS)
_WITH_POINTER = "rawvf", "evf", "avf", "rmv", "mvf"
_TOO_SMALL = f"play in Mines itself, which refuses a board of under {ids.FEWEST_CELLS} cells"
_INVENTED_MOVES = "the set-up position (invented moves lead to it instead)"
_FOR_POSITIONS = "text", "mine"
_PICTURES = "png", "svg", "gif"
_EXTENSIONS = EXTENSIONS | {f".{name}": name for name in _PICTURES}


def format_for(path: str | os.PathLike[str]) -> str:
    """The format that `save` takes from a file's extension."""
    suffix = PurePath(path).suffix.lower()
    if suffix not in _EXTENSIONS:
        known = ", ".join(end for end, name in _EXTENSIONS.items() if name in WRITABLE + _PICTURES)
        raise InvalidValueError(f"cannot tell a format from {os.fspath(path)}: use one of {known}")
    return _writable(_EXTENSIONS[suffix])


def dumps(
    item: "Item | Analysis", format: str, *, theme: str = "light", cell_size: int | None = None
) -> bytes:
    """The contents of a file in one of the `WRITABLE` formats, or of a picture: png, svg or gif.

    A `View` or a `Reading` is written without its answer. An `Analysis`, `theme` and `cell_size`
    are for pictures.

    >>> dumps(View.from_text("1F.", mines=1), "mine")
    b'3x1x1\\n1FH\\n'
    """
    format = _writable(format)
    if format in _PICTURES:
        from minecore.solver import Analysis

        from ._drawings import draw

        drawn = item if isinstance(item, Analysis) else _as_document(item, format)
        return draw(drawn, format, theme, cell_size)
    data = _WRITERS[format](_as_document(item, format))
    check_length(len(data))
    return data


def save(
    item: "Item | Analysis",
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    theme: str = "light",
    cell_size: int | None = None,
) -> None:
    """Write a file atomically, by default in its extension's format. `"-"` is standard output."""
    data = dumps(item, format or format_for(path), theme=theme, cell_size=cell_size)
    if path != "-" and os.path.isfile(path):
        _protect_newer(path)
    write_file(path, data)


def dropped(item: Item, format: str) -> list[str]:
    """What writing `item` in that format leaves out, in words."""
    format = _writable(format)
    document = _as_document(item, format)
    if format in _PICTURES:
        return ["all but a picture"]
    # The game as it is, and not with the moves that stand for its set-up position.
    rules, replay = document.rules, _whole(item, format).replay
    own, keeps_moves = format == "minecore", format in ("minecore", "rawvf")
    plain = Rules(rules.height, rules.width, rules.mines)
    others = max(len(document.boards) - 1, 0)
    losses: dict[str, object] = {
        counted(others, "further board"): others and format != "text",
        **_lost_of_position(document, replay, format),
        "the first cell": document.start and not own and format != "tatham",
        "the time limit": rules.time_limit and not own,
        "the variant's rules": not own
        and attrs.evolve(plain, first_click=rules.first_click, time_limit=rules.time_limit)
        != rules,
        "the seed": document.board and document.board.seed is not None and not own,
        _TOO_SMALL: format == "tatham" and ids.is_too_small(rules),
    }
    if replay:
        losses |= {
            "the moves and their times": replay.moves and not keeps_moves,
            "the player's name": replay.player and not keeps_moves,
            "the pointer's path": keeps_moves and document.format in _WITH_POINTER,
            "the no-guess mark": replay.no_guess and not own,
            "the grade": replay.grade is not None and not own,
            "the fair-play mark": replay.fair and not own,
            "the marks for help and repeats": (replay.assisted or replay.repeat) and not own,
        }
        has_clicks = format == "rawvf" and (replay.moves or any(replay.clicks))
        if has_clicks and (again := loads(dumps(item, format)).replay):
            losses["the exact click counts"] = again.clicks != replay.clicks
    return [what for what, lost in losses.items() if lost]


def _lost_of_position(document: Document, replay: Replay | None, format: str) -> dict[str, object]:
    if format == "mine":
        again = loads(mine.write(document))
        return {"some marks": str(again.position) != str(latest_view(document))}
    if not document.boards:
        return {"the total of mines": document.rules.mines}
    is_set_up = replay is not None and not is_untouched(replay.board)
    if replay and format in ("minecore", "rawvf"):
        return {_INVENTED_MOVES: is_set_up and format == "rawvf"}
    position = replay.board.view() if replay and is_set_up else document.position
    return {"the open cells and flags": position and position != document.boards[0].view()}


def _writable(format: str) -> str:
    name, known = str(format).strip().lower(), WRITABLE + _PICTURES
    if name not in known:
        raise InvalidValueError(f"cannot write {brief(format)}: choose from {', '.join(known)}")
    return name


def _as_document(item: object, format: str) -> Document:
    """`item` as the writer of that format needs it."""
    document = _whole(item, format)
    if document.replay and format not in ("minecore", *_PICTURES):
        return attrs.evolve(document, replay=from_unopened(document.replay))
    return document


def _whole(item: object, format: str) -> Document:
    if isinstance(item, Board):
        item = of_board("", same_layout(item)) if is_untouched(item) else Replay(item)
    if isinstance(item, Replay):
        item = of_replay("", item)
    if isinstance(item, Reading):
        # Text and pictures show no total, so any will do.
        shows_no_total = item.mines is None and format != "mine"
        item = (attrs.evolve(item, mines=0) if shows_no_total else item).view()
    if isinstance(item, View):
        item = of_position("", item)
    if not isinstance(item, Document):
        kinds = "a Document, a Replay, a Board, a View or a Reading"
        raise TypeError(f"item must be {kinds}, not {brief(item)}")
    if not item.boards and (item.position is None or format not in _FOR_POSITIONS + _PICTURES):
        raise InvalidValueError(
            "this is a position without its mines, so it has no layout to write; "
            f"it can be written as {', '.join(_FOR_POSITIONS + _PICTURES)}"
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
