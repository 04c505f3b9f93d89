"""The widget, in a real JupyterLab."""

import json
import os
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from support import run, wait_for
from support.web import Player

CELLS = [
    "import minecore as mc\n"
    "from minecore_web import Widget\n"
    "one, two = (mc.Session.from_board(mc.Board.from_layout('*..\\n...\\n..*')) for _ in 'ab')\n"
    "Widget(one)",
    "Widget(two)",
    "two.play(mc.Move('flag', (0, 0)))\nprint('seen:', *str(one.view).split())",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook that holds `CELLS`, and JupyterLab's process."""
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "cells": [code | {"id": f"c{place}", "source": text} for place, text in enumerate(CELLS)],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    (tmp_path / "game.ipynb").write_text(json.dumps(notebook))
    for name, values in SETTINGS.items():
        path = tmp_path / "jupyter/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    folders = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=tmp_path,
        env=os.environ | dict.fromkeys(folders, str(tmp_path / "jupyter")),
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            wait_for(lambda: list(tmp_path.glob("jupyter/jpserver-*-open.html")), seconds=120)
            about = json.loads(next(tmp_path.glob("jupyter/jpserver-*.json")).read_text())
            yield f"{about['url']}lab/tree/game.ipynb?token={about['token']}", process
        finally:
            process.terminate()


def ports_of(process):
    family = psutil.Process(process.pid).children(recursive=True)
    return {c.laddr.port for each in family for c in each.net_connections() if c.status == "LISTEN"}


def test_two_widgets_play_their_own_games_and_leave_the_notebook_alone(browser, lab):
    address, process = lab
    page = browser.new_page(viewport={"width": 1200, "height": 1800})
    page.goto(address, timeout=120_000)
    cells = page.locator(".jp-Notebook .jp-CodeCell")
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=120_000)
    look = """() => ["body", ".jp-InputPrompt", "button"].map((name) => {
      const { font, margin, padding, cursor } = getComputedStyle(document.querySelector(name));
      return [font, margin, padding, cursor];
    })"""
    looked, ports = page.evaluate(look), ports_of(process)

    def run_cell(place):
        cells.nth(place).locator(".cm-content").click()
        page.keyboard.press("Control+Enter")

    run_cell(0)
    run_cell(1)
    one, two = (Player(page, cells.nth(place).locator(".minecore")) for place in (0, 1))
    one.click((1, 1))
    # To the notebook, A would add a cell, and the arrows would leave this one.
    one.press("a")
    one.sees("Analysis")
    one.press("Escape", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "f")
    one.flag((0, 1), (0, 1))
    one.sees_board(".../.2./..F")
    expect(page.locator(".lm-Menu")).to_have_count(0)
    expect(cells).to_have_count(3)

    two.click((1, 1))
    two.press("Shift+Enter")
    expect(cells.nth(1).locator(".jp-InputPrompt")).to_have_text("[3]:")
    run_cell(2)
    expect(cells.nth(2)).to_contain_text("seen: ... .2. ..F")
    two.sees_board("F../.2./...")
    page.keyboard.press("b")
    expect(cells).to_have_count(4)
    one.sees_board(".../.2./..F")
    assert page.evaluate(look) == looked
    assert ports_of(process) == ports


def test_without_the_extra_the_error_says_what_to_install():
    program = (
        "import sys; sys.modules['anywidget'] = None\n"
        "try: from minecore_web import Widget\n"
        "except ImportError as error: print(error)"
    )
    assert "pip install '.[notebook]'" in run("-c", program, command=[sys.executable]).stdout
