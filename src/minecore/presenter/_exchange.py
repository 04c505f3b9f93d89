"""Games coming in and going out: files, the clipboard, and a board's code."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from minecore._core import MinecoreError, Replay, brief, printable, require, sentence

from ._coach.draft import Draft
from ._desk import Actions, Desk, joined
from ._pages.analysis import AnalysisSheet
from ._pages.board import BoardSheet
from ._pages.forms import text_form
from ._pages.replay import ReplaySheet
from ._starting import Starter

if TYPE_CHECKING:
    from minecore.formats import Document, Reading

_Path: TypeAlias = str | os.PathLike[str]
_Found: TypeAlias = "Document | Reading"


class Exchange:
    def __init__(self, desk: Desk, starter: Starter) -> None:
        self._desk, self._starter = desk, starter

    def actions(self) -> Actions:
        return {
            "open": self.open_file,
            "paste": self._paste,
            "save": self._save,
            "copy": self._copy,
            "watch": self.watch,
            "analysis": self._analyse,
        }

    def watch(self, replay: Replay | None = None) -> None:
        replay = self._desk.game.replay() if replay is None else replay
        require(replay, Replay, "replay")
        self._desk.open(ReplaySheet(self._desk, replay, self._starter.load))

    def open_file(self, path: _Path | None = None) -> None:
        if path is None:
            self._ask("Open a file", "Replay, board, position or picture", self.open_file)
        else:
            self._take_in(partial(_read_file, os.path.expanduser(path)))

    def _paste(self, pasted: str | bytes | None = None) -> None:
        if pasted is None:
            self._ask("Paste a code", "The board's code", self._paste)
        elif not isinstance(pasted, str | bytes):
            raise TypeError(f"paste takes text or bytes, not {brief(pasted)}")
        elif not pasted.strip():
            self._desk.top.say("There is nothing to paste.")
        else:
            data = pasted.encode(errors="replace") if isinstance(pasted, str) else pasted
            self._take_in(partial(_read, data, ""))

    def _save(self, path: _Path | None = None) -> None:
        if path is None:
            self._ask("Save this game", "File (.minecore, .rawvf, .mbf, .txt)", self._save_new)
        else:
            work = partial(_write, self._on_show().to_share(), os.path.expanduser(path))
            self._desk.top.later("save", work, self._finished)

    def _save_new(self, path: str) -> None:
        """A file dialog asks before it overwrites. Our form cannot, so it never does."""
        usual = ".minecore" if isinstance(self._on_show().to_share(), Replay) else ".txt"
        path = path if os.path.splitext(path)[1] else path + usual
        if os.path.lexists(os.path.expanduser(path)):
            self._desk.top.say(printable(f"{path} exists already: choose another name."))
        else:
            self._save(path)

    def _copy(self) -> None:
        def copied(code: str) -> None:
            self._desk.copied = code
            self._finished(f"Copied this board's code, which spoils nothing: {code}")

        if isinstance(shared := self._on_show().to_share(), Replay):
            self._desk.top.later("copy", partial(_code_of, shared), copied)
        else:
            self._desk.copied = "\n".join(shared.rows)
            self._finished("Copied this position as text.")

    def _analyse(self) -> None:
        if isinstance(sheet := self._on_show(), AnalysisSheet):
            self._desk.back_to(sheet)
        else:
            self._desk.open(AnalysisSheet(self._desk, Draft.of(sheet.view_to_analyse())))

    def _on_show(self) -> BoardSheet:
        """The topmost board, which may lie under a list or a form."""
        return next(each for each in reversed(self._desk.pile) if isinstance(each, BoardSheet))

    def _ask(self, headline: str, label: str, use: Callable[[str], object]) -> None:
        self._desk.open(text_form(self._desk, headline, label, use))

    def _finished(self, news: str) -> None:
        if self._desk.top.is_dialog:
            self._desk.top.close()
        self._desk.top.say(news)

    def _take_in(self, read: Callable[[bool], _Found]) -> None:
        desk = self._desk
        analysing = any(isinstance(sheet, AnalysisSheet) for sheet in desk.pile)
        desk.top.say("Reading...")
        desk.top.later("read", partial(read, analysing), self._taken_in)

    def _taken_in(self, found: _Found) -> None:
        from minecore.formats import Document

        desk = self._desk
        desk.top.say("")
        if not isinstance(found, Document):
            desk.open(AnalysisSheet(desk, Draft(found.rows, found.mines, found.doubtful)))
        elif found.replay and found.replay.moves:
            self.watch(found.replay)
        elif found.board:
            self._starter.load(found.replay or Replay(found.board, start=found.start))
        desk.notes += map(sentence, found.notes)


def _read_file(path: str, as_position: bool) -> _Found:
    from minecore.formats._bytes import read_file

    # To the readers "-" is standard input, which here is the player's keyboard.
    return _read(
        read_file(os.path.join(os.curdir, path) if path == "-" else path), path, as_position
    )


def _read(data: bytes, name: str, as_position: bool) -> _Found:
    """A game or a board, if the data holds its mines and a position is not asked for."""
    from minecore.formats import loads
    from minecore.formats._read import read_position

    if not as_position:
        with suppress(MinecoreError):
            if (document := loads(data, name=name)).board:
                return document
    return read_position(data, name=name)


def _write(item: "Replay | Reading", path: str) -> str:
    from minecore import formats

    formats.save(item, path)
    lost = "; ".join(formats.dropped(item, formats.format_for(path)))
    return printable(joined(f"Saved to {path}.", lost and f"Dropped: {lost}."))


def _code_of(replay: Replay) -> str:
    from minecore.formats._tatham import share_code

    return share_code(replay)
