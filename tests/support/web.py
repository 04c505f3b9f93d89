"""A real `minecore-web`, and a player at its page in a real Chromium. All stays on loopback."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from . import SCRIPTS, wait_for

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 740, "height": 360}}
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

expect.set_options(timeout=30_000)


def needs(thing, why):
    """`thing`, if it is there. If not, the test skips, except in CI."""
    if not thing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    return thing


@contextmanager
def chromium():
    names = "chromium", "chromium-browser", "google-chrome"
    program = needs(next(filter(None, map(shutil.which, names)), None), "chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[LOOPBACK_ONLY])
        yield browser
        browser.close()


class Server:
    def __init__(self, *options, command=(SCRIPTS / "minecore-web",)):
        self.process = subprocess.Popen(
            [*command, "--no-browser", *map(str, options)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address.startswith("http://127.0.0.1:"), self.process.communicate()[1]

    def stop(self):
        """End it as the system would, and check that it showed no traceback."""
        if not self.process.stderr.closed:
            self.process.terminate()
            errors = self.process.communicate(timeout=60)[1]
            assert "Traceback" not in errors, errors


def _symbol(name):
    names = {"hidden": ".", "flag, wrong": "!", "flag": "F", "empty": "0", "mine, hit": "X"}
    names |= {"mine": "*", "question mark": "?"}
    return next((symbol for start, symbol in names.items() if name.startswith(start)), name[0])


class Player:
    """Someone at the page. `root` is the game's own element, as a notebook may hold several."""

    def __init__(self, page, root=None):
        self.page, self.root = page, root or page.locator(".minecore")
        self.complaints = []
        # Playwright starts to catch file dialogs some time after the first listener is added.
        page.on("filechooser", lambda chooser: None)
        page.on("pageerror", lambda error: self.complaints.append(error))
        page.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))

    @classmethod
    def at(cls, browser, address, device=DESKTOP, *, script="", **options):
        player = cls(browser.new_context(**device, **options).new_page())
        player.page.add_init_script(script)
        player.page.goto(address)
        expect(player.root).to_have_attribute("data-theme", re.compile("."))
        return player

    def cell(self, row, column):
        place = f"[aria-rowindex='{row + 1}'][aria-colindex='{column + 1}']"
        return self.root.locator(f"[role=gridcell]{place}")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=isinstance(name, str))

    def click(self, *cells, **options):
        for cell in cells:
            self.cell(*cell).click(**options)

    def flag(self, *cells):
        self.click(*cells, button="right")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choose(self, name):
        """An item of the menu."""
        self.button("Menu").click()
        self.root.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def sees(self, words):
        expect(self.root.locator(".page, .overlay").filter(has_text=words)).not_to_have_count(0)

    def hears(self, words):
        expect(self.root.get_by_role("status")).to_contain_text(words)

    def sees_cell(self, cell, name):
        expect(self.cell(*cell)).to_have_attribute("aria-label", name)

    def sees_board(self, rows):
        """`rows` is a view's text, with / between its rows."""
        wait_for(lambda: self.board() == rows or self.page.wait_for_timeout(20))

    def board(self):
        names = self.root.get_by_role("row").evaluate_all(
            "rows => rows.map(row => [...row.children].map(cell => cell.ariaLabel))"
        )
        return "/".join("".join(map(_symbol, row)) for row in names)

    def centre(self, cell):
        box = self.cell(*cell).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, *moments, hold=None):
        """Fingers go down, move and lift. Each moment is the place of each finger."""
        session = self.page.context.new_cdp_session(self.page)
        for number, places in enumerate([*moments, ()]):
            kind = "touchEnd" if not places else "touchMove" if number else "touchStart"
            if not places and hold:
                hold()
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.detach()
