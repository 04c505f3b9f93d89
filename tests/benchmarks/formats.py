"""The readers' work, which must grow in step with the file."""

import json
import random
import re
import tempfile
import tracemalloc
from contextlib import suppress
from functools import partial
from pathlib import Path

import minecore as mc
from minecore import formats
from support.positions import scattered

from . import Figure, race

SIDES = 100, 316


def in_other_symbols(rows, hidden, zero):
    return [[{".": hidden, "0": zero}.get(cell, cell) for cell in row] for row in rows]


NOTATIONS = {
    "our symbols": "\n".join,
    "# and .": lambda rows: "\n".join(map(" ".join, in_other_symbols(rows, "#", "."))),
    "CSV": lambda rows: "\n".join(map(",".join, in_other_symbols(rows, "-1", "0"))),
    "JSON": lambda rows: json.dumps(in_other_symbols(rows, "E", "B")),
}


def typed_figures(folder):
    positions = [str(scattered(side, side).view()).split() for side in SIDES]
    for name, write in NOTATIONS.items():
        paths = [Path(folder, str(side)) for side in SIDES]
        for path, rows in zip(paths, positions, strict=True):
            path.write_text(write(rows))
        small, large = race(*(partial(formats.load_reading, path) for path in paths))
        title = f"a position in {name}, at ten times the cells"
        yield Figure(title, large / small, f"{large * 1e3:.0f} ms", at_most=20)


def many_boards_figure():
    rng, rules = random.Random(1), mc.LEVELS["classic-beginner"]
    layouts = [mc.new_board(rules, seed).layout() for seed in range(100)]
    data = "\n\n".join(rng.choices(layouts, k=300_000)).encode()
    tracemalloc.start()
    formats.loads(data).figures()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    name = "peak allocation for a text of 300,000 boards, against its size"
    return Figure(name, peak / len(data), f"{peak / 1e6:.0f} and {len(data) / 1e6:.0f} MB", 4)


def refusal_figures():
    hopeless = {
        "one line of 30 MB": b"1." * 15_000_000,
        "30 MB of rows that are too wide": (b"1." * 3500 + b"\n") * 4000,
        "30 MB .minecore with no rules": b'{"format": "minecore", "x": [%b]}' % (b"{}," * 10**7),
    }

    def refuse(data):
        with suppress(mc.MinecoreError):
            formats.loads(data)
            raise AssertionError("it was read")

    for name, data in hopeless.items():
        ours, scan = race(partial(refuse, data), partial(re.findall, b"[^\r\n]+", data))
        title = f"refusing {name}, against finding its lines"
        yield Figure(title, ours / scan, f"{ours * 1e3:.0f} ms", at_most=6)


def figures():
    with tempfile.TemporaryDirectory() as folder:
        yield from typed_figures(folder)
    yield many_boards_figure()
    yield from refusal_figures()
