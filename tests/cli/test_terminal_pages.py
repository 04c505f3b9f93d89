"""The presenter's pages, and large and small screens, in a real terminal."""

import base64
import re

import pytest

import minecore as mc
from support import run, wait_for
from support.terminal import Terminal

ESCAPE = "\x1b"


@pytest.fixture
def board(tmp_path):
    (tmp_path / "board.txt").write_text(".....\n.....\n.*.*.\n....*\n")
    return "--board", tmp_path / "board.txt"


def test_from_a_loss_to_its_proof_its_replay_and_the_history(board):
    with Terminal(*board) as terminal:
        terminal.expect("Mines 3")
        terminal.send(" jjl ", "Cleared 58%")
        terminal.send("x", "A safe cell was left. Step 1 of")
        assert re.search(r"\([12]\)", terminal.text) and "!" in terminal.text
        terminal.send(ESCAPE, "show me why")
        terminal.send("r", "Guesses: 0 forced, 1 needless")
        terminal.send("]", "move 1 of 2. The next move is marked")
        terminal.send("z", "1 game, newest first")
        terminal.send("\r", "Replay: move 0 of 2")
        terminal.send("=", "All games [4x5 with 3]")


def test_a_flag_that_is_proven_wrong_is_crossed_and_not_ticked(board):
    with Terminal(*board) as terminal:
        terminal.expect("Mines 3")
        terminal.send(" jjllfi", "a flag there is wrong")
        assert terminal.at(2, 2).data == "✗"


def test_the_first_lesson_and_a_puzzle():
    with Terminal("practice") as terminal:
        terminal.expect("If you have never played")
        terminal.send("\r", "Lesson 1 of 9")
        terminal.send("jll ", "Your cell is a mine")
        terminal.send("l k jj ", "Well done")
        terminal.send(f"{ESCAPE}", "What a number means done")
    with Terminal("practice", "--grade", "Medium") as terminal:
        terminal.expect("Medium puzzle")


def test_practice_says_that_it_needs_a_terminal():
    assert "needs a terminal" in run("practice", code=1).stderr


def test_a_pasted_position_goes_to_the_analysis_board():
    with Terminal() as terminal:
        terminal.expect("Mines 10")
        terminal.send("\x1b[200~.....\r11211\r00000\x1b[201~", "Proven: 3 safe cells, 2 mines")
        terminal.send("jll4", "impossible")
        assert "!4!" in terminal.text


def test_a_code_goes_to_the_clipboard():
    with Terminal("--seed", 1) as terminal:
        terminal.expect("Mines 10")
        terminal.send(" \x19", "Copied")
        code = base64.b64decode(re.search(rb"\x1b]52;c;(.*?)\a", terminal.output)[1]).decode()
        assert code.startswith("9x9") and code in "".join(terminal.text.split())


def test_a_custom_board_is_typed_into_a_form():
    with Terminal() as terminal:
        terminal.expect("Mines 10")
        terminal.send("+x\r", "Type a whole number")
        terminal.send("\x155\t6\t7\r", "Mines 7 Time 0:00 (1, 1) 5x6 with 7")


def test_each_side_that_has_more_is_marked():
    with Terminal("--height", 60, "--width", 90, "--mines", 9) as terminal:
        terminal.expect("▼")
        assert [sign in terminal.text for sign in "▲▼◀▶"] == [False, True, False, True]
        terminal.send("J" * 12 + "L" * 18, "(60, 90)")
        terminal.expect("60")
        assert [sign in terminal.text for sign in "▲▼◀▶"] == [True, False, True, False]


def test_a_large_terminal_centres_and_enlarges_the_board(board):
    with Terminal(*board, rows=50, columns=160) as terminal:
        terminal.expect("Mines 3")
        terminal.send(" ", "1 1 2 1 1")
        (line,) = (each for each in terminal.screen.display if re.search("1 +1 +2 +1 +1", each))
        left, right = line.index("1"), line.rindex("1")
        assert right - left == 4 * 7 and abs(left + right - 160) <= 2


@pytest.mark.parametrize("level", mc.LEVELS)
def test_every_level_is_centred_at_80_by_24_and_a_hint_does_not_move_it(level):
    def edges():
        line = terminal.screen.buffer[9]
        painted = [x for x in range(80) if line[x].bg != "default"]
        return painted[0], 79 - painted[-1], terminal.find("  1 ")

    with Terminal("--level", level, "--seed", 1) as terminal:
        terminal.expect("q quit")
        before = left, right, _ = edges()
        assert abs(left - right) <= 1
        terminal.send(" i", "assisted")
        assert edges() == before


def test_open_sides_show_and_each_has_a_key():
    def waves():
        return [line.strip() for line in terminal.screen.display if "~" in line]

    with Terminal() as terminal:
        terminal.expect("Mines 10")
        terminal.send("\x1b[200~121\r...\x1b[201~", "Proven: 1 safe cell, 2 mines")
        assert not waves()
        terminal.send("^", "1 safe cell, 0 mines")
        assert waves() == ["~" * 21] and terminal.find("~")[1] < terminal.place_of(0, 0)[1]
        terminal.send("^[", "1 ~ 1 2 1")
        terminal.send("]", "1 ~ 1 2 1 ~")
        assert len(waves()) == 6


def test_the_terminals_own_cursor_never_covers_a_cell(board):
    with Terminal(*board) as terminal:
        terminal.expect("Mines 3")
        terminal.send(" j", "(2, 1)")
        terminal.read()
        under = terminal.screen.buffer[terminal.screen.cursor.y][terminal.screen.cursor.x]
        assert terminal.screen.cursor.hidden
        assert (under.data, under.reverse) == ("1", True)
        assert "default" not in (under.fg, under.bg)


def test_keys_are_answered_while_a_dense_board_is_sought():
    with Terminal("--height", 100, "--width", 100, "--mines", 4500, "--no-guess") as terminal:
        terminal.expect("Mines 4500")
        terminal.send(" ", "Dealing")
        terminal.send("ll", "(1, 3)")
        assert "Dealing" in terminal.text
        terminal.send("q")
        assert terminal.exit_code() == 0


def test_pasted_words_are_not_taken_for_keys(board):
    with Terminal(*board) as terminal:
        terminal.expect("Mines 3")
        terminal.send(" ", "1 1 2 1 1")
        before = terminal.screen.display[1:14]
        terminal.send("\x1b[200~no idea\x1b[201~j", "(2, 1)")
        wait_for(lambda: "symbol" in terminal.text, terminal.read)
        assert terminal.screen.display[1:14] == before and "assisted" not in terminal.text


def test_a_tiny_terminal_shows_that_rows_and_words_are_cut():
    with Terminal("practice", rows=8, columns=30) as terminal:
        terminal.expect("Practice")
        terminal.send("\r", "Lesson 1")
        assert "..." in terminal.text
        terminal.send("v1", "Mines 10")
        terminal.expect("▼")


def test_a_ring_round_a_narrow_cell_is_drawn_in_one_colour(board):
    with Terminal(*board, columns=18) as terminal:
        terminal.expect("Mines 3")
        terminal.send(" i", "2(1 1)2")
        line = terminal.screen.buffer[terminal.find("2(1 1)2")[1]]
        ring = [each for each in line.values() if each.data in "()"]
        assert ring[0].bg == ring[1].bg != "default"
