"""The main window: devices talk to the presenter, and each scene that comes back is shown."""

import tkinter as tk
from contextlib import suppress

import minecore as mc
from minecore.presenter import Page, Presenter, Scene

from ._devices import clipboard, files
from ._devices.keyboard import Keyboard
from ._devices.menus import Menus
from ._devices.modifiers import Event
from ._devices.pointer import Pointer
from ._devices.sound import Sound
from ._dialogs.dialog import Dialog, Owner
from ._dialogs.form import FormDialog
from ._dialogs.help import HelpDialog
from ._dialogs.records import RecordsDialog
from ._drawing.art import as_ppm
from ._drawing.box import Box
from ._drawing.cells import Look, cell_picture
from ._drawing.palette import PALETTES
from ._drawing.surface import Surface
from ._pages.page import PagePainter
from ._sizing import Sizer

_IDLE_MS, _BUSY_MS = 200, 15
_DIALOGS = {Page.FORM: FormDialog, Page.HELP: HelpDialog, Page.RECORDS: RecordsDialog}


class Window:
    def __init__(self, root: tk.Tk, presenter: Presenter) -> None:
        self._root, self._presenter = root, presenter
        scene = presenter.scene()
        self._surface = surface = Surface(root, PALETTES[scene.theme])
        self._sizer, self._sound = Sizer(root, surface), Sound()
        self._painter = painter = PagePainter(surface, self._run_from_page)
        self._menus = Menus(surface, scene.commands, self._choose)
        self._keyboard = Keyboard(surface.canvas, presenter, self._run, self._refresh)
        Pointer(surface, presenter, self._refresh, painter.scroll, painter.board.cell_at)
        # The open dialog, and what it was built for.
        self._dialog: Dialog | None = None
        self._dialog_kind: object = None
        self._timer: tuple[str, int] | None = None
        self._title = ""
        self._closed = False
        self._meet_the_desktop()
        self._show(scene)

    def close(self) -> None:
        self._closed = True
        self._sound.close()
        with suppress(tk.TclError):
            self._cancel_timer()
            self._root.destroy()

    def _meet_the_desktop(self) -> None:
        root, canvas = self._root, self._surface.canvas
        icon = as_ppm(cell_picture(Look(mc.Tile.FLAG), 64, "light"))
        self._icon = tk.PhotoImage(master=root, data=icon, format="ppm")
        root.iconphoto(True, self._icon)
        root.protocol("WM_DELETE_WINDOW", self._quit)
        # Logging off on Windows, and every way to quit on macOS.
        root.protocol("WM_SAVE_YOURSELF", self._quit)
        root.createcommand("::tk::mac::Quit", self._quit)
        root.bind("<Map>", self._on_mapping)
        root.bind("<Unmap>", self._on_mapping)
        canvas.bind("<Configure>", self._on_configure)
        canvas.bind("<Map>", lambda event: canvas.focus_force())

    def _quit(self) -> None:
        """The game is saved first, since the system may not wait for the main loop to end."""
        self._presenter.close()
        self._root.quit()

    def _on_mapping(self, event: Event) -> None:
        if event.widget is self._root:
            self._hide(event.type == tk.EventType.Unmap)

    def _on_configure(self, event: Event) -> None:
        self._sizer.whole = Box(0, 0, event.width, event.height)
        self._refresh()

    def _hide(self, hidden: bool) -> None:
        if not self._closed:
            self._presenter.hide(hidden)
            self._refresh()

    def _run(self, command: str, value: object = None) -> None:
        if command == "paste":
            value = clipboard.paste(self._root)
        elif command in ("open", "save"):
            self._hide(True)
            try:
                if command == "open":
                    value = files.ask_to_open(self._root)
                else:
                    value = files.ask_to_save(self._root, self._keyboard.page)
            finally:
                self._hide(False)
            if not value:
                return
        self._presenter.run(command, value)

    def _run_from_page(self, command: str, value: object = None) -> None:
        """A click on the page behind a dialog only closes the dialog."""
        self._run("back" if self._dialog else command, value)

    def _choose(self, command: str) -> None:
        self._run(command)
        self._refresh()

    def _tick(self) -> None:
        self._timer = None
        try:
            self._presenter.tick()
        finally:
            self._refresh()

    def _refresh(self) -> None:
        if not self._closed:
            self._show(self._presenter.scene())

    def _show(self, scene: Scene) -> None:
        if scene.closed:
            self._root.quit()
            return
        self._tick_in(_BUSY_MS if scene.busy else _IDLE_MS)
        for sound in scene.sounds:
            self._sound.stop() if sound == "silence" else self._sound.play(sound)
        if self._sound.take_bell():
            self._root.bell()
        if scene.copied is not None:
            clipboard.copy(self._root, scene.copied)
        page = scene.behind or scene
        if (title := ": ".join(filter(None, ["minecore", page.title]))) != self._title:
            self._title = title
            self._root.title(title)
        self._keyboard.page = scene.page
        self._menus.show(scene.commands, PALETTES[scene.theme])
        self._sizer.fit(page)
        self._painter.draw(page, self._sizer.whole)
        self._show_dialog(scene)

    def _show_dialog(self, scene: Scene) -> None:
        kind = scene.behind and (scene.page, scene.title, scene.theme)
        if kind != self._dialog_kind:
            # Set first, since building a dialog lets Tk call back into `_refresh`.
            self._dialog_kind, old, self._dialog = kind, self._dialog, None
            if old:
                old.close()
                self._surface.canvas.focus_force()
            if kind:
                owner = Owner(self._surface, self._presenter, self._run, self._refresh)
                self._dialog = _DIALOGS[scene.page](owner, scene)
        if self._dialog:
            self._dialog.show(scene)

    def _tick_in(self, delay: int) -> None:
        if self._timer is None or delay < self._timer[1]:
            self._cancel_timer()
            self._timer = self._root.after(delay, self._tick), delay

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._root.after_cancel(self._timer[0])
            self._timer = None
