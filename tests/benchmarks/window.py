import gc
import os
import time
import tkinter
from functools import partial
from statistics import median, quantiles
from types import SimpleNamespace
from unittest.mock import patch

import minecore as mc
from minecore import launcher, solver
from support import lose, safe_cells
from support.window import Driver, x_server

from . import Figure, seconds


def in_window(rules, measure):
    """What `measure` returns for an open window."""
    game, results = launcher.BoardOptions(size=rules, seed=1).session(), []

    def main_loop(root):
        window = Driver(root, game)
        window.settle(0.3)
        results.append(measure(window))

    with patch.object(tkinter.Tk, "mainloop", main_loop):
        launcher.launch("tk", game)
    gc.collect()
    return results[0]


def click(window, x, y, button=1):
    """The longer of press and release, each until the X server has painted it."""

    def send(event):
        window.canvas.event_generate(f"<{event}-{button}>", x=x, y=y)
        window.root.update_idletasks()
        window.root.winfo_pointerxy()

    times = [seconds(lambda e=event: send(e)) for event in ("ButtonPress", "ButtonRelease")]
    window.root.update()
    return max(times)


def click_cell(window, cell, size):
    left, top, _, _ = window.canvas.bbox("board")
    return click(window, left + cell[1] * size + size // 2, top + cell[0] * size + size // 2)


def whole_games(window):
    times, game = [], window.game
    for _ in range(5):
        times.append(click_cell(window, (8, 15), window.cell_size))
        times += [click_cell(window, cell, window.cell_size) for cell in safe_cells(game.board)]
        assert game.view.status is mc.Status.WON
        window.key("F2")
    return times


def cell_size(window):
    """For a board that is larger than the window: how far in the second column begins."""
    left, top, _, _ = window.canvas.bbox("board")
    for x in range(99):
        for _ in "on", "off":
            click(window, left + x, top, button=3)
        if window.game.moves[-1].move.cell == (0, 1):
            return x
    raise AssertionError("no second column")


def stalls_until(window, done):
    """The time of each event that the window handles meanwhile."""
    stalls = [0.0]
    while not done():
        stalls.append(seconds(lambda: window.root.tk.dooneevent(tkinter._tkinter.DONT_WAIT)))
        time.sleep(0.001)
    return stalls


def stalls_for(window, duration):
    end = time.monotonic() + duration
    return stalls_until(window, lambda: time.monotonic() > end)


def new_game(window, rules, *, no_guess=False):
    """The stalls as an open window changes to these rules."""
    stalls = [seconds(lambda: window.game.start(rules, 1, no_guess=no_guess))]
    return stalls + stalls_for(window, 1)


def start_open_and_explode(mines, window):
    game = window.game
    stalls = new_game(window, mc.Rules(200, 200, mines, first_click="opening"))
    left, top, _, _ = window.canvas.bbox("board")
    step = cell_size(window)
    stalls.append(click(window, left + 5, top + 5))
    stalls.append(click_cell(window, min(c for c in game.board.mines if max(c) < 20), step))
    assert game.view.status is mc.Status.LOST
    return max(stalls + stalls_for(window, 1.3) + after_key(window, "F2"))


def after_key(window, key, duration=0.7):
    """The stalls that a key causes, with all that follows from it."""
    stall = seconds(lambda: window.root.focus_get().event_generate(f"<{key}>"))
    return [stall, *stalls_for(window, duration)]


def first_paint(rules):
    """The longest stall from the moment that Tk has started until the board is on the screen."""
    started, stalls = [], []

    def start(root, real=tkinter.Tk.__init__, **options):
        real(root, **options)
        started.append(time.perf_counter())

    def main_loop(root):
        stalls.append(time.perf_counter() - started[0])
        stalls.extend(stalls_for(SimpleNamespace(root=root), 1))
        assert root.children["!canvas"].winfo_viewable()

    with patch.multiple(tkinter.Tk, __init__=start, mainloop=main_loop):
        launcher.launch("tk", launcher.BoardOptions(size=rules, seed=1).session())
    gc.collect()
    return max(stalls)


def every_page(window):
    """The longest stall on each page, reached by its keys, in and after a long Expert game."""
    game, stalls = window.game, {}

    def visit(page, words, *keys):
        stalls[page] = max(stall for key in keys for stall in after_key(window, key))
        assert words in window.text or words in window.root.children, (page, window.text)

    for seed in range(60):
        game.start(game.rules, seed)
        lose(game)
    game.start(game.rules, 1, no_guess=True)
    game.play(mc.Move(mc.Action.REVEAL, (8, 15)))
    while len(game.board.opened) < 300:
        game.play(solver.hint(game.view).move)
    window.settle(0.5)
    visit("hint", "assisted", "h", "h")
    visit("odds", "Chances of a mine", "o")
    mine = min(game.board.mines - game.board.flags)
    stalls["result"] = max(click_cell(window, mine, window.cell_size), *stalls_for(window, 2))
    visit("why", "Try again", "w", "w")
    visit("replay", "Play on from here", "v", "space", "Next", "h", "o")
    visit("analysis", "Analysis", "a", "h", "period")
    visit("history", "newest first", "i", "Right", "Left")
    visit("records", "Streak", "t")
    visit("help", "help", "F1")
    visit("custom", "form", "c")
    visit("levels", "Choose a level", "Escape", "l")
    visit("lesson", "Lesson 1", "r", "Return", "h")
    visit("puzzle", "Easy puzzle", "Escape", "Shift-Down", *["Down"] * 4, "Return")
    visit("theme", "Easy puzzle", "d", "d")
    return stalls


def deal_without_guessing(window):
    new_game(window, mc.Rules(400, 400, 32_000), no_guess=True)
    left, top, _, _ = window.canvas.bbox("board")
    stall = click(window, left + 5, top + 5)
    return max(stall, *stalls_until(window, lambda: window.game.started))


def flagging(window):
    left, top, _, _ = window.canvas.bbox("board")
    return median(click(window, left + 5, top + 5, button=3) for _ in range(100))


def idle_share(window):
    click_cell(window, (8, 15), window.cell_size)
    window.settle(2)
    start = time.process_time()
    window.root.after(5000, window.root.quit)
    window.root.tk.mainloop()
    return (time.process_time() - start) / 5


def growth(window):
    window.key("F2")
    first = window.leftovers()
    window.key("Left space F2 " * 100)
    return max(now - then for now, then in zip(window.leftovers(), first, strict=True))


def figures():
    with x_server("1920x1080") as os.environ["DISPLAY"]:
        for level in "classic-expert", "expert":
            times = in_window(mc.LEVELS[level], whole_games)
            detail = f"median {median(times) * 1e3:.1f} ms, {len(times)} clicks"
            worst = quantiles(times, n=100)[98] * 1e3
            yield Figure(
                f"ms from click to painted on {level}, 99th percentile", worst, detail, at_most=16
            )
        beginner = mc.LEVELS["beginner"]
        for mines in 400, 8000:
            stall = in_window(beginner, partial(start_open_and_explode, mines))
            name = f"ms of the longest stall on 200 x 200 with {mines} mines"
            yield Figure(name, stall * 1e3, at_most=100)
        for rules in None, mc.LEVELS["expert"], mc.Rules(200, 200, 8000):
            name = f"ms of the longest stall in the first paint of {rules or 'the levels'}"
            yield Figure(name, first_paint(rules) * 1e3, at_most=100)
        stalls = in_window(mc.LEVELS["classic-expert"], every_page)
        detail = ", ".join(f"{page} {stall * 1e3:.0f}" for page, stall in stalls.items())
        worst = max(stalls.values()) * 1e3
        yield Figure("ms of the longest stall on any page", worst, detail, at_most=100)
        stall = in_window(beginner, deal_without_guessing)
        yield Figure(
            "ms of the longest stall in dealing 400 x 400 no-guess", stall * 1e3, at_most=100
        )
        small, large = (in_window(mc.Rules(side, side, 99), flagging) for side in (100, 1000))
        detail = f"{large * 1e3:.1f} and {small * 1e3:.1f} ms"
        yield Figure("a redraw on 1000 x 1000 / on 100 x 100", large / small, detail, at_most=2)
        expert = mc.LEVELS["classic-expert"]
        yield Figure(
            "percent of a core when idle in play", in_window(expert, idle_share) * 100, at_most=1
        )
        yield Figure(
            "items, images or timers gained in 100 games", in_window(expert, growth), at_most=0
        )
