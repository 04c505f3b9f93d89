"""The `>>>` examples in the source's docstrings. They may use `mc` for `minecore`."""

import ast
import doctest
import importlib

import pytest

import minecore as mc
from support import ROOT

SOURCE = ROOT / "src"
FILES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(SOURCE.rglob("*.py"))
    if ">>>" in path.read_text(encoding="utf-8")
}


def docstrings(path):
    """From the file itself: doctest's own search skips what bears another module's name."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            yield getattr(node, "lineno", 0), ast.get_docstring(node) or ""


@pytest.mark.parametrize("name", FILES)
def test_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    try:
        module = importlib.import_module(name)
    except ImportError as error:
        if (getattr(error.__cause__ or error, "name", None) or "minecore").startswith("minecore"):
            raise
        pytest.skip(f"an optional package is missing: {error}")
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE, verbose=False)
    for line, text in docstrings(FILES[name]):
        names = vars(module) | {"mc": mc}
        runner.run(doctest.DocTestParser().get_doctest(text, names, name, str(FILES[name]), line))
    assert runner.tries, "the examples stand in no docstring"
    assert not runner.failures
