"""Writing the formats, and saying what each would lose.

Whatever is to be written becomes a `Document` first, and each format's writer takes that.
"""

import os
from collections.abc import Callable, Iterable, Mapping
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
    is_movable,
    is_untouched,
)
from minecore._files import write_file

from . import _boards, _native, _tatham
from ._document import Document, latest_view, of_board, of_boards, of_position, of_replay
from ._parsing import MAX_BYTES, check_length, decode, read_file
from ._read import EXTENSIONS, loads
from ._reading import Reading
from ._replays import rawvf

if TYPE_CHECKING:
    from minecore.solver import Analysis

Item: TypeAlias = Document | Replay | Board | View | Reading | Iterable[Board]


def _write_text(document: Document) -> bytes:
    if not document.boards:
        sides = document.reading.open_sides if document.reading else ()
        head = f"# open sides: {', '.join(sides)}\n" if sides else ""
        return f"{head}{latest_view(document)}\n".encode()
    layouts = [board.layout() for board in document.boards]
    heights = {layout.count("\n") + 1 for layout in layouts}
    if len(layouts) == 1 or (len(heights) == 1 and heights != {1}):
        return "\n".join(f"{layout}\n" for layout in layouts).encode()
    # Blank lines would not part these boards again, so each follows its size.
    sized = (f"{len(rows := each.split())} {len(rows[0])}\n{each}\n" for each in layouts)
    return f"{''.join(sized)}0 0\n".encode()


_WRITERS: dict[str, Callable[[Document], bytes]] = {
    "minecore": _native.write,
    "text": _write_text,
    "mbf": _boards.write_mbf,
    "tatham": _tatham.write_id,
    "rawvf": rawvf.write,
    "mine": _boards.write_mine,
}
WRITABLE: tuple[str, ...] = tuple(_WRITERS)
_PICTURES = "png", "svg", "gif"
_FOR_POSITIONS = "text", "mine", *_PICTURES
_FOR_MANY = "text", "minecore"
_WITH_POINTER = "rawvf", "evf", "avf", "rmv", "mvf"
_EXTENSIONS = EXTENSIONS | {f".{name}": name for name in _PICTURES}
_TOO_SMALL = f"play in Mines itself, which refuses a board of under {_tatham.FEWEST_CELLS} cells"
_INVENTED_MOVES = "the set-up position (invented moves lead to it instead)"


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

    A `View` or a `Reading` is written without its answer, and a list of boards as `text` or
    `minecore`. An `Analysis`, `theme` and `cell_size` are for pictures.

    >>> dumps(View.from_text("1F.", mines=1), "mine")
    b'3x1x1\\n1FH\\n'
    """
    format = _writable(format)
    if format in _PICTURES:
        # Pillow and the solver are slow to import.
        from . import _drawings

        drawn = item if _drawings.is_analysis(item) else _as_document(item, format)
        return _drawings.draw(drawn, format, theme, cell_size)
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
    """Write a file atomically, by default in its extension's format. `"-"` is standard output.

    It replaces any file but one that a newer release of minecore wrote.
    """
    data = dumps(item, format or format_for(path), theme=theme, cell_size=cell_size)
    if path != "-" and os.path.isfile(path) and os.path.getsize(path) <= MAX_BYTES:
        try:
            with suppress(OSError):
                _native.check_version(decode(read_file(path)))
        except FormatError as error:
            raise FormatError(f"{os.fspath(path)} is left untouched: {error}") from None
    write_file(path, data)


def dropped(item: Item, format: str) -> list[str]:
    """What writing `item` in that format leaves out, in words."""
    format = _writable(format)
    document = _as_document(item, format)
    if format in _PICTURES:
        return ["all but a picture"]
    if format == "minecore":
        has_pointer = document.replay and document.format in _WITH_POINTER
        return ["the pointer's path"] if has_pointer else []
    losses = _lost_of_boards(document, format) | _lost_of_game(document, format)
    return [what for what, lost in losses.items() if lost]


def _lost_of_boards(document: Document, format: str) -> dict[str, object]:
    if not document.boards:
        reading = document.reading
        has_total = reading is None or reading.mines is not None
        total = has_total and format == "text" and latest_view(document).rules.mines
        return {"the total of mines": total, **_lost_marks(document, format)}
    boards = document.boards if format == "text" else document.boards[:1]
    others, rules = len(document.boards) - len(boards), {board.rules for board in boards}
    is_set_up = not all(map(is_untouched, boards))
    return {
        counted(others, "further board"): others,
        **_lost_marks(document, format),
        _INVENTED_MOVES: is_set_up and format == "rawvf",
        "the open cells and flags": is_set_up and format not in ("mine", "rawvf"),
        "the first cell": document.start and format != "tatham",
        "the safe first click": any(map(is_movable, boards)),
        "the time limit": any(each.time_limit for each in rules),
        "the variant's rules": any(map(_is_variant, rules)),
        "the seed": any(board.seed is not None for board in boards),
        _TOO_SMALL: format == "tatham" and _tatham.is_too_small(boards[0].rules),
    }


def _lost_marks(document: Document, format: str) -> dict[str, object]:
    again = loads(_boards.write_mine(document)) if format == "mine" else None
    return {"some marks": again and str(again.position) != str(latest_view(document))}


def _is_variant(rules: Rules) -> bool:
    plain = Rules(rules.height, rules.width, rules.mines)
    return attrs.evolve(plain, first_click=rules.first_click, time_limit=rules.time_limit) != rules


def _lost_of_game(document: Document, format: str) -> dict[str, object]:
    replay, keeps_moves = document.replay, format == "rawvf"
    if replay is None:
        return {}
    has_clicks = keeps_moves and (replay.moves or any(replay.clicks))
    again = loads(rawvf.write(document)).replay if has_clicks else None
    return {
        "the moves and their times": replay.moves and not keeps_moves,
        "the player's name": replay.player and not keeps_moves,
        "the pointer's path": keeps_moves and document.format in _WITH_POINTER,
        "the no-guess mark": replay.no_guess,
        "the grade": replay.grade is not None,
        "the fair-play mark": replay.fair,
        "the marks for help and repeats": replay.assisted or replay.repeat,
        "the exact click counts": again and again.clicks != replay.clicks,
    }


def _writable(format: str) -> str:
    name, known = str(format).strip().lower(), WRITABLE + _PICTURES
    if name not in known:
        raise InvalidValueError(f"cannot write {brief(format)}: choose from {', '.join(known)}")
    return name


def _as_document(item: object, format: str) -> Document:
    """`item` as the writer of that format needs it."""
    match item:
        case Document(reading=Reading() as reading, boards=()) | (Reading() as reading):
            document = _of_reading(reading, format)
        case Document():
            document = item
        case Board():
            document = of_board("", item) if is_untouched(item) else of_replay("", Replay(item))
        case Replay():
            document = of_replay("", item)
        case View():
            document = of_position("", item)
        case Iterable() if not isinstance(item, str | bytes | Mapping):
            document = _of_list(tuple(item), format)
        case _:
            kinds = "a Document, a Replay, a Board, a list of boards, a View or a Reading"
            raise TypeError(f"item must be {kinds}, not {brief(item)}")
    if not document.boards and (document.position is None or format not in _FOR_POSITIONS):
        raise InvalidValueError(
            "this is a position without its mines, so it has no layout to write; "
            f"it can be written as {', '.join(_FOR_POSITIONS)}"
        )
    return document


def _of_reading(reading: Reading, format: str) -> Document:
    # Only a .mine file claims a total and a whole board. For the others any total will do.
    shown = reading if format == "mine" else attrs.evolve(reading, open_sides=())
    if format != "mine" and (reading.mines is None or reading.open_sides):
        shown = attrs.evolve(shown, mines=0, rules=None)
    return attrs.evolve(of_position("", shown.view()), reading=reading)


def _of_list(boards: tuple[Board, ...], format: str) -> Document:
    for board in boards:
        if not isinstance(board, Board):
            raise TypeError(f"each item of a list must be a Board, not {brief(board)}")
    if not boards:
        raise InvalidValueError("the list of boards is empty")
    if len(boards) > 1 and format not in _FOR_MANY:
        raise InvalidValueError(f"{format} holds one board: write a list as text or minecore")
    return of_boards("", boards)
