"""The parts of `Session`, one for each Protocol in `Game`. Their members are documented there."""
