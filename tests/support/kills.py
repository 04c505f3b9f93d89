"""Players that are killed at random moments: `python -m support.kills KIND FOLDER KILLS`.

They are forked from this one program, since starting a hundred Pythons would cost a minute. Each
prints what it has been promised so far, a line at a time.
"""

import itertools
import os
import random
import signal
import subprocess
import sys
import time
import traceback
from pathlib import Path

import minecore as mc
from minecore import records


def say(*words):
    os.write(1, (" ".join(map(str, words)) + "\n").encode())


def safe_move(game):
    board = game.board
    cells = itertools.product(range(board.rules.height), range(board.rules.width))
    return mc.Move("reveal", next(c for c in cells if c not in board.mines | board.opened))


def busy(folder, life):
    """Saves, resumes and finishes without a break, so that a kill lands in the midst of one."""
    rng, rules = random.Random(life), mc.Rules(6, 6, 5)
    game = mc.Session(rules, folder=folder)
    for seed in itertools.count(life * 10**6):
        if not (rng.random() < 0.7 and game.resume_saved()):
            game.start(rules, seed)
        while game.view.status is mc.Status.PLAYING:
            game.play(safe_move(game))
            if rng.random() < 0.5 or game.view.status is not mc.Status.PLAYING:
                game.save()
                if not game.replay().repeat:
                    say(game.seed, len(game.moves))
        troubles = [note for note in game.take_notes() if "personal best" not in note]
        assert not troubles, troubles


def steady(folder, life):
    """Plays at a person's pace and never saves."""
    game = mc.Session(mc.LEVELS["classic-expert"], seed=life, folder=folder)
    while True:
        game.play(safe_move(game))
        say(life, game.elapsed)
        time.sleep(0.1)


# How many play at once, and the most seconds that one lives.
KINDS = {"busy": (busy, 3, 0.08), "steady": (steady, 20, 5)}


def main(kind, folder, kills):
    player, at_once, longest = KINDS[kind]
    # Load all that the players need.
    warm = mc.Session(mc.Rules(1, 2, 1), folder=Path(folder, "warm-up"))
    warm.play(mc.Move("reveal", (0, 0)))
    records.history(folder=Path(folder, "warm-up"))
    rng, living, lives = random.Random(1), [], list(range(int(kills)))
    while lives or living:
        while lives and len(living) < at_once:
            process = born(player, folder, lives.pop())
            living.append((time.monotonic() + rng.uniform(0, longest), process))
        living.sort(reverse=True)
        end, process = living.pop()
        time.sleep(max(end - time.monotonic(), 0))
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)


def born(player, folder, life):
    """Fork a player, and wait until it runs."""
    read, write = os.pipe()
    if not (process := os.fork()):
        try:
            os.close(write)
            player(folder, life)
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.close(write)
    os.read(read, 1)
    os.close(read)
    return process


def killed(kind, folder, kills):
    """The highest figure that was printed for each game's seed."""
    done = subprocess.run(
        [sys.executable, "-m", "support.kills", kind, str(folder), str(kills)],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    figures = sorted(tuple(map(float, line.split())) for line in done.stdout.splitlines())
    return {int(seed): figure for seed, figure in figures}


if __name__ == "__main__":
    main(*sys.argv[1:])
