"""The script that fits the weights of `best`."""

import shutil
from random import Random

import numpy as np
import pytest

from benchmarks._fitting.collect import RIVALS, Positions, build, chances_to_win, collect
from benchmarks._fitting.train import as_source, gain, train
from minecore.solver._counting import Position, count_position
from minecore.solver._guessing import lookahead, weights
from minecore.solver._guessing.coin_tosses import GuessPosition
from minecore.solver._guessing.lookahead import Features, Outlook
from support import position


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("there is no C compiler")
    return build(tmp_path_factory.mktemp("playouts"))


def test_playouts_find_what_each_guess_is_worth(library):
    # One mine is in the last three cells. An end wins both layouts in which it is safe, and the
    # middle leaves a coin toss.
    found = count_position(Position.of(position("1....", 2)).settled())
    wins = chances_to_win(library, found, GuessPosition(found), [2, 3, 4], Random(1), layouts=4000)
    assert wins == pytest.approx([2 / 3, 1 / 3, 2 / 3], abs=0.02)


def test_there_is_a_weight_for_each_feature_that_is_collected(library):
    features, wins = collect(library, range(13))
    assert {len(weights.LINEAR), *[len(row) for _, _, row in weights.HIDDEN_UNITS]} == {
        features.shape[-1]
    }
    assert len(wins) == len(features) > 5 and 0.2 < np.nanmean(wins) < 0.8


def test_training_finds_a_planted_rule_and_the_solver_reads_it_back(monkeypatch):
    features = np.random.default_rng(1).normal(size=(2000, RIVALS, len(weights.LINEAR)))
    features[::2, 4:] = np.nan
    wins = 0.4 + 0.01 * features[..., 0] - 0.01 * abs(features[..., -1])
    positions = Positions(features, wins)
    network = train(positions)
    assert gain(network, positions)[0] > 0.95 * (np.nanmax(wins, 1) - wins[:, 0]).sum()
    written = {}
    exec(as_source(network), written)
    for name in "LINEAR", "HIDDEN_UNITS":
        monkeypatch.setattr(lookahead, name, written[name])
    own = len(Features._fields) - 1
    for row in features[1]:
        read_back = lookahead.score(Features(*row[:own], Outlook(*row[own:])))
        assert read_back == pytest.approx(network.scores(row), abs=1e-3)
