import pytest

import minecore as mc
from support import moves, played

VIEW = played("*../.../..*", "r11 f00 q22").view()
BUTTONS = dict(zip("lmrs", mc.Button, strict=True))


def use(script, **options):
    """`L11` presses the left button on (1, 1), `l11` releases it, and `--` is off the board."""
    mouse, made = mc.Mouse(**options), []
    for word in script.split():
        cell = None if word[1] == "-" else (int(word[1]), int(word[2]))
        change = mouse.press if word[0].isupper() else mouse.release
        mouse, move = change(BUTTONS[word[0].lower()], cell, VIEW)
        made += [move] if move else []
    return mouse, made


@pytest.mark.parametrize(
    ("script", "options", "expected", "clicks"),
    [
        ("L01 l02", {}, "r02", (1, 0, 0)),
        ("L01 l--", {}, "", (1, 0, 0)),
        ("l01", {}, "", (0, 0, 0)),
        ("R01 R01 r01", {}, "f01", (0, 1, 0)),
        ("R00 r00 R22 r22", {}, "u00 u22", (0, 2, 0)),
        ("R00 r00", {"question_marks": True}, "q00", (0, 1, 0)),
        ("L11 R11 l11 r11", {}, "c11", (0, 0, 1)),
        ("R11 L11 r11 l11", {}, "c11", (0, 0, 1)),
        ("R01 L11 l11 r11", {}, "f01 c11", (0, 1, 1)),
        ("L11 R11 r11 R11 r11 l11", {}, "c11 c11", (0, 0, 2)),
        ("L11 R11 r11 M11 m11 l11", {}, "c11 c11", (0, 0, 2)),
        ("L11 R11 r11 l11 L01 l01", {}, "c11 r01", (1, 0, 1)),
        ("L11 l11", {}, "r11", (1, 0, 0)),
        ("M11 m11", {}, "c11", (0, 0, 1)),
        ("S11 l11", {}, "c11", (0, 0, 1)),
        ("L11 l11", {"left_chords": True}, "c11", (1, 0, 0)),
        ("M11 m11 L11 R11 r11 l11", {"chords": False}, "", (0, 0, 0)),
    ],
)
def test_presses_and_releases_become_moves(script, options, expected, clicks):
    mouse, made = use(script, **options)
    assert (made, mouse.clicks) == (moves(expected), clicks)


def test_which_cells_sink():
    assert use("L01")[0].sunk((0, 2), VIEW) == {(0, 2)}
    assert use("L01")[0].sunk((0, 0), VIEW) == use("R01")[0].sunk((0, 1), VIEW) == set()
    assert use("M01")[0].sunk((0, 1), VIEW) == {(0, 1), (0, 2), (1, 0), (1, 2)}
    assert use("L11 R11 r11")[0].sunk((0, 1), VIEW) == set()
