"""Text and pictures on the clipboard."""

import io
import tkinter as tk
from contextlib import suppress

from .modifiers import windowing_system


def copy(root: tk.Tk, text: str) -> None:
    root.clipboard_clear()
    root.clipboard_append(text)


def paste(root: tk.Tk) -> str | bytes:
    """A picture as the bytes of a PNG, or else text, which may be empty."""
    with suppress(tk.TclError, OSError, ValueError):
        if picture := _x11_picture(root) if windowing_system(root) == "x11" else _picture():
            return picture
    with suppress(tk.TclError):
        return root.clipboard_get()
    return ""


def _x11_picture(root: tk.Tk) -> bytes:
    """Pillow would need xclip for this."""
    if "image/png" not in root.tk.splitlist(root.clipboard_get(type="TARGETS")):
        return b""
    # Tk spells the bytes out, as in "0x89 0x50 0xd".
    return bytes(int(byte, 16) for byte in root.clipboard_get(type="image/png").split())


def _picture() -> bytes:
    from PIL import Image, ImageGrab

    png = io.BytesIO()
    if isinstance(picture := ImageGrab.grabclipboard(), Image.Image):
        picture.save(png, "PNG", compress_level=0)
    return png.getvalue()
