import threading

import pytest

import minecore as mc
from minecore import launcher, solver
from support import flag, picture, reveal, safe_cells


@pytest.fixture
def game(clock):
    layout = "*...*/...../...*./*...."
    rules = mc.Rules(4, 5, 4, time_limit=60)
    return mc.Session.from_board(mc.Board.from_layout(layout, rules), clock=clock)


@pytest.mark.parametrize("level", ["beginner", "advanced", "expert"])
def test_the_mouse_alone_chooses_wins_and_loses(drive, level):
    game = launcher.BoardOptions(seed=1).session()

    @drive(game)
    def _(window):
        window.press(level.title())
        window.settle(0.1)
        assert game.board == mc.new_board(mc.LEVELS[level], 1)
        calm = window.pixels(tag="face")
        window.click((3, 3))
        window.click(*safe_cells(game.board))
        window.expect("You won")
        window.expect("New personal best")
        won, mines = window.pixels(tag="face"), game.board.mines
        window.press("Same board")
        window.click(min(mines))
        window.expect("You hit a mine")
        assert len({calm, won, window.pixels(tag="face")}) == 3
        window.click_item("face")
        assert (game.view.status, game.rules) == ("playing", mc.LEVELS[level])
        assert game.board.mines != mines


def test_the_timer_warns_and_ends_the_game_with_no_input(drive, game, clock):
    @drive(game)
    def _(window):
        clock.now += 500
        window.click((1, 1))
        hidden, usual = window.pixels((0, 0)), window.pixels(tag="timer")
        clock.now += 49
        window.expect("049")
        assert window.pixels(tag="timer") == usual
        clock.now += 2
        window.expect("051")
        assert window.pixels(tag="timer") != usual
        clock.now += 30
        window.expect("Time ran out")
        assert window.readout("timer") == "060"
        window.wait(lambda: window.pixels((0, 0)) != hidden)


def test_only_unflagged_mines_explode_and_wrong_flags_are_crossed(drive, game):
    @drive(game)
    def _(window):
        window.click((1, 1))
        window.click((0, 0), (0, 2), button=3)
        cells = (0, 0), (0, 1), (3, 0), (2, 3)
        frames = {cell: {window.pixels(cell)} for cell in cells}
        flag_red = window.redness((0, 2))
        window.click((2, 3))
        window.click((0, 1), (3, 4))
        for _ in range(40):
            window.settle(0.03)
            for cell in cells:
                frames[cell].add(window.pixels(cell))
        assert [min(len(frames[cell]), 3) for cell in cells] == [1, 1, 3, 3]
        assert window.pixels((3, 0)) == window.pixels((0, 4)) != window.pixels((2, 3))
        assert window.redness((0, 2)) > flag_red + 0.03
        assert picture(game.view) == "F.!.*/.1.../...X./*...."


def test_a_winning_click_after_the_limit_loses(drive, clock):
    board = mc.Board.from_layout(".*.", mc.Rules(1, 3, 1, time_limit=5))

    @drive(mc.Session.from_board(board, clock=clock))
    def _(window):
        window.click((0, 0))
        window.xdotool(f"{window.over((0, 2))} mousedown 1")
        clock.now += 6
        window.xdotool("mouseup 1")
        window.expect("Time ran out")


def test_restarts_stalls_and_long_games_keep_the_timer_right(drive, clock):
    @drive(mc.Session.from_board(mc.Board.from_layout(".*.*."), clock=clock))
    def _(window):
        for _ in range(10):
            window.key("ctrl+r")
            window.click((0, 0))
            clock.now += 5
        window.expect("005")
        assert window.leftovers()[2] == 1
        clock.now += 1200
        window.expect("1205")
        window.click((0, 1), (0, 2), (0, 3), button=3)
        assert window.readout("counter") == "-01"


@pytest.mark.parametrize(
    "chord",
    [
        "mousedown 1 mouseup 1",
        "mousedown 2 mouseup 2",
        "mousedown 1 mousedown 3 mouseup 1 mouseup 3",
        "mousedown 3 mousedown 1 mouseup 3 mouseup 1",
        "keydown shift mousedown 1 mouseup 1 keyup shift",
    ],
)
def test_chords(drive, game, chord):
    game.play(reveal(1, 0), flag(0, 0))

    @drive(game)
    def _(window):
        window.menu("Options", "Chords")
        window.xdotool(f"{window.over((1, 0))} {chord}")
        assert len(game.board.opened) == 1
        window.menu("Options", "Chords")
        window.xdotool(chord)
        assert picture(game.view) == "F1.../11.../11.../....."


def test_cells_sink_and_open_only_on_a_release_over_them(drive, game):
    @drive(game)
    def _(window):
        hidden, calm = window.pixels((1, 1)), window.pixels(tag="face")
        window.xdotool(f"{window.over((1, 1))} mousedown 1")
        assert window.pixels((1, 1)) != hidden and window.pixels(tag="face") != calm
        window.xdotool(window.over((1, 2)))
        assert window.pixels((1, 1)) == hidden != window.pixels((1, 2))
        window.xdotool("mousemove 1500 900 mouseup 1")
        window.xdotool(f"{window.move_to(3, 200)} mousedown 1 mouseup 1")
        assert window.pixels((1, 2)) == hidden
        assert not game.moves


def test_quick_clicks_all_count(drive, game):
    @drive(game)
    def _(window):
        window.click((0, 0), (0, 0), (0, 0), button=3)
        window.click((1, 0), (1, 0), (3, 4))
        assert [timed.move.action for timed in game.moves] == [
            *("flag", "unflag", "flag", "reveal", "chord", "reveal")
        ]


def test_the_options(drive, game):
    @drive(game)
    def _(window):
        window.menu("Options", "Marks (?)")
        window.click((1, 1), (1, 1), button=3)
        assert game.view[1, 1] is mc.Tile.QUESTION
        window.click(*game.board.mines, button=3)
        window.menu("Options", "Open remaining")
        window.click_item("counter")
        assert not game.board.opened
        window.menu("Options", "Open remaining")
        window.click_item("counter")
        assert game.view.status is mc.Status.WON
        window.press("New game")
        assert game.rules.first_click is mc.FirstClick.OPENING
        window.menu("Options", "Opening move")
        assert game.rules.first_click is mc.FirstClick.SAFE


def test_pause_undo_and_redo(drive, game, clock):
    @drive(game)
    def _(window):
        hidden = window.pixels((1, 1))
        window.click((1, 1))
        opened = window.pixels((1, 1))
        window.press("Pause")
        clock.now += 500
        assert window.pixels((1, 1)) == hidden
        window.press("Paused")
        assert (window.pixels((1, 1)), game.elapsed, len(game.moves)) == (opened, 0, 1)
        window.press("Undo")
        assert window.pixels((1, 1)) == hidden
        window.press("Redo")
        assert window.pixels((1, 1)) == opened


def test_the_keyboard_alone(drive):
    game = launcher.BoardOptions(seed=1).session()

    @drive(game)
    def _(window):
        window.key("Right Right Return")
        assert game.rules == mc.LEVELS["advanced"]
        window.key("Down Right space shift+Down shift+Right shift+Right f")
        assert [timed.move for timed in game.moves] == [reveal(1, 1), flag(6, 11)]
        window.key("ctrl+z")
        assert len(game.moves) == 1
        window.key("F2")
        assert not game.moves
        window.key("F1")
        assert "Ctrl+Z, U" in [
            w["text"]
            for f in window.root.children["help"].winfo_children()
            for w in f.winfo_children()
        ]


def test_keys_act_under_the_pointer_and_never_on_a_cursor_that_does_not_show(drive):
    game = launcher.BoardOptions(size=mc.LEVELS["beginner"], seed=2).session()

    @drive(game)
    def _(window):
        window.click((3, 4))
        assert (0, 0) in game.board.mines
        safe, mine = next(safe_cells(game.board)), max(game.board.mines)
        window.xdotool(f"{window.over(safe)} key space {window.over(mine)} key f")
        assert [timed.move for timed in game.moves[1:]] == [reveal(*safe), flag(*mine)]
        before = window.pixels()
        # As when another window comes between the pointer and the board.
        left, top, _, _ = window.canvas.bbox("board")
        window.canvas.event_generate("<Leave>", x=left + 5, y=top + 5)
        window.key("space")
        assert len(game.moves) == 3 and window.pixels() != before


def test_in_flag_mode_the_left_button_flags_and_still_chords(drive, game):
    @drive(game)
    def _(window):
        window.click((1, 0))
        where = window.canvas.bbox("board")
        window.press("Flag mode")
        window.click((0, 0), (1, 0))
        assert picture(game.view) == "F1.../11.../11.../....."
        window.press("Flag mode")
        window.click((3, 0))
        window.expect("You hit a mine")
        assert window.canvas.bbox("board") == where


def test_hints_odds_and_the_verdict(drive, game):
    game.play(reveal(0, 2))

    @drive(game)
    def _(window):
        before = window.pixels()
        window.press("Hint")
        window.expect("are safe")
        reason = min(game.hint().cells)
        marked = window.pixels(reason)
        assert window.pixels() != before and "assisted" in window.root.title()
        window.click((3, 3), (3, 3), button=3)
        assert window.pixels() == before and window.pixels(reason) != marked
        window.press("Odds")
        window.wait(lambda: window.pixels((3, 3)) != window.pixels((0, 0)))
        window.click((0, 0))
        window.expect("A safe cell was left")


def test_slow_work_freezes_nothing(drive, clock, monkeypatch):
    go, deal = threading.Event(), solver.no_guess_board
    monkeypatch.setattr(
        solver, "no_guess_board", lambda *given, **more: go.wait(30) and deal(*given, **more)
    )
    game = mc.Session(mc.LEVELS["classic-expert"], seed=1, no_guess=True, clock=clock)

    @drive(game)
    def _(window):
        window.click((5, 5))
        window.click((15, 29), button=3)
        window.expect("Dealing")
        go.set()
        window.wait(lambda: len(game.moves) == 2)
        assert game.board.mines == deal(game.rules, (5, 5), 1).mines


def test_a_new_game_or_closing_in_mid_explosion_leaves_nothing_stale(drive, game):
    @drive(game)
    def _(window):
        fresh = window.pixels()
        window.click((0, 0))
        window.key("ctrl+r")
        for _ in range(10):
            assert window.pixels() == fresh
            window.settle(0.05)
        window.click((0, 0))
        window.root.tk.eval(window.root.protocol("WM_DELETE_WINDOW"))


def test_new_games_leave_nothing_behind(drive, game):
    @drive(game)
    def _(window):
        window.key("F2")
        first = window.leftovers()
        window.key("space f F2 " * 100)
        assert window.leftovers() == first
