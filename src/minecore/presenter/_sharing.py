"""Games and positions coming in and going out: files, the clipboard, and a board's code.

Whatever comes in is read by `formats.loads`, and goes to the page that suits it: a game to the
replay viewer, a board into play, and a position to the analysis board. What goes out is the board
on show. Without `paths`, files come and go as bytes, and no path that is given is ever touched.
"""

import io
import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import TypeAlias

from minecore import formats, pictures
from minecore._core import (
    Cell,
    FormatError,
    MinecoreError,
    Replay,
    Status,
    View,
    printable,
    sentence,
)
from minecore._files import write_file
from minecore.formats import Document, Reading

from ._coach.draft import Draft
from ._menu import GameMenu
from ._pages.analysis import AnalysisPage
from ._pages.base import Actions, Context
from ._pages.board import BoardPage, board_on_show
from ._pages.forms import text_form
from ._pages.replay import ReplayPage
from ._scene import File
from ._wording import joined

_Path: TypeAlias = str | os.PathLike[str]
_Pasted: TypeAlias = str | bytes | tuple[str | bytes, ...]
# What was read, and its position if that is what to show.
_Found: TypeAlias = tuple[Document, Draft | None]
_Marks: TypeAlias = tuple[Mapping[Cell, pictures.Role], Mapping[Cell, int]]

_GAME_KINDS = ("minecore game", ".minecore"), ("RAWVF replay", ".rawvf"), ("Board", ".mbf .txt")
_POSITION_KINDS = ("Text", ".txt"), ("Position", ".mine"), ("Picture", ".png .svg")


class Sharing:
    def __init__(self, context: Context, menu: GameMenu, *, paths: bool) -> None:
        self._context, self._menu, self._paths = context, menu, paths
        self._analysis = AnalysisPage(context)
        # What the board below showed when the analysis board was last opened over it.
        self._below_analysis: View | None = None

    def actions(self) -> Actions:
        return {
            "open": self._open,
            "paste": self._paste,
            "save": self._save,
            "copy": self._copy,
            "watch": self._watch,
            "analysis": self._analyse,
        }

    def save_as(self) -> tuple[str, tuple[tuple[str, str], ...]]:
        """A name to offer for the board on show, and the kinds of file that can hold it."""
        page, today = board_on_show(self._context), time.strftime("%Y-%m-%d")
        if page.shares_a_game:
            level = re.sub(r"\W+", "-", str(page.view.rules))
            return f"{level}-{today}.minecore", _GAME_KINDS
        if page is self._analysis and self._analysis.to_share().picture:
            return f"answer-{today}.png", _POSITION_KINDS[::-1]
        return f"position-{today}.txt", _POSITION_KINDS

    def watch_file(self, path: _Path) -> None:
        """Open one of the data folder's own replays."""
        self._context.top.later("read", partial(_read_replay, path), self._watch)

    def _watch(self, replay: Replay | None) -> None:
        game = self._context.game
        current = game.replay()
        is_current = replay is None or bool(current.game_id and replay.game_id == current.game_id)
        in_play = is_current and game.view.status is Status.PLAYING
        page = ReplayPage(self._context, replay or current, self._menu.load, in_play=in_play)
        self._context.open(page)
        if replay is not None and replay.game_id:
            self._context.note_help_for_saves(replay.game_id)

    def _analyse(self) -> None:
        """A position that was left there is kept, until the board below has something new."""
        page = board_on_show(self._context)
        if page is self._analysis:
            self._context.back_to(page)
            return
        view = page.view_to_analyse()
        has_news = page.position != self._below_analysis and len(view.hidden) < len(view)
        self._show_position(Draft.of(view) if has_news or self._analysis.is_blank else None)

    def _show_position(self, draft: Draft | None) -> None:
        self._analysis.close()
        self._below_analysis = board_on_show(self._context).position
        self._analysis.open(draft)

    def _open(self, file: _Path | File | None) -> None:
        as_position = board_on_show(self._context) is self._analysis
        if isinstance(file, File):
            self._take_in(partial(_read, file.data, printable(file.name), as_position))
        elif not self._paths:
            self._context.top.say("Choose a file to open, or drop one here.")
        elif file is None:
            self._ask("Open a file", "Replay, board, position or picture", self._open)
        else:
            self._take_in(partial(_read_file, os.path.expanduser(file), as_position))

    def _paste(self, pasted: _Pasted | None) -> None:
        if pasted is None:
            self._ask("Paste a code", "The board's code", self._paste)
            return
        offers = pasted if isinstance(pasted, tuple) else (pasted,)
        texts = [each.encode(errors="replace") for each in offers if isinstance(each, str)]
        others = [each for each in offers if not isinstance(each, str)]
        if not all(isinstance(each, bytes) for each in others):
            raise TypeError("the command 'paste' takes text and bytes only")
        if candidates := [data for data in texts + others if data.strip()]:
            self._take_in(
                partial(_read_first, candidates, board_on_show(self._context) is self._analysis)
            )
        else:
            self._context.top.say("There is nothing to paste.")

    def _take_in(self, read: Callable[[], _Found]) -> None:
        self._context.top.say("Reading...")
        self._context.outbox.announcements.append("Reading.")
        self._context.top.later("read", read, self._taken_in)

    def _taken_in(self, found: _Found) -> None:
        document, draft = found
        self._context.top.say("")
        if draft:
            self._show_position(draft)
        elif document.replay and document.replay.moves:
            self._watch(document.replay)
        elif document.board:
            self._menu.load(document.replay or Replay(document.board, start=document.start))
        self._context.notes += map(sentence, document.notes)

    def _save(self, path: _Path | None) -> None:
        page, name = board_on_show(self._context), self.save_as()[0]
        if path is None and self._paths:
            endings = ", ".join(ends.replace(" ", ", ") for _, ends in self.save_as()[1])
            self._ask("Save as", f"File ({endings})", self._save_new, name)
            return
        item = page.to_share()
        marks = self._analysis.marks_on_show() if page is self._analysis else None

        def write(path: str) -> str:
            news = _write(item, marks, path)
            # The worker notes it, since the file is there even if this page has closed by now.
            self._note_mines_shown(page)
            return news

        def hand_over(made: tuple[File, str]) -> None:
            self._note_mines_shown(page)
            self._context.outbox.download, news = made
            self._finished(news)

        if path is not None and self._paths:
            work = partial(write, os.path.abspath(os.path.expanduser(path)))
            self._context.top.later("save", work, self._finished)
        else:
            name = re.split(r"[/\\]", os.fspath(path or name))[-1]
            self._context.top.later("save", partial(_as_file, item, marks, name), hand_over)

    def _save_new(self, path: str) -> None:
        """A file dialog asks before it overwrites. Our form cannot, so it never does."""
        path = path if PurePath(path).suffix else path + PurePath(self.save_as()[0]).suffix
        if os.path.lexists(os.path.expanduser(path)):
            self._context.top.say(printable(f"{path} exists already: choose another name."))
        else:
            self._save(path)

    def _copy(self) -> None:
        def copied(text: str) -> None:
            self._note_mines_shown(page)
            self._context.outbox.copied = text
            what = f"this board's code: {text}" if page.shares_a_game else "this position as text."
            self._finished(f"Copied {what}")

        page = board_on_show(self._context)
        self._context.top.later("copy", partial(_as_text, page.to_share()), copied)

    def _note_mines_shown(self, page: BoardPage) -> None:
        if page.is_the_game:
            self._context.game.note_help(mines_shown=True)

    def _ask(self, headline: str, label: str, use: Callable[[str], object], text: str = "") -> None:
        self._context.open(text_form(self._context, headline, label, use, text))

    def _finished(self, news: str) -> None:
        if self._context.top.is_dialog:
            self._context.top.close()
        self._context.top.say(news)


def _read(data: bytes, name: str, as_position: bool) -> _Found:
    document = formats.loads(data, name=name)
    is_position = as_position or document.board is None
    return document, Draft.read(formats.reading_of(document)) if is_position else None


def _read_file(path: str, as_position: bool) -> _Found:
    # To the reader "-" is standard input, which here is the player's keyboard.
    data = formats.read_file(os.path.join(os.curdir, path) if path == "-" else path)
    return _read(data, path, as_position)


def _read_replay(path: _Path) -> Replay:
    replay = formats.load(path).replay
    if replay is None:
        raise FormatError(f"{os.fspath(path)} holds no game")
    return replay


def _read_first(candidates: list[bytes], as_position: bool) -> _Found:
    """The first that can be read. A spreadsheet offers its cells as text and as a picture."""
    for data in candidates[:-1]:
        with suppress(MinecoreError):
            return _read(data, "", as_position)
    return _read(candidates[-1], "", as_position)


def _as_text(item: Replay | Reading) -> str:
    if isinstance(item, Replay):
        return formats.share_code(item)
    return formats.dumps(item, "text").decode().rstrip()


def _answer_picture(item: Replay | Reading, marks: _Marks | None, name: str) -> bytes | None:
    """The player's screenshot with the marks on it, if that is what is being saved."""
    if isinstance(item, Replay) or not (marks and item.picture and item.box):
        return None
    if formats.format_for(name) != "png":
        return None
    png = io.BytesIO()
    roles, odds = marks
    pictures.annotate(item.picture, item.box, item.rows, marks=roles, odds=odds).save(png, "PNG")
    return png.getvalue()


def _write(item: Replay | Reading, marks: _Marks | None, path: str) -> str:
    if png := _answer_picture(item, marks, path):
        write_file(path, png)
    else:
        formats.save(item, path)
    return _saved(item, path, "to")


def _as_file(item: Replay | Reading, marks: _Marks | None, name: str) -> tuple[File, str]:
    data = _answer_picture(item, marks, name) or formats.dumps(item, formats.format_for(name))
    return File(name, data), _saved(item, name, "as")


def _saved(item: Replay | Reading, name: str, preposition: str) -> str:
    format = formats.format_for(name)
    lost = "; ".join(formats.dropped(item, format)) if format in formats.WRITABLE else ""
    return printable(joined(f"Saved {preposition} {name}.", lost and f"Dropped: {lost}."))
