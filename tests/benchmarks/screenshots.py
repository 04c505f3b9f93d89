import io
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image

from minecore import formats
from support import scenes, skins

from . import Figure, race

# getrusage would count the parent's peak too.
PEAK = """
import sys
from minecore import formats
formats.load_position(sys.argv[1], mines=99)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
EXPERT = skins.rows_of(skins.played(1, 16, 30))
UPRIGHT = tuple(map("".join, zip(*EXPERT, strict=True)))


def window(rows, size):
    return scenes.window(rows, skins.plain(size), margin=1).image


def phone():
    screen = Image.linear_gradient("L").resize((1080, 2400)).convert("RGB")
    screen.paste(window(UPRIGHT, 60), (0, 300))
    return screen


def saved(image, rows, path):
    image.save(path)
    assert formats.load_reading(path).rows == rows
    return path


def memory(name, path):
    if sys.platform == "linux":
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, path]))
        yield Figure(f"screenshot, {name}: the process's peak MB", peak / 1024, at_most=400)


def ratio(name, ours, theirs, at_most):
    ours, theirs = race(ours, theirs)
    detail = f"{ours * 1e3:.0f} and {theirs * 1e3:.0f} ms"
    return Figure(f"screenshot, {name}", ours / theirs, detail, at_most=at_most)


def decode(path):
    Image.open(io.BytesIO(path.read_bytes())).load()


def figures():
    with tempfile.TemporaryDirectory() as folder:
        for name, size in ("small window", 16), ("large window", 56):
            screen = scenes.desktop([window(EXPERT, size)])
            path = saved(screen, EXPERT, Path(folder, "screen.png"))
            full_hd = partial(formats.load_reading, path)
            yield ratio(f"{name}: time / Pillow's decoding", full_hd, partial(decode, path), 30)
            yield from memory(name, path)
        for name, image, rows, at_most in (
            ("1080 x 2400", phone(), UPRIGHT, 1),
            ("40 million pixels", screen.resize((8432, 4743), Image.Resampling.NEAREST), EXPERT, 4),
        ):
            path = saved(image, rows, Path(folder, "other.png"))
            yield ratio(
                f"{name}: time / full HD", partial(formats.load_reading, path), full_hd, at_most
            )
            yield from memory(name, path)
