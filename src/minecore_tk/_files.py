"""Opening and saving files from the window."""

from tkinter import filedialog
from typing import TYPE_CHECKING

import minecore as mc
from minecore.records import data_folder

if TYPE_CHECKING:
    from minecore.formats import Document

    from ._window import Window


class Files:
    def __init__(self, window: "Window") -> None:
        self._window = window

    def ask_open(self) -> None:
        from minecore import formats

        window, replays = self._window, data_folder() / "replays"
        folder = replays if replays.is_dir() else None
        if path := filedialog.askopenfilename(parent=window.root, initialdir=folder):
            window.worker.submit("open", lambda: formats.load(path), self._opened, window.say)

    def ask_save(self) -> None:
        from minecore import formats

        window = self._window
        kinds = [("minecore game", ".minecore"), ("RAWVF replay", ".rawvf"), ("Board", ".mbf .txt")]
        path = filedialog.asksaveasfilename(
            parent=window.root, defaultextension=".minecore", filetypes=kinds
        )
        if not path:
            return
        replay = window.game.replay()

        def save() -> str:
            formats.save(replay, path)
            lost = "; ".join(formats.dropped(replay, formats.format_for(path)))
            return mc.printable(f"Saved to {path}.{lost and f' Dropped: {lost}.'}")

        window.worker.submit("save", save, window.say, window.say)

    def _opened(self, document: "Document") -> None:
        window, board = self._window, document.board
        if document.replay and document.replay.moves:
            window.watch(document.replay)
        elif board is None:
            window.say("That file is a position without its mines, so it cannot be played.")
        else:
            window.playing().do(lambda: window.game.load(mc.Replay(board, start=document.start)))
            window.say(" ".join(f"Note: {note}." for note in document.notes))
