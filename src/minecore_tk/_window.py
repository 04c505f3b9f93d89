"""The main window: input goes to the presenter, and each scene that comes back is shown.

Every event ends in `_refresh`, which asks for one scene and hands its parts to the menus, the
canvas, the speaker and any dialog. One timer calls the presenter's `tick`.
"""

import sys
import tkinter as tk
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from tkinter import messagebox
from types import TracebackType

import minecore as mc
from minecore.pictures import cell_image
from minecore.presenter import KEYS, Presenter, Scene

from . import _desktop
from ._dialogs import Dialog, FormDialog, HelpDialog
from ._drawing import PALETTES, Box, PagePainter, Surface, photo_of
from ._input import CONTROLS, Event, Pointer, key_name
from ._menus import Menus
from ._sound import Speaker

_IDLE_MS, _BUSY_MS = 200, 15
# Each call into Tk gives up the interpreter lock. While the solver thinks on another thread, the
# usual 5 ms wait to get it back would make drawing crawl.
_SWITCH_SECONDS = 0.0002
# In lines of text: the least that suits every page, how narrow a player may make it even so, and
# what the desktop's panels, the title bar and the menus take of the screen.
_LEAST, _NARROWEST, _DESKTOP = (53, 30), 46, (4, 7)


def play(game: mc.Game, replay: mc.Replay | None) -> None:
    """Open the window, and return when it is closed."""
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        root = _desktop.open_screen()
        stack.callback(_destroy, root)
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_SWITCH_SECONDS)
        presenter = Presenter(game, keys=KEYS, controls=CONTROLS, settings="window")
        stack.enter_context(presenter)
        if replay is not None:
            presenter.run("watch", replay)
        with closing(Window(root, presenter)):
            root.mainloop()


def _destroy(root: tk.Tk) -> None:
    with suppress(tk.TclError):  # The desktop may have done it already.
        root.destroy()


class Window:
    def __init__(self, root: tk.Tk, presenter: Presenter) -> None:
        self._root, self._presenter = root, presenter
        self._scene = scene = presenter.scene()
        self._surface = surface = Surface(root, PALETTES[scene.theme])
        self._page = PagePainter(surface, self._run_from_page)
        self._size = _WindowSize(root, surface, self._page)
        self._menus = Menus(surface, scene.commands, self._choose)
        self._speaker = Speaker()
        self._dialog: Dialog | None = None
        # What the dialog was built for.
        self._dialog_key: object = None
        # The pending tick, and its delay.
        self._timer: tuple[str, int] | None = None
        self._title = ""
        self._closed = False
        Pointer(surface, self._page, presenter, self._refresh)
        self._meet_the_desktop()
        self._show(scene)

    def close(self) -> None:
        self._closed = True
        self._speaker.close()
        with suppress(tk.TclError):
            self._cancel_timer()

    def _meet_the_desktop(self) -> None:
        root, canvas = self._root, self._surface.canvas
        self._icon = photo_of(cell_image(mc.Tile.FLAG, cell_size=64), root)
        root.iconphoto(True, self._icon)
        root.protocol("WM_DELETE_WINDOW", self._quit)
        # Logging off on Windows, and every way to quit on macOS.
        root.protocol("WM_SAVE_YOURSELF", self._quit)
        root.createcommand("::tk::mac::Quit", self._quit)
        root.report_callback_exception = self._on_error
        # Tk calls this when a signal's `SystemExit` has left a callback.
        root.createcommand("tkerror", lambda message: _desktop.cancel_dialog(root))
        root.bind("<Map>", self._on_mapping)
        root.bind("<Unmap>", self._on_mapping)
        canvas.bind("<Configure>", self._on_resize)
        canvas.bind("<Map>", lambda event: canvas.focus_force())
        canvas.bind("<KeyPress>", self._on_key)

    # Events.

    def _on_key(self, event: Event) -> None:
        board = self._page.board
        if self._scene.cursor is None:
            # Keys act under the pointer, and the board may have moved since the pointer did.
            self._presenter.point(board.cell_at(self._surface.pointer))
        in_sight = not board.hides(self._scene.cursor)
        if command := self._presenter.command_for(key_name(event), cursor_in_sight=in_sight):
            self._run(command.id, command.value)
        self._refresh()

    def _on_mapping(self, event: Event) -> None:
        if event.widget is self._root:
            self._hide(event.type == tk.EventType.Unmap)

    def _on_resize(self, event: Event) -> None:
        self._size.whole = Box(0, 0, event.width, event.height)
        self._refresh()

    def _on_error(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        # Ctrl-C lands in whichever callback runs next, where Tk would print it and go on.
        if isinstance(error, KeyboardInterrupt):
            _desktop.cancel_dialog(self._root)
            self._root.quit()
        else:
            sys.excepthook(kind, error, trace)

    def _on_timer(self) -> None:
        self._timer = None
        try:
            self._presenter.tick()
        finally:
            self._refresh()

    # Commands.

    def _choose(self, command: str) -> None:
        self._run(command)
        self._refresh()

    def _run_from_page(self, command: str, value: object = None) -> None:
        """A click on the page behind a dialog only closes the dialog."""
        if self._dialog:
            self._run("back")
        else:
            self._run(command, value)

    def _run(self, command: str, value: object = None) -> None:
        """Three commands take their value from the desktop."""
        if command == "paste":
            self._paste()
        elif command in ("open", "save"):
            with self._covered():
                if command == "open":
                    path = _desktop.ask_to_open(self._root)
                else:
                    path = _desktop.ask_to_save(self._root, self._scene)
            if path:
                self._presenter.run(command, path)
        else:
            self._presenter.run(command, value)

    def _paste(self) -> None:
        try:
            copied = _desktop.paste(self._root)
        except mc.MinecoreError as error:
            with self._covered():
                messagebox.showerror("Paste", str(error), parent=self._root)
        else:
            self._presenter.run("paste", copied)

    @contextmanager
    def _covered(self) -> Iterator[None]:
        """While one of the system's dialogs is open, the game is paused."""
        self._hide(True)
        try:
            yield
        finally:
            self._hide(False)

    def _hide(self, hidden: bool) -> None:
        if not self._closed:
            self._presenter.hide(hidden)
            self._refresh()

    def _quit(self) -> None:
        """The game is saved first, since the system may not wait for the main loop to end."""
        self._presenter.close()
        self._root.quit()

    # Scenes.

    def _refresh(self) -> None:
        if not self._closed:
            self._show(self._presenter.scene())

    def _show(self, scene: Scene) -> None:
        self._scene = scene
        if scene.closed:
            self._root.quit()
            return
        self._tick_within(_BUSY_MS if scene.busy else _IDLE_MS)
        for sound in scene.sounds:
            self._speaker.stop() if sound == "silence" else self._speaker.play(sound)
        if self._speaker.take_bell():
            self._root.bell()
        if scene.copied is not None:
            _desktop.copy(self._root, scene.copied)
        page = scene.behind or scene
        if (title := ": ".join(filter(None, ["minecore", page.title]))) != self._title:
            self._title = title
            self._root.title(title)
        self._menus.show(scene.commands, PALETTES[scene.theme])
        self._size.fit(page)
        self._page.draw(page, self._size.whole)
        self._show_dialog(scene)

    def _show_dialog(self, scene: Scene) -> None:
        key = scene.behind and (scene.title, scene.theme)
        if key != self._dialog_key:
            # Set first, since building a dialog lets Tk call back into `_refresh`.
            self._dialog_key, old, self._dialog = key, self._dialog, None
            if old:
                old.close()
                self._surface.canvas.focus_force()
            if key and scene.fields:
                self._dialog = FormDialog(self._surface, scene, self._choose, self._presenter.fill)
            elif key:
                self._dialog = HelpDialog(self._surface, scene, self._choose, self._on_key)
        if self._dialog:
            self._dialog.show(scene)

    def _tick_within(self, delay: int) -> None:
        if self._timer is None or delay < self._timer[1]:
            self._cancel_timer()
            self._timer = self._root.after(delay, self._on_timer), delay

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._root.after_cancel(self._timer[0])
            self._timer = None


class _WindowSize:
    """A game of a new size fits the window to its board. Any other board can only enlarge it."""

    def __init__(self, root: tk.Tk, surface: Surface, page: PagePainter) -> None:
        self._root, self._surface, self._page = root, surface, page
        self._screen = Box(0, 0, root.winfo_screenwidth(), root.winfo_screenheight())
        self._most = self._screen.inset(0, 0, *map(surface.units, _DESKTOP))
        width, height = map(surface.units, _LEAST)
        self._least = Box(0, 0, min(width, self._most.width), min(height, self._most.height))
        # The rows and columns that it was last fitted to: the game's, and another board's.
        self._game: tuple[int, int] | None = None
        self._other: tuple[int, int] | None = None
        root.minsize(min(surface.units(_NARROWEST), self._least.width), self._least.height)
        self.whole = self._least
        self._resize(self._least.width, self._least.height)

    def fit(self, scene: Scene) -> None:
        if scene.view is None:
            return
        shape = scene.view.height, scene.view.width
        if shape == (self._game if scene.live else self._other):
            return
        self._game, self._other = (shape, None) if scene.live else (self._game, shape)
        if self._root.state() != "zoomed":
            least = self._least if scene.live else self.whole
            width, height = self._page.size_for(scene, scene.view, self._most)
            self._resize(max(width, least.width), max(height, least.height))

    def _resize(self, width: int, height: int) -> None:
        root, screen = self._root, self._screen
        root.geometry("")
        self._surface.canvas.configure(width=width, height=height)
        if not root.winfo_viewable():
            self.whole = Box(0, 0, width, height)
        elif screen.holds(x := root.winfo_x(), y := root.winfo_y()):
            # A window grows down and to the right, which may be off the screen.
            spare_x, spare_y = self._most.width - width, self._most.height - height
            margin = self._surface.units(2)
            if x > spare_x + margin or y > spare_y + margin:
                root.geometry(f"+{min(x, spare_x + margin)}+{min(y, spare_y + margin // 2)}")
