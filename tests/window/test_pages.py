"""The dialogs, the settings, saves, records and replays."""

import shutil

import pytest

import minecore as mc
from minecore import formats, launcher
from support import ROOT, lose, reveal, win


def launched(**options):
    return launcher.BoardOptions(seed=1, **options).session()


def test_the_custom_dialog_complains_below_the_field_and_keeps_the_text(drive):
    @drive(launched())
    def _(window):
        window.press("Custom...")
        dialog = window.root.children["form"]
        window.wait(lambda: window.root.focus_get() is dialog.children["height"])

        def submit(**typed):
            for name, text in typed.items():
                dialog.children[name].delete(0, "end")
                dialog.children[name].insert(0, text)
            window.key("Return")

        def complaints():
            return [dialog.grid_slaves(row)[0]["text"] for row in (1, 3, 5, 7)]

        submit(height="[exit]", width="9999", time_limit="-1")
        assert complaints() == [
            "Type a whole number.",
            "Columns must be at most 4,096, not 9999.",
            "",
            "Type 0 or more.",
        ]
        assert dialog.children["height"].get() == "[exit]"
        submit(height=" 4 ", width="5", mines="20", time_limit="0")
        assert [bool(text) for text in complaints()] == [False, False, True, False]
        submit(mines="3")
        assert window.game.rules == mc.Rules(4, 5, 3, first_click="opening")


def test_settings_last_and_version_1_keeps_opening(drive, home):
    home.mkdir()
    shutil.copy(ROOT / "tests/window/samples/version-1.json", home / "window.json")
    backgrounds = []
    for _ in range(2):

        @drive(launched(size=mc.LEVELS["beginner"]))
        def _(window):
            backgrounds.append(sum(window.root.winfo_rgb(window.canvas["background"])))
            window.click((0, 0), (0, 0), button=3)
            assert window.game.view[0, 0] is mc.Tile.QUESTION
            window.menu("Options", "Dark theme")

    assert backgrounds[0] < backgrounds[1] / 4


@pytest.mark.parametrize("damage", [b"\xff{", b"[]", b'{"version": 1, "zoom": 1e9}'])
def test_damaged_settings_give_the_defaults_and_a_note(drive, home, damage):
    home.mkdir()
    (home / "window.json").write_bytes(damage)

    @drive(launched())
    def _(window):
        window.expect("is damaged, so the default settings apply")
        window.menu("Options", "Sound")

    assert (home / "window.damaged").read_bytes() == damage


def test_reduced_motion_shows_the_loss_at_once(drive):
    @drive(mc.Session.from_board(mc.Board.from_layout("*...*")))
    def _(window):
        window.menu("Options", "Reduce motion")
        window.click((0, 0))
        first = window.pixels()
        window.settle(0.4)
        assert window.pixels() == first and window.redness((0, 0)) > 0.4


def test_closing_keeps_the_game_for_the_next_start(drive, home, clock):
    first = mc.Session(mc.LEVELS["advanced"], seed=1, clock=clock, folder=home)

    @drive(first)
    def _(window):
        window.click((5, 5))
        clock.now += 42

    @drive(launched())
    def _(window):
        window.expect("Saved game: Advanced, 0:42 played")
        window.press("Resume saved")
        assert (window.game.view, window.readout("timer")) == (first.view, "042")


def test_records_open_at_the_level_in_play_and_its_card_has_the_best_time(drive, home, clock):
    game = mc.Session(mc.LEVELS["beginner"], seed=1, clock=clock, folder=home)
    win(game, clock, seconds=5)
    for seed in 1, 2, 3:
        game.start(mc.LEVELS["advanced"], seed)
        win(game, clock, seconds=10 + seed)

    @drive(game)
    def _(window):
        window.settle(0.3)
        before = window.leftovers()
        window.menu("Game", "Records")
        # The history has that time too, and may show before the records have been read.
        window.expect("Best times")
        assert "11.00 s" in window.text
        assert len(window.canvas.find_withtag("plot")) == 3
        window.press("Back")
        window.press("Level")
        window.expect("Best 11.00 s")
        assert "Best 5.00 s" in window.text
        window.press("Back")
        assert window.leftovers() == before


def test_every_tab_of_many_can_be_reached_with_the_mouse(drive, home, clock):
    game = mc.Session(mc.LEVELS["beginner"], seed=1, clock=clock, folder=home)
    for width in range(10, 35):
        game.start(mc.Rules(5, width, 20, first_click="safe"), 1)
        lose(game)
    game.start("beginner")

    @drive(game)
    def _(window):
        window.menu("Game", "History")
        window.expect("25 games")
        window.expect("All games")
        first = seen = set(window.labels("tools").values())
        for _ in range(8):
            window.click_item(max(window.labels("tools")))
            seen = seen | set(window.labels("tools").values())
        assert len(first) < len(seen) == 26


def test_a_replay_can_be_watched_and_played_on(drive, tmp_path, clock, monkeypatch):
    recorded = mc.Session(mc.LEVELS["beginner"], seed=1, clock=clock)
    win(recorded, clock, seconds=1)
    formats.save(replay := recorded.replay(), tmp_path / "game.rawvf")
    steps = len(replay.moves)
    monkeypatch.setattr(
        "tkinter.filedialog.askopenfilename", lambda **_: str(tmp_path / "game.rawvf")
    )
    game = mc.Session(mc.LEVELS["beginner"], seed=2, clock=clock)

    @drive(game)
    def _(window):
        window.key("ctrl+o")
        window.expect(f"move 0 of {steps}")
        window.click((0, 0))
        assert not game.moves
        window.press("1×")
        window.press("Play")
        window.expect(f"move {steps} of {steps}")
        window.click_item("slider", across=0.01)
        window.expect("move 0 of")
        window.press("»")
        plain = window.pixels()
        window.press("Odds")
        window.wait(lambda: window.pixels() != plain)
        window.press("Play on from here")
        assert str(game.view) == str(replay.view_at(1))
        window.click(replay.moves[1].move.cell)
        assert game.moves[-1].move == reveal(*replay.moves[1].move.cell)


def test_a_file_that_cannot_be_opened_is_a_message(drive, tmp_path, monkeypatch):
    (tmp_path / "[exit].evf").write_bytes(b"\3\0")
    monkeypatch.setattr(
        "tkinter.filedialog.askopenfilename", lambda **_: str(tmp_path / "[exit].evf")
    )

    @drive(launched())
    def _(window):
        window.key("ctrl+o")
        window.expect("cut off")


def test_whatever_covers_the_board_stops_the_clock(drive, clock, monkeypatch):
    game = mc.Session(mc.LEVELS["beginner"], seed=1, clock=clock)

    @drive(game)
    def _(window):
        def wait_past_the_limit(**_):
            clock.now += 100
            window.settle(0.25)
            assert game.paused and "Paused" in window.text
            return ""

        window.click((3, 3))
        for key, name in ("F1", "help"), ("c", "form"):
            window.key(key)
            window.dialog(name)
            wait_past_the_limit()
            window.key("Escape")
        for key, function in ("ctrl+o", "askopenfilename"), ("ctrl+s", "asksaveasfilename"):
            monkeypatch.setattr(f"tkinter.filedialog.{function}", wait_past_the_limit)
            window.key(key)
        window.root.withdraw()
        wait_past_the_limit()
        window.root.deiconify()
        window.wait(lambda: not game.paused)
        assert (game.elapsed, game.view.status, clock.now) == (0, "playing", 1500)


def test_a_click_behind_a_dialog_only_closes_it(drive):
    @drive(game := launched())
    def _(window):
        window.press("Custom...")
        window.dialog("form").geometry("+1000+700")
        window.settle()
        window.press("Expert")
        assert "form" not in window.root.children and game.rules != mc.LEVELS["expert"]
        window.expect("Choose a level")


def test_the_classic_theme_is_an_option_that_lasts(drive):
    for first in True, False:

        @drive(launched(size=mc.LEVELS["beginner"]))
        def _(window, first=first):
            if first:
                window.menu("Options", "Classic theme")
            assert window.canvas["background"] == "#c0c0c0"
            assert {"#c0c0c0", "#ffffff", "#808080"} <= set(window.pixels((0, 0)).split())


def test_menus_follow_what_applies(drive):
    @drive(mc.Session.from_board(mc.Board.from_layout("*...*")))
    def _(window):
        play, options = window.submenu("Play"), window.submenu("Options")

        def ticked(label):
            return bool(window.root.getvar(str(options.entrycget(label, "variable"))))

        assert play.entrycget("Undo", "state") == "disabled"
        window.click((0, 1))
        assert play.entrycget("Undo", "state") == "normal"
        window.menu("Options", "Classic theme")
        window.key("d")
        assert (ticked("Dark theme"), ticked("Classic theme")) == (True, False)
