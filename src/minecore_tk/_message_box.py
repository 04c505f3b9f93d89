"""Showing what a program prints when it has no console: an error, its help, or a last note.

This stands on the standard library alone, so that it can also tell why the rest does not load.
"""

import ctypes
import io
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress

_TITLE = "minecore"
_ERROR_ICON, _INFORMATION_ICON = 0x10, 0x40


@contextmanager
def output_in_a_box() -> Iterator[None]:
    """Gather all that the block prints, and show it when the block ends, however it does."""
    output, failed = io.StringIO(), False
    try:
        with redirect_stdout(output), redirect_stderr(output):
            yield
    except SystemExit as ending:
        failed = bool(ending.code)
        raise
    except Exception:
        failed = True
        traceback.print_exc(file=output)
        sys.exit(1)
    finally:
        if text := output.getvalue().strip():
            if stream := sys.stderr if failed else sys.stdout:
                print(text, file=stream, flush=True)
            _show(text, failed=failed)


def _show(text: str, *, failed: bool) -> None:
    if sys.platform == "win32":
        icon = _ERROR_ICON if failed else _INFORMATION_ICON
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, icon)
    else:
        # The error may be that there is no tkinter or no display. Then printing is all there is.
        with suppress(ImportError):
            from tkinter import TclError, messagebox

            with suppress(TclError):
                (messagebox.showerror if failed else messagebox.showinfo)(_TITLE, text)
