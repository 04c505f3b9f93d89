"""The sounds, made from noise and sine waves."""

from array import array
from functools import cache
from math import exp, sin, tanh, tau
from random import Random

RATE = 22_050
_FULL_SCALE = 32_000


@cache
def samples(cue: str) -> "array[int]":
    """16-bit mono samples of "explosion", "opening", "flag" or "win"."""
    if cue == "explosion":
        wave = _explosion()
    else:
        notes, gap, ring, volume = {
            "opening": ([392, 587], 0.04, 0.12, 0.09),
            "flag": ([988], 0.0, 0.06, 0.07),
            "win": ([523, 659, 784, 1047], 0.1, 0.5, 0.11),
        }[cue]
        wave = _chime(notes, gap, ring, volume)
    return array("h", [round(_FULL_SCALE * value) for value in wave])


def _explosion() -> list[float]:
    """A crack of noise that dulls as it dies, over a falling thump."""
    noise = Random(0).uniform
    length = int(1.1 * RATE)
    wave, rumble, phase = [], 0.0, 0.0
    for index in range(length):
        time = index / RATE
        rumble += (noise(-1, 1) - rumble) * (0.03 + 0.7 * exp(-14 * time))
        phase += tau * (38 + 90 * exp(-11 * time)) / RATE
        blast = 4.5 * rumble * exp(-3.2 * time) + 1.2 * sin(phase) * exp(-6 * time)
        wave.append(0.8 * tanh(blast) * min(index / 40, 1, (length - index) / 4000))
    return wave


def _chime(notes: list[int], gap: float, ring: float, volume: float) -> list[float]:
    length, step = int(ring * RATE), int(gap * RATE)
    wave = [0.0] * (length + step * (len(notes) - 1))
    for number, pitch in enumerate(notes):
        for index in range(length):
            swell = min(index / 60, 1) * (1 - index / length) ** 3
            wave[number * step + index] += volume * swell * sin(tau * pitch * index / RATE)
    return wave
