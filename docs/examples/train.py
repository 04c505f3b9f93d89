"""Train a small network on the vector environment, from its rewards alone. It needs PyTorch.

The network scores each cell by how likely a click there is to survive. It plays its best cell,
with some noise, and learns from what that click earned.
"""

import argparse
import time

import gymnasium
import numpy as np
import torch
from torch import nn

import minecore as mc
import minecore.gym
from minecore import bots

RULES = mc.LEVELS["classic-beginner"]
CHANNELS = 32


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.first = nn.Conv2d(10, CHANNELS, 3, padding=1)
        self.middle = nn.ModuleList(nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1) for _ in range(4))
        self.last = nn.Conv2d(CHANNELS, 1, 1)

    def forward(self, observations):
        features = self.first(torch.from_numpy(observations).float()).relu()
        for layer in self.middle:
            features = features + layer(features).relu()
        return self.last(features).flatten(1)


def make(count, **options):
    name = "minecore/MinesweeperVector-v0"
    return gymnasium.make_vec(name, count, rules=RULES, one_hot=True, **options)


def best_hidden(scores, info):
    return np.where(info["action_mask"], scores, -np.inf).argmax(axis=1)


def train(network, steps, rng):
    # A finished board restarts within its last step, so every step is a move to learn from.
    envs = make(128, autoreset_mode="SameStep")
    optimizer = torch.optim.Adam(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.005, total_steps=steps)
    observations, info = envs.reset(seed=0)
    for _ in range(steps):
        scores = network(observations)
        noise = rng.gumbel(scale=2, size=scores.shape)
        actions = best_hidden(scores.detach().numpy() + noise, info)
        observations, rewards, _, _, info = envs.step(actions)
        played, survived = scores[range(envs.num_envs), actions], torch.from_numpy(rewards >= 0)
        optimizer.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(played, survived.float()).backward()
        optimizer.step()
        schedule.step()


@torch.no_grad()
def measure(score, games):
    """Only each board's first game counts: stopping at a total would favour the short ones."""
    envs = make(games)
    observations, info = envs.reset(seed=1)
    playing, wins = np.ones(games, bool), 0
    scores = np.zeros(info["action_mask"].shape)
    while playing.any():
        scores[playing] = score(observations[playing])
        observations, rewards, terminated, _, info = envs.step(best_hidden(scores, info))
        wins += int((rewards[playing] > 0).sum())
        playing &= ~terminated
    return bots.Result(games, wins)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2000, help="how long to train")
    parser.add_argument(
        "--games", type=int, default=2000, help="how many games measure each player"
    )
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    network, rng = Network().to(memory_format=torch.channels_last), np.random.default_rng(0)
    began = time.process_time()
    train(network, options.steps, rng)
    print(f"Trained for {time.process_time() - began:.0f} s of CPU.")
    cells = RULES.height * RULES.width
    print("Random play", measure(lambda seen: rng.random((len(seen), cells)), options.games))
    print("The network", measure(network, options.games))
    print("`best`", bots.simulate("best", RULES, options.games, seed=0))


if __name__ == "__main__":
    main()
