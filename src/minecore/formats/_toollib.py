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

from minecore._core.board import Board
from minecore._core.errors import FormatError, MinecoreError

from ._bytes import decode
from ._document import Document, of_replay
from ._mouse_log import MouseEvent, play_events

AVF_INFO = re.compile(rb"\[[0-9]\|")
_AVF_MARKS_ON = 17
_TIME_LIMIT = 20


def read(data: bytes, format: str) -> Document:
    name = format.upper()
    if importlib.util.find_spec("ms_toollib") is None:
        raise MinecoreError(
            f"{name} replays need the extra minecore[replays]: run "
            "`pip install '.[replays]'` in minecore's source folder, or `pip install ms-toollib`"
        )
    script = str(Path(__file__).with_name("_toollib_process.py"))
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            done = subprocess.run(
                [sys.executable, "-P", script, format, scratch],
                input=data,
                capture_output=True,
                timeout=_TIME_LIMIT,
                check=True,
            )
        found = json.loads(done.stdout.splitlines()[-1])
    except OSError as error:
        raise MinecoreError(f"cannot start the decoder of {name} replays: {error}") from error
    except subprocess.TimeoutExpired:
        raise FormatError(f"this {name} replay was not decoded within {_TIME_LIMIT} s") from None
    except (subprocess.CalledProcessError, ValueError, IndexError):
        other = ", or not from Minesweeper Clone 0.97" if format == "mvf" else ""
        raise FormatError(f"this {name} replay is cut off or damaged{other}") from None
    info = AVF_INFO.search(data, 2) if format == "avf" else None
    marks = info is not None and data[info.start() - 2] == _AVF_MARKS_ON
    events = map(MouseEvent._make, found["events"])
    player = decode(bytes.fromhex(found["player"]))
    board = Board.from_layout(found["layout"])
    return of_replay(format, play_events(board, events, found["pixels"], marks, player))
