"""What covers the board pauses the game. What tells of its mines is help."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore import formats
from minecore.presenter import Page, Role
from minecore.records import summaries
from minecore.solver import Grade
from support import reveal, safe_cells
from support.player import Player

COVERS = "help records history levels custom practice analysis watch open save paste"


def in_play(level="beginner", **options):
    player = Player(level, **options)
    player.click((0, 0))
    player.wait(1)
    return player


def another_game():
    game = mc.Session(mc.LEVELS["beginner"], seed=99)
    game.play(reveal(3, 4))
    game.play(reveal(*next(safe_cells(game.board))))
    return game.replay()


@pytest.mark.parametrize("command", COVERS.split())
def test_a_page_over_the_board_stops_the_clock(command):
    player = in_play()
    assert player.run(command).page is not Page.GAME
    player.wait(100)
    scene = player.run("back")
    assert (scene.page, scene.paused, scene.seconds, scene.mood) == (Page.GAME, False, 1, "calm")
    assert player.wait(2).seconds == 3


def test_a_dialog_lies_over_a_hidden_board():
    assert set(str(in_play().run("help").behind.view)) == {".", "\n"}


def test_a_pause_behind_a_dialog_names_no_key():
    player = in_play(keys={"pause": "P"})
    assert player.run("custom").behind.message == "Paused."
    player.run("back")
    assert player.run("pause").message == "Paused. Press P to go on."


def test_a_board_that_is_out_of_sight_stops_the_clock():
    player = in_play()
    player.presenter.hide(True)
    player.wait(100)
    player.presenter.hide(False)
    assert player.wait(2).seconds == 3


def test_the_players_own_pause_outlasts_a_page():
    player = in_play()
    player.run("pause")
    player.run("help")
    assert player.run("back").paused


def test_the_time_limit_ends_a_game_in_sight():
    player = in_play()
    assert player.wait(50).warning
    assert player.wait(10).headline == "Time ran out"


@pytest.mark.parametrize(
    "road",
    ["hint", "odds", "undo", "copy", "analysis", "pause analysis", "watch next", "watch copy"],
)
def test_every_kind_of_help_makes_the_game_assisted_and_says_so(road):
    player = in_play()
    for command in road.split():
        assert not player.game.assisted
        scene = player.run(command)
    assert player.game.assisted and "now assisted" in scene.message
    assert "now assisted" not in player.run("sound").message


@pytest.mark.parametrize("clicks", [[], [(0, 0)]])
def test_a_win_from_a_saved_file_sets_no_record(clicks, tmp_path):
    player = Player(stored=True)
    player.click(*clicks)
    assert "now assisted" in player.run("save", tmp_path / "peek.txt").message
    assert "had help" in player.win().message
    assert not summaries()[0].best


@pytest.mark.parametrize("again", ["new", "restart", "fair ordinary", "opening_move"])
def test_a_board_whose_mines_were_let_out_never_sets_a_record(again, tmp_path):
    player = Player(stored=True, settings="window")
    player.run("save", tmp_path / "peek.minecore")
    seed = player.game.seed
    for command in again.split():
        player.run(command)
    player.win()
    assert player.game.seed != seed or not any(each.best for each in summaries())


def test_any_position_on_the_analysis_board_is_help():
    player = in_play()
    text = f"{player.game.view}\n{'.' * 9}"
    assert "now assisted" in player.run("paste", text).message
    assert player.marked(Role.SAFE) and player.game.assisted


def test_the_autosave_of_the_game_in_play_is_no_back_door(home, tmp_path):
    player = in_play(stored=True)
    player.game.save()
    (autosave,) = (home / "saves").glob("*.minecore")
    assert player.run("open", autosave).slider.step == 0 and not player.game.assisted
    player.run("save", tmp_path / "peek.txt")
    assert player.game.assisted


def test_studying_the_game_with_the_clock_stopped_is_help_after_a_warning():
    player = in_play()
    assert "makes it assisted" in player.run("watch").message
    assert not player.game.assisted
    player.run("next")
    assert player.game.assisted


@pytest.mark.parametrize("command", ["hint", "odds"])
def test_advice_before_the_first_click_tells_nothing(command):
    player = Player()
    player.run(command)
    assert not player.game.assisted


def test_odds_that_stay_on_are_help_from_the_first_click():
    player = Player()
    player.run("odds")
    assert player.click((0, 0)).odds
    assert player.game.assisted


def test_a_late_hint_leaves_the_next_game_alone():
    player = in_play()
    player.executor.held = True
    player.run("hint")
    assert player.game.assisted
    player.run("new")
    player.click((0, 0))
    assert not player.finish_work().marks
    assert not player.game.assisted


def test_a_hint_in_a_replay_is_for_the_position_on_screen():
    player, replay = in_play(), another_game()
    player.run("watch", replay)
    player.run("seek", 1)
    while (scene := player.run("hint")) and not player.marked(Role.SAFE):
        assert scene.page is Page.REPLAY
    assert scene.view == replay.view_at(1)
    assert player.marked(Role.SAFE).isdisjoint(replay.board_at().mines)
    assert player.game.assisted


def test_watching_or_copying_another_game_and_practice_are_no_help():
    player = in_play()
    player.run("paste", formats.dumps(another_game(), "minecore"))
    player.run("next")
    assert player.run("copy").copied
    player.run("practice", Grade.EASY)
    assert player.run("hint").marks
    assert not player.game.assisted


def holds_only_data(value):
    if attrs.has(type(value)) and not isinstance(value, mc.View):
        return all(map(holds_only_data, attrs.astuple(value, recurse=False)))
    return all(map(holds_only_data, value)) if isinstance(value, tuple) else not callable(value)


CELLS = st.tuples(st.integers(-1, 9), st.integers(-1, 9))
ARROWS = st.sampled_from([(0, 0), (1, 0), (0, 1), (-9, -9)])
# A click on a cell, or else an arrow key and the place of a command among those on offer.
DEEDS = st.tuples(st.none() | CELLS, ARROWS, st.integers(0, 200))


@given(st.booleans(), st.lists(DEEDS, min_size=12, max_size=12))
def test_whatever_a_player_does_the_rules_hold(tmp_path, monkeypatch, keyboard, deeds):
    # Save as offers a name in the current folder.
    monkeypatch.chdir(tmp_path)
    player = in_play(keyboard=keyboard)
    for cell, arrow, place in deeds:
        scene = player.scene
        offered = [(each.id, each.value) for each in (*scene.buttons, *scene.tools)]
        offered += [(each.id, None) for each in scene.commands if each.menu and each.enabled]
        offered += [("pick", row) for row in range(len(scene.rows))]
        offered += [(id, None) for id in ("select", "accept", "flag", "back")]
        if cell and scene.view is not None:
            player.click(cell)
        else:
            player.presenter.move(*arrow)
            player.run(*offered[place % len(offered)])
        before, scene = player.game.elapsed, player.wait(1)
        assert holds_only_data(scene)
        if scene.page is not Page.GAME:
            assert player.game.elapsed == before
        elif scene.odds and player.game.started:
            assert player.game.assisted


@pytest.mark.parametrize("road", ["analysis", "its file", "a hint in a replay", "none"])
def test_help_while_a_game_waits_to_be_resumed_counts_for_it_in_any_later_run(road, home):
    first = in_play(stored=True)
    first.presenter.close()
    second = Player(seed=2, stored=True)
    if road == "its file":
        second.run("open", next((home / "saves").glob("*.minecore")))
    elif road == "analysis":
        second.run("paste", str(first.game.board.view()))
    else:
        second.run("watch", another_game())
        second.run("next" if road == "none" else "hint")
    assert ("saved game is now assisted" in second.words) == (road != "none")
    second.presenter.close()
    third = Player(seed=3, stored=True)
    assert third.choose("Resume saved").view == first.game.board.view()
    assert third.game.assisted == (road != "none")
