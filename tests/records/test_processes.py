"""Real programs that share one data folder, and die."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

import minecore as mc
from minecore import formats
from minecore.records import history
from support import ROOT, wait_for
from support.kills import killed

PROGRAM = """
import sys, minecore as mc
from minecore.records import data_folder
from support import lose, reveal, safe_cells
game = mc.Session(mc.LEVELS["classic-beginner"], seed=1, folder=data_folder())
for line in sys.stdin:
    print(repr(eval(line)), flush=True)
"""


class Program:
    """A session in a process of its own, which is told what to do in Python."""

    def __init__(self):
        self.process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=ROOT / "tests",
        )

    def tell(self, code):
        print(code, file=self.process.stdin, flush=True)

    def answer(self):
        return self.process.stdout.readline().strip()

    def ask(self, code):
        self.tell(code)
        return self.answer()


@pytest.fixture
def program():
    with ExitStack() as stack:

        def start():
            started = Program()
            stack.enter_context(started.process)
            return started

        yield start


def successor(home):
    game = mc.Session(mc.LEVELS["expert"], folder=home)
    wait_for(game.resume_saved)
    return game


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_hundred_kills_lose_nothing_and_count_nothing_twice(home):
    promised = killed("busy", home, 100)
    last = mc.Session(mc.LEVELS["expert"], folder=home)
    while last.saved_game():
        last.discard_saved()
    rows = history()
    assert (last.take_notes(), list(home.glob("[sp]*/*.minecore"))) == ([], [])
    files = {path: formats.load(path).replay for path in home.glob("replays/*")}
    finished = [path for path, replay in files.items() if replay.view_at().status == "won"]
    abandoned = [path for path in files if path not in finished and len(files[path].moves) > 1]
    assert sorted(row.path for row in rows) == sorted(finished + abandoned)
    originals = [replay for replay in files.values() if not replay.repeat]
    kept = {replay.board.seed: len(replay.moves) for replay in originals}
    assert len(kept) == len(originals)
    assert [seed for seed, moves in promised.items() if kept.get(seed, 0) < moves] == []
    assert len(rows) > 30


def test_a_killed_program_frees_its_game_with_its_help_on_record(program, home):
    player = program()
    view = player.ask("game.play(reveal(0, 0)), game.note_help(), print(str(game.view)[:9])")
    wait_for(lambda: list(home.glob("saves/*.minecore")))
    assert mc.Session(mc.LEVELS["expert"], folder=home).saved_game() is None
    player.process.kill()
    game = successor(home)
    assert (str(game.view)[:9], game.assisted, game.replay().repeat) == (view, True, False)


def test_a_program_that_ends_without_saving_loses_no_move(program, home):
    player = program()
    player.ask("game.play(reveal(0, 0)), game.play(mc.Move('flag', min(game.board.mines)))")
    player.process.communicate()
    assert len(successor(home).moves) == 2


def test_of_two_programs_that_race_for_a_save_one_gets_it(program):
    racers = program(), program()
    racers[0].ask("game.play(reveal(0, 0)), game.save()")
    for _ in range(20):
        # Each starts as a stranger to the game, and has been offered it.
        for racer in racers:
            racer.ask("(game := mc.Session(game.rules, folder=data_folder())) and None")
            assert "played" in racer.ask("game.saved_game()")
        for racer in racers:
            racer.tell("len(game.resume_saved())")
        answers = [racer.answer() for racer in racers]
        assert sorted(answers) == ["0", "1"]
        winner, loser = racers[answers.index("1")], racers[answers.index("0")]
        winner.ask("game.save()")
    winner.ask("game.hint().move, lose(game)")
    assert loser.ask("game.resume_saved()") == "[]"
    assert [(each.won, each.assisted, each.repeat) for each in history()] == [(False, True, False)]


def test_programs_that_finish_at_once_lose_nothing(program, home):
    players = program(), program(), program()
    for player in players:
        player.tell("len([(game.start(game.rules), lose(game)) for _ in range(20)])")
    assert [player.answer() for player in players] == ["20"] * 3
    # They are still being entered, and on a busy computer a reader may not get its turn.
    wait_for(lambda: len(history()) >= 60, seconds=120)
    assert len(history()) == 60
