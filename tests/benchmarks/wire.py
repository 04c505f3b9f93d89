from functools import partial
from statistics import median

from minecore import wire
from minecore.solver import analyze

from . import Figure
from ._reference import ABSENT, cpu_seconds, first_sight, reference_views


def figures():
    if not (views := reference_views()):
        print(f"encoding is not timed: {ABSENT}")
        return
    times = [
        (cpu_seconds(partial(wire.encode, view)), first_sight(analyze, view)) for view in views
    ]
    for name, summary in ("all positions", sum), ("the median position", median):
        encoding, analysing = map(summary, zip(*times, strict=True))
        detail = f"{encoding * 1e3:.2f} and {analysing * 1e3:.2f} ms"
        yield Figure(f"wire.encode / analyze, {name}", encoding / analysing, detail, at_most=0.25)
