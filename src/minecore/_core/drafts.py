"""A fast way to make frozen objects, for the one path where it matters.

A frozen class sets each field through a call, which is most of what a plain reveal would cost. A
draft is a subclass that is not frozen: fill it in, then assign the real class to `__class__`.
"""

from collections.abc import Callable
from typing import Any


def draft_of(frozen: type) -> Callable[[], Any]:
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"{frozen.__name__}Draft", (frozen,), {"__slots__": (), **plain})
