"""The main window: which page is shown, its size, and the one timer that drives it."""

import io
import tkinter as tk
from contextlib import suppress

import minecore as mc

from . import _chooser, _chrome, _dialogs
from ._art import icon_picture
from ._board import BoardPainter
from ._chooser import Chooser
from ._commands import Controls
from ._files import Files
from ._play import Play
from ._pointer import Pointer
from ._scene import Box, Choice, Scene
from ._settings import ZOOM_STEPS, SettingsFile
from ._sound import Sound
from ._surface import Surface
from ._theme import DARK, LIGHT
from ._viewport import SMALLEST, USUAL, Viewport
from ._watch import Watch
from ._worker import Worker

_IDLE_MS, _BUSY_MS = 200, 15
# In lines of text: enough for the level chooser.
_LEAST_WIDTH, _LEAST_HEIGHT = 38, 31
_SHARE_OF_SCREEN = 0.85


class Window:
    root: tk.Tk
    game: mc.Game
    surface: Surface
    worker: Worker
    files: Files

    def __init__(self, root: tk.Tk, game: mc.Game, replay: mc.Replay | None) -> None:
        self.root, self.game = root, game
        self._settings_file = SettingsFile()
        self.settings, trouble = self._settings_file.load()
        if game.board_chosen or game.no_guess:
            self.settings.no_guess = game.no_guess
        self.surface = Surface(root, DARK if self.settings.dark else LIGHT)
        self.worker, self.files, self._sound = Worker(), Files(self), Sound()
        self._play = Play(game, self.settings, self._sound, self.worker)
        self._watch = Watch(replay, self.worker) if replay else None
        self._chooser = None if game.board_chosen or replay else Chooser(self._start)
        self._painter = BoardPainter(self.surface.canvas)
        self._port: Viewport | None = None
        self._corner: mc.Cell = 0, 0
        self._sized_for: tuple[int, int] | None = None
        self._page = Box(0, 0, 0, 0)
        self._paused_for_page = self._has_played = self._closed = False
        self._timer: tuple[str, int] | None = None
        self._title = ""
        self._controls = Controls(self)
        Pointer(self.surface, self)
        self._decorate()
        if not self.settings.opening_move and game.rules.first_click is mc.FirstClick.OPENING:
            self._play.apply_opening_option()
        self._saved = game.saved_game()
        self._play.notes += filter(None, [trouble, *game.take_notes()])
        if self._saved and game.board_chosen:
            self._play.say(f"A game is saved ({self._saved}). The Game menu resumes it.")
        if self._chooser:
            self._resize(1, 1)
        self.refresh()

    @property
    def shown(self) -> Play | Watch:
        return self._watch or self._play

    def playing(self) -> Play:
        """Go back to the game from any other page."""
        self._chooser = self._watch = None
        if self._paused_for_page:
            self._paused_for_page = False
            self._play.do(self.game.resume)
        return self._play

    def choose_level(self) -> None:
        self._leave_game()
        self._saved = self.game.saved_game()
        self._chooser, self._watch = Chooser(self._start), None

    def watch(self, replay: mc.Replay) -> None:
        self._leave_game()
        self._chooser, self._watch = None, Watch(replay, self.worker)

    def ask_custom(self) -> None:
        _dialogs.ask_custom(self.surface, self.game.rules, self._start)

    def resume_saved(self) -> None:
        if self.game.saved_game():
            self.playing().do(self.game.resume_saved)
        else:
            self.say("No game is saved.")

    def say(self, message: str) -> None:
        if self._chooser:
            self._play.notes = [message]
        else:
            self.shown.say(message)

    def set_option(self, name: str, value: object) -> None:
        setattr(self.settings, name, value)
        trouble = self._settings_file.store(name, value)
        self.surface.set_theme(DARK if self.settings.dark else LIGHT)
        self._controls.update()
        if name == "sound":
            self._sound.stop()
        elif name == "opening_move":
            self._play.apply_opening_option()
        elif name == "no_guess" and self.game.started:
            self.say("This applies from the next game.")
        elif name == "no_guess":
            self._play.start()
        self._play.notes += filter(None, [trouble])

    def arrow(self, rows: int, columns: int) -> None:
        if self._chooser:
            self._chooser.move(rows, columns)
        elif self._watch:
            self._watch.step_by(rows + columns)
        else:
            self._play.move_cursor(rows, columns)

    def key(self, key: str) -> None:
        play, watch, chooser = self._play, self._watch, self._chooser
        if key == "escape":
            self.playing()
        elif chooser and (key in ("space", "return") or key.isdecimal()):
            chooser.pick(int(key) - 1 if key.isdecimal() else None)
        elif watch:
            actions = {
                "space": watch.toggle_pause,
                "f": watch.change_speed,
                "return": self._play_on,
            }
            actions.get(key, lambda: None)()
        elif not chooser and key in ("space", "return", "f"):
            (play.mark_at_cursor if key == "f" else play.open_at_cursor)()

    def point(self, x: int, y: int) -> None:
        in_game = self._port is not None and not self._watch
        self._play.pointer = self._port.cell_at(x, y) if self._port and in_game else None

    def press(self, button: mc.Button) -> None:
        self._play.press(button)

    def release(self, button: mc.Button) -> None:
        self._play.release(button)

    def scroll(self, rows: int, columns: int) -> None:
        self._scroll_to((self._corner[0] + rows, self._corner[1] + columns))

    def zoom(self, steps: int) -> None:
        if self.settings.zoom + steps in ZOOM_STEPS:
            self.set_option("zoom", self.settings.zoom + steps)

    def refresh(self) -> None:
        """Draw whatever has changed."""
        if self._closed:
            return
        if self._chooser:
            self._draw_chooser(self._chooser)
        else:
            self._draw_board(self._scene())
        self.surface.release_unused()
        if self._sound.take_bell():
            self.root.bell()
        delay = _BUSY_MS if self.shown.animating or self.worker.busy else _IDLE_MS
        if self._timer is None or delay < self._timer[1]:
            self._cancel_timer()
            self._timer = self.root.after(delay, self._tick), delay

    def close(self) -> None:
        self._closed = True
        self._sound.close()
        with suppress(tk.TclError):
            self._cancel_timer()
            self.root.destroy()

    def _tick(self) -> None:
        self._timer = None
        self.shown.tick()
        self.worker.deliver()
        self.refresh()

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self.root.after_cancel(self._timer[0])
            self._timer = None

    def _scene(self) -> Scene:
        if self._watch:
            return self._watch.scene(self._play_on, self.playing)
        return self._play.scene(self.choose_level, lambda: self.watch(self.game.replay()))

    def _draw_board(self, scene: Scene) -> None:
        surface, shown = self.surface, self.shown
        self._has_played = True
        self._set_title(f"minecore: {scene.title}")
        if (scene.view.height, scene.view.width) != self._sized_for:
            self._corner = 0, 0
            self._resize(scene.view.height, scene.view.width)
        area = _chrome.board_area(surface, self._page.width, self._page.height)
        layout = scene.view.rules, area, surface.unit, self.settings.zoom
        port = Viewport.fit(*layout, self._corner)
        if shown.spotlight:
            port, shown.spotlight = (
                Viewport.fit(*layout, port.corner_showing(shown.spotlight)),
                None,
            )
        self._port, self._corner = port, port.corner
        surface.clear(_chooser.LAYER)
        self._painter.paint(scene, port, surface.theme)
        handlers = _chrome.Handlers(
            counter=lambda: None if self._watch else self._play.open_remaining(),
            face=lambda: self.playing().start(),
            veil=self._play.toggle_pause,
            scroll_to=self._scroll_to,
            seek=lambda step: self._watch.seek(step) if self._watch else None,
        )
        _chrome.draw(surface, scene, port, area, handlers)

    def _draw_chooser(self, chooser: Chooser) -> None:
        self._set_title("minecore")
        self._port = None
        self._painter.hide()
        self.surface.clear(*_chrome.LAYERS)
        no_guess = self.settings.no_guess
        choices = [
            Choice("Custom...", self.ask_custom),
            Choice(
                f"No-guess: {'on' if no_guess else 'off'}",
                lambda: self.set_option("no_guess", not no_guess),
            ),
        ]
        if self._saved:
            choices.append(Choice("Resume saved", self.resume_saved, strong=True))
        if self._has_played:
            choices.append(Choice("Back", self.playing))
        offer = self._saved and f"Saved game: {self._saved}."
        message = " ".join(filter(None, [offer, *self._play.notes]))
        chooser.draw(self.surface, self._page, tuple(choices), message)

    def _start(self, rules: mc.Rules) -> None:
        if self._chooser and self._saved and not self._has_played:
            self.game.discard_saved()
        self.playing().start(rules)
        self.refresh()

    def _play_on(self) -> None:
        if self._watch and (so_far := self._watch.so_far()):
            self.playing().do(lambda: self.game.load(so_far))

    def _leave_game(self) -> None:
        self._play.forget_buttons()
        if not self.game.paused:
            self._paused_for_page = True
            self._play.toggle_pause()

    def _scroll_to(self, corner: mc.Cell) -> None:
        self._corner = corner

    def _resize(self, rows: int, columns: int) -> None:
        """Fit the window to a board, as far as the screen allows."""
        root, units = self.root, self.surface.units
        self._sized_for = rows, columns
        if root.state() == "zoomed":
            return
        across, down = 2 * units(_chrome.SIDE), units(_chrome.HEADER) + units(_chrome.FOOTER)
        most_width = int(root.winfo_screenwidth() * _SHARE_OF_SCREEN)
        most_height = int(root.winfo_screenheight() * _SHARE_OF_SCREEN)
        fitting = min((most_width - across) // columns, (most_height - down) // rows)
        size = max(min(fitting, units(USUAL)), units(SMALLEST))
        width = max(min(columns * size + across, most_width), units(_LEAST_WIDTH))
        height = max(min(rows * size + down, most_height), units(_LEAST_HEIGHT))
        root.geometry("")
        self.surface.canvas.configure(width=width, height=height)
        if not self._page.width:
            self._page = Box(0, 0, width, height)

    def _on_configure(self, event: "tk.Event[tk.Canvas]") -> None:
        self._page = Box(0, 0, event.width, event.height)
        self.refresh()

    def _set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self.root.title(title)

    def _decorate(self) -> None:
        root, canvas = self.root, self.surface.canvas
        png = io.BytesIO()
        icon_picture(64, LIGHT).save(png, "PNG")
        self._icon = tk.PhotoImage(master=root, data=png.getvalue())
        root.iconphoto(True, self._icon)
        root.minsize(self.surface.units(_LEAST_WIDTH), self.surface.units(_LEAST_HEIGHT))
        root.protocol("WM_DELETE_WINDOW", root.quit)
        canvas.bind("<Configure>", self._on_configure)
        canvas.bind("<Map>", lambda event: canvas.focus_force())
