import json
import shutil
from pathlib import Path

import pytest

import minecore as mc
from minecore.presenter import Page, Presenter, Role
from minecore.solver import Grade, grade
from support import picture, wait_for
from support.player import Player

SAMPLES = Path(__file__).with_name("samples")
BOARD = "*..../...../...*./....*"


def switches(scene):
    return {each.id for each in scene.commands if each.on}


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
    assert {"no_guess", name} <= switches(player.run(name))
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
    player = Player("beginner")
    player.run("custom")
    assert player.submit(height=" 12 ", width=20, mines=30).page is Page.GAME
    assert (str(player.game.rules), player.game.rules.time_limit) == ("12x20 with 30", None)
    fields = Player("beginner").run("custom").fields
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
    (field,) = (each for each in player.submit(**typed).fields if each.problem)
    assert field.name == name and problem in field.problem


def test_options_are_kept_for_each_front_end():
    Player(settings="one").run("classic")
    assert Player(settings="one").scene.theme == "classic"
    assert Player(settings="two").scene.theme == Player().scene.theme == "light"


def test_progress_of_version_1_opens(home):
    home.mkdir()
    shutil.copy(SAMPLES / "player-version-1.json", home / "player.json")
    player = Player()
    states = [row.cells[1] for row in player.run("practice").rows]
    assert states == ["done", "done", *[""] * 7, "3 solved, 2 with no hint or slip", ""]
    assert player.run("custom").fields[0].text == "12"


@pytest.mark.parametrize("text", ["", "[1]", '{"version": 1, "lessons": [1]}', "\x00\xff"])
def test_a_damaged_file_is_told_and_set_aside(home, text):
    home.mkdir()
    (home / "player.json").write_text(text, encoding="latin-1")
    player = Player()
    assert "player.json is damaged" in player.words
    player.run("custom")
    player.submit()
    assert (home / "player.damaged").read_text(encoding="latin-1") == text
    assert json.loads((home / "player.json").read_text())["custom"]["mines"] == 10


def test_a_newer_file_is_left_alone(home):
    home.mkdir()
    (home / "player.json").write_text('{"version": 2}')
    player = Player()
    assert "newer minecore" in player.words
    player.run("custom")
    player.submit()
    assert (home / "player.json").read_text() == '{"version": 2}'
