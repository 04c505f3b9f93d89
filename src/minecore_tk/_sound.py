"""The sounds: made from noise and sine waves, and played on a thread of their own.

The window never waits for a device. It queues a cue, and the speaker's thread opens the device,
feeds it, and stops it after a spell of quiet. With no device, an explosion becomes the bell.
"""

import ctypes
import queue
import threading
from array import array
from collections.abc import Generator
from contextlib import suppress
from functools import cache
from math import exp, sin, tanh, tau
from random import Random
from typing import Any

_RATE = 22_050
_FULL_SCALE = 32_000
# Each chime's pitches, the seconds between them, how long each rings, and the volume.
_CHIMES = {
    "opening": ([392, 587], 0.04, 0.12, 0.09),
    "flag": ([988], 0.0, 0.06, 0.07),
    "win": ([523, 659, 784, 1047], 0.1, 0.5, 0.11),
}
_BUFFER_MS = 30
# The device stops after this much quiet, so that an idle window costs nothing.
_IDLE_SECONDS = 1.5
_ALSA_SILENCER = ctypes.CFUNCTYPE(None)(lambda: None)


class Speaker:
    def __init__(self) -> None:
        self._cues: queue.SimpleQueue[tuple[str, int] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        # How often `stop` was called. Each cue carries this count, and a stale one is dropped.
        self._stops = 0
        self._playing: tuple[memoryview, int] = memoryview(array("h")), 0
        self._bell_due = False

    def play(self, cue: str) -> None:
        """Start a cue, in place of any other."""
        self._cues.put((cue, self._stops))
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self._stops += 1
        self._bell_due = False

    def take_bell(self) -> bool:
        """Whether an explosion found no device since the last call."""
        due, self._bell_due = self._bell_due, False
        return due

    def close(self) -> None:
        self.stop()
        self._cues.put(None)
        if self._thread is not None:
            self._thread.join(1)

    def _serve(self) -> None:
        # Whatever a sound driver raises, the game goes on with the bell.
        with suppress(Exception), _open_device() as device:
            if device.backend.lower() != "null":
                self._feed(device)
                return
        while request := self._cues.get():
            self._bell_due |= request == ("explosion", self._stops)

    def _feed(self, device: Any) -> None:
        _samples("explosion")  # Made ahead, so that it starts with its animation.
        while True:
            try:
                request = self._cues.get(timeout=_IDLE_SECONDS if device.running else None)
            except queue.Empty:
                device.stop()
                continue
            if request is None:
                return
            self._playing = memoryview(_samples(request[0])), request[1]
            if not device.running:
                stream = self._stream()
                next(stream)
                device.start(stream)

    def _stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        current, at = None, 0
        while True:
            if self._playing is not current:
                current, at = self._playing, 0
            wave, stops = current
            chunk = wave[at : at + frames].tobytes() if stops == self._stops else b""
            at += frames
            frames = yield chunk.ljust(2 * frames, b"\0")


def _open_device() -> Any:
    import miniaudio  # Here, since it loads the system's sound libraries, which may be missing.

    # ALSA would print a screenful to the terminal where it finds no card.
    with suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_ALSA_SILENCER)
    return miniaudio.PlaybackDevice(
        nchannels=1, sample_rate=_RATE, buffersize_msec=_BUFFER_MS, app_name="minecore"
    )


@cache
def _samples(cue: str) -> "array[int]":
    """16-bit, in mono."""
    wave = _explosion() if cue == "explosion" else _chime(*_CHIMES[cue])
    return array("h", [round(_FULL_SCALE * value) for value in wave])


def _explosion() -> list[float]:
    """A crack of noise that dulls as it dies, over a falling thump."""
    noise = Random(0).uniform
    length = int(1.1 * _RATE)
    wave, rumble, phase = [], 0.0, 0.0
    for index in range(length):
        time = index / _RATE
        rumble += (noise(-1, 1) - rumble) * (0.03 + 0.7 * exp(-14 * time))
        phase += tau * (38 + 90 * exp(-11 * time)) / _RATE
        blast = 4.5 * rumble * exp(-3.2 * time) + 1.2 * sin(phase) * exp(-6 * time)
        wave.append(0.8 * tanh(blast) * min(index / 40, 1, (length - index) / 4000))
    return wave


def _chime(notes: list[int], gap: float, ring: float, volume: float) -> list[float]:
    length, step = int(ring * _RATE), int(gap * _RATE)
    wave = [0.0] * (length + step * (len(notes) - 1))
    for number, pitch in enumerate(notes):
        for index in range(length):
            swell = min(index / 60, 1) * (1 - index / length) ** 3
            wave[number * step + index] += volume * swell * sin(tau * pitch * index / _RATE)
    return wave
