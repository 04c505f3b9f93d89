"""Sharing a board, opening files, and the analysis board."""

import pytest

import minecore as mc
from minecore.presenter import Page, Role
from minecore.records import history
from support import picture
from support.player import Player

ONE_TWO_ONE = ".....\n11211\n00000"


def analysing(text):
    player = Player()
    player.run("analysis")
    player.run("paste", text)
    return player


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


def test_without_a_total_the_numbers_alone_are_used():
    player = analysing(ONE_TWO_ONE)
    assert player.marked(Role.MINE) == {(0, 1), (0, 3)}
    assert player.marked(Role.SAFE) == {(0, 0), (0, 2), (0, 4)}
    assert "need the total" in player.words and player.scene.counter is None
    assert player.choose("Hint").message.startswith("1-2-1:")
    assert player.choose("More mines").counter == 2


def test_odds_follow_a_change_of_a_cell_or_of_the_total():
    player = Player()
    player.run("analysis")
    player.choose("Size...")
    player.submit(height=2, width=3, mines=2)
    assert set(player.click((0, 0)).odds.values()) == {33}
    player.choose("2")
    assert set(player.click((0, 0)).odds.values()) == {67}
    assert player.marked(Role.SAFE) == {(0, 2), (1, 2)}
    assert "50%" in player.choose("More mines").message
    assert picture(player.run("undo").view) == "2../..."


def test_an_impossible_position_marks_the_number_at_fault():
    player = analysing(ONE_TWO_ONE)
    player.choose("4")
    assert "impossible" in player.click((1, 2)).message
    assert player.marked(Role.FAULT) == {(1, 2)}


def test_it_starts_from_the_game_on_screen_and_leaves_that_game_alone():
    player = Player()
    opened = player.click((4, 4)).view
    assert str(player.run("analysis").view) == str(opened)
    assert set(str(player.choose("Clear").view)) == {".", "\n"}
    assert player.run("back").view == opened


def test_after_a_loss_it_starts_before_the_fatal_move():
    player = Player()
    opened = player.click((4, 4)).view
    player.click(min(player.game.board.mines))
    assert str(player.run("analysis").view) == str(opened)


def test_keys_write_at_the_cursor():
    player = Player(mc.Rules(1, 3, 1), keyboard=True)
    player.run("analysis")
    player.run("write", "1")
    player.presenter.move(0, 1)
    assert picture(player.run("flag").view) == "1F."


def test_the_first_total_offered_is_one_that_fits():
    player = analysing("1...1\n.....")
    assert player.choose("More mines").counter == 2 and player.scene.odds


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


def test_a_pasted_code_does_not_cost_the_game_in_play(home):
    player, other = Player(stored=True), Player("expert")
    opened = player.click((4, 4)).view
    other.click((0, 0))
    assert "newest replay" in player.run("paste", other.run("copy").copied).message
    player.run("open", max((home / "replays").iterdir()))
    assert player.choose("Play on from here").view == opened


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
