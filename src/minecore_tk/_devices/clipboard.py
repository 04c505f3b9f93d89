"""Text and pictures on the clipboard."""

import io
import tkinter as tk
from contextlib import suppress

from PIL import Image

from .modifiers import windowing_system


def copy(root: tk.Tk, text: str) -> None:
    root.clipboard_clear()
    root.clipboard_append(text)


def paste(root: tk.Tk) -> str | bytes:
    """A picture as the bytes of a PNG, or else text, which may be empty."""
    with suppress(tk.TclError, OSError, ValueError, Image.DecompressionBombError):
        if picture := _picture(root):
            return picture
    with suppress(tk.TclError):
        return root.clipboard_get()
    return ""


def _picture(root: tk.Tk) -> bytes:
    from PIL import ImageGrab

    if windowing_system(root) == "x11" and "image/png" not in root.clipboard_get(type="TARGETS"):
        return b""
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
