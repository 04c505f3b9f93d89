"""The corners of other programs' formats."""

import json

import pytest

import minecore as mc
from minecore import formats
from support import picture, run

EXAMPLE = "*....\n...*.\n....."


def position_in(data, tmp_path):
    (tmp_path / "file").write_text(data)
    return picture(formats.load_position(tmp_path / "file"))


def test_a_tatham_id_is_solved_after_its_first_click(tmp_path):
    assert position_in("5x3:0,2,u8080", tmp_path) == "...../111../001.."
    assert position_in("5x3:u8080", tmp_path) == "...../...../....."


def tatham_save(*steps, undone=0, **fields):
    head = {"SAVEFILE": "Simon Tatham's Portable Puzzle Collection", "GAME": "Mines"}
    head |= {"CPARAMS": "5x3n2", "DESC": "0,2,ma84a", "STATEPOS": str(len(steps) + 1 - undone)}
    entries = [*(head | fields).items(), *(step.split() for step in steps)]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in entries)


@pytest.mark.parametrize(
    ("save", "position"),
    [
        (tatham_save(), "...../111../001.."),
        (tatham_save("MOVE O0,2", "MOVE F0,0", PRIVDESC="ma84a"), "F..../111../001.."),
        (tatham_save("MOVE F0,0", "MOVE C0,1"), "F1.../111../001.."),
        (tatham_save("MOVE F0,0;F3,1", "MOVE F0,0"), "...../111F./001.."),
        (tatham_save("MOVE F0,0", "MOVE O4,0", undone=1), "F..../111../001.."),
        (tatham_save("MOVE F0,0", "RESTART 0,2,ma84a", "MOVE O4,0"), "....1/111../001.."),
        (tatham_save("MOVE O4,0", "MOVE O0,0"), "....1/111../001.."),
        (tatham_save("MOVE O4,0", "SOLVE S"), "....1/111../001.."),
    ],
    ids=["from an ID", "dealt", "chord", "toggled", "undone", "restarted", "lost", "given up"],
)
def test_a_tatham_save(save, position, tmp_path):
    assert formats.loads(save).board.layout() == EXAMPLE
    assert position_in(save, tmp_path) == position


def minegauler(*places):
    return json.dumps({"x_size": 5, "y_size": 3, "mine_coords": places, "per_cell": 1})


def test_a_minegauler_board():
    document = formats.loads(minegauler([0, 0], [3, 1]))
    assert (document.format, document.board.layout()) == ("minegauler", EXAMPLE)


def rawvf(header, *clicks):
    events = [
        f"{time} {code} ({16 * column + 8} 8)\n"
        for time, (button, column) in enumerate(clicks)
        for code in (f"{button}c", f"{button}r")
    ]
    return f"Width: 3\nHeight: 1\n{header}\nBoard:\n*00\n{''.join(events)}"


def test_rawvf_with_superclick_and_without_a_count_of_mines():
    clicks = ("l", 1), ("r", 0), ("l", 1)
    assert formats.loads(rawvf("SuperClick: On", *clicks)).figures()["outcome"] == "won"
    assert formats.loads(rawvf("SuperClick: Off", *clicks)).figures()["outcome"] == "unfinished"


def evf(clicks, *, summary=0x80, mode=0, version=4, between=b""):
    """A game on `*..`. A click is its button's code for a press, and a column."""
    data = bytes([version, summary, 0, 1, 3, 0, 1, 16, 0, mode, 0, 1]) + bytes(22 + 4 + 2)
    data, x = data + b"\x80\0\0", 0
    for press, column in clicks:
        step, x = 16 * column + 8 - x, 16 * column + 8
        data += bytes([press, 10]) + step.to_bytes(2, signed=True) + bytes(2)
        data += bytes([press + 1, 10]) + bytes(4) + between
    return data + bytes(3)


LEFT, RIGHT = 2, 4


def test_evf_has_question_marks_on_if_only_that_gives_its_outcome():
    # Three right clicks leave a flag, or with question marks a bare cell.
    clicks = [(LEFT, 1), (RIGHT, 2), (RIGHT, 2), (RIGHT, 2), (LEFT, 2)]
    assert formats.loads(evf(clicks)).figures()["outcome"] == "won"
    assert formats.loads(evf(clicks, summary=0)).figures()["outcome"] == "unfinished"


def test_evf_with_board_events():
    figures = formats.loads(evf([(LEFT, 1), (LEFT, 2)], between=bytes([101, 5, 1, 0]))).figures()
    assert (figures["outcome"], figures["time"]) == ("won", 0.025)


def test_evf_in_a_recursive_mode_gives_its_board_and_says_why():
    document = formats.loads(evf([(LEFT, 2)], mode=12))
    assert (document.board.layout(), document.replay) == ("*..", None)
    assert "mode 12" in document.notes[0]


def fake_decoder(tmp_path, monkeypatch, source):
    (tmp_path / "ms_toollib.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def test_rmv_and_mvf_have_question_marks_on_if_only_that_ends_the_game(tmp_path, monkeypatch):
    source = """
from types import SimpleNamespace as S
def RmvVideo(raw_data):
    clicks = [("l", 24), ("r", 40), ("r", 40), ("r", 40), ("l", 40)]
    mice = [S(mouse=button + way, x=x, y=8) for button, x in clicks for way in "cr"]
    events = [S(time=0, event=S(is_mouse=lambda: 1, unwrap_mouse=lambda m=m: m)) for m in mice]
    nothing = dict(parse=int, analyse=int, player_identifier="")
    return S(events=events, board=[[-1, 1, 0]], pix_size=16, **nothing)
MvfVideo = RmvVideo
"""
    fake_decoder(tmp_path, monkeypatch, source)
    for data in b"*rmv\0\1", b"\x11Mine":
        assert formats.loads(data).figures()["outcome"] == "won"


def test_a_decoder_that_cannot_be_imported_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    fake_decoder(tmp_path, monkeypatch, "raise ImportError('DLL load failed')")
    with pytest.raises(mc.MinecoreError, match="cannot be imported: ImportError: DLL load failed"):
        formats.loads(b"*rmv\0\1")


def test_a_pttacg_width_is_the_first_half_rounded_down():
    rules = formats.loads("?b=910&m=g" + "0" * 17).rules
    assert (rules.width, rules.height) == (9, 10)


def test_a_mine_file_is_a_layout_if_only_its_mines_are_unopened():
    assert formats.loads("3x2x1\n1F1\n111").board.layout() == ".*.\n..."
    assert formats.loads("3x2x1\n1FH\n111").board is None


@pytest.mark.parametrize("rows", ["1hM\nhhh", "1Mh\nhhh"], ids=["wrong", "may be wrong"])
def test_flags_in_a_mine_file_are_no_layout(rows):
    document = formats.loads(f"3x2x1\n{rows}\n")
    assert document.board is None and "wrong flags" in document.notes[0]
    assert str(document.position) == rows.replace("h", ".").replace("M", "F")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (evf([], version=2), "this is version 2"),
        (evf([], version=0), "this is version 0"),
        (minegauler([0, 0], [0, 0]), "several mines a cell"),
        (minegauler([5, 0]), "off the board"),
        (minegauler([0]), r"must be \[x, y\]"),
        (tatham_save(GAME="Net"), "a save of 'Net'"),
        (tatham_save(DESC="r2,u,abc"), "before its first click"),
        (tatham_save("MOVE O4,0")[:-3], "line 6 of this save is cut off"),
        (tatham_save("MOVE Z4,0"), "is no move"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_a_refusal_names_the_real_cause(data, cause):
    with pytest.raises(mc.FormatError, match=cause):
        formats.loads(data)


@pytest.mark.parametrize("before", ["\n", "2 3\n"], ids=["blank lines", "uva"])
def test_of_many_boards_each_is_read_only_when_it_is_used(before):
    text = f"{before}*..\n...\n" * 5000 + f"{before}*.z\n...\n"
    boards = formats.loads(text).boards
    assert (len(boards), boards[4999].layout()) == (5001, "*..\n...")
    with pytest.raises(mc.FormatError, match="line 15002, column 3"):
        boards[-1]


def test_a_name_with_brackets_is_no_pattern(tmp_path):
    (tmp_path / "b1.txt").write_text("*.")
    (tmp_path / "b[1].txt").write_text("*..")
    assert json.loads(run("inspect", "b[1].txt", "--json", cwd=tmp_path).stdout)["width"] == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["1 · ·\n1 · ·\n", "1••\n1••", "Übung\n1··\n1··", "1··\n1··"])
def test_symbols_past_ascii_in_any_encoding(text, encoding, tmp_path):
    (tmp_path / "p").write_bytes(text.encode(encoding))
    assert picture(formats.load_position(tmp_path / "p", 1)) == "1../1.."
