"""Giving public classes and functions their public names.

Python names a class after the file that defines it, so a traceback would speak of
`minecore._core.errors.FormatError`, which no user should import. Each public package ends by
calling `publish`, and then tracebacks, `help()` and pickles all say `minecore.FormatError`.
"""

import sys
from types import FunctionType


def publish(package: str) -> None:
    """Name all in `package.__all__` after `package`, unless it has a public name already."""
    module = sys.modules[package]
    for name in module.__all__:
        item = getattr(module, name)
        if isinstance(item, type | FunctionType) and "._" in item.__module__:
            item.__module__ = package
