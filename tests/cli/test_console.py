import subprocess
from itertools import count

import pytest

import minecore as mc
from minecore_cli import Minesweeper
from support import MINECORE, run, safe_cells
from support.terminal import Terminal

SAMPLE_BOMBS = {(0, 5), (1, 2), (1, 4), (2, 1), (2, 4)}
SAMPLE_RUN = """\
Enter a height: 3
Enter a length: 8
Enter the number of bombs: 5
  1 2 3 4 5 6 7 8
1 - - - - - - - -
2 - - - - - - - -
3 - - - - - - - -
Select an x coordinate: 1
Select a y coordinate: 1
  1 2 3 4 5 6 7 8
1 0 1 - - - - - -
2 1 2 - - - - - -
3 - - - - - - - -
select or flag or unflag? flag
Select an x coordinate: 1
Select a y coordinate: 3
  1 2 3 4 5 6 7 8
1 0 1 F - - - - -
2 1 2 - - - - - -
3 - - - - - - - -
select or flag or unflag? unflag
Select an x coordinate: 3
Select a y coordinate: 1
Invalid Input
select or flag or unflag? unflag
Select an x coordinate: 1
Select a y coordinate: 3
  1 2 3 4 5 6 7 8
1 0 1 - - - - - -
2 1 2 - - - - - -
3 - - - - - - - -
select or flag or unflag? select
Select an x coordinate: 2
Select a y coordinate: 6
  1 2 3 4 5 6 7 8
1 0 1 - - - - - -
2 1 2 - - - 3 - -
3 - - - - - - - -
select or flag or unflag? select
Select an x coordinate: 1
Select a y coordinate: 6
  1 2 3 4 5 6 7 8
1 0 1 - - - B - -
2 1 2 - - - 3 - -
3 - - - - - - - -
Bomb! You lose
  1 2 3 4 5 6 7 8
1 0 1 - - - B - -
2 1 2 B - B 3 - -
3 - B - - B - - -
Do you want to play again ("yes" or "no")? No
Win: 0 Lose: 1
"""
DOS_RUN = """\
[Minesweeper - DOS Edition]
What is the grid size? 3
???
???
???
Enter your X coordinate: 0
Enter your Y coordinate: 0
_??
???
???
Enter your X coordinate: 1
Enter your Y coordinate: 1
_??
?_?
???
Enter your X coordinate: 1
Enter your Y coordinate: 2
_??
?_?
?_?
You win!
"""


def seed_for(rules, wanted):
    return next(seed for seed in count() if wanted(mc.new_board(rules, seed).mines))


def check_transcript(transcript, *arguments):
    answers, shown = [], []
    for line in transcript.splitlines():
        question, _, answer = line.rpartition(" ")
        asked = question.endswith((":", "?")) and not line.startswith("Win")
        answers += [answer] * asked
        shown.append(f"{question} " if asked else line)
    assert run(*arguments, input="\n".join(answers) + "\n").stdout.splitlines() == shown


def test_the_console_sample_run():
    check_transcript(
        SAMPLE_RUN,
        "console",
        "--seed",
        seed_for(mc.Rules(3, 8, 5), lambda mines: mines == SAMPLE_BOMBS),
    )


def test_the_dos_sample_run():
    seed = seed_for(mc.dos_rules(3), lambda mines: mines == {(1, 0), (0, 1), (0, 2)})
    check_transcript(DOS_RUN, "dos", "--seed", seed)


def test_a_dos_loss_shows_only_the_mine_hit_and_bad_picks_are_asked_again():
    seed = seed_for(mc.dos_rules(6), lambda mines: (5, 2) in mines and (0, 0) not in mines)
    lost = run("dos", "--seed", seed, input="6\n2\n5\n").stdout
    assert lost.endswith("??????\n" * 5 + "??X???\nSorry, you hit a mine!\n")
    fussy = run("dos", "--seed", seed, input="1\nsix\n6\n6\n0\n0\n0\n0\n").stdout
    for cause in "at least 2", "'six' is not", "off the grid", "already picked":
        assert cause in fussy


def test_dos_refuses_what_it_cannot_play(tmp_path):
    assert "square" in run("play", "--ui", "dos", "--level", "expert", code=1).stderr
    assert "no-guess" in run("play", "--ui", "dos", "--no-guess", code=1).stderr
    (tmp_path / "b.txt").write_text("*.\n.*\n")
    assert run("dos", "--board", tmp_path / "b.txt", input="1\n0\n0\n1\n").stdout.endswith("win!\n")


def test_a_win_and_a_second_game_with_untidy_answers():
    board, _ = mc.reveal(mc.new_board(mc.Rules(4, 4, 3), 1), (0, 0))
    turns = "".join(f" S \r\n{x + 1}\r\n\r\n{y + 1}\r\n" for x, y in safe_cells(board))
    script = f"\ufeff4\r\n4\r\n3\r\n1\r\n1\r\n{turns}Y\r\n1\n1\n0\n1\n1\nn\n"
    shown = run("--seed", 1, input=script).stdout
    assert (shown.count("You win!"), "Invalid" in shown, "\x1b" in shown) == (2, False, False)
    assert shown.endswith("Win: 2 Lose: 0\n")


def test_refusals_give_their_cause_and_ask_again():
    done = run("console", input=b"0\n\xff\x1b[2J\n2\n9999\n2\n4\n1\n3\n3\n")
    assert done.stdout.count("Invalid Input") == 5
    for cause in "at least 1", "not a whole number", "4,096", "at most 3", "off the board":
        assert cause in done.stderr
    assert "\x1b" not in done.stderr
    assert done.stdout.endswith("Win: 0 Lose: 0\n")


def test_hint_is_one_more_answer_and_a_loss_is_explained(tmp_path):
    (tmp_path / "b.txt").write_text(".*...*\n")
    done = run("console", "--board", tmp_path / "b.txt", input="1\n1\ns\n1\n3\nHINT\ns\n1\n2\n")
    assert "The 1 at (1, 3) has its mine at (1, 2), so (1, 4) is safe." in done.stdout
    assert "A safe cell was left at (1, 4)" in done.stderr
    assert done.stderr.count("This game is now assisted") == 1


def test_ctrl_c_prints_the_tally_and_a_terminal_gets_colour():
    with Terminal("console", "--level", "beginner", "--seed", 1) as terminal:
        terminal.expect("x coordinate:")
        terminal.send("1\n1\n", "unflag?")
        terminal.send("\x03", "Win: 0 Lose: 0")
        assert terminal.exit_code() == 0
        assert b"\x1b[94m1" in terminal.output


@pytest.mark.parametrize(
    "arguments", ["console --height 900 --width 900 --mines 9", "generate --count 100000"]
)
def test_a_pipe_that_closes_early_is_no_error_to_show(arguments):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([MINECORE, *arguments.split()], **streams) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_columns_stay_aligned(capsys):
    Minesweeper(100, 100, 1).print()
    lines = capsys.readouterr().out.splitlines()
    assert {len(line) for line in lines} == {403}
    assert (lines[0][:11], lines[1][:11], lines[-1][:11]) == (
        "      1   2",
        "  1   -   -",
        "100   -   -",
    )


def bombs_of(game):
    rows = game._getSolution()
    return {(x, y) for x, row in enumerate(rows, 1) for y, c in enumerate(row, 1) if c == "B"}


def test_only_select_first_moves_a_bomb():
    plain, first = Minesweeper(4, 5, 6, seed=1), Minesweeper(4, 5, 6, seed=1)
    bombs = bombs_of(plain)
    hit, flagged = min(bombs), max(bombs)
    assert plain.flag(*flagged) is plain.select(*hit) is first.selectFirst(*hit) is None
    assert (plain.checkStatus(), bombs_of(plain)) == ("lose", bombs)
    assert (first.checkStatus(), bombs - bombs_of(first)) == ("in progress", {hit})


def test_the_class_returns_messages():
    game = Minesweeper.on(mc.Session.from_board(mc.Board.from_layout("*../...")))
    assert game._getSolution() == [["B", "1", "0"], ["1", "1", "0"]]
    assert game.flag(1, 1) is game.select(1, 2) is None
    assert [game.checkValid(*cell) for cell in [(1, 1), (1, 2), (0, 1), (1, 4)]] == [1, 0, 0, 0]
    assert "flagged" in game.select(1, 1)
    assert "already" in game.select(1, 2) and "already" in game.flag(1, 1)
    assert "not flagged" in game.unflag(2, 2)
    assert all("off the board" in act(3, 1) for act in (game.select, game.flag, game.unflag))
    assert game.select(1, 3) is game.select(2, 1) is None
    assert game.checkStatus() == "win"
    with pytest.raises(ValueError, match=r"too many bombs.*at most 3"):
        Minesweeper(2, 2, 4)


@pytest.mark.parametrize("word", ["help", "?", " HELP "])
def test_help_and_quit_are_answers_to_any_question(word):
    said = run("console", "--seed", 1, input=f"{word}\n9\n9\n10\n1\n{word}\n1\nquit\n").stdout
    assert said.count("answer help or quit") == 2 and "Invalid" not in said
    assert said.endswith("Win: 0 Lose: 0\n")


def test_piped_answers_are_utf_8_whatever_the_systems_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert run(input="\ufeff1\n1\n0\n1\n1\nn\n").stdout.endswith("Win: 1 Lose: 0\n")
