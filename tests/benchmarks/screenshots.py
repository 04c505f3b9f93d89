import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from minecore import formats
from support import skins

from . import Figure, race

# getrusage would count the parent's peak too.
PEAK = """
import sys
from minecore import formats
formats.load_position(sys.argv[1], mines=99)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def screen_figures(name, size, path):
    rows = skins.rows_of(skins.played(1, 16, 30))
    window = skins.window(rows, skins.random_skin(1, tile="bevelled", size=size))
    data = skins.encoded(skins.desktop([window]))
    path.write_bytes(data)
    assert formats.load_reading(path).rows == rows
    ours, theirs = race(
        lambda: formats.load_reading(path), lambda: Image.open(io.BytesIO(data)).load()
    )
    detail = f"{ours * 1e3:.0f} and {theirs * 1e3:.0f} ms"
    yield Figure(f"screenshot, {name}: time / Pillow's decoding", ours / theirs, detail, at_most=30)
    if sys.platform == "linux":
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, path]))
        yield Figure(f"screenshot, {name}: the process's peak MB", peak / 1024, at_most=400)


def figures():
    with tempfile.TemporaryDirectory() as folder:
        for name, size in ("small window", 16), ("large window", 56):
            yield from screen_figures(name, size, Path(folder, "screen.png"))
