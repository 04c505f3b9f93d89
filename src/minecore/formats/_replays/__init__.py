"""Other programs' replays: logs of the mouse, which our own rules play."""
