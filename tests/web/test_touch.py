"""The game on a phone."""

import re

import pytest
from playwright.sync_api import expect

from support.web import PHONE, PHONE_ON_ITS_SIDE

BOTH_WAYS = pytest.mark.parametrize("phone", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "side"])


def long_press(player, cell, name):
    player.touch([player.centre(cell)], hold=lambda: player.sees_cell(cell, name))


@BOTH_WAYS
def test_a_tap_opens_or_chords_and_a_long_press_flags(serve, visit, phone):
    player = visit(serve(layout="*../.../..*"), phone)
    player.sees("Tap to open")
    player.cell(1, 1).tap()
    long_press(player, (0, 1), "flag")
    long_press(player, (0, 1), "hidden")
    long_press(player, (0, 0), "flag")
    player.button("Flag mode").tap()
    player.cell(2, 2).tap()
    player.sees_board("F../.2./..F")
    player.cell(1, 1).tap()
    player.sees("You won")


def test_panning_and_pinching_open_nothing(serve, visit):
    player = visit(serve("--level", "expert"), PHONE)
    before = player.cell(5, 5).bounding_box()
    player.touch(*[[(300 - 20 * step, 300)] for step in range(8)])
    assert player.cell(5, 5).bounding_box()["x"] < before["x"] - 50
    player.touch(*[[(150 - 8 * step, 300), (210 + 8 * step, 300)] for step in range(8)])
    assert player.cell(5, 5).bounding_box()["width"] > 1.5 * before["width"]
    player.touch(*[[(40 + 18 * step, 300), (320 - 18 * step, 300)] for step in range(8)])
    assert player.cell(5, 5).bounding_box()["width"] < before["width"]
    assert player.page.evaluate("visualViewport.scale") == 1

    player.button("Flag mode").tap()
    expect(player.button("Flag mode")).to_have_attribute("aria-pressed", "true")
    assert set(player.board()) == {".", "/"}


@BOTH_WAYS
def test_every_page_fits_and_works_by_touch(serve, visit, phone):
    player = visit(serve(), phone)

    def tap(name, words):
        player.button(name).last.tap()
        player.sees(words)
        sticking_out = player.root.locator("button:not(.choice *), input, table").evaluate_all(
            """all => all.filter((each) => {
              const { left, right } = each.getBoundingClientRect();
              return left < 0 || right > innerWidth || each.scrollWidth > each.clientWidth + 1;
            }).map((each) => each.outerHTML)"""
        )
        assert sticking_out == []

    tap("Custom…", "Custom board")
    tap("Cancel", "Choose a level")
    tap("Practice", "The course")
    tap(re.compile("What a number means"), "Lesson 1")
    tap("Back", "The course")
    tap("Back", "Choose a level")
    tap("Analysis", "Analysis")
    tap("2", "Analysis")
    player.cell(1, 1).tap()
    player.sees_cell((1, 1), re.compile("^2"))
    tap("Back", "Choose a level")
    tap(re.compile("Beginner.*60"), "Beginner")
    player.cell(3, 3).tap()
    tap("Odds", "Chances")
    tap("Menu", "Options")
    tap("Watch this game", "Replay")
    tap("Close", "Beginner")
    tap("Menu", "Options")
    tap("History", "History")
    tap("Menu", "Options")
    tap("Controls…", "Long press")
