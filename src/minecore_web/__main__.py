"""Where the `minecore-web` command starts."""

import sys


def run() -> None:
    """Load the command and run it. Loading takes long enough for a Ctrl-C to fall within it."""
    try:
        from ._main import main

        main(prog_name="minecore-web")
    except KeyboardInterrupt:
        sys.exit(1)


if __name__ == "__main__":
    run()
