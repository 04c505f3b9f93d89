"""The records window: each level's figures, best times, and a plot."""

import tkinter as tk
from collections.abc import Callable

import minecore as mc
from minecore.records import Summary, summaries

from ._dialogs import new_dialog
from ._scene import Box
from ._surface import Surface
from ._worker import Worker

_BEST_SHOWN = 5
_COLUMNS = {"Best times": 0, "3BV": 8, "3BV/s": 12, "Efficiency": 17, "Date": 23.5}


def show(parent: Surface, game: mc.Game, worker: Worker, failed: Callable[[str], None]) -> None:
    worker.submit("records", summaries, lambda found: _open(parent, game, found), failed)


def _open(parent: Surface, game: mc.Game, found: list[Summary]) -> None:
    theme = parent.theme
    dialog = new_dialog(parent, "records", "Records")
    levels = tk.Listbox(
        dialog,
        width=28,
        relief="flat",
        borderwidth=parent.units(0.6),
        highlightthickness=0,
        activestyle="none",
        exportselection=False,
        background=theme.card,
        foreground=theme.text,
        selectbackground=theme.accent,
        selectforeground=theme.on_accent,
    )
    levels.pack(side="left", fill="y")
    levels.insert("end", *map(_name, found))
    surface = Surface(dialog, theme)
    surface.canvas.configure(width=surface.units(33), height=surface.units(27))

    def draw(event: object = None) -> None:
        for chosen in levels.curselection():  # type: ignore[no-untyped-call]
            if surface.begin("records", chosen):
                _draw(surface, found[chosen])

    levels.bind("<<ListboxSelect>>", draw)
    kinds = [(each.level, each.no_guess) for each in found]
    in_play = str(game.rules), game.no_guess
    first = kinds.index(in_play) if in_play in kinds else 0
    levels.selection_set(first)
    levels.activate(first)
    levels.see(first)
    levels.focus_force()
    if not found and surface.begin("records"):
        surface.text((surface.units(16), surface.units(13)), "No finished games yet.", "large")
    draw()


def _name(summary: Summary) -> str:
    return mc.printable(summary.level) + ", no-guess" * summary.no_guess


def _draw(surface: Surface, summary: Summary) -> None:
    units, faint = surface.units, surface.theme.faint
    left = units(1.5)
    surface.text((left, units(2)), _name(summary), "large", anchor="w")
    lines = (
        f"Won {summary.wins:,} of {summary.games:,} ({summary.win_rate:.0%}); "
        f"assisted {summary.assisted:,}, repeats {summary.repeats:,}\n"
        f"Streak {summary.streak} now, {summary.best_streak} at best"
    )
    if summary.best:
        lines += (
            f"\nBest 3BV/s {summary.best_bbbv_per_second:.2f}, "
            f"best efficiency {summary.best_efficiency:.0%}"
        )
    surface.text((left, units(3.2)), lines, anchor="nw")
    for title, x in _COLUMNS.items():
        surface.text((left + units(x), units(7.8)), title, "bold", faint, "w")
    for place, win in enumerate(summary.best[:_BEST_SHOWN]):
        figures = f"{win.seconds:.2f} s", win.bbbv, f"{win.bbbv_per_second:.2f}"
        row = *figures, f"{win.efficiency:.0%}", mc.printable(win.finished[:10])
        for value, x in zip(row, _COLUMNS.values(), strict=True):
            surface.text((left + units(x), units(9.2 + 1.2 * place)), str(value), anchor="w")
    _plot(
        surface, Box(left, units(15.5), units(30), units(10)), [w.seconds for w in summary.recent]
    )


def _plot(surface: Surface, box: Box, times: list[float]) -> None:
    theme, units, canvas = surface.theme, surface.units, surface.canvas
    surface.panel(box, theme.card)
    caption = "Times of recent wins, oldest first" if times else "No win without help yet"
    surface.text((box.centre[0], box.y + units(1)), caption, "small", theme.faint)
    if not times:
        return
    left, right = box.x + units(4), box.x + box.width - units(1.2)
    top, bottom = box.y + units(2.2), box.y + box.height - units(1)
    for share in 0, 0.5, 1:
        y = bottom + (top - bottom) * share
        canvas.create_line(left, y, right, y, fill=theme.hover, tags="records")
        surface.text(
            (left - units(0.5), y), f"{max(times) * share:.1f} s", "small", theme.faint, "e"
        )
    pitch = (right - left) / max(len(times), 10)
    for place, seconds in enumerate(times):
        x, y = left + pitch * place, bottom + (top - bottom) * seconds / max(times)
        fill = theme.accent if seconds == min(times) else theme.tile[1]
        bar = x + pitch * 0.15, y, x + pitch * 0.85, bottom
        canvas.create_rectangle(*bar, fill=fill, width=0, tags=("records", "plot"))
