"""The rules of the game. Pure: no clock, no I/O, no global random state."""
