"""Playing the sounds on a thread of their own, so that the window never waits for a device."""

import ctypes
import queue
import threading
from array import array
from collections.abc import Generator
from contextlib import suppress
from typing import Any

from .synth import RATE, samples

_BUFFER_MS = 30
# The device stops after this much quiet, so that an idle window costs nothing.
_IDLE_SECONDS = 1.5
_ALSA_SILENCER = ctypes.CFUNCTYPE(None)(lambda: None)


class Sound:
    def __init__(self) -> None:
        self._cues: queue.SimpleQueue[tuple[str, int] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        # Cues from before the last `stop` are dropped by their number.
        self._era = 0
        self._playing: tuple[memoryview, int] = memoryview(array("h")), 0
        self._bell_due = False

    def play(self, cue: str) -> None:
        """Start a cue, in place of any other."""
        self._cues.put((cue, self._era))
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self._era += 1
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
            self._bell_due |= request == ("explosion", self._era)

    def _feed(self, device: Any) -> None:
        samples("explosion")  # Made ahead, so that it starts with its animation.
        while True:
            try:
                request = self._cues.get(timeout=_IDLE_SECONDS if device.running else None)
            except queue.Empty:
                device.stop()
                continue
            if request is None:
                return
            self._playing = memoryview(samples(request[0])), request[1]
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
            wave, era = current
            chunk = wave[at : at + frames].tobytes() if era == self._era else b""
            at += frames
            frames = yield chunk.ljust(2 * frames, b"\0")


def _open_device() -> Any:
    import miniaudio

    # ALSA would print a screenful to the terminal where it finds no card.
    with suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_ALSA_SILENCER)
    return miniaudio.PlaybackDevice(
        nchannels=1, sample_rate=RATE, buffersize_msec=_BUFFER_MS, app_name="minecore"
    )
