import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from minecore.solver._guessing import weights

from .collect import Positions, build, collect
from .train import as_source, gain, train

GAMES_A_PIECE = 200


def piece(library, folder, number):
    path = folder / f"{number}.npz"
    if not path.exists():
        # Far below the seeds on which win rates are published.
        seeds = range(number * GAMES_A_PIECE, (number + 1) * GAMES_A_PIECE)
        np.savez(draft := folder / f"{number}.draft.npz", *collect(library, seeds))
        draft.replace(path)
    return Positions(*np.load(path).values())


if __name__ == "__main__":
    folder, games = Path(sys.argv[1]), int(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as place, ProcessPoolExecutor() as pool:
        numbers = range(games // GAMES_A_PIECE)
        pieces = list(pool.map(partial(piece, build(Path(place)), folder), numbers))
    held_out, rest = pieces[::5], [each for number, each in enumerate(pieces) if number % 5]
    points, error = gain(train(Positions.joined(rest)), Positions.joined(held_out))
    per_game = 100 / (len(held_out) * GAMES_A_PIECE)
    print(
        f"On a fifth that was held out: {points * per_game:+.3f} ± {1.96 * error * per_game:.3f} "
        "points of win rate, against the weights that played"
    )
    Path(weights.__file__).write_text(as_source(train(Positions.joined(pieces))))
