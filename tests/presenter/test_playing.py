import json
import shutil
from functools import partial
from pathlib import Path

import pytest

import minecore as mc
from minecore.presenter import Page, Presenter, Role
from minecore.solver import Grade, grade
from support import picture, reveal, safe_cells, wait_for
from support.player import Player

SAMPLES = Path(__file__).with_name("samples")
BOARD = "*..../...../...*./....*"


def test_the_mouse_sinks_flags_and_chords():
    player = Player(BOARD)
    player.presenter.point((0, 1))
    player.presenter.press(mc.Button.LEFT)
    assert (player.marked(Role.PRESSED), player.scene.mood) == ({(0, 1)}, "tense")
    player.presenter.release(mc.Button.LEFT)
    assert player.flag((0, 0)).sounds == ("flag",)
    assert picture(player.click((0, 1)).view) == "F1000/11111/...../....."


def test_news_is_given_once():
    player = Player(BOARD)
    assert player.scene.changed is None
    assert player.click((0, 1)).changed == {(0, 1)}
    assert (player.scene.changed, player.scene.sounds) == (set(), ())


def test_a_key_that_does_nothing_says_why():
    player = Player(BOARD, keyboard=True)
    player.run("flag")
    assert "flag" in player.run("select").message


def test_the_explosion_follows_the_clock():
    player = Player(BOARD)
    player.click((0, 1))
    assert player.click((0, 0)).sounds == ("explosion",)
    scene = player.wait(0.5)
    assert (scene.blast.centre, scene.blast.progress, scene.busy) == ((0, 0), 0.5, True)
    assert not player.wait(0.5).busy


def test_commands_say_whether_they_apply():
    def enabled(scene):
        return {each.id for each in scene.commands if each.enabled}

    player = Player(BOARD)
    assert {"undo", "why"}.isdisjoint(enabled(player.scene))
    assert {"undo", "why", "hint"} & enabled(player.click((0, 1), (0, 0))) == {"undo", "why"}
    with pytest.raises(mc.MinecoreError, match="no command 'jump'"):
        player.run("jump")


def test_input_goes_on_while_a_board_is_dealt():
    player = Player("classic-expert", keyboard=True)
    player.run("no_guess")
    player.executor.held = True
    assert "Dealing" in player.run("select").message
    player.presenter.move(15, 29)
    assert player.run("flag").cursor == (15, 29)
    assert not player.game.started
    scene = player.finish_work()
    assert (scene.view[0, 0], scene.view[15, 29]) == (0, mc.Tile.FLAG)


def test_a_long_search_can_be_stopped():
    player = Player(mc.Rules(30, 30, 400))
    player.run("no_guess")
    player.executor.held = True
    player.click((5, 5))
    assert "2 s" in player.wait(2).message
    player.choose("Stop")
    assert not player.finish_work().busy
    assert not player.game.started


def test_slow_work_runs_on_threads_unless_told_otherwise():
    with Presenter(mc.Session(mc.LEVELS["beginner"], seed=1)) as presenter:
        presenter.point((0, 0))
        presenter.run("select")
        presenter.run("hint")
        wait_for(lambda: not presenter.scene().busy, presenter.tick)
        assert any(Role.NUMBER in role for role in presenter.scene().marks.values())


def test_the_levels_say_which_are_timed_and_offer_practice_to_a_newcomer():
    player = Player(stored=True)
    scene = player.run("levels")
    limits = [row.cells[2] for row in scene.rows]
    assert limits == [f"{n} second limit" for n in (60, 180, 600)] + ["no time limit"] * 3
    assert "New to Minesweeper?" in scene.message
    player.run("pick", 3)
    player.win()
    assert "New to" not in player.run("levels").message


@pytest.mark.parametrize("name", ["easy", "medium", "hard"])
def test_a_grade_is_an_option(name):
    player = Player("classic-intermediate")
    assert [
        each.id for each in player.run(name).commands if each.choice == "board" and each.on
    ] == [name]
    player.click((8, 8))
    assert grade(player.game.replay().board, (8, 8)) is Grade[name.upper()]


def test_fair_play_is_an_option_and_makes_a_coin_toss_safe():
    for seed in range(8):
        player = Player(mc.Rules(2, 2, 1), seed=seed)
        player.run("fair")
        assert player.click((0, 0), (0, 1), (1, 0)).mood == "won"


def test_a_grade_that_the_rules_cannot_have_is_refused_with_the_reason():
    player = Player(mc.Rules(2, 2, 1))
    scene = player.run("hard")
    assert "guess" in scene.message and "hard" not in scene.title
    assert "Choose another level" in player.run("new").message


def test_a_custom_board_has_no_limit_unless_typed_and_is_offered_again():
    player = Player("beginner", stored=True)
    player.run("custom")
    assert player.submit(height=" 12 ", width=20, mines=30).page is Page.GAME
    assert (str(player.game.rules), player.game.rules.time_limit) == ("12x20 with 30", None)
    fields = Player("beginner", stored=True).run("custom").fields
    assert [field.text for field in fields] == ["12", "20", "30", "0"]


@pytest.mark.parametrize(
    ("typed", "name", "problem"),
    [
        ({"height": "tall"}, "height", "whole number"),
        ({"width": 5000}, "width", "Columns must"),
        ({"mines": 81}, "mines", "at most 80"),
        ({"time_limit": "nan"}, "time_limit", "Time limit must"),
    ],
)
def test_a_complaint_stands_beside_its_field(typed, name, problem):
    player = Player()
    player.run("custom")
    scene = player.submit(**typed)
    (field,) = (each for each in scene.fields if each.problem)
    assert field.name == name and problem in field.problem
    assert f"{field.label}: {field.problem}" in scene.announcement


def test_options_are_kept_for_each_front_end():
    stored = partial(Player, stored=True)
    stored(settings="one").run("classic")
    assert stored(settings="one").scene.theme == "classic"
    assert stored(settings="two").scene.theme == stored().scene.theme == "light"


def test_progress_of_version_1_opens(home):
    home.mkdir()
    shutil.copy(SAMPLES / "player-version-1.json", home / "player.json")
    player = Player(stored=True)
    states = [row.cells[1] for row in player.run("practice").rows]
    assert states == ["done", "done", *[""] * 8, "3 solved, 2 with no hint or slip", "", states[-1]]
    assert player.run("custom").fields[0].text == "12"


@pytest.mark.parametrize("text", ["", "[1]", '{"version": 1, "lessons": [1]}', "\x00\xff"])
def test_a_damaged_file_is_told_and_set_aside(home, text):
    home.mkdir()
    (home / "player.json").write_text(text, encoding="latin-1")
    player = Player(stored=True)
    assert "player.json is damaged" in player.words
    player.run("custom")
    player.submit()
    assert (home / "player.damaged").read_text(encoding="latin-1") == text
    assert json.loads((home / "player.json").read_text())["custom"]["mines"] == 10


def test_a_newer_file_is_left_alone(home):
    home.mkdir()
    (home / "player.json").write_text('{"version": 2}')
    player = Player(stored=True)
    assert "newer minecore" in player.words
    player.run("custom")
    player.submit()
    assert (home / "player.json").read_text() == '{"version": 2}'


def test_changed_holds_the_cells_whose_odds_come_or_go():
    player = Player()
    player.click((4, 4))
    shown = player.run("odds")
    assert shown.odds and shown.changed == set(shown.odds)
    assert player.run("odds").changed == set(shown.odds)


def test_in_flag_mode_a_click_flags_and_still_chords():
    player = Player(BOARD)
    player.click((0, 1))
    assert player.choose("Flag mode").tools[0].on
    assert picture(player.click((0, 0), (3, 0), (3, 0)).view) == "F1.../...../...../....."
    assert picture(player.click((0, 1)).view) == "F1000/11111/...../....."
    assert not player.run("new").tools[0].on


@pytest.mark.parametrize("way", ["right click", "key", "flag mode"])
def test_flagging_a_number_flags_round_it_if_there_are_just_that_many(way):
    def flag(cell):
        if way == "key":
            player.presenter.point(cell)
            return picture(player.run("flag").view)
        return picture((player.flag if way == "right click" else player.click)(cell).view)

    player = Player("..*../..*../...../....*")
    before = picture(player.click((0, 0)).view)
    assert before == "02.../02.../0112./0001."
    if way == "flag mode":
        player.run("flag_mode")
    assert flag((0, 1)) == before
    player.run("flag_around")
    assert flag((3, 3)) == before
    assert flag((0, 1)) == "02F../02F../0112./0001."
    assert picture(player.run("undo").view) == before


def test_the_board_is_one_choice_and_each_card_has_its_best_time():
    player = Player(stored=True)
    player.win(seconds=12.5)
    scene = player.run("levels")
    assert [each.label for each in scene.tools if each.on] == ["Ordinary"]
    best = [row.cells[3] for row in scene.rows]
    assert best == ["", "", "", "Best 12.50\N{NO-BREAK SPACE}s", "", ""]
    player.choose("Fair play")
    scene = player.choose("No-guess")
    assert [each.label for each in scene.tools if each.on] == ["No-guess"]
    assert "Best" not in str(scene.rows)
    assert player.run("pick", 5).title == "Classic Expert, no-guess"


def test_the_theme_follows_the_system_until_another_is_chosen():
    player = Player(BOARD)
    player.presenter.follow_system(dark=True, reduce_motion=True)
    scene = player.click((0, 1), (0, 0))
    assert (scene.theme, scene.reduce_motion, scene.blast) == ("dark", True, None)
    assert player.run("light").theme == "light"
    assert player.run("dark").theme == "dark"
    player.presenter.follow_system(dark=False)
    assert player.scene.theme == "light"


def test_it_uses_the_games_folder_and_without_one_stores_nothing(home, tmp_path):
    game = mc.Session(mc.Rules(1, 2, 1), folder=tmp_path / "club")
    game.play(reveal(0, 0))
    with Presenter(game, executor=Player().executor) as presenter:
        presenter.run("history")
        assert len(presenter.scene().rows) == 1
    Player(stored=True).win()
    before = sorted(home.rglob("*"))
    stranger = Player(settings="window")
    stranger.run("dark")
    stranger.run("custom")
    stranger.submit()
    assert not stranger.run("history").rows and sorted(home.rglob("*.json")) == []
    assert sorted(home.rglob("*")) == before
    assert Player(folder=home).run("history").rows


def test_a_screen_reader_is_told_what_each_move_did():
    player = Player(BOARD)
    assert player.click((0, 1)).announcement == "Opened row 1 column 2: 1."
    assert player.flag((0, 0)).announcement == "Flagged row 1 column 1. 2 mines left."
    assert player.click((0, 1)).announcement == "Opened 8 cells."
    assert player.scene.announcement == ""
    assert "flag" in player.click((0, 0)).announcement
    assert "you hit a mine" in player.click((2, 3)).announcement + player.wait(1).announcement


def test_moves_that_code_makes_are_noticed():
    player = Player()
    player.click((4, 4))
    assert player.run("hint").marks
    first, *rest = safe_cells(player.game.board)
    player.game.play(reveal(*first))
    scene = player.scene
    assert first in scene.changed and not scene.marks
    player.game.play(*(reveal(*cell) for cell in rest))
    scene = player.wait(0)
    assert scene.headline.startswith("You won") and scene.figures
    player.game.start("expert")
    assert (player.scene.title, player.scene.figures) == ("Expert", ())


def test_no_scene_of_a_game_in_play_tells_its_seed():
    seed = 987654321
    player = Player(seed=seed, stored=True)
    player.click((4, 4))
    for command in [
        "hint",
        "odds",
        "levels",
        "history",
        "records",
        "help",
        "watch",
        "save",
        "analysis",
    ]:
        assert str(seed) not in repr(player.run(command))
        player.run("back")


def test_a_zoom_is_for_boards_of_the_size_that_it_was_set_on():
    stored = partial(Player, stored=True, settings="window")
    player = stored("expert")
    assert player.run("zoom_in").zoom == player.run("new").zoom == stored("expert").scene.zoom == 1
    assert stored("beginner").scene.zoom == 0
