"""The game with no mouse, and with a screen reader."""

import re

import pytest
from playwright.sync_api import expect

import minecore as mc
from support import ROOT, Clock, win
from support.web import DESKTOP, PHONE, needs

AXE = ROOT / ".ci" / "page" / "node_modules" / "axe-core" / "axe.min.js"
LAYOUT = "......../......../*.*..*.*/......../**......"


def test_the_board_is_a_grid_and_moves_are_announced(serve, visit):
    player = visit(serve(layout=LAYOUT))
    grid = player.root.get_by_role("grid")
    expect(grid).to_be_focused()
    expect(grid.get_by_role("row")).to_have_count(5)
    expect(grid.get_by_role("gridcell", name="hidden")).to_have_count(40)
    player.press("ArrowUp", "Space")
    player.hears("16 cells")
    player.sees_cell((0, 0), "empty")
    player.sees_cell((1, 1), "2")
    player.press("ArrowDown", "ArrowDown", "f")
    player.sees_cell((2, 0), "flag")
    player.hears("Flagged")
    expect(grid).to_have_attribute("aria-activedescendant", player.cell(2, 0).get_attribute("id"))
    player.press("h")
    player.hears("row 3 column 2 is safe")
    assert not re.search("ringed|shaded", player.root.get_by_role("status").inner_text())


def test_it_has_the_windows_keys(serve, visit):
    player = visit(serve())
    player.press("2")
    expect(player.root.get_by_role("gridcell")).to_have_count(13 * 18)
    player.press("Shift+ArrowRight", "f")
    player.sees_cell((0, 5), "flag")
    player.press("Control+End")
    expect(player.cell(12, 17)).to_have_class(re.compile("as-cursor"))
    player.press("Control+Home", "Control+z")
    player.sees_cell((0, 5), "hidden")
    player.press("Control+y", "p")
    player.sees("Paused")
    player.press("p")
    player.sees_cell((0, 5), "flag")
    player.press("Shift+R")
    player.sees_cell((0, 5), "hidden")
    player.press("Shift+ArrowRight", "f")
    player.sees_cell((0, 5), "flag")
    player.press("F2")
    player.sees_cell((0, 5), "hidden")
    width = player.cell(0, 0).bounding_box()["width"]
    player.press("+", "d")
    expect(player.root).to_have_attribute("data-theme", "dark")
    assert player.cell(0, 0).bounding_box()["width"] > width
    player.press("F1")
    expect(player.root.get_by_role("dialog", name="Controls")).to_be_visible()
    player.press("Escape", "a")
    expect(player.page).to_have_title(re.compile("^Analysis"))
    player.press("ArrowUp", "3")
    expect(player.root.get_by_role("gridcell", name=re.compile("^3"))).to_have_count(1)


def test_the_focus_is_never_lost(serve, visit):
    player = visit(serve())
    player.press("ArrowRight", "ArrowRight")
    expect(player.root.locator(".card[aria-current]")).to_be_focused()
    player.press("c")
    expect(player.root.get_by_label("Rows")).to_be_focused()
    player.press("4", "Tab", "5", "Tab", "2", "Enter")
    expect(player.root.get_by_role("gridcell")).to_have_count(20)
    expect(player.root.get_by_role("grid")).to_be_focused()
    player.press("F10", "ArrowDown", "ArrowDown")
    expect(player.button("New game").last).to_be_focused()
    player.press("Escape")
    expect(player.root.get_by_role("grid")).to_be_focused()
    player.button("Pause").focus()
    player.press("Enter")
    expect(player.button("Resume")).to_be_focused()


@pytest.mark.parametrize(
    ("theme", "device"), [("Light", DESKTOP), ("Dark", PHONE), ("Classic", DESKTOP)]
)
def test_axe_finds_no_violation_on_any_page(serve, visit, home, theme, device):
    needs(AXE.exists(), "axe-core is not installed: run `npm install` in .ci/page")
    for seed in 1, 2:
        game = mc.Session("beginner", seed=seed, clock=(clock := Clock()), folder=home)
        win(game, clock, seconds=10 * seed)
        game.save()
    server = serve(layout=LAYOUT)
    player = visit(server, device, script=AXE.read_text("utf-8"), reduced_motion="reduce")

    def check(words, *keys):
        player.press(*keys)
        player.sees(words)
        found = player.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        assert [(each["id"], node["html"]) for each in found for node in each["nodes"]] == [], words

    player.choose(f"{theme} theme")
    check("Options")
    check("ringed", "Escape", "ArrowUp", "Space", "h")
    check("Chances", "Escape", "o")
    check("Paused", "o", "p")
    check("Efficiency", "p", "ArrowDown", "ArrowDown", "Space")
    check("Before the fatal move", "w")
    check("Replay", "Escape", "v")
    check("Choose a level", "Escape", "l")
    check("Rows", "c")
    check("newest first", "Escape", "Escape", "i")
    check("Best times", "ArrowRight")
    check("The course", "Escape", "r")
    check("Lesson 1", "Enter")
    check("Analysis", "Escape", "Escape", "a")
    check("Long press", "F1")
    server.stop()
    check("saved")
