import compileall
import re
import sys
import time
from functools import partial
from statistics import median

from support import ROOT, run
from support.terminal import Terminal

from . import Figure, race

# A frame ends by putting the cursor in its place.
END_OF_FRAME = re.compile(rb"\x1b\[\d+;\d+H$")


def key_times(size, *options):
    """From a key to the output that shows its effect."""
    with Terminal(*options, "--seed", 1, "--first-click", "opening", **size) as terminal:
        terminal.expect("Mines")
        terminal.send(" ")
        times = []
        for key in "JLL" + "flfh" * 30:
            terminal.read()
            start = time.perf_counter()
            terminal.send(key)
            answer = b""
            while not END_OF_FRAME.search(answer):
                answer += terminal.process.read_nonblocking(65536, 10)
            times.append(time.perf_counter() - start)
    return median(times[3::2]), median(times[4::2])


def figures():
    for rows, columns in (24, 80), (50, 200):
        size = {"rows": rows, "columns": columns}
        expert = key_times(size, "--level", "classic-expert")
        huge = key_times(size, "--height", 1000, "--width", 1000, "--mines", 206_250)
        for key, large, small in zip(("flag", "cursor"), huge, expert, strict=True):
            name = f"a {key} key on 1000 x 1000 / on Expert, at {rows} x {columns}"
            detail = f"{large * 1e3:.1f} and {small * 1e3:.1f} ms"
            yield Figure(name, large / small, detail, at_most=2)
    # As pip does on install. The peer's modules are compiled too.
    compileall.compile_dir(ROOT / "src", quiet=1)
    bare = partial(run, "-c", "import click, attrs", command=(sys.executable,))
    ours, theirs = race(partial(run, "--help"), bare, rounds=20)
    detail = f"{ours * 1e3:.0f} and {theirs * 1e3:.0f} ms"
    yield Figure("`minecore --help` / importing click and attrs", ours / theirs, detail, at_most=2)
