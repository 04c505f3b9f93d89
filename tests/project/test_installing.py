"""minecore and its plug-ins as pip installs them, away from the checkout."""

import os
import shutil
import sys

import pytest

import minecore as mc
from support import ROOT, run, safe_cells

PYTHON = (sys.executable,)
OFFLINE = (
    "--quiet",
    "--no-deps",
    "--no-build-isolation",
    "--no-index",
    "--disable-pip-version-check",
)


def install(source, folder):
    run("-m", "pip", "install", *OFFLINE, "--target", folder, source, command=PYTHON)
    return os.environ | {"PYTHONPATH": str(folder)}


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_plays_a_game(tmp_path, way):
    if way == "wheel":
        run("-m", "pip", "wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT, command=PYTHON)
        (source,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists() and shutil.which("git"):
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is no git checkout")
    away = {"env": install(source, site := tmp_path / "site"), "cwd": tmp_path}
    where = run("-c", "import minecore; print(minecore.__file__)", command=PYTHON, **away).stdout
    assert where.startswith(str(site)) and (site / "minecore" / "py.typed").exists()
    played = run(input="2\n2\n3\n1\n1\nno\n", command=(site / "bin" / "minecore",), **away)
    assert played.stdout.endswith("Win: 1 Lose: 0\n")


def test_the_example_plug_in_installs_and_plays(tmp_path):
    example = ROOT / "docs" / "examples" / "minecore-spoken"
    assert sum(len(path.read_text().splitlines()) for path in example.glob("*.*")) < 100
    away = {"env": install(example, tmp_path / "site"), "cwd": tmp_path}
    assert "For screen readers" in run("frontends", **away).stdout
    board, _ = mc.reveal(mc.new_board(mc.LEVELS["beginner"], 1), (0, 0))
    row, column = min(board.mines)
    script = [f"OPEN 1 1\nlook 1 1\nopen 99 1\nwhat\nopen {row + 1} {column + 1}\nhint\nundo"]
    script += [f"open {row + 1}, {column + 1}" for row, column in safe_cells(board)]
    options = "--ui", "spoken", "--level", "beginner", "--seed", 1
    said = run("play", *options, input="\n".join(script), **away).stdout
    for words in "row 1 column 1: 0.", "off the board", "You lose.", "Sorry, the game", "You win":
        assert words in said


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("odd", "import nothing_here", "ModuleNotFoundError"),
        ("odd", "raise SystemExit('\\x1b[2Jbye')", r"SystemExit: \x1b[2Jbye"),
        ("odd", "class Front: pass", "is no Frontend"),
        ("odd", "def Front(): pass", "is no Frontend"),
        ("odd", "class Front:\n def __init__(self, size): pass", "TypeError"),
        ("console", "class Front:\n def run(self, game): pass", "already taken by minecore"),
    ],
)
def test_a_broken_plug_in_is_reported_and_breaks_nothing(tmp_path, monkeypatch, name, code, cause):
    (info := tmp_path / "aardvark-2.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: aardvark\nVersion: 2.0\n")
    (info / "entry_points.txt").write_text(f"[minecore.frontends]\n{name} = aardvark:Front\n")
    (tmp_path / "aardvark.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (broken,) = (line for line in run("frontends").stdout.splitlines() if "BROKEN" in line)
    assert "aardvark 2.0" in broken and cause in broken
    assert "Enter a height" in run("console").stdout
    if name == "odd":
        assert cause in run("play", "--ui", name, code=1).stderr
