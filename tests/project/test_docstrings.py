"""The `>>>` examples in the docstrings of all three packages. They may use `mc` for `minecore`."""

import doctest
import importlib

import pytest

import minecore as mc
from support import ROOT

SOURCE = ROOT / "src"
MODULES = sorted(
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    for path in SOURCE.rglob("*.py")
    if ">>>" in path.read_text(encoding="utf-8")
)


@pytest.mark.parametrize("name", MODULES)
def test_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    try:
        module = importlib.import_module(name)
    except ImportError as error:
        if (getattr(error.__cause__ or error, "name", None) or "minecore").startswith("minecore"):
            raise
        pytest.skip(f"an optional package is missing: {error}")
    failed, tried = doctest.testmod(
        module, extraglobs={"mc": mc}, optionflags=doctest.NORMALIZE_WHITESPACE, verbose=False
    )
    assert tried, "the examples stand where doctest does not look"
    assert not failed
