"""The `minecore` command, and its front ends for the terminal."""

# Nothing is imported here, not even `typing`, so that `__main__` can catch an early Ctrl-C.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._console import Minesweeper
    from ._main import main
else:

    def __getattr__(name: str) -> object:
        if name == "main":
            from ._main import main

            return main
        if name == "Minesweeper":
            from ._console import Minesweeper

            return Minesweeper
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__all__]


__all__ = ["Minesweeper", "main"]
