"""Least squares between the rivals of each position, by gradient descent (AdamW)."""

from typing import NamedTuple

import numpy as np

HIDDEN_UNITS, BATCH, ROUNDS = 12, 256, 40
STEP, DECAY = 0.01, 0.05


class Network(NamedTuple):
    plain: np.ndarray
    scales: np.ndarray
    biases: np.ndarray
    rows: np.ndarray

    def hidden(self, features):
        return np.tanh(features @ self.rows.T + self.biases)

    def scores(self, features):
        return features @ self.plain + self.hidden(features) @ self.scales


def train(positions):
    rng = np.random.default_rng(0)
    is_rival = ~np.isnan(positions.wins)
    mean, spread = (
        np.nanmean(positions.features, (0, 1)),
        np.nanstd(positions.features, (0, 1)) + 1e-6,
    )
    features = np.nan_to_num((positions.features - mean) / spread)
    level = np.nanmean(positions.wins, 1, keepdims=True)
    # In points, which suits the size of the steps. A score is relative, so it is times the level.
    wins = np.nan_to_num(positions.wins) * 100

    def gradient(network, batch):
        some, counts = features[batch], is_rival[batch]
        errors = (network.scores(some) * level[batch] - wins[batch]) * counts
        errors -= errors.sum(1, keepdims=True) / counts.sum(1, keepdims=True)
        by_score = (errors * counts * level[batch]).ravel()
        some = some.reshape(len(by_score), -1)
        hidden = network.hidden(some)
        by_sum = np.outer(by_score, network.scales) * (1 - hidden**2)
        return by_score @ some, by_score @ hidden, by_sum.sum(0), by_sum.T @ some

    rows = rng.normal(size=(HIDDEN_UNITS, len(mean))) / (2 * len(mean) ** 0.5)
    # Starting from the best plain sum leaves the hidden units little to do,
    # which is safer on odd boards.
    apart = (features - np.mean(features, 1, keepdims=True, where=is_rival[..., None])) * level[
        ..., None
    ]
    plain = np.linalg.lstsq(apart[is_rival], (wins - 100 * level)[is_rival], rcond=1e-4)[0]
    network = Network(plain.astype(float), np.zeros(HIDDEN_UNITS), np.zeros(HIDDEN_UNITS), rows)
    moments = [(0 * each, 0 * each) for each in network]
    steps = max(ROUNDS * len(wins) // BATCH, 2000)
    for step in range(1, steps + 1):
        slopes = gradient(network, rng.integers(len(wins), size=BATCH))
        for values, slope, (first, second) in zip(network, slopes, moments, strict=True):
            first += 0.1 * (slope - first)
            second += 0.001 * (slope**2 - second)
            change = first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.999**step)) + 1e-8)
            decay = 0 if values is network.plain else DECAY
            values -= STEP * (1 - step / steps) * (change + decay * values)
    rows = network.rows / spread
    return Network(
        network.plain / spread / 100, network.scales / 100, network.biases - rows @ mean, rows
    )


def gain(network, positions):
    """The games that it would win more than the guesses that were made, and the standard error."""
    chosen = np.nanargmax(network.scores(positions.features), 1)
    wins = positions.wins
    gains = wins[np.arange(len(wins)), chosen] - wins[:, 0]
    return gains.sum(), np.sqrt((gains**2).sum())


def as_source(network):
    def listed(row, indent):
        lines = [", ".join(f"{each:.4g}" for each in row[at:][:8]) for at in range(0, len(row), 8)]
        return "".join(f"{' ' * indent}{line},\n" for line in lines)

    hidden = "".join(
        f"    ({scale:.4g}, {bias:.4g}, (\n{listed(row, 8)}    )),\n"
        for scale, bias, row in zip(*network[1:], strict=True)
    )
    return (
        '"""The weights of a `score`, by feature. `tests/benchmarks/_fitting` '
        'fits them."""\n\n# fmt: off\n'
        f"LINEAR: tuple[float, ...] = (\n{listed(network.plain, 4)})\n"
        "# Each has a scale, a bias and weights.\n"
        f"HIDDEN_UNITS: tuple[tuple[float, float, tuple[float, ...]], ...] = (\n{hidden})\n"
    )
