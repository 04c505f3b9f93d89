"""The window: `minecore-tk`.

    _input, _menus, _dialogs --> commands --> Presenter --> a Scene --> _drawing, _sound

`_window` joins the two halves, and `_frontend` starts it.
"""

# Nothing is imported here, so that `__main__` can catch an early Ctrl-C.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._frontend import main
else:

    def __getattr__(name: str) -> object:
        if name != "main":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._frontend import main

        return main


__all__ = ["main"]
