import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

import minecore as mc
from minecore import formats, pictures
from minecore.review import review
from minecore.solver import puzzle
from support import ROOT, Clock, cells_of, layouts, moves, picture, played, reveal
from support.player import Player

EXAMPLE = mc.Board.from_layout("*..../...*./.....")


def test_version_1_keeps_opening():
    replay = formats.load(ROOT / "tests/formats/samples/version-1.minecore").replay
    assert replay.board.rules == mc.Rules(3, 5, 2, first_click="opening", time_limit=60)
    assert [(each.time, each.joined) for each in replay.moves] == [
        (0, 0),
        (1.5, 0),
        (1.5, 1),
        (2.25, 0),
    ]
    assert picture(replay.view_at()) == "F1.../111?./001.."
    assert (replay.time, replay.clicks, replay.board.seed) == (4.5, (3, 2, 0), 7)
    assert (replay.start, replay.player, replay.assisted) == ((2, 0), "Zoë", True)


def test_the_written_forms():
    assert formats.dumps(EXAMPLE, "text") == b"*....\n...*.\n.....\n"
    assert formats.dumps(EXAMPLE, "mbf") == bytes.fromhex("05 03 00 02 00 00 03 01")
    assert formats.dumps(mc.Replay(EXAMPLE, start=(2, 0)), "tatham") == b"5x3:0,2,u8080\n"
    assert formats.dumps(mc.Board.from_layout("*../..."), "tatham") == b"3x2n1:u80\n"
    with pytest.raises(mc.MinecoreError, match="255"):
        formats.dumps(mc.new_board(mc.Rules(1, 256, 1)), "mbf")
    with pytest.raises(mc.MinecoreError, match="cannot write 'avf'"):
        formats.save(EXAMPLE, "game.avf")


@given(layouts(9), st.sampled_from(formats.WRITABLE))
def test_any_layout_survives_any_format(layout, format):
    document = formats.loads(formats.dumps(mc.Board.from_layout(layout), format))
    assert (document.format, document.board.layout()) == (format, layout)


@given(layouts(), st.data())
def test_any_game_survives(layout, data):
    clock = Clock()
    game = mc.Session.from_board(mc.Board.from_layout(layout), clock=clock)
    move = st.builds(mc.Move, st.sampled_from(mc.Action), st.sampled_from(cells_of(game.rules)))
    for step in data.draw(st.lists(st.lists(move, max_size=3), max_size=12)):
        game.play(*step)
        clock.now += 0.25
    replay = game.replay()
    if replay.moves:
        assert formats.loads(formats.dumps(replay, "minecore")).replay == replay
    again = formats.loads(formats.dumps(replay, "rawvf")).replay
    assert (again.view_at(), again.time) == (game.view, game.elapsed)


def test_a_loss_on_time_survives(clock):
    game = mc.Session(mc.LEVELS["beginner"], seed=1, clock=clock)
    game.play(*moves("r00"))
    clock.now += 99
    game.tick()
    assert formats.loads(formats.dumps(game.replay(), "minecore")).replay.view_at() == game.view
    assert formats.dropped(game.replay(), "minecore") == []
    assert formats.dropped(game.replay(), "mbf") == [
        *("the time limit", "the seed", "the moves and their times")
    ]


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "game.minecore").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        formats.save(EXAMPLE, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_newer_file_is_never_written_over(tmp_path):
    (path := tmp_path / "game.minecore").write_text(text := '{"format": "minecore", "version": 9}')
    with pytest.raises(mc.FormatError, match="newer version"):
        formats.save(EXAMPLE, path)
    assert path.read_text() == text


def test_review_tells_forced_guesses_from_needless_ones():
    game = mc.Session.from_board(mc.Board.from_layout(".*.....*.*"))
    game.play(*moves("r00 r02 r08 r03"))
    found = [(g.step, g.cell, g.forced, g.lost) for g in review(game.replay())]
    assert found == [(2, (0, 2), True, False), (3, (0, 8), False, False)]
    assert review(game.replay())[0].risk == 2 / 8


@given(layouts(), st.data())
def test_a_position_is_written_without_its_answer(tmp_path, layout, data):
    board = mc.Board.from_layout(layout)
    actions = st.sampled_from([mc.Action.REVEAL, mc.Action.FLAG])
    move = st.builds(mc.Move, actions, st.sampled_from(cells_of(board.rules)))
    for each in data.draw(st.lists(move, max_size=5)):
        after = mc.apply(board, each)[0]
        board = after if after.status is mc.Status.PLAYING else board
    view = board.view()
    assert set(formats.dumps(view, "mine").partition(b"\n")[2]) <= set(b"012345678HF\n")
    assert formats.dumps(view, "text") == f"{view}\n".encode()
    for format, mines in ("text", board.rules.mines), ("mine", None):
        (tmp_path / "p").write_bytes(formats.dumps(view, format))
        assert str(formats.load_position(tmp_path / "p", mines)) == str(view)


@given(st.lists(layouts(3), min_size=1, max_size=3))
def test_any_boards_survive_in_one_text(laid):
    boards = [mc.Board.from_layout(layout) for layout in laid]
    document = formats.Document(format="text", rules=boards[0].rules, boards=boards)
    assert [each.layout() for each in formats.loads(formats.dumps(document, "text")).boards] == laid


@pytest.mark.parametrize("format", ["minecore", "mine"])
def test_a_board_comes_back_as_it_was_saved(format):
    board = played("*..../...*./.....", "r20 f00")
    again = formats.loads(formats.dumps(board, format)).board
    assert (again.view(), again.mines) == (board.view(), board.mines)


def test_a_new_board_keeps_the_promise_of_its_first_click():
    for seed in range(50):
        board = mc.new_board(mc.LEVELS["classic-beginner"], seed)
        again = formats.loads(formats.dumps(board, "minecore")).board
        assert mc.reveal(again, (4, 4)) == mc.reveal(board, (4, 4))
    assert formats.dropped(board, "minecore") == []
    for format in set(formats.WRITABLE) - {"minecore"}:
        assert "the safe first click" in formats.dropped(board, format)


def test_a_list_of_boards(tmp_path):
    boards = [mc.new_board(mc.LEVELS["beginner"], 1), played("*..../...*./.....", "r20"), EXAMPLE]
    formats.save(boards, tmp_path / "set.minecore")
    assert list(formats.load(tmp_path / "set.minecore").boards) == boards
    formats.save(iter(boards), tmp_path / "set.txt")
    again = formats.load(tmp_path / "set.txt").boards
    assert [board.mines for board in again] == [board.mines for board in boards]
    assert "the open cells and flags" in formats.dropped(boards, "text")
    with pytest.raises(mc.InvalidValueError, match="mbf holds one board"):
        formats.dumps(boards, "mbf")
    with pytest.raises(mc.InvalidValueError, match="empty"):
        formats.dumps([], "text")
    with pytest.raises(TypeError, match="must be a Board"):
        formats.dumps([EXAMPLE.view()], "text")


def test_a_list_of_boards_of_version_1_keeps_opening():
    first, second = formats.load(ROOT / "tests/formats/samples/boards-1.minecore").boards
    assert (first.layout(), str(second.view())) == ("*..", "1..")


def test_a_shared_code_is_masked_as_mines_masks_it():
    player = Player("*..../...*./.....")
    player.click((2, 0))
    assert player.run("copy").copied == "5x3:0,2,ma84a"
    assert formats.dumps(player.game.replay(), "tatham") == b"5x3:0,2,u8080\n"


def test_a_position_says_what_it_loses_and_where_it_cannot_go():
    view = mc.View.from_text("1?.", 1)
    assert formats.dropped(view, "text") == ["the total of mines"]
    assert formats.dropped(view, "mine") == ["some marks"]
    with pytest.raises(mc.InvalidValueError, match="no layout to write"):
        formats.dumps(view, "mbf")


@pytest.mark.parametrize("format", ["minecore", "rawvf"])
@pytest.mark.parametrize(
    ("timed", "cause"),
    [
        ([(2, (0, 1)), (1, (0, 2))], "run backward"),
        ([(0, (9, 9))], "off the"),
        ([(0, (0, 0)), (1, (0, 1))], "after the end"),
        ([(float("nan"), (0, 1))], "no time"),
    ],
)
def test_a_game_that_could_not_be_read_is_not_written(format, timed, cause):
    with pytest.raises(mc.MinecoreError, match=cause):
        played = [mc.TimedMove(time, reveal(*cell)) for time, cell in timed]
        formats.dumps(mc.Replay(EXAMPLE, played), format)


def test_a_set_up_position_is_read_back_and_says_what_it_loses():
    board = puzzle("medium", 1)
    document = formats.loads(formats.dumps(board, "minecore"))
    assert document.position == board.view()
    for item in board, document:
        assert formats.dropped(item, "minecore") == formats.dropped(item, "mine") == []
        assert formats.dropped(item, "text") == ["the open cells and flags"]
        (loss,) = formats.dropped(item, "rawvf")
        assert "invented moves" in loss


def test_a_tatham_id_that_mines_refuses_is_said_to_be_so():
    (loss,) = formats.dropped(mc.Board.from_layout("*.../...."), "tatham")
    assert "under 9 cells" in loss
    assert formats.dropped(mc.Board.from_layout("*../.../..."), "tatham") == []


def test_a_position_as_a_picture():
    view = played("*..../...*./.....", "r20 f00").view()
    assert formats.dumps(view, "svg", theme="dark").decode() == pictures.svg(view, theme="dark")
    drawn = Image.open(io.BytesIO(formats.dumps(view, "png", cell_size=20)))
    assert drawn.tobytes() == pictures.image(view, cell_size=20).tobytes()
    with pytest.raises(mc.InvalidValueError, match="40 million pixels"):
        formats.dumps(mc.new_board(mc.Rules(500, 500, 1)).view(), "png")


def test_a_replay_as_a_film():
    timed = zip((0, 0.5, 60), moves("r20 f00 r13"), strict=True)
    replay = mc.Replay(EXAMPLE, [mc.TimedMove(*each) for each in timed])
    film, waits = Image.open(io.BytesIO(formats.dumps(replay, "gif"))), []
    for step in range(film.n_frames):
        film.seek(step)
        waits.append(film.info["duration"])
        unlike = ImageChops.difference(film.convert("RGB"), pictures.image(replay.view_at(step)))
        box = unlike.convert("L").point(lambda level: level > 24).getbbox()
        # A frame is its position, with a mark on the cell that was just played.
        marked = box and (box[1] // 32, box[0] // 32, (box[3] - 1) // 32, (box[2] - 1) // 32)
        assert marked == (replay.moves[step - 1].move.cell * 2 if step else None)
    assert waits == [300, 500, 1000, 3000]
