"""The manual's examples, run in order in an empty folder.

A `pycon` block is a doctest. A `console` block has `$ commands` and their output, in which …
matches anything. A block right after a line that ends in `name`: is saved as that file.
"""

import doctest
import os
import re
import subprocess
import sys

import pytest

from support import ROOT, SCRIPTS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:`([\w.]+\.\w+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(kind in ("pycon", "console") for _, kind, _ in blocks(page))],
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for file, kind, text in blocks(page):
        if file:
            (tmp_path / file).write_text(text, encoding="utf-8")
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert (
                not doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
                .run(test, clear_globs=False)
                .failed
            )
            names = test.globs
        elif kind == "console":
            if os.name == "nt":
                pytest.skip("the rest of this page needs a POSIX shell")
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, _, expected = example.partition("\n")
                shown = subprocess.check_output(
                    command, shell=True, stderr=subprocess.STDOUT, text=True
                )
                pattern = re.escape(" ".join(expected.split())).replace("…", ".*")
                assert re.fullmatch(pattern, " ".join(shown.split())), shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, heading in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles]


def test_what_the_manual_passes_type_checks(tmp_path):
    """Its programs pass `mypy --strict`.

    At the prompt nobody annotates, or checks for `None`, so there only the arguments count.
    """
    for page in PAGES:
        session = ""
        for file, kind, text in blocks(page):
            if file.endswith(".py"):
                (tmp_path / file).write_text(text, encoding="utf-8")
            elif kind == "pycon":
                session += "".join(x.source for x in doctest.DocTestParser().get_examples(text))
        (tmp_path / f"prompt_{page.stem.lower()}.py").write_text(session, encoding="utf-8")
    command = sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "--no-pretty", "."
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    errors = [line for line in done.stdout.splitlines() if ": error: " in line]
    passed_wrongly = re.compile(r'^(?!.*\| None"; expected).*\[(arg-type|call-\w+|\w+-item)\]$')
    assert [x for x in errors if not x.startswith("prompt_") or passed_wrongly.match(x)] == []
