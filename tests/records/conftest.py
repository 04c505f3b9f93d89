import sqlite3
from pathlib import Path

import pytest


@pytest.fixture
def read_only(monkeypatch):
    """Call it to make every database read-only. A file's mode would not hold for root."""
    connect = sqlite3.connect

    def to_read(path, **options):
        if isinstance(path, Path):
            return connect(f"{path.as_uri()}?mode=ro", uri=True, **options)
        return connect(path, **options)

    return lambda: monkeypatch.setattr(sqlite3, "connect", to_read)
