"""What the window asks of the desktop: a screen, the clipboard, and dialogs that choose a file."""

import ctypes
import io
import sys
import tkinter as tk
from contextlib import suppress
from pathlib import PurePath
from tkinter import filedialog

from PIL import Image, ImageGrab

import minecore as mc
from minecore.presenter import Scene


def open_screen() -> tk.Tk:
    """Start Tk, or say in one line why it cannot start."""
    if sys.platform == "win32":
        # Without this, Windows stretches a blurred window. It must come before `Tk()`.
        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
    try:
        return tk.Tk(className="minecore")
    except tk.TclError as error:
        raise mc.MinecoreError(
            f"cannot open a window ({str(error).splitlines()[0]}): set DISPLAY, "
            "connect with `ssh -X`, or run `minecore` in a terminal"
        ) from error


def windowing_system(widget: tk.Misc) -> str:
    """One of "x11", "win32" and "aqua"."""
    return str(widget.tk.call("tk", "windowingsystem"))


def ask_to_open(root: tk.Tk) -> str:
    """A path, or nothing if the player cancels."""
    return filedialog.askopenfilename(parent=root) or ""


def ask_to_save(root: tk.Tk, scene: Scene) -> str:
    """The name is offered with no ending, so that the kind which is chosen can give it one."""
    name = PurePath(scene.file_name)
    # Windows adds the chosen kind's ending only if there is a default, and X11 only if not.
    default = "" if windowing_system(root) == "x11" else name.suffix
    path = filedialog.asksaveasfilename(
        parent=root, initialfile=name.stem, defaultextension=default, filetypes=scene.file_kinds
    )
    return path or ""


def cancel_dialog(root: tk.Tk) -> None:
    """On X11 Tk draws these dialogs itself, and the program cannot end while one is waiting."""
    root.tk.eval("foreach dialog [grab current] {eval [wm protocol $dialog WM_DELETE_WINDOW]}")


def copy(root: tk.Tk, text: str) -> None:
    root.clipboard_clear()
    root.clipboard_append(text)


def paste(root: tk.Tk) -> tuple[str, bytes]:
    """The clipboard's text and its picture, as a PNG. A spreadsheet's cells come as both."""
    text = ""
    with suppress(tk.TclError):
        text = root.clipboard_get() if _offers(root, "STRING", "UTF8_STRING") else ""
    try:
        return text, _copied_picture(root) if _offers(root, "image/png") else b""
    except (tk.TclError, OSError, ValueError, Image.DecompressionBombError) as error:
        if text:
            return text, b""
        cure = "Save it and open the file"
        if isinstance(error, tk.TclError):
            cure += ", or install xclip or wl-paste"
        raise mc.MinecoreError(
            f"The copied picture cannot be fetched ({error}). {cure}."
        ) from error


def _copied_picture(root: tk.Tk) -> bytes:
    try:
        picture = ImageGrab.grabclipboard()
    except NotImplementedError:
        # Pillow needs xclip or wl-paste. Tk can do without, if the picture comes in pieces of at
        # most 400 kB, and spells it out as "0x89 0x50 ...".
        return bytes(int(byte, 16) for byte in root.clipboard_get(type="image/png").split())
    png = io.BytesIO()
    if isinstance(picture, Image.Image):
        picture.save(png, "PNG", compress_level=0)
    return png.getvalue()


def _offers(root: tk.Tk, *kinds: str) -> bool:
    """On X11 some programs hand over what they hold whatever is asked for, so ask this first."""
    if windowing_system(root) != "x11":
        return True
    try:
        return not set(kinds).isdisjoint(root.clipboard_get(type="TARGETS").split())
    except tk.TclError:  # Nothing has been copied.
        return False
