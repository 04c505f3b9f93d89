"""Where `minecore-tk` and `minecore-gui` start."""

import sys


def run(name: str = "minecore-tk") -> None:
    """Load the command and run it. Loading takes long enough for a Ctrl-C to fall within it."""
    try:
        from ._frontend import main

        main(prog_name=name)
    except KeyboardInterrupt:
        sys.exit(1)


def run_without_console() -> None:
    """As `run`, for a start from an icon, where nobody would see what is printed."""
    try:
        from ._message_box import output_in_a_box

        with output_in_a_box():
            run("minecore-gui")
    except KeyboardInterrupt:
        sys.exit(1)


if __name__ == "__main__":
    run()
