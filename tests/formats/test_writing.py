import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore import formats
from minecore.review import review
from support import ROOT, Clock, cells_of, layouts, moves, picture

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
