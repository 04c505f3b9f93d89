"""The system's dialogs for choosing a file."""

import tkinter as tk
from tkinter import filedialog

from minecore.presenter import Page
from minecore.records import data_folder

from .modifiers import windowing_system

_GAMES = [("minecore game", ".minecore"), ("RAWVF replay", ".rawvf"), ("Board", ".mbf .txt")]
_POSITIONS = [("Text", ".txt"), ("Position", ".mine"), ("Picture", ".png .svg")]


def ask_to_open(root: tk.Tk) -> str:
    replays = data_folder() / "replays"
    folder = replays if replays.is_dir() else None
    return filedialog.askopenfilename(parent=root, initialdir=folder) or ""


def ask_to_save(root: tk.Tk, page: Page | None) -> str:
    kinds = _POSITIONS if page in (Page.ANALYSIS, Page.EXERCISE) else _GAMES
    # Windows adds the chosen kind's ending only if there is a default, and X11 only if not.
    default = "" if windowing_system(root) == "x11" else kinds[0][1]
    path = filedialog.asksaveasfilename(parent=root, defaultextension=default, filetypes=kinds)
    return path or ""
