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
from minecore import formats, records


def say(*words):
    os.write(1, (" ".join(map(str, words)) + "\n").encode())


def die_within(seconds, rng):
    """With no handler, this signal ends a program as abruptly as `kill -9`."""
    signal.setitimer(signal.ITIMER_REAL, rng.uniform(1e-6, seconds))


def safe_move(game):
    board = game.board
    cells = itertools.product(range(board.rules.height), range(board.rules.width))
    return mc.Move("reveal", next(c for c in cells if c not in board.mines | board.opened))


def busy(folder, life):
    """Saves, resumes and finishes without a break, so that a kill lands in the midst of one."""
    rng, rules = random.Random(life), mc.Rules(3, 3, 3)
    game = mc.Session(rules, folder=folder)
    # Counted in moves, so that a life is as eventful on a busy computer as on an idle one.
    moves_left = itertools.count(rng.randrange(10), -1)
    for seed in itertools.count(life * 10**6):
        if not (rng.random() < 0.7 and game.resume_saved()):
            game.start(rules, seed)
        while game.view.status is mc.Status.PLAYING:
            if not next(moves_left):
                die_within(0.005, rng)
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
    die_within(5, random.Random(life))
    while True:
        game.play(safe_move(game))
        say(life, game.elapsed)
        time.sleep(0.1)


# Each kind, and how many of it play at once.
KINDS = {"busy": (busy, 3), "steady": (steady, 20)}


def main(kind, folder, kills):
    player, at_once = KINDS[kind]
    load_what_players_need(Path(folder, "warm-up"))
    for life in range(int(kills) + at_once):
        if life >= at_once:
            assert os.WTERMSIG(os.wait()[1]) == signal.SIGALRM
        if life < int(kills) and not os.fork():
            try:
                player(folder, life)
            finally:
                traceback.print_exc()
                os._exit(1)


def load_what_players_need(folder):
    game = mc.Session(mc.Rules(1, 2, 1), folder=folder)
    game.play(mc.Move("reveal", (0, 0)))
    formats.load(records.history(folder=folder)[0].path)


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
