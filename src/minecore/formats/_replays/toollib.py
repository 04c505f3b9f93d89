"""AVF, RMV and MVF replays, decoded by ms-toollib.

It aborts the interpreter on some damaged files, so it runs in a process of its own.
"""

import importlib.util
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from minecore._core import Board, FormatError, MinecoreError, Mouse, Replay, Status, printable

from .._document import Document, of_replay
from .._parsing import decode
from .mouse_log import MouseEvent, play_events, with_fitting_marks

_AVF_INFO = re.compile(rb"\[[0-9]\|")
_AVF_MARKS_ON = 17
_TIME_LIMIT = 20


def is_avf(data: bytes) -> bool:
    return b"Minesweeper Arbiter" in data and _AVF_INFO.search(data) is not None


def read(data: bytes, format: str) -> Document:
    found = _decoded(data, format)
    board, player = Board.from_layout(found["layout"]), decode(bytes.fromhex(found["player"]))

    def play(mouse: Mouse) -> Replay:
        events = map(MouseEvent._make, found["events"])
        return play_events(board, events, found["pixels"], mouse, player)

    if format != "avf":
        return of_replay(format, with_fitting_marks(play, Status.WON, Status.LOST))
    info = _AVF_INFO.search(data, 2)
    marks = info is not None and data[info.start() - 2] == _AVF_MARKS_ON
    return of_replay(format, play(Mouse(question_marks=marks)))


def _decoded(data: bytes, format: str) -> Any:
    name = format.upper()
    if importlib.util.find_spec("ms_toollib") is None:
        raise MinecoreError(
            f"{name} replays need the extra minecore[replays]: run "
            "`pip install '.[replays]'` in minecore's source folder, or `pip install ms-toollib`"
        )
    script = str(Path(__file__).with_name("toollib_process.py"))
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            done = subprocess.run(
                [sys.executable, "-P", script, format, scratch],
                input=data,
                capture_output=True,
                timeout=_TIME_LIMIT,
            )
    except OSError as error:
        raise MinecoreError(f"cannot start the decoder of {name} replays: {error}") from error
    except subprocess.TimeoutExpired:
        raise FormatError(f"this {name} replay was not decoded within {_TIME_LIMIT} s") from None
    if b"imported" not in done.stdout:
        said = decode(done.stderr).strip().splitlines() or [f"exit code {done.returncode}"]
        raise MinecoreError(
            f"{name} replays need ms-toollib, which is installed but cannot be imported: "
            f"{printable(said[-1][:300])}"
        )
    try:
        done.check_returncode()
        return json.loads(done.stdout.splitlines()[-1])
    except (subprocess.CalledProcessError, ValueError):
        other = ", or not from Minesweeper Clone 0.97" if format == "mvf" else ""
        raise FormatError(f"this {name} replay is cut off or damaged{other}") from None
