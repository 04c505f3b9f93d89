"""Opening the window, or saying in one line why it cannot open."""

import sys
from contextlib import closing, suppress
from typing import Any

import minecore as mc

# Each call into Tk gives up the interpreter lock. While the solver thinks on another thread, the
# usual 5 ms wait to get it back would make drawing crawl.
_SWITCH_SECONDS = 0.0002


class TkFrontend:
    """A window, with the mouse, sound and animation."""

    def __init__(self, replay: mc.Replay | None = None) -> None:
        self._replay = replay

    def run(self, game: mc.Game) -> None:
        try:
            import tkinter
        except ImportError as error:
            raise mc.MinecoreError(
                "the window needs tkinter: install python3-tk (Debian, Ubuntu), "
                "python3-tkinter (Fedora) or python-tk (Homebrew), or run `minecore` in a terminal"
            ) from error
        _declare_dpi_awareness()
        try:
            root = tkinter.Tk(className="minecore")
        except tkinter.TclError as error:
            raise mc.MinecoreError(
                f"cannot open a window ({str(error).splitlines()[0]}): set DISPLAY, "
                "connect with `ssh -X`, or run `minecore` in a terminal"
            ) from error
        from minecore.presenter import Presenter

        from ._devices.keyboard import CONTROLS, KEYS
        from ._window import Window

        usual_report = root.report_callback_exception

        def report(kind: type[BaseException], error: BaseException, trace: Any) -> None:
            # Ctrl-C lands in whichever callback runs next, where Tk would print it and go on.
            if isinstance(error, KeyboardInterrupt):
                root.quit()
            else:
                usual_report(kind, error, trace)

        usual_switch = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            with Presenter(game, keys=KEYS, controls=CONTROLS, settings="window") as presenter:
                if self._replay is not None:
                    presenter.run("watch", self._replay)
                with closing(Window(root, presenter)), suppress(KeyboardInterrupt):
                    root.report_callback_exception = report
                    root.mainloop()
        finally:
            sys.setswitchinterval(usual_switch)


def _declare_dpi_awareness() -> None:
    """Without this, Windows stretches a blurred window. It must come before `Tk()`."""
    if sys.platform == "win32":
        import ctypes

        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
