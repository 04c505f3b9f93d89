import json
import sys
from contextlib import suppress
from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minecore as mc
from minecore import formats
from support import ROOT, picture, run

EXAMPLE = "*....\n...*.\n....."
RAWVF = """\
RawVF_Version: Rev6
Player: Zoë
Width: 5
Height: 3
Mines: 2
Time: 0.01
BBBV: 99
Marks: On
Board:
*0000
000*0
00000
Events:
-0.500 rc 1 1 (8 8)
-0.400 rr 1 1 (8 8)
0.000 start
0.100 lc 2 1 (24 8)
0.200 lr 2 1 (24 8)
number1 2 1
0.300 mv (-5 900) (l)
1.000 sc (24 8)
1.200 lr (24 8)
1.100 rc (8 8)
2.200 rr (8 8)
"""
SAVE = (ROOT / "tests/formats/samples/version-1.minecore").read_text()
TEXTS = {
    "text": [EXAMPLE, f"3 5\n{EXAMPLE}\n0 0", f"A title.\n{EXAMPLE}"],
    "mbf": ["05 03 00 02 00 00 03 01"],
    "mine": ["5x3x2\nm1hhh\nhhhmh\nhhhhh\nignored"],
    "tatham": ["5x3:0,2,u8080", "5x3n2:0,2,ma84a", "5x3:0,2,8080", "5x3:u8080"],
    "pttacg": ["?b=53&m=g20", "https://example.org/zini/?b=0503&m=g20#top"],
    "rawvf": [RAWVF],
    "minecore": [SAVE],
}
EVF_HEAD = bytes([0, 0, 3, 5, 0, 2, 16, 0, 0, 0, 8])
# Both press and release on (2, 0), wait, and then click the mine at (0, 0).
EVF_3 = b"".join(
    [
        b"\3" + EVF_HEAD + b"\0\0\0" + b"app\0Ann\0" + b"\0" * 6 + b"\x80\x80",
        bytes([2, 0, 0, 0, 0, 8, 0, 40, 3, 0, 0, 100, 0, 8, 0, 40]),
        bytes([10, 0, 2, 0, 0, 8, 0, 8, 10, 0, 2, 88, 0, 8, 0, 8, 255]),
    ]
)
EVF_4 = b"".join(
    [
        b"\4" + EVF_HEAD + b"\0" * 22 + b"app\0Ann\0\0\0" + b"\0\1x" + b"\x80\x80" + b"\0\1key\0",
        bytes([2, 0, 0, 8, 0, 40, 3, 100, 0, 0, 0, 0, 255, 1, 144, 201, 50, 0, 0]) + b"note\0",
        bytes([2, 0, 0, 0, 255, 224, 3, 50, 0, 0, 0, 0, 82, 0, 0, 0, 0]),
    ]
)
BINARIES = [bytes.fromhex(TEXTS["mbf"][0]), EVF_3, EVF_4]
SAMPLES = [*BINARIES, *(text.encode() for texts in TEXTS.values() for text in texts)]
SAVED_AS = {
    "clean": str.encode,
    "crlf and bom": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "bare utf-16": lambda text: text.encode("utf-16-be"),
    "legacy": lambda text: text.encode("cp1252"),
    "spaces and blank lines": lambda text: ("\n" + text.replace("\n", "  \n\n") + " \n\n").encode(),
    # Case has a meaning in JSON's values, and in the m and M of a .mine file.
    "upper case": lambda text: (text if "{" in text or "hhh" in text else text.upper()).encode(),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize(("format", "text"), [(f, text) for f in TEXTS for text in TEXTS[f]])
def test_text_as_people_save_it(format, text, saved_as):
    found = formats.loads(SAVED_AS[saved_as](text), name="misleading.avf").figures()
    assert (found["format"], found["layout"], found["bbbv"]) == (format, EXAMPLE.split(), 8)
    clean = formats.loads(text).figures()
    assert found | {"player": found.get("player", "").lower()} == clean | {
        "player": clean.get("player", "").lower()
    }


def test_a_rawvf_game_is_played_and_its_claims_ignored():
    document = formats.loads(RAWVF)
    found = document.figures()
    assert picture(document.replay.view_at()) == "?11../111../....."
    assert [found[key] for key in ("outcome", "time", "left", "right", "double", "player")] == [
        *("unfinished", 2.0, 1, 2, 1, "Zoë")
    ]


@pytest.mark.parametrize("data", [EVF_3, EVF_4])
def test_evf(data):
    found = formats.loads(data).figures()
    assert [found[key] for key in ("format", "outcome", "time", "left", "player")] == [
        *("evf", "lost", 0.5, 2, "Ann")
    ]
    for length in range(1, len(data)):
        with pytest.raises(mc.FormatError):
            formats.loads(data[:length], name="cut.evf")


def test_exercism_layouts_keep_their_spaces():
    for text in "*    \n   * \n     \n  \n", "*1111\r\n111*1\r\n  111", "*1111 \n111*1\n  111":
        assert formats.loads(text).board.layout() == EXAMPLE


def test_several_boards_in_one_text():
    for text in "*.\n..\n\n..\n.*\n", "*.\n..\n\n**\n.*", "2 2\n*.\n..\n1 3\n.*.\n0 0\n":
        document = formats.loads(text)
        assert (len(document.boards), document.board.layout()) == (2, "*.\n..")
        assert "2 boards" in document.notes[0]


@pytest.mark.parametrize("text", ["9x9: stuck\nMines: 1\n1..\n1..", "1x2x1\nxx2xx", "1..\n1.."])
def test_every_road_reads_a_file_alike(text, tmp_path):
    (path := tmp_path / "p.txt").write_text(text)
    reading = formats.load_reading(path)
    assert formats.load(path).reading == formats.loads(text).reading == reading
    assert json.loads(run("solve", path, "--json").stdout)["position"] == list(reading.rows)
    assert run("convert", path, "-", "--to", "text").stdout.split() == list(reading.rows)


def test_a_typed_position_has_a_view_once_its_total_is_known():
    view = mc.View.from_text("1F.\n1..", 1)
    bare, full = (formats.loads(formats.dumps(view, "text"), mines=total) for total in (None, 1))
    assert (bare.reading.rows, bare.position, bare.rules) == (("1F.", "1.."), None, None)
    assert bare.figures() == {"format": "text", "width": 3, "height": 2, "mines": None}
    assert (full.position, full.rules, full.board) == (view, view.rules, None)


def test_a_position_has_no_layout():
    document = formats.loads("3x2x2\n1FH\n1?H\n")
    assert (document.board, picture(document.position)) == (None, "1F./1..")
    assert document.figures() == {"format": "mine", "width": 3, "height": 2, "mines": 2}


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "", "picture is cut off"),
        ("Dear diary,\ntoday I won.", "", "unknown symbol"),
        ("*..\n..", "", "line 2"),
        ("2 2\n*.\n0 0", "", "says 2 x 2, but the board is 1 x 2"),
        (".\n" * 1_000_000, "", "height must be at most 4,096"),
        ("9999 9999\n*.", "", "4,096"),
        (b"\5\3\0\2\0\0\3", "b.mbf", "cut off"),
        (b"\5\3\0\2\0\0\0\0", "", "twice"),
        (b"\5\3\0\1\5\0", "", "off the board"),
        ("5x3x2\nm2hhh\nhhhmh\nhhhhh", "", "the 2 does not match"),
        ("5x3x2\nmhhhh", "", "1 of its 3 rows"),
        ("4000x4000x5\n", "", "4,000,000"),
        ("9x9n10#12345", "", "no layout"),
        ("9x9:r10,u,abc", "", "no layout"),
        ("5x3:0,2,u808", "", "needs 4"),
        ("5x3:0,0,u8080", "", "first click is on a mine"),
        ("9" * 5000 + "x3:u0", "", "limit"),
        ("?b=53&m=g2", "", "needs 3"),
        (RAWVF.replace("Mines: 2", "Mines: 3"), "", "says 3 mines"),
        (RAWVF.replace("Width: 5", "Width: 500000"), "", "4,096"),
        (RAWVF[:-4], "", "line 24 is cut off"),
        (RAWVF + "2.3", "", "cut off in the middle"),
        (RAWVF[:40], "game.rawvf", "no `Board:`"),
        (SAVE[:-20], "", "cut off"),
        ('{"a": ' + "[" * 100_000, "", "damaged"),
        ('{"name": "package"}', "", "no minecore file"),
        (SAVE.replace('"version": 1', '"version": 9'), "", "newer version"),
        (SAVE.replace('"mines": 2', '"mines": 3'), "", "the rules say"),
        (SAVE.replace('"reveal", 2, 0', '"reveal", 0, 0'), "", "after the end"),
        (SAVE.replace('"reveal", 2, 0', '"reveal", 7, 0'), "", "off the"),
        (b"1." * 15_000_000, "", "line 1 has 30,000,000 characters"),
        (b'{"format": "minecore", "version": 2, "x": [' + b"{}," * 10**7, "", '"rules" is missing'),
        (b"." * (32 * 2**20 + 1), "", "32 MB"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_names_its_cause(data, name, cause):
    with pytest.raises(mc.MinecoreError, match=cause) as caught:
        formats.loads(data, name=name)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: repr(sample[:12]))
@given(data=st.data())
def test_only_a_minecore_error_comes_out_of_damage(sample, data):
    junk = st.binary(max_size=4) | st.sampled_from(
        [b"-1", b"1e999", b"null", b"[]", b"\n", b"9" * 30]
    )
    damaged = bytearray(sample)
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(damaged)))
        damaged[at : at + data.draw(st.integers(0, 4))] = data.draw(junk)
    with suppress(mc.MinecoreError):
        document = formats.loads(bytes(damaged))
        assert json.loads(json.dumps(document.figures(), allow_nan=False))["width"] > 0


@given(
    st.sampled_from(sorted(json.loads(SAVE)) + sorted(json.loads(SAVE)["rules"])),
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
        lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=3), inner),
        max_leaves=8,
    ),
)
def test_only_a_minecore_error_comes_out_of_any_json_value(key, value):
    save = json.loads(SAVE)
    (save if key in save else save["rules"])[key] = value
    with suppress(mc.MinecoreError):
        assert formats.loads(json.dumps(save)).figures()["format"] == "minecore"


@pytest.mark.parametrize(
    "data", [b"*rmv\0\1", b"\x11Mine", b"\x22\0\0[0|Minesweeper Arbiter"], ids=["rmv", "mvf", "avf"]
)
def test_files_that_abort_the_decoder_are_only_errors(data, tmp_path):
    pytest.importorskip("ms_toollib")
    folder = tmp_path / "current"
    folder.mkdir()
    assert "cut off or damaged" in run("inspect", "-", input=data, code=1, cwd=folder).stderr
    assert not list(folder.iterdir())


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "ms_toollib", None)
    with pytest.raises(mc.MinecoreError, match=r"minecore\[replays\].*pip install"):
        formats.loads(b"*rmv\0\1")


def test_every_public_sample_gives_its_figures_and_converts(shared):
    folder = shared / "formats" / "public"
    cases = json.loads((folder / "expected.json").read_text())
    for name, expected in cases.items():
        if name.endswith((".avf", ".rmv", ".mvf")) and not find_spec("ms_toollib"):
            continue
        document = formats.loads((folder / name).read_bytes())
        found = document.figures()
        for key in expected.keys() - {"source"}:
            wanted = pytest.approx(expected[key], abs=0.01) if key == "time" else expected[key]
            assert found[key] == wanted, (name, key)
        for format in formats.WRITABLE if document.board else ():
            again = formats.loads(formats.dumps(document, format)).figures()
            kept = ["layout", *["outcome", "time"] * (format in ("minecore", "rawvf"))]
            assert all(again[key] == found[key] for key in kept if key in found), (name, format)
    assert len(cases) == 35
