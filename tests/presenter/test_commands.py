"""The table of commands, and the keys that are bound to them."""

import re
from pathlib import Path

import pytest

import minecore as mc
from minecore.presenter import KEYS, Page, Role
from support import picture
from support.player import Player

BOARD = "*..../...../...*./....*"


def at_keys(*board, **options):
    return Player(*board, keys=KEYS, **options)


def test_the_manual_lists_every_command():
    manual = (Path(__file__).parents[2] / "docs" / "frontends.md").read_text(encoding="utf-8")
    section = manual.partition("## Commands")[2].partition("\n## ")[0]
    rows = [line.split("|")[1] for line in section.splitlines() if line.startswith("|")]
    assert set(re.findall(r"`(\w+)`", "".join(rows))) == {
        each.id for each in Player().scene.commands
    }


@pytest.mark.parametrize(
    ("command", "value"),
    [("pick", "1"), ("pick", None), ("seek", 1.5), ("hint", 1), ("paste", (1,)), ("watch", "x")],
)
def test_a_value_of_the_wrong_type_is_refused_and_changes_nothing(command, value):
    player = Player()
    before = player.click((4, 4))
    with pytest.raises(TypeError, match=command):
        player.run(command, value)
    assert (player.scene.view, player.scene.live) == (before.view, True)


def test_keys_are_named_in_any_case_and_shown_on_their_commands():
    player = at_keys(BOARD)
    assert player.key("right", "SPACE", "shift+left", "f").view[0, 0] is mc.Tile.FLAG
    assert player.key("ctrl+z").view[0, 0] is mc.Tile.HIDDEN
    assert {each.id: each.keys for each in player.scene.buttons}["undo"] == "Ctrl+Z, U"
    assert player.presenter.command_for("F12") is None


def test_shift_moves_five_cells_whichever_key_moves():
    player = Player(keys={**KEYS, "down": "Down, j"}, keyboard=True)
    assert player.key("Shift+J", "j", "Shift+Right").cursor == (6, 5)


def test_the_open_pages_own_command_wins_a_shared_key():
    player = at_keys(BOARD)
    player.click((0, 1))
    player.key("V", "Right", "F")
    assert player.scene.slider.step == 1 and "2×" in [each.label for each in player.scene.buttons]


def test_digits_pick_a_level_or_write_a_cell():
    player = at_keys(keyboard=True)
    assert player.key("L", "3").title == "Expert"
    assert str(player.key("A", "0", "Right", "1", "Right", "2", ".").view).startswith("01.")


def test_arrows_go_through_cards_as_they_lie_or_down_a_list():
    assert at_keys().key("L", "Right", "Down").selected == 3
    assert at_keys(keyboard=True).key("L", "Down").selected == 1


def test_in_a_form_a_letter_is_typing():
    player = Player(keys={**KEYS, "up": "Up, k"})
    assert player.key("C", "k", "N", "Down").selected == 1
    assert player.key("Esc").page is Page.GAME


@pytest.mark.parametrize(("key", "shown"), [("Space", "1"), ("F", "F")])
def test_a_key_acts_under_the_pointer_or_on_a_cursor_that_shows(key, shown):
    player = at_keys(BOARD)
    player.click((0, 1))
    player.presenter.point((1, 0))
    assert picture(player.key(key).view) == f".1.../{shown}..../...../....."
    player.presenter.point(None)
    assert player.key(key).view[0, 0] is mc.Tile.HIDDEN
    assert player.marked(Role.CURSOR) == {(0, 0)}


def test_a_key_only_shows_a_cursor_that_is_out_of_sight():
    player = at_keys(BOARD, keyboard=True)
    command = player.presenter.command_for("Space", cursor_in_sight=False)
    scene = player.run(command.id, command.value)
    assert (scene.spotlight, scene.view[0, 0]) == ((0, 0), mc.Tile.HIDDEN)


def test_the_help_names_only_the_keys_that_are_bound():
    player = Player(keys={"hint": "F5", "flag": "G"}, controls={"Pad": {"A": "Open"}})
    assert [(row.section, *row.cells) for row in player.run("help").rows] == [
        ("On the board", "G", "Flag, or clear a mark"),
        ("Commands", "F5", "Hint"),
        ("Pad", "A", "Open"),
    ]


def test_on_a_touch_screen_the_words_speak_of_fingers_and_name_no_key():
    player = at_keys()
    player.presenter.follow_system(touch=True)
    assert "Hold" in player.scene.tip and player.run("pause").message == "Paused."
    player.run("practice")
    assert player.choose("Flags").message.endswith("hold your finger on it.")
