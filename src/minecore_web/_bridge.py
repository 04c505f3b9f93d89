"""Between the pages that show a game and its presenter. It knows no transport.

Up come calls, each a list such as `["press", "LEFT", [2, 3]]`: `Bridge._obey` has them all. Down go
objects, which `page/scene.js` puts together:

- `changes`: a `[path, value]` for each part of the encoded scene that is new.
- `rows`, the whole board as text, or `cells`, a `[row, column, symbol]` for each that changed. The
  view itself stays out of `changes`, so that a move costs the same on a board of any size.
- what a scene tells once: `sounds`, `spotlight` and `announcement` for every page, and `copied`
  and `download` only for the page that asked.
- `error`, for a call that was refused, and `ended`, when the game is no longer served.
"""

import base64
import reprlib
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeAlias

import attrs

import minecore as mc
from minecore import wire
from minecore.presenter import KEYS, File, Presenter, Scene

Message: TypeAlias = dict[str, Any]
# Sends a message to one page, or with `None` to all.
Send: TypeAlias = Callable[[Message, Hashable | None], None]

# In characters. A file comes in pieces, since Jupyter drops a connection that sends 10 MB at once.
LONGEST_CALL = 1_000_000
_LARGEST_UPLOAD = 32 * 2**20
_LONGEST_TEXT = 100_000

_FOR_ALL = "sounds", "spotlight", "announcement"
_FOR_THE_ASKER = "copied", "download"
_NOT_KEPT = {"view", "changed", *_FOR_ALL, *_FOR_THE_ASKER}

# Ctrl+R stays the browser's: whoever means to reload the page must not lose the game.
_KEYS = {**KEYS, "restart": "Shift+R"}
_NOTEBOOK_KEYS = {**_KEYS, "save": "", "quit": ""}
_CONTROLS = {
    "Mouse": {
        "Left click": "Open; on a number, chord",
        "Right click": "Flag (Control-click on macOS)",
        "Middle, both, Shift-click": "Chord",
        "The face": "New game",
        "The counter at 000": "Open all unflagged cells",
        "Ctrl and the wheel": "Zoom",
    },
    "Touch": {
        "Tap": "Open; on a number, chord",
        "Long press": "Flag",
        "Drag, pinch": "Pan and zoom",
    },
}


@attrs.define
class _Viewer:
    """One page that has joined."""

    hidden: bool
    # What it has sent so far of a file, or of each thing that its clipboard offers.
    uploads: list[bytearray] = attrs.Factory(list)


class Bridge:
    """Shows one game on any number of pages. Call it from one thread at a time.

    The game is paused while no page is in sight, except `in_notebook`, where code may be playing.
    """

    def __init__(self, game: mc.Game, send: Send, *, in_notebook: bool) -> None:
        keys = _NOTEBOOK_KEYS if in_notebook else _KEYS
        self._presenter = Presenter(
            game, keys=keys, controls=_CONTROLS, settings="web", paths=False
        )
        self._game, self._send, self._in_notebook = game, send, in_notebook
        self._viewers: dict[Hashable, _Viewer] = {}
        self._asker: Hashable | None = None
        # Whether a page has its menu over the board.
        self._is_covered = False
        # What the pages hold: the scene's fields, the same encoded, and the board.
        self._fields: dict[str, object] = {}
        self._encoded: Message = {}
        self._view: mc.View | None = None
        self._mind_the_clock()

    @property
    def closed(self) -> bool:
        """Whether the player has quit."""
        return bool(self._fields.get("closed"))

    @property
    def seconds_to_next_tick(self) -> float:
        return 1 / 60 if self._fields.get("busy") else 1 / 10

    def receive(self, page: Hashable, call: object) -> None:
        """Carry out a page's call. A bad one gets an error, and changes nothing."""
        try:
            self._obey(page, call)
        except (mc.MinecoreError, TypeError, ValueError) as error:
            self._send({"error": mc.printable(str(error))}, page)
        self._publish()

    def leave(self, page: Hashable) -> None:
        if self._viewers.pop(page, None):
            # It may have gone with a button down, or its menu open.
            self._let_go()
            self._is_covered = False
            self._mind_the_clock()
            self._publish()

    def tick(self) -> None:
        self._presenter.tick()
        self._publish()

    def close(self, farewell: str) -> None:
        """Save the game, and then tell the pages so, or why it could not be saved."""
        self._presenter.close()
        self._send({"ended": " ".join(self._game.take_notes()) or farewell}, None)

    def _obey(self, page: Hashable, call: object) -> None:
        presenter, viewer = self._presenter, self._viewers.get(page)
        match call:
            case ["join", bool(hidden), bool(dark), bool(reduce_motion), bool(touch)]:
                presenter.follow_system(dark=dark, reduce_motion=reduce_motion, touch=touch)
                self._join(page, hidden)
            case _ if viewer is None:
                raise ValueError(f"a page must join first, not send {reprlib.repr(call)}")
            case ["hide", bool(hidden)]:
                viewer.hidden = hidden
                self._mind_the_clock()
            case ["cover", bool(covered)]:
                self._is_covered = covered
                self._mind_the_clock()
            case ["system", bool(dark), bool(reduce_motion), bool(touch)]:
                presenter.follow_system(dark=dark, reduce_motion=reduce_motion, touch=touch)
            case ["point", cell]:
                presenter.point(_cell(cell))
            case ["press" | "release" as how, str(name), cell] if name in mc.Button.__members__:
                presenter.point(_cell(cell))
                (presenter.press if how == "press" else presenter.release)(mc.Button[name])
            case ["key", str(key), bool(cursor_in_sight)]:
                if command := presenter.command_for(key, cursor_in_sight=cursor_in_sight):
                    self._run(page, command.id, command.value)
            case ["run", str(id), None | int() | str() as value]:
                self._run(page, id, value)
            case ["fill", str(name), str(text)] if len(text) <= _LONGEST_TEXT:
                presenter.fill(name, text)
            case ["upload", int(part), int(offset), str(piece)]:
                _add_piece(viewer.uploads, part, offset, piece)
            case ["open", str(name)] if viewer.uploads:
                data, viewer.uploads = bytes(viewer.uploads[0]), []
                self._run(page, "open", File(name=name[:255], data=data))
            case ["paste"] if viewer.uploads:
                offered, viewer.uploads = tuple(map(bytes, viewer.uploads)), []
                self._run(page, "paste", offered)
            case _:
                raise ValueError(f"there is no such call: {reprlib.repr(call)}")

    def _run(self, page: Hashable, id: str, value: object) -> None:
        if id in ("copy", "save"):
            self._asker = page
        self._presenter.run(id, value)

    def _join(self, page: Hashable, hidden: bool) -> None:
        self._viewers[page], self._is_covered = _Viewer(hidden), False
        self._mind_the_clock()
        self._publish()
        self._send({"changes": [[[], self._encoded]], "rows": _rows(self._view)}, page)

    def _mind_the_clock(self) -> None:
        is_unseen = all(viewer.hidden for viewer in self._viewers.values())
        self._presenter.hide(self._is_covered or (is_unseen and not self._in_notebook))

    def _let_go(self) -> None:
        self._presenter.point(None)
        for button in mc.Button:
            self._presenter.release(button)

    def _publish(self) -> None:
        scene = self._presenter.scene()
        news = {name: value for name in _FOR_ALL if (value := getattr(scene, name))}
        message = self._scene_changes(scene) | self._board_changes(scene) | _encode(scene, news)
        if message:
            self._send(message, None)
        exports = {name: value for name in _FOR_THE_ASKER if (value := getattr(scene, name))}
        if exports and self._asker is not None:
            self._send(_encode(scene, exports), self._asker)

    def _scene_changes(self, scene: Scene) -> Message:
        """Only the fields that differ are encoded, and only what differs within them is sent."""
        fields = _kept_fields(scene)
        differing = {
            name: value
            for name, value in fields.items()
            if name not in self._fields
            or (value is not self._fields[name] and value != self._fields[name])
        }
        before, self._encoded = self._encoded, self._encoded | _encode(scene, differing)
        self._fields = fields
        changes = list(_changes([], before, self._encoded))
        return {"changes": changes} if changes else {}

    def _board_changes(self, scene: Scene) -> Message:
        before, view = self._view, (scene.behind or scene).view
        self._view = view
        if view is before:
            return {}
        if view is None or scene.changed is None:
            return {} if view == before else {"rows": _rows(view)}
        cells = [[*cell, str(view[cell])] for cell in scene.changed]
        return {"cells": cells} if cells else {}


def _kept_fields(scene: Scene) -> dict[str, object]:
    fields = attrs.asdict(scene, recurse=False, filter=lambda field, _: field.name not in _NOT_KEPT)
    # The page shows whole seconds, and plays an explosion by itself, so neither needs a message
    # at every tick.
    fields["seconds"] = scene.seconds and int(scene.seconds)
    fields["blast"] = scene.blast and attrs.evolve(scene.blast, progress=0)
    fields["behind"] = scene.behind and attrs.evolve(scene.behind, view=None)
    return fields


def _encode(scene: Scene, fields: dict[str, Any]) -> Message:
    """These fields alone, as `wire` encodes them in a scene."""
    if not fields:
        return {}
    alone: dict[str, Any] = dict.fromkeys(attrs.fields_dict(Scene)) | fields
    encoded = wire.encode(attrs.evolve(scene, **alone))
    return {name: encoded[name] for name in fields}


def _changes(path: list[str | int], old: Any, new: Any) -> Iterator[list[Any]]:
    """What turns `old` into `new`. It looks into objects, and into lists of them."""
    if old is new or old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in new:
            yield from _changes([*path, key], old[key], new[key])
    elif _are_objects(old) and _are_objects(new) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from _changes([*path, place], *pair)
    else:
        yield [path, new]


def _are_objects(data: object) -> bool:
    return isinstance(data, list) and all(isinstance(each, dict) for each in data)


def _rows(view: mc.View | None) -> list[str]:
    return [] if view is None else str(view).split("\n")


def _cell(data: object) -> mc.Cell | None:
    match data:
        case None:
            return None
        case [int(row), int(column)]:
            return row, column
    raise ValueError(f"a cell is [row, column], not {reprlib.repr(data)}")


def _add_piece(uploads: list[bytearray], part: int, offset: int, piece: str) -> None:
    """Pieces come in order. The very first starts afresh, whatever was left unfinished."""
    if offset == 0 and part in (0, 1):
        uploads[part:] = [bytearray()]
    if not uploads or (part, offset) != (len(uploads) - 1, len(uploads[-1])):
        uploads.clear()
        raise ValueError("a piece of the file is missing")
    uploads[part] += base64.b64decode(piece, validate=True)
    if len(uploads[part]) > _LARGEST_UPLOAD:
        uploads.clear()
        raise ValueError("a file has at most 32 MB")
