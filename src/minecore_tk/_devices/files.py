"""The system's dialogs for choosing a file."""

import tkinter as tk
from tkinter import filedialog

from minecore.records import data_folder

from .modifiers import windowing_system

_KINDS = [("minecore game", ".minecore"), ("RAWVF replay", ".rawvf"), ("Board", ".mbf .txt")]


def ask_to_open(root: tk.Tk) -> str:
    replays = data_folder() / "replays"
    folder = replays if replays.is_dir() else None
    return filedialog.askopenfilename(parent=root, initialdir=folder) or ""


def ask_to_save(root: tk.Tk) -> str:
    # Windows adds the chosen kind's ending only if there is a default, and X11 only if not.
    default = "" if windowing_system(root) == "x11" else ".minecore"
    path = filedialog.asksaveasfilename(parent=root, defaultextension=default, filetypes=_KINDS)
    return path or ""
