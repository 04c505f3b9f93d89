"""How values read when they are printed."""

import pytest

import minecore as mc
from minecore._core import minutes, sentence


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (mc.Rules(9, 9, 10), "classic-beginner"),
        (mc.Rules(7, 9, 10, time_limit=60), "beginner"),
        (mc.Rules(7, 9, 10), "7x9 with 10"),
        (mc.Rules(1, 1, 0), "1x1 with 0"),
        (mc.Rules(3, 3, 3, time_limit=1.5), "3x3 with 3 in 1.5 s"),
        (mc.Rules(3, 3, 3, goal=3), "3x3 with 3 (variant)"),
        (mc.Rules(3, 3, 3, numbers=False), "3x3 with 3 (variant)"),
        (mc.dos_rules(2), "dos-2"),
        (mc.dos_rules(5), "dos-5"),
    ],
)
def test_rules_go_by_their_level_or_their_size(rules, name):
    assert str(rules) == name


def test_the_repr_of_rules_has_only_the_unusual_options():
    assert repr(mc.Rules(2, 3, 1)) == "Rules(2, 3, 1)"
    assert repr(mc.Rules(2, 3, 1, marks=False, goal=2)) == "Rules(2, 3, 1, marks=False, goal=2)"


def test_an_event_prints_its_cells_until_they_are_many():
    def opened(count):
        return repr(mc.reveal(mc.Board.from_layout("." * count + "*."), (0, 0))[1][0].cells)

    assert opened(20).endswith("(0, 18): 0, (0, 19): 1}")
    assert opened(21) == "<21 cells>"


def test_control_characters_are_spelled_out():
    assert mc.printable("é\x1b[2J\n") == r"é\x1b[2J\n"


def test_a_cause_becomes_a_sentence():
    assert sentence(mc.Reason.GAME_OVER) == "The game is over."
    assert (sentence("is it EVF?"), sentence("a\tb.")) == ("Is it EVF?", r"A\tb.")


def test_a_time_reads_as_minutes_and_seconds():
    assert list(map(minutes, [0, 59.9, 60, 3725])) == ["0:00", "0:59", "1:00", "62:05"]
