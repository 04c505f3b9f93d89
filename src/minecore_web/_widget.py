"""The page in a notebook. Its calls and scenes travel on the kernel's own channel."""

import threading
from collections.abc import Hashable
from importlib.resources import files

import minecore as mc

from ._bridge import Bridge, Message

try:
    import anywidget
    import traitlets
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"Widget needs {error.name}: in minecore's folder, run pip install '.[notebook]'",
        name=error.name,
    ) from None

_SOURCES = {
    each.name: each.read_text(encoding="utf-8")
    for each in files("minecore_web").joinpath("page").iterdir()
    if each.name.endswith((".js", ".css"))
}


class Widget(anywidget.AnyWidget):
    """Shows `game` in a notebook, as `minecore-web` does in a browser.

    Moves that are clicked are made on `game`, and moves that code makes on it appear.
    """

    __module__ = "minecore_web"

    # anywidget loads one module. That one loads the rest of the page from `_sources`.
    _esm = _SOURCES["notebook.js"]
    _sources = traitlets.Dict(_SOURCES).tag(sync=True)

    def __init__(self, game: mc.Game) -> None:
        # Calls come on the kernel's threads, and ticks on one of our own.
        self._bridge_lock = threading.Lock()
        self._ticker = threading.Thread(target=self._keep_time, name="minecore", daemon=True)
        self._stopping = threading.Event()
        self._bridge = Bridge(game, self._send_to_page, in_notebook=True)
        super().__init__()
        self.game = game
        self.on_msg(self._receive)

    def close(self) -> None:
        """Stop showing the game, and save it if it has a data folder."""
        if getattr(self, "comm", None) is not None:
            self._stopping.set()
            with self._bridge_lock:
                self._bridge.close("This widget is closed.")
        super().close()

    def _receive(self, widget: object, content: object, buffers: object) -> None:
        with self._bridge_lock:
            match content:
                case {"page": str(page), "call": ["leave"]}:
                    self._bridge.leave(page)
                case {"page": str(page), "call": call}:
                    self._bridge.receive(page, call)
            if self._ticker.ident is None:
                self._ticker.start()

    def _send_to_page(self, message: Message, page: Hashable | None) -> None:
        self.send({"page": page, "message": message})

    def _keep_time(self) -> None:
        while not self._stopping.wait(self._bridge.seconds_to_next_tick):
            with self._bridge_lock:
                self._bridge.tick()
