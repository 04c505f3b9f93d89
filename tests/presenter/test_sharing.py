"""Codes, files and the clipboard, and games that are left for others."""

import re

import pytest

import minecore as mc
from minecore import formats
from minecore.presenter import File, Page, Role
from minecore.records import history
from support import safe_cells
from support.player import Player

ONE_TWO_ONE = ".....\n11211\n00000"


def test_a_copied_code_gives_a_friend_the_same_board_as_a_repeat():
    player, friend = Player(), Player("expert", stored=True)
    opened = player.click((4, 4)).view
    code = player.run("copy").copied
    assert len(code) < 50 and ",m" in code
    friend.run("paste", f"  {code}\r\n")
    assert friend.marked(Role.MOVE) == {(4, 4)}
    assert str(friend.click((4, 4)).view) == str(opened)
    assert friend.game.board.mines == player.game.board.mines
    friend.win(first=(4, 4))
    assert history()[0].repeat


@pytest.mark.parametrize(("board", "why"), [("classic-beginner", "first"), ("*./..", "9")])
def test_a_board_that_has_no_code_says_why(board, why):
    player = Player(board)
    player.click(*[(1, 1)] * ("*" in board))
    scene = player.run("copy")
    assert scene.copied is None and why in scene.message


@pytest.mark.parametrize("pasted", ["", "hello there", "\x1b[2J9x9:", b"\x89PNG\r\n\x1a\nbroken"])
def test_a_bad_paste_is_told_and_loses_nothing(pasted):
    player = Player()
    before = player.click((4, 4)).view
    scene = player.run("paste", pasted)
    assert (scene.page, scene.view) == (Page.GAME, before)
    assert scene.message and scene.message.isprintable()


def test_a_typed_name_saves_a_game_and_never_overwrites(tmp_path):
    player = Player()
    opened = player.click((4, 4)).view
    for words in "Saved to", "exists already":
        player.run("save")
        assert words in player.submit(text=tmp_path / "mine").message
    player.run("open")
    assert "missing" in player.submit(text=tmp_path / "missing").message
    player.submit(text=tmp_path / "mine.minecore")
    assert player.run("next").view == opened


def test_save_and_copy_take_the_board_on_show(tmp_path):
    player, other = Player(), Player("expert")
    player.click((4, 4))
    other.win()
    player.run("watch", other.game.replay())
    assert player.run("copy").copied.startswith("25x22")
    player.run("analysis")
    player.run("paste", ONE_TWO_ONE)
    assert player.run("copy").copied == ONE_TWO_ONE
    player.run("save")
    assert "Saved to" in player.submit(text=tmp_path / "kept").message
    assert (tmp_path / "kept.txt").read_text().split() == ONE_TWO_ONE.split()


def test_a_shared_board_opened_at_another_cell_is_no_forced_guess():
    player, friend = Player(), Player()
    player.click((4, 4))
    friend.run("paste", player.run("copy").copied)
    friend.click(min(player.game.board.mines))
    assert "meant to be opened at the marked cell, (5, 5)" in friend.words


def test_a_game_saved_halfway_opens_where_it_stood(tmp_path):
    player, later = Player(), Player(seed=2)
    opened = player.click((4, 4)).view
    player.run("save", tmp_path / "half.minecore")
    later.run("open", tmp_path / "half.minecore")
    assert later.choose("Play on from here").view == opened


@pytest.mark.parametrize("way", ["new", "paste", "restart", "level"])
def test_a_game_that_is_left_can_be_played_on_from_the_history(way):
    player, other = Player("classic-expert", stored=True), Player("expert")
    player.click((4, 4))
    left = player.click(*list(safe_cells(player.game.board))[:-1]).view
    other.click((0, 0))
    if way == "level":
        player.run("levels")
    value = {"paste": other.run("copy").copied, "level": 0}.get(way)
    assert "from the history" in player.run(way.replace("level", "pick"), value).message
    assert player.run("history").rows[0].cells[2] == "abandoned"
    player.run("pick", 0)
    assert player.choose("Play on from here").view == left


def test_new_after_a_pasted_code_goes_back_to_the_players_level():
    player, friend = Player("expert"), Player("beginner")
    friend.click((3, 3))
    for _ in range(2):
        assert player.run("paste", friend.run("copy").copied).view.width == 9
    assert player.run("new").view.rules == mc.LEVELS["expert"]


def test_save_as_offers_a_name():
    player = Player("expert")
    name = player.scene.file_name
    assert re.fullmatch(r"expert-[\d-]+\.minecore", name)
    assert player.run("save").fields[0].text == name
    assert player.run("analysis").file_name.endswith(".txt")


@pytest.mark.parametrize("text", ["1\t1\t.\n0\t1\t.", "1,1,.\r\n0,1,."])
def test_text_that_reads_as_a_board_comes_before_a_picture(text):
    png = formats.dumps(Player().click((4, 4)).view, "png")
    assert str(Player().run("paste", (png, text)).view) == "11.\n01."
    assert Player().run("paste", ("holiday.png", png)).view.width == 9


def test_without_paths_files_come_and_go_as_bytes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player, friend = Player(paths=False), Player("expert", paths=False)
    opened = player.click((4, 4)).view
    scene = player.run("save")
    assert scene.download.name == scene.file_name and player.game.assisted
    assert player.scene.download is None
    friend.run("open", File("upload", scene.download.data))
    assert friend.choose("Play on from here").view == opened

    assert player.run("save", str(tmp_path / "board.mbf")).download.name == "board.mbf"
    assert not list(tmp_path.iterdir())
    formats.save(opened, tmp_path / "private.txt")
    for value in None, "private.txt", tmp_path / "private.txt":
        assert player.run("open", value).live


def test_without_paths_no_message_tells_where_the_data_folder_is(home):
    home.mkdir()
    (home / "player.json").write_text("[")
    words = Player(stored=True, paths=False).words
    assert "player.json is damaged" in words and str(home) not in words


def test_a_name_of_no_known_format_is_refused_and_is_no_help(tmp_path):
    player = Player()
    player.click((4, 4))
    assert ".minecore" in player.run("save", tmp_path / "game.doc").message
    assert not player.game.assisted


def test_a_game_with_no_move_opens_from_the_history_without_replacing_the_one_in_play(tmp_path):
    player = Player(stored=True)
    player.run("save", tmp_path / "peek.txt")
    player.run("levels")
    player.run("pick", 2)
    player.run("history")
    assert player.run("pick", 0).slider.steps == 0
    assert player.game.rules == mc.LEVELS["expert"]


def test_a_save_that_fails_is_no_help(tmp_path):
    player = Player()
    player.click((4, 4))
    assert "missing" in player.run("save", tmp_path / "missing" / "game.txt").message
    assert not player.game.assisted
