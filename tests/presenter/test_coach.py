"""Hints, odds, the result of a game, and looking back at it."""

import re
import time

import pytest

import minecore as mc
from minecore import formats
from minecore.presenter import Page, Role
from minecore.records import summaries
from minecore.solver import analyze, hint
from support import picture
from support.player import Player

BOARD = "*..../...../...*./....*"
# Once the top row is open, it is a 1-2-1.
PATTERN = "...../...../.*.*./....*"
COIN_TOSS = "..*/..."


def figures(scene):
    return {each.label: str(each).replace("\N{NO-BREAK SPACE}", " ") for each in scene.figures}


@pytest.mark.parametrize("seed", range(6))
def test_each_press_of_hint_shows_one_step_of_the_proof(seed):
    player = Player("classic-intermediate", seed=seed)
    player.click((8, 8))
    for _ in range(12):
        found = hint(player.game.view)
        for step in found.steps:
            message = player.run("hint").message
            assert message.endswith(step.text) and not re.search(r"\(\d", message)
            assert player.marked(Role.NUMBER) == step.numbers
            assert (player.marked(Role.SAFE), player.marked(Role.MINE)) == (step.safe, step.mines)
            shaded = player.marked(Role.GROUP) | player.marked(Role.OTHER_GROUP)
            assert shaded == {cell for cells, _ in step.groups for cell in cells}
        if found.risk:
            assert player.marked(Role.GUESS) == {found.move.cell}
            break
        assert not player.click(found.move.cell).marks


def test_with_keys_the_last_step_puts_the_cursor_on_the_move():
    player = Player(PATTERN, keyboard=True)
    player.run("select")
    found = hint(player.game.view)
    for _ in found.steps:
        scene = player.run("hint")
    assert scene.cursor == found.move.cell


def test_odds_show_the_frontier_and_the_rest_once():
    player = Player("classic-expert")
    player.click((0, 0))
    scene, analysis = player.run("odds"), analyze(player.game.view)
    opened = player.game.board.opened
    frontier = {
        cell
        for cell in analysis.probability
        if any(max(abs(cell[0] - row), abs(cell[1] - column)) == 1 for row, column in opened)
    }
    assert scene.odds == {cell: analysis.percent(cell) for cell in frontier}
    assert f"Every other unopened cell: {analysis.percent((15, 29))}%." in scene.message
    assert not player.run("pause").odds


def test_a_win_is_set_against_the_best():
    player = Player(stored=True)
    first = figures(player.win(seconds=10))
    bbbv = summaries()[0].best[0].bbbv
    clicks = len(player.game.moves)
    assert first == {
        "Time": "Time 10.00 s (your best)",
        "3BV": f"3BV {bbbv}",
        "3BV/s": f"3BV/s {bbbv / 10:.2f} (your best)",
        "Clicks": f"Clicks {clicks}",
        "Efficiency": f"Efficiency {bbbv / clicks:.0%} (your best)",
    }
    player.run("new")
    assert figures(player.win(seconds=20))["Time"] == "Time 20.00 s (best 10.00 s)"


def test_a_loss_says_how_far_the_player_got_and_marks_a_safe_cell():
    player = Player(PATTERN)
    scene = player.click((0, 0), (2, 1))
    assert figures(scene)["Cleared"] == f"Cleared {100 * 10 // 17}%"
    (safe,) = player.marked(Role.SAFE)
    assert safe in {(2, 0), (2, 2), (2, 4)}
    assert mc.cell_name(safe) in player.words


def test_a_line_never_breaks_inside_the_name_of_a_cell():
    message = Player(PATTERN).click((0, 0), (2, 1)).message
    assert "(3,\N{NO-BREAK SPACE}2)" in message and not re.search(r"\(\d+, ", message)


def test_show_me_why_proves_the_mine_and_leads_to_another_try():
    player = Player(PATTERN)
    before = player.click((0, 0)).view
    player.click((2, 1))
    scene = player.choose("Show me why")
    assert (scene.page, scene.view, player.marked(Role.FAULT)) == (Page.WHY, before, {(2, 1)})
    seen, mines = [scene.marks], player.marked(Role.MINE)
    while scene.buttons[0].label == "Next step":
        scene = player.choose("Next step")
        assert scene.marks not in seen
        seen.append(scene.marks)
        mines |= player.marked(Role.MINE)
    assert (2, 1) in mines
    scene = player.choose("Try again")
    assert (scene.page, scene.view, scene.paused) == (Page.GAME, before, False)
    assert player.game.assisted


def test_after_a_forced_guess_it_shows_the_best_one_and_its_odds():
    player = Player(COIN_TOSS)
    assert "forced" in player.click((0, 0), (0, 2)).message
    scene = player.choose("Show me why")
    assert scene.headline == "No cell was proven safe" and "50%" in scene.message
    assert player.marked(Role.GUESS) <= {(0, 2), (1, 2)} and player.marked(Role.GUESS)


def test_a_chord_lost_to_a_wrong_flag_blames_the_flag():
    player = Player(PATTERN)
    player.click((0, 0))
    player.flag((2, 0))
    player.click((1, 0))
    assert re.search(r"flag.*\(3, 1\).*wrong", player.words), player.words
    assert "safe cell was left" not in player.words
    assert player.choose("Show me why").headline == "A flag was wrong"


def guessing_game():
    """A needless guess at step 1, and a fatal one at step 3."""
    player = Player(PATTERN)
    for cell in (0, 0), (3, 0), (2, 0), (2, 1):
        player.click(cell)
        player.wait(1)
    return player


@pytest.mark.parametrize("kind", ["minecore", "rawvf"])
def test_the_slider_marks_guesses_and_jumps_between_them(kind, tmp_path):
    formats.save(guessing_game().game.replay(), path := tmp_path / f"game.{kind}")
    player = Player()
    assert player.run("open", path).slider.moments == ((1, "needless"), (3, "loss"))
    assert player.choose("Next guess").slider.step == 1
    assert player.marked(Role.MOVE) == {(3, 0)} and player.marked(Role.SAFE)
    assert player.choose("Next guess").slider.step == 3
    assert player.marked(Role.FAULT) == {(2, 1)}
    assert player.choose("Previous guess").slider.step == 1


def test_a_forced_guess_has_its_own_mark():
    player = Player(COIN_TOSS)
    player.click((0, 0), (1, 2))
    assert player.choose("Replay").slider.moments == ((1, "forced"),)


def test_a_replay_plays_in_time_and_can_be_played_on():
    player = guessing_game()
    player.choose("Replay")
    player.choose("Play")
    assert player.wait(1.5).slider.step == 2
    scene = player.choose("Play on from here")
    assert scene.announcement.startswith("Playing on: ")
    assert (scene.page, picture(scene.view)) == (Page.GAME, "00000/11211/...../1....")


def test_history_lists_games_newest_first_and_opens_them():
    player = Player(stored=True)
    player.win(seconds=10)
    won = player.game.view
    player.run("new")
    player.click((0, 0))
    player.click(min(player.game.board.mines))
    rows = player.run("history").rows
    assert [row.cells[1:4] for row in rows] == [
        ("Classic Beginner", "lost", "0.00 s"),
        ("Classic Beginner", "won", "10.00 s"),
    ]
    assert player.run("pick", 1).page is Page.REPLAY
    assert player.run("seek", 1000).view == won
    assert player.run("back").page is Page.HISTORY


def test_a_best_time_opens_its_replay():
    player = Player(stored=True)
    player.win(seconds=10)
    assert "Won 1 of 1" in player.run("records").message
    assert player.choose("10.00 s").page is Page.REPLAY


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set here")
def test_dates_are_in_local_time(monkeypatch):
    player = Player(stored=True)
    player.win()
    hours = []
    for zone in "UTC0", "EAST-5":
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            dates = player.run("records").rows[0].cells[-1], player.run("history").rows[0].cells[0]
        time.tzset()
        assert dates[0] == dates[1]
        hours.append(int(re.search(r"(\d\d):", dates[0])[1]))
    assert (hours[1] - hours[0]) % 24 == 5


def test_why_may_be_asked_before_the_answer_is_ready():
    player = Player(PATTERN)
    player.executor.held = True
    player.click((0, 0), (2, 1))
    player.choose("Show me why")
    assert player.finish_work().page is Page.WHY


def test_a_win_on_a_repeated_board_says_why_it_sets_no_record():
    player = Player()
    assert "repeat" not in player.win().message
    player.choose("Same board")
    assert "repeat" in player.win().message


def test_history_and_records_are_tabs_of_one_page():
    player = Player(stored=True)
    player.win(seconds=10)
    scene = player.run("history")
    assert [(tab.label, tab.on) for tab in scene.tools] == [
        ("All games", True),
        ("Classic Beginner", False),
    ]
    scene = player.choose("Classic Beginner")
    assert (scene.columns[0], scene.plot, scene.behind) == ("Best times", (10,), None)
    assert figures(scene)["Streak"] == "Streak 1 (best 1)"
    assert player.run("back").live


def test_a_proof_can_be_stepped_back():
    player = Player()
    player.click((4, 4))
    player.run("hint")
    first, second, *_ = player.steps()
    while player.scene.marks != first.marks:
        scene = player.choose("Step back")
    assert scene.message.startswith("Step 1 of") and first.marks != second.marks
    assert player.run("hint_back").marks == first.marks


def test_a_hint_is_announced_in_words_that_need_no_marks():
    player = Player()
    player.click((4, 4))
    row, column = hint(player.game.view).move.cell
    words = player.run("hint").announcement
    assert f"row {row + 1} column {column + 1}" in words
    assert not re.search("ringed|shaded|marked", words)
    words = player.run("hint").announcement
    assert f"row {row + 1} column {column + 1}" in words and "ringed" not in words.lower()


def test_the_odds_of_a_protected_first_click_are_no_risk():
    assert "always safe" in Player().run("odds").message
    assert "17%" in Player("*../...").run("odds").message


def test_a_wrong_flag_is_marked_and_disproved():
    player = Player("beginner", seed=65544718678023)
    player.click((3, 4))
    player.flag((1, 1), (2, 0), (1, 5))
    player.click((0, 2), (3, 1))
    assert player.choose("Show me why").headline == "A flag was wrong"
    assert player.marked(Role.FAULT) == {(2, 0)}
    player.steps()
    assert (2, 0) in player.marked(Role.SAFE)


@pytest.mark.parametrize("fair", [False, True])
def test_the_odds_say_when_fair_play_covers_a_guess(fair):
    player = Player(mc.Rules(2, 2, 1), fair=fair)
    player.click((0, 0))
    assert ("fair play covers" in player.run("odds").message) == fair


def test_a_line_never_breaks_between_a_time_and_its_unit():
    words = Player(stored=True).win(seconds=6.17).words
    assert "personal best" in words and "6.17 s" not in words


def test_odds_are_written_on_cells_away_from_the_numbers_if_those_are_proven():
    player = Player("..../.*..")
    player.click((0, 0))
    odds = player.run("odds").odds
    assert {cell for cell in odds if odds[cell] == 0} == {(0, 2), (0, 3), (1, 2), (1, 3)}


def test_a_replay_knows_that_its_first_click_was_protected():
    player = Player()
    player.win()
    player.choose("Replay")
    assert "always safe" in player.run("odds").message
    assert "good place to start" in player.run("hint").message
