"""Hints, results, replays, history, practice and the analysis board, with the mouse alone."""

import shutil
import subprocess

import pytest
from PIL import ImageOps

import minecore as mc
from minecore import formats, launcher, pictures, records, solver
from minecore.presenter import Role
from support import cells_of, flag, lose, not_on_windows, reveal, win

OUR_SEAM, TICK_GREEN = "#dde2eb", "#0b8a4c"
SIDES = "top", "bottom", "left", "right"
# For each lesson: the board's width, the cells to flag, and the cells to click.
COURSE = [
    (4, [], [(0, 3), (1, 3), (2, 3)]),
    (5, [(1, 2), (2, 2)], []),
    (6, [], [(0, 3), (0, 4), (1, 4), (2, 4)]),
    (5, [], [(2, 2), (0, 2)]),
    (5, [], [(1, 2)]),
    (6, [(1, 3)], [(1, 0)]),
    (5, [(1, 1), (1, 3)], [(1, 0), (1, 2), (1, 4)]),
    (5, [], [(0, 2), (1, 2)]),
    (5, [], [(0, 4)]),
]


def launched(**options):
    return launcher.BoardOptions(seed=1, **options).session()


def painted(window, cell, shown, **options):
    """Whether the window shows a cell as `minecore.pictures` draws it."""
    image = pictures.cell_image(shown, cell_size=window.cell_size, **options)
    return window.pixels(cell).translate(str.maketrans("", "", "{}# ")) == image.tobytes().hex()


def test_each_press_of_hint_goes_a_step_on_the_board(drive):
    game = launched(size=mc.LEVELS["expert"])
    game.play(reveal(10, 10))

    @drive(game)
    def _(window):
        window.press("Hint")
        window.expect("Step 1 of")
        steps = game.hint().steps
        assert all(painted(window, c, game.view[c], role=Role.NUMBER) for c in steps[0].numbers)
        window.press("Next step")
        window.expect("Step 2 of")
        assert painted(window, min(steps[1].safe), mc.Tile.HIDDEN, role=Role.SAFE)
        window.press("Step back")
        window.expect("Step 1 of")


def test_a_distant_hint_scrolls_its_numbers_into_sight_too(drive):
    layout = "/".join(["." * 3] * 97 + ["*.*", "...", "..."])
    board, _ = mc.reveal(mc.Board.from_layout(layout.replace("...", "*.*", 50)), (99, 1))

    @drive(mc.Session.from_board(board))
    def _(window):
        ring = "#e08600"
        assert ring not in window.pixels()
        window.press("Hint")
        window.wait(lambda: ring in window.pixels())


def test_a_loss_shows_its_figures_and_why_and_can_be_tried_again(drive, clock):
    game = mc.Session.from_board(mc.Board.from_layout("*...*/...../...*./*...."), clock=clock)
    game.play(reveal(0, 2))
    before = str(game.view)

    @drive(game)
    def _(window):
        clock.now += 4
        window.click((3, 0))
        window.expect("Time\n4.00 s")
        assert {"Cleared", "3BV", "3BV/s", "Clicks", "Efficiency"} < {*window.labels().values()}
        window.expect("A safe cell was left")
        window.press("Show me why")
        assert painted(window, (3, 0), mc.Tile.HIDDEN, role=Role.FAULT)
        window.press("Try again")
        assert (str(game.view), game.assisted) == (before, True)
        assert painted(window, (3, 0), mc.Tile.HIDDEN)


def test_the_slider_marks_each_kind_of_guess_and_jumps_to_it(drive, clock):
    game = mc.Session.from_board(mc.Board.from_layout("*...*/...../...*./*...."), clock=clock)
    game.play(reveal(1, 1), flag(0, 0), reveal(0, 2), reveal(3, 4), reveal(3, 0))

    @drive(game)
    def _(window):
        window.press("Replay")
        window.expect("needless guess")
        outlines = set()
        for kind in "forced", "needless", "loss":
            points = window.canvas.coords(kind)
            outlines.add(tuple(round(y - points[1]) for y in points[1::2]))
        assert len(outlines) == 3
        window.press("Next guess")
        window.expect("move 2 of 5")
        window.click_item(window.canvas.find_withtag("loss")[0])
        window.expect("move 4 of 5")
        window.press("Previous guess")
        window.expect("move 3 of 5")


def test_a_row_of_the_history_or_a_best_time_opens_its_replay(drive, home, clock):
    game = mc.Session(mc.LEVELS["advanced"], seed=1, clock=clock, folder=home)
    win(game, clock, seconds=77)
    for seed in range(30):
        game.start(mc.LEVELS["beginner"], seed)
        lose(game)
    game.start(game.rules)
    game.save()

    @drive(game)
    def _(window):
        window.menu("Game", "History")
        window.expect("31 games")
        window.expect("All games")
        assert "77.00 s" not in window.text
        window.xdotool(f"{window.move_to(200, 200)} click --delay 0 --repeat 10 5")
        window.press("77.00 s")
        window.expect("Replay of Advanced")
        window.press("Close")
        window.click_item(
            next(i for i, text in window.labels("tools").items() if text == "Advanced")
        )
        window.expect("Best times")
        window.press("77.00 s")
        window.expect("Replay of Advanced")


def test_a_newcomer_takes_the_course_and_gets_a_puzzle(drive, home):
    @drive(launched())
    def _(window):
        window.expect("New to Minesweeper?")
        window.press("Practice")
        window.press("Start")
        window.click_on(4, (1, 2))
        window.wait(lambda: "Lesson 1" not in window.text)
        assert "Well done" not in window.text and not window.canvas.bbox("timer")
        window.press("Start again")
        for number, (width, mines, safe) in enumerate(COURSE, 1):
            window.expect(f"Lesson {number} of {len(COURSE)}")
            window.click_on(width, *mines, button=3)
            window.click_on(width, *safe)
            window.expect("Well done")
            window.press("Next")
        assert list(window.labels().values()).count("done") == len(COURSE)
        window.press("Easy puzzles")
        window.expect("Open one cell that is certainly safe")

    assert not records.history()


def test_one_choice_of_board_is_made_with_the_level(drive):
    @drive(game := launched())
    def _(window):
        window.press("Medium no-guess")
        window.press("Advanced")
        assert (game.no_guess, str(game.grade), game.fair) == (True, "medium", False)
        window.press("Level")
        window.press("Fair play")
        window.press("Beginner")
        assert (game.no_guess, game.grade, game.fair) == (False, None, True)


def test_a_boards_code_goes_through_the_clipboard(drive):
    @drive(game := launched(size=mc.LEVELS["classic-beginner"]))
    def _(window):
        window.click((4, 4))
        mines = game.board.mines
        window.menu("Game", "Copy the board's code")
        window.expect("Copied")
        assert window.root.clipboard_get().startswith("9x9")
        window.click_item("face")
        window.menu("Game", "Paste a code or position")
        window.wait(lambda: game.board.mines == mines)
        assert game.replay().repeat


def test_the_analysis_board_takes_text_clicks_and_files(drive, tmp_path, monkeypatch):
    (tmp_path / "stuck.txt").write_text("121\n...\n")
    monkeypatch.setattr(
        "tkinter.filedialog.askopenfilename", lambda **_: str(tmp_path / "stuck.txt")
    )

    @drive(launched())
    def _(window):
        window.press("Analysis")
        window.root.clipboard_clear()
        window.press("Paste")
        window.expect("nothing to paste")
        window.root.clipboard_append("1.\n..\n")
        window.press("Paste")
        window.expect("2 × 2, mines unknown")
        window.press("Total of mines...")
        window.dialog("form")
        window.key("1 Return")
        window.expect("2 × 2, 1 mine")
        window.press("3")
        window.click_on(2, (1, 1))
        impossible = window.wait(lambda: "Thinking" not in window.text and window.pixels())
        assert "Chances" not in window.text
        window.press("Hidden")
        window.click_on(2, (1, 1))
        window.expect("Chances of a mine")
        assert window.pixels() != impossible
        window.press("Open...")
        window.expect("1 safe cell, 2 mines")


def test_cells_from_a_spreadsheet_are_read_as_text_and_not_as_their_picture(drive, monkeypatch):
    picture = pictures.image(mc.View.from_text("1....", 1))
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: picture)

    @drive(launched())
    def _(window):
        window.root.clipboard_clear()
        window.root.clipboard_append("1\t2\t1\n.\t.\t.\n")
        window.root.clipboard_append("offered", type="image/png")
        window.key("ctrl+v")
        window.expect("1 safe cell, 2 mines")


def test_a_click_on_an_edge_opens_that_side_of_the_board(drive):
    @drive(launched())
    def _(window):
        window.root.clipboard_clear()
        window.root.clipboard_append("121\n...\n")
        window.key("ctrl+v")
        window.expect("1 safe cell, 2 mines")
        assert len(window.canvas.coords("top")) == 4
        window.click_item("top")
        window.expect("1 safe cell, 0 mines")
        torn = [side for side in SIDES if len(window.canvas.coords(side)) > 4]
        assert torn == ["top"]
        window.press("Top open")
        window.expect("1 safe cell, 2 mines")


def test_the_answer_is_drawn_on_the_players_own_picture(drive, tmp_path, monkeypatch):
    pytest.importorskip("numpy")
    board, _ = mc.reveal(mc.new_board(mc.LEVELS["classic-beginner"], 1), (4, 4))
    shot = ImageOps.expand(pictures.image(board.view(), theme="classic"), 40, "teal")
    shot.save(tmp_path / "shot.png")
    monkeypatch.setattr(
        "tkinter.filedialog.askopenfilename", lambda **_: str(tmp_path / "shot.png")
    )
    reading = formats.load_reading(tmp_path / "shot.png")
    safe = solver.prove(reading.rows, open_sides=reading.open_sides).safe

    @drive(launched(size=mc.LEVELS["classic-beginner"]))
    def _(window):
        window.key("ctrl+o")
        window.expect("Proven")
        for cell in cells_of(board.rules):
            colours = window.pixels(cell)
            assert OUR_SEAM not in colours and (TICK_GREEN in colours) == (cell in safe), cell
        window.press("Picture")
        assert painted(window, min(safe), mc.Tile.HIDDEN, role=Role.SAFE)
        assert OUR_SEAM in window.pixels(min(safe))


@not_on_windows("xclip puts the picture there")
@pytest.mark.skipif(not shutil.which("xclip"), reason="needs xclip")
@pytest.mark.parametrize(
    ("cell_size", "has_xclip", "words"),
    [(80, True, "Analysis: 9 × 9"), (24, False, "Analysis: 9 × 9"), (80, False, "install xclip")],
)
def test_a_pasted_picture_is_read_or_the_cure_is_named(
    drive, tmp_path, monkeypatch, cell_size, has_xclip, words
):
    pytest.importorskip("numpy")
    board, _ = mc.reveal(mc.new_board(mc.LEVELS["classic-beginner"], 1), (4, 4))
    shot = pictures.image(board.view(), theme="classic", cell_size=cell_size)
    ImageOps.expand(shot, 30, "teal").save(tmp_path / "shot.png", compress_level=0)
    if not has_xclip:
        monkeypatch.setattr(shutil, "which", lambda name: None)
    boxes = []
    monkeypatch.setattr("tkinter.messagebox.showerror", lambda title, text, **_: boxes.append(text))
    command = ["xclip", "-quiet", "-selection", "clipboard", "-t", "image/png", "shot.png"]

    @drive(launched())
    def _(window):
        with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as owner:
            try:
                owner.stderr.readline()
                window.key("ctrl+v")
                window.wait(lambda: words in " ".join([window.text, *boxes]))
            finally:
                owner.terminate()
