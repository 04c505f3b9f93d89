"""The reference positions, and timing the solver on them."""

import json
import time

import minecore as mc
from minecore.solver._counting.frontier import _count_cached
from support import ROOT

POSITIONS = ROOT.parent / "shared" / "solver" / "positions.jsonl"
ABSENT = "the reference positions in ../shared are absent"


def reference_views(kind=None):
    cases = map(json.loads, POSITIONS.read_text().splitlines()) if POSITIONS.exists() else ()
    return [
        mc.View.from_text("\n".join(case["rows"]), case["mines"])
        for case in cases
        if kind in (None, case["kind"])
    ]


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def first_sight(work, *arguments):
    """The CPU time of a call that finds no component already counted."""
    _count_cached.cache_clear()
    return cpu_seconds(lambda: work(*arguments))
